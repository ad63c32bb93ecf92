/* The server's settings, from flags, then the environment, then an INI file, then defaults. */
#ifndef SKEP_CLI_SETTINGS_H
#define SKEP_CLI_SETTINGS_H

#include "net/net.h"
#include "protocol/program.h"

/* X(field, kind, name, value, help, default). The first rows are all that other commands need. */
// clang-format off
#define SETTINGS(X) \
    X(config, path, "config", "FILE", "Read settings from this INI file", NULL) \
    X(data, path, "data", "DIR", "The folder for skep.db", "data") \
    X(store, store, "store", "URL", "Use this postgresql:// database, which several nodes may share, in place of skep.db", NULL) \
    X(listen, port, "listen", "HOST:PORT", "Where to serve; port 0 picks a free one", "127.0.0.1:7537") \
    X(metrics_listen, port, "metrics-listen", "HOST:PORT", "Serve /metrics here, apart from the public", NULL) \
    X(tls_cert, path, "tls-cert", "FILE", "Serve TLS, with this PEM certificate and chain", NULL) \
    X(tls_key, path, "tls-key", "FILE", "The certificate's private key", NULL) \
    X(lan, switch, "lan", NULL, "Serve on every IPv4 interface, and print an address for friends", NULL) \
    X(public_url, url, "public-url", "URL", "Where players reach the server", NULL) \
    X(hosts, hosts, "hosts", "LIST", "The host names that players may dial", NULL) \
    X(proxies, ranges, "trusted-proxies", "LIST", "The addresses and ranges whose X-Forwarded-For is believed", NULL) \
    X(pack, path, "pack", "DIR", "Serve this pack in place of the standard one", NULL) \
    X(admins, keys, "admins", "LIST", "The public keys that may moderate", NULL) \
    X(registration, registration, "registration", "WAY", "How new keys get in: open, invite or closed", "open") \
    X(max_connections, count, "max-connections", "N", "The most sockets at once", "16384") \
    X(max_per_address, count, "max-per-address", "N", "The most from one address", "256") \
    X(quota_mib, amount, "quota-mib", "N", "The most that a key's saves and runs may take; 0 any", "256") \
    X(keep_days, amount, "keep-days", "N", "Drop unranked matches that have not been played for so long; 0 never", "90") \
    X(keep_saves_days, amount, "keep-saves-days", "N", "Drop saves and campaigns that are so old; 0 never", "0") \
    X(backup_hours, amount, "backup-hours", "N", "Back up so often; 0 never", "0") \
    X(backup_keep, count, "backup-keep", "N", "How many of those backups to keep", "7") \
    X(backup_dir, path, "backup-dir", "DIR", "Keep them here, and not in DATA/backups", NULL) \
    X(logs_json, log_format, "log-format", "FORM", "text, or json for one object on each line", "text") \
    X(no_rate_limit, switch, "no-rate-limit", NULL, "Lift the rates and the caps on each address, for tests", NULL)
// clang-format on

#define SETTING_INDEX(field, ...) SETTING_##field,
typedef enum SettingIndex { SETTINGS(SETTING_INDEX) SETTING_COUNT } SettingIndex;

/* The settings' flags in that order, and then --print-config. */
extern const Flag setting_flags[SETTING_COUNT + 1];
/* As a subcommand's flags: those up to and including one. */
#define SETTING_FLAGS_UP_TO(field)         \
    {                                      \
        setting_flags, SETTING_##field + 1 \
    }

/* One setting as it was written. */
typedef struct Written {
    Buffer text;   /* ends with a NUL, unless it is empty because there is no value */
    FlagName from; /* such as "--listen" or "SKEP_LISTEN" */
} Written;

/* A text that is not set is NULL, and an address that is not set has NO_PORT. */
typedef struct Settings {
    const char *config, *data, *store, *tls_cert, *tls_key, *public_url, *hosts, *pack, *backup_dir;
    Authority listen, metrics_listen;
    IpRanges proxies;
    Admins admins;
    Registration registration;
    int32_t max_connections, max_per_address, quota_mib, keep_days, keep_saves_days;
    int32_t backup_hours, backup_keep;
    bool lan, logs_json, no_rate_limit;
    Written written[SETTING_COUNT];
} Settings;

/* A refusal names the setting and where it was given. settings_free is needed even after one. */
Err settings_read(const Arguments *arguments, Settings *settings, Fault *fault);
void settings_free(Settings *settings);
/* As an INI file that gives the same settings, with where each came from. */
void settings_print(const Settings *settings);

/* Runs a subcommand's work with its settings, and gives the exit status. */
int settings_run(const Arguments *arguments,
                 Err (*work)(const Arguments *arguments, const Settings *settings, Fault *fault));

/* The rest is for settings_file.c. */
bool setting_is_list(SettingIndex index);
/* A refusal's message reads on from the setting's name. */
Err setting_check(SettingIndex index, const char *text, Fault *fault);
/* Fills in those that an INI file has. Its text need not end with a NUL. */
Err settings_parse_file(const char *path, Bytes text, Written written[SETTING_COUNT], Fault *fault);

#endif
