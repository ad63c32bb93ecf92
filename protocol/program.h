/* The command line of every Skep program, from tables: `PROGRAM [SUBCOMMAND] [FLAGS] [OPERANDS]`.
 * The tables give the parsing, the environment variables, --help, --version, --manual and
 * the exit status. */
#ifndef SKEP_PROTOCOL_PROGRAM_H
#define SKEP_PROTOCOL_PROGRAM_H

#include "protocol/error.h"

/* Beside EXIT_SUCCESS, and EXIT_FAILURE for a refusal or a failure. */
enum { EXIT_USAGE = 2 };

typedef struct Flag {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value, such as "FILE"; NULL for a switch */
    const char *help;
    const char *fallback; /* its value when it is not given */
    bool required;
    bool from_environment; /* --some-name may also be set as SKEP_SOME_NAME */
} Flag;

typedef struct FlagName {
    char text[64];
} FlagName;

/* A form of a subcommand's operands that starts with a fixed word. */
typedef struct Phrase {
    const char *word, *operands, *help;
} Phrase;

typedef struct Arguments Arguments;

typedef struct Subcommand {
    const char *name; /* NULL in a program that does only one thing */
    const char *summary;
    const char *operands; /* as --help shows them, such as "FILE" or "[URL]" */
    int32_t least_operands, most_operands;
    SLICE_OF(Flag) flags;
    int (*run)(const Arguments *arguments);    /* gives the exit status */
    const Phrase *(*phrase_at)(int32_t index); /* NULL past the last; this may be NULL too */
} Subcommand;

typedef const Subcommand *SubcommandEntry;

typedef struct Program {
    const char *name, *summary;
    SLICE_OF(SubcommandEntry) subcommands;
    const Subcommand *fallback; /* what runs when none is named, if anything */
} Program;

/* Starts libsodium, parses, runs the subcommand, and gives the exit status. */
int program_main(const Program *program, int argc, char **argv);

/* The flag's last value, else its variable, else its fallback, else NULL. It must be declared. */
const char *arguments_text(const Arguments *arguments, const char *flag);
/* The same without the fallback, for any flag. `variable` is empty unless it was looked in. */
const char *arguments_given(const Arguments *arguments, const char *flag, FlagName *variable);
bool arguments_switch(const Arguments *arguments, const char *flag);
/* Each value of a flag that was given several times. NULL past the last. */
const char *arguments_each(const Arguments *arguments, const char *flag, int32_t index);
/* Leaves `out` alone if the flag has no value. If it is false, it has said why: exit EXIT_USAGE. */
bool arguments_int(const Arguments *arguments, const char *flag, int32_t least, int32_t most,
                   int32_t *out);
/* NULL past the last. */
const char *arguments_operand(const Arguments *arguments, int32_t index);

/* These print to stderr, and give EXIT_FAILURE and EXIT_USAGE. */
int program_fail(const Arguments *arguments, const Fault *fault);
int program_misuse(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
