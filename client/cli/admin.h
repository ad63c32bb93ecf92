/* What the files of `skep admin` share. */
#ifndef SKEP_CLIENT_CLI_ADMIN_H
#define SKEP_CLIENT_CLI_ADMIN_H

#include "client/cli/cli.h"

typedef struct Errand Errand;

/* The flags that only some acts take. */
enum { TAKES_FOR = 1, TAKES_USES = 2, TAKES_LIMIT = 4, TAKES_YES = 8 };

typedef struct Act {
    Phrase phrase;
    Err (*perform)(Errand *errand, Fault *fault);
    const char *fields[2]; /* of the request, one for each operand */
    int32_t needed;        /* how many of those must be given */
    int32_t takes;
    const char *name; /* what the server calls it, if not by its word */
    const char *done; /* what to print, after the player if it names one */
} Act;

struct Errand {
    const Act *act;
    Client *client;
    Batch fields; /* from the operands, --for and --uses */
    int32_t limit;
    bool as_json;
};

/* Each of these asks the server, and prints the outcome. */
Err admin_decree(Errand *errand, Fault *fault);
Err admin_rule(Errand *errand, Fault *fault);
Err admin_list(Errand *errand, Fault *fault);
Err admin_list_disputes(Errand *errand, Fault *fault);
Err admin_recheck(Errand *errand, Fault *fault);

#endif
