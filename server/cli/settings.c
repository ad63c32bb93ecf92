#include "cli/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/file.h"
#include "protocol/ini_file.h"
#include "protocol/text.h"
#include "store/database.h"

enum { MAX_NUMBER = 1000 * 1000, MAX_PROXIES = 256 };

static Err parse_path(const char *text, void *field, Fault *fault)
{
    *(const char **)field = text;
    return text[0] ? ERR_NONE : fault_set(fault, ERR_MALFORMED, "needs a name.");
}

static Err parse_port(const char *text, void *field, Fault *fault)
{
    Authority *address = field;
    if (authority_parse(bytes_of(text), address) && address->port != NO_PORT)
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED,
                     "takes HOST:PORT, such as 0.0.0.0:7537 or [::]:7537, not \"%.80s\".", text);
}

static Err parse_switch(const char *text, void *field, Fault *fault)
{
    if (text_to_bool(text, field))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "takes true or false, not \"%.80s\".", text);
}

static Err check_hosts(const char *list, const char *url, Fault *fault)
{
    Hosts hosts;
    Err err = hosts_init(&hosts, list, url, fault);
    hosts_free(&hosts);
    return err;
}

static Err parse_url(const char *text, void *field, Fault *fault)
{
    *(const char **)field = text;
    return check_hosts("localhost", text, fault);
}

static Err parse_hosts(const char *text, void *field, Fault *fault)
{
    *(const char **)field = text;
    return check_hosts(text, NULL, fault);
}

static Err parse_store(const char *text, void *field, Fault *fault)
{
    *(const char **)field = text;
    return database_check_url(text, fault);
}

static Err parse_ranges(const char *text, void *field, Fault *fault)
{
    IpRanges *ranges = field;
    for (Bytes entry; text_next_entry(&text, &entry);) {
        IpRange range;
        if (!ip_range_parse(entry, &range))
            return fault_set(
                fault, ERR_MALFORMED,
                "takes addresses and ranges, such as 10.0.0.0/8, and \"%.*s\" is neither.",
                BYTES_ARG(entry));
        if (ranges->count == MAX_PROXIES)
            return fault_set(fault, ERR_TOO_LARGE, "takes up to %d entries.", MAX_PROXIES);
        ARRAY_PUSH(*ranges, range);
    }
    return ERR_NONE;
}

/* A bad entry is not repeated, since it may be most of a secret that was pasted by mistake. */
static Err parse_keys(const char *text, void *field, Fault *fault)
{
    Admins *keys = field;
    for (Bytes entry; text_next_entry(&text, &entry); keys->count++) {
        if (keys->count == MAX_ADMINS || !key_parse(entry, &keys->items[keys->count]))
            return fault_set(
                fault, ERR_MALFORMED,
                "takes up to %d public keys of 64 hex digits, and entry %d does not fit.",
                MAX_ADMINS, keys->count + 1);
    }
    return ERR_NONE;
}

static Err parse_registration(const char *text, void *field, Fault *fault)
{
    for (Registration way = 0; way < REGISTRATION_COUNT; way++) {
        *(Registration *)field = way;
        if (strcasecmp(text, registration_name(way)) == 0)
            return ERR_NONE;
    }
    return fault_set(fault, ERR_MALFORMED, "takes open, invite or closed, not \"%.80s\".", text);
}

static Err parse_log_format(const char *text, void *field, Fault *fault)
{
    *(bool *)field = strcasecmp(text, "json") == 0;
    if (*(bool *)field || strcasecmp(text, "text") == 0)
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "takes text or json, not \"%.80s\".", text);
}

static Err parse_number(const char *text, int32_t least, int32_t *field, Fault *fault)
{
    if (text_to_int(bytes_of(text), least, MAX_NUMBER, field))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "takes a whole number from %d to %d, not \"%.80s\".",
                     least, MAX_NUMBER, text);
}

static Err parse_count(const char *text, void *field, Fault *fault)
{
    return parse_number(text, 1, field, fault);
}

static Err parse_amount(const char *text, void *field, Fault *fault)
{
    return parse_number(text, 0, field, fault);
}

#define AS_FLAG(field, kind, name, value, help, fallback) \
    {name, value, help, fallback, .from_environment = true},
#define AS_READER(field, kind, ...) {parse_##kind, offsetof(Settings, field)},

// clang-format off
const Flag setting_flags[SETTING_COUNT + 1] = {
    SETTINGS(AS_FLAG)
    {"print-config", NULL, "Print the settings in effect as an INI file, and exit"},
};
// clang-format on

static const struct {
    Err (*parse)(const char *text, void *field, Fault *fault);
    size_t offset;
} readers[SETTING_COUNT] = {SETTINGS(AS_READER)};

bool setting_is_list(SettingIndex index)
{
    return setting_flags[index].value && strcmp(setting_flags[index].value, "LIST") == 0;
}

static Err parse(Settings *settings, SettingIndex index, const char *text, Fault *fault)
{
    return readers[index].parse(text, (char *)settings + readers[index].offset, fault);
}

Err setting_check(SettingIndex index, const char *text, Fault *fault)
{
    Settings scratch = {0};
    Err err = parse(&scratch, index, text, fault);
    settings_free(&scratch);
    return err;
}

static Err read_file(const Arguments *arguments, Settings *settings, Fault *fault)
{
    const char *path = arguments_text(arguments, "config");
    if (!path || !path[0])
        return ERR_NONE;
    Buffer text = {0};
    Err err = file_read(path, MAX_INI_BYTES, &text, fault);
    if (!err)
        err = settings_parse_file(path, buffer_bytes(&text), settings->written, fault);
    buffer_free(&text);
    return err;
}

static void overwrite(Written *written, const char *text, const char *prefix, const char *from)
{
    written->text.size = 0;
    buffer_append(&written->text, text, strlen(text) + 1);
    (void)snprintf(written->from.text, sizeof written->from.text, "%s%.60s", prefix, from);
}

Err settings_read(const Arguments *arguments, Settings *settings, Fault *fault)
{
    *settings = (Settings){.metrics_listen.port = NO_PORT};
    TRY(read_file(arguments, settings, fault));
    for (SettingIndex index = 0; index < SETTING_COUNT; index++) {
        const Flag *flag = &setting_flags[index];
        Written *written = &settings->written[index];
        FlagName variable;
        const char *given = arguments_given(arguments, flag->name, &variable);
        if (given)
            overwrite(written, given, variable.text[0] ? "" : "--",
                      variable.text[0] ? variable.text : flag->name);
        else if (!written->text.size && flag->fallback)
            overwrite(written, flag->fallback, "", "the default");
        if (written->text.size && parse(settings, index, (const char *)written->text.data, fault))
            return fault_set(fault, ERR_MALFORMED, "%s %s", written->from.text, fault->message);
    }
    return ERR_NONE;
}

void settings_free(Settings *settings)
{
    free(settings->proxies.items);
    for (SettingIndex index = 0; index < SETTING_COUNT; index++)
        buffer_free(&settings->written[index].text);
}

static void print_line(SettingIndex index, Bytes value, const char *from)
{
    FilePath text = file_path("%.*s", (int)value.size, (const char *)value.data);
    text_make_plain(text.text);
    printf("%s%s = %s  # %s\n", index == SETTING_config ? "# " : "", setting_flags[index].name,
           text.text, from);
}

void settings_print(const Settings *settings)
{
    for (SettingIndex index = 0; index < SETTING_COUNT; index++) {
        const Written *written = &settings->written[index];
        const char *text = (const char *)written->text.data;
        if (!written->text.size) {
            printf("# %s is not set\n", setting_flags[index].name);
        } else if (index == SETTING_store) {
            printf("# store is set by %s, and is not shown: it may hold a password\n",
                   written->from.text);
        } else if (setting_is_list(index)) {
            for (Bytes entry; text_next_entry(&text, &entry);)
                print_line(index, entry, written->from.text);
        } else {
            print_line(index, bytes_of(text), written->from.text);
        }
    }
}

int settings_run(const Arguments *arguments,
                 Err (*work)(const Arguments *arguments, const Settings *settings, Fault *fault))
{
    Settings settings;
    Fault fault;
    int status = EXIT_SUCCESS;
    if (settings_read(arguments, &settings, &fault))
        status = program_misuse(arguments, "%s", fault.message);
    else if (work(arguments, &settings, &fault))
        status = program_fail(arguments, &fault);
    settings_free(&settings);
    return status;
}
