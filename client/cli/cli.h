/* The subcommands of `skep`, and what they share. */
#ifndef SKEP_CLIENT_CLI_CLI_H
#define SKEP_CLIENT_CLI_CLI_H

#include "client/core/client.h"
#include "client/core/profile.h"
#include "client/core/value.h"
#include "protocol/program.h"

extern const Subcommand keygen_subcommand, submit_subcommand, board_subcommand, video_subcommand,
    report_subcommand, admin_subcommand, load_subcommand;

#define SERVER_FLAG                                                                        \
    {                                                                                      \
        "server", "URL", "The server to ask", DEFAULT_SERVER_URL, .from_environment = true \
    }
#define JSON_FLAG                            \
    {                                        \
        "json", NULL, "Print one JSON value" \
    }

/* A server, and the player who calls on it. */
typedef struct Caller {
    Address address;
    Identity identity;
    bool has_key; /* false if no key was named, and the usual one has not been made */
} Caller;

/* From --server and --key. Gives the exit status, and has said why if that is a failure. */
int caller_read(const Arguments *arguments, Caller *caller);

/* GETs the path, or POSTs `body` to it, and keeps the JSON that comes back. A refusal by the server
 * becomes the fault. `created` may be NULL. */
Err caller_request(const Caller *caller, const char *path, const Bytes *body, Kept *answer,
                   bool *created, Fault *fault);

/* Logs in with --server and --key, and gives the exit status. The caller frees the client, which is
 * NULL after a failure. A key that the server does not know is registered under its fingerprint. */
int remote_open(const Arguments *arguments, Client **client);
/* Sends a request and waits for its `ok`, and asks again for a while if the server is busy. It
 * frees `fields`. */
Err remote_ask(Client *client, const char *type, Batch *fields, Kept *answer, Fault *fault);
/* Both of those, for a request whose answer says nothing. Prints `done` if all went well. */
int remote_tell(const Arguments *arguments, const char *type, Batch *fields, const char *done);

#endif
