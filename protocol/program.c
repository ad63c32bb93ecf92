#include "protocol/program.h"

#include <errno.h>
#include <getopt.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/help.h"
#include "protocol/text.h"

enum { MAX_FLAGS = 64 };
/* What getopt_long returns for each kind of word. */
enum { WORD_OPERAND = 1, WORD_HELP = 'h', WORD_VERSION = 256, WORD_MANUAL, WORD_FIRST_FLAG };
/* In place of an exit status, while there is more to do. */
enum { KEEP_GOING = -1 };

typedef struct Given {
    const Flag *flag; /* NULL for an operand */
    const char *text;
} Given;

struct Arguments {
    const Program *program;
    const Subcommand *subcommand;
    bool named; /* the subcommand was spelt out */
    ARRAY_OF(Given) given;
};

int program_fail(const Arguments *arguments, const Fault *fault)
{
    (void)fprintf(stderr, "%s: %s\n", arguments->program->name, fault->message);
    return EXIT_FAILURE;
}

int program_misuse(const Arguments *arguments, const char *format, ...)
{
    char message[512];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    text_make_plain(message);
    (void)fprintf(
        stderr, "%s: %s\nTry '%s --help'.\n", arguments->program->name, message,
        help_title(arguments->program, arguments->named ? arguments->subcommand : NULL).text);
    return EXIT_USAGE;
}

static const Flag *find_flag(const Arguments *arguments, const char *name)
{
    EACH_ITEM (Flag, flag, arguments->subcommand->flags) {
        if (strcmp(flag->name, name) == 0)
            return flag;
    }
    return NULL;
}

static const Flag *flag_named(const Arguments *arguments, const char *name)
{
    const Flag *found = find_flag(arguments, name);
    CHECK(found);
    return found;
}

static const char *given_at(const Arguments *arguments, const Flag *flag, int32_t index)
{
    EACH_ITEM (Given, given, arguments->given) {
        if (given->flag == flag && index-- == 0)
            return given->text;
    }
    return NULL;
}

const char *arguments_each(const Arguments *arguments, const char *flag, int32_t index)
{
    return given_at(arguments, flag_named(arguments, flag), index);
}

const char *arguments_operand(const Arguments *arguments, int32_t index)
{
    return given_at(arguments, NULL, index);
}

const char *arguments_given(const Arguments *arguments, const char *flag, FlagName *variable)
{
    const Flag *wanted = find_flag(arguments, flag);
    const char *text = NULL;
    *variable = (FlagName){""};
    EACH_ITEM (Given, given, arguments->given)
        text = wanted && given->flag == wanted ? given->text : text;
    if (text || !wanted || !wanted->from_environment)
        return text;
    *variable = flag_variable(wanted);
    text = getenv(variable->text);
    return text && *text ? text : NULL;
}

const char *arguments_text(const Arguments *arguments, const char *flag)
{
    const char *text = arguments_given(arguments, flag, &(FlagName){""});
    return text ? text : flag_named(arguments, flag)->fallback;
}

bool arguments_switch(const Arguments *arguments, const char *flag)
{
    const char *text = arguments_text(arguments, flag);
    bool is_on = false;
    return text && text_to_bool(text, &is_on) && is_on;
}

bool arguments_int(const Arguments *arguments, const char *flag, int32_t least, int32_t most,
                   int32_t *out)
{
    const char *text = arguments_text(arguments, flag);
    if (!text || text_to_int(bytes_of(text), least, most, out))
        return true;
    program_misuse(arguments, "--%s takes a whole number from %d to %d, not \"%s\".", flag, least,
                   most, text);
    return false;
}

static int read_words(Arguments *arguments, int argc, char **argv)
{
    const Subcommand *subcommand = arguments->subcommand;
    CHECK(subcommand->flags.count <= MAX_FLAGS);
    struct option options[MAX_FLAGS + 4] = {{"help", no_argument, NULL, WORD_HELP},
                                            {"version", no_argument, NULL, WORD_VERSION},
                                            {"manual", required_argument, NULL, WORD_MANUAL}};
    for (int32_t i = 0; i < subcommand->flags.count; i++) {
        const Flag *flag = &subcommand->flags.items[i];
        options[i + 3] = (struct option){flag->name, flag->value ? required_argument : no_argument,
                                         NULL, WORD_FIRST_FLAG + i};
    }
    optind = 0;
    for (int at = 1, word; (word = getopt_long(argc, argv, "-:h", options, NULL)) != -1;
         at = optind) {
        if (word == WORD_HELP) {
            help_print(arguments->program, subcommand, arguments->named);
            return EXIT_SUCCESS;
        }
        if (word == WORD_MANUAL)
            return manual_print(arguments->program, optarg)
                       ? EXIT_SUCCESS
                       : program_misuse(arguments, "--manual takes man, bash or markdown.");
        if (word == WORD_VERSION) {
            printf("%s %s\n", arguments->program->name, SKEP_VERSION);
            return EXIT_SUCCESS;
        }
        if (word == ':')
            return program_misuse(arguments, "%s needs a value.", argv[at]);
        if (word == '?')
            return program_misuse(arguments, "%.*s is not an option here.",
                                  (int)strcspn(argv[at], "="), argv[at]);
        const Flag *flag =
            word == WORD_OPERAND ? NULL : &subcommand->flags.items[word - WORD_FIRST_FLAG];
        ARRAY_PUSH(arguments->given, (Given){flag, optarg ? optarg : "1"});
    }
    for (int at = optind; at < argc; at++)
        ARRAY_PUSH(arguments->given, (Given){NULL, argv[at]});
    return KEEP_GOING;
}

/* A URL may hold a password, so only its scheme is repeated. */
static int harmless_length(const char *word)
{
    const char *slashes = strstr(word, "://");
    return (int)(slashes ? (size_t)(slashes - word) + strlen("://") : strlen(word));
}

static int check_words(const Arguments *arguments)
{
    const Subcommand *subcommand = arguments->subcommand;
    const char *extra = arguments_operand(arguments, subcommand->most_operands);
    if (extra)
        return program_misuse(arguments, "\"%.*s\" is %s.", harmless_length(extra), extra,
                              arguments->named || !subcommand->name ? "one argument too many"
                                                                    : "not a command here");
    if (subcommand->least_operands && !arguments_operand(arguments, subcommand->least_operands - 1))
        return program_misuse(arguments, "%s is needed.", subcommand->operands);
    EACH_ITEM (Flag, flag, subcommand->flags) {
        const char *text = arguments_text(arguments, flag->name);
        if (flag->required && !text)
            return program_misuse(arguments, "--%s %s is needed.", flag->name, flag->value);
        if (!flag->value && text && !text_to_bool(text, &(bool){false}))
            return program_misuse(arguments, "%s takes true or false, not \"%s\".",
                                  flag_variable(flag).text, text);
    }
    return KEEP_GOING;
}

static int ask_for_command(const Arguments *arguments)
{
    return program_misuse(arguments, "A command is needed.");
}

int program_main(const Program *program, int argc, char **argv)
{
    static const Subcommand none = {.name = "", .run = ask_for_command};
    CHECK(sodium_init() >= 0);
    Arguments arguments = {program, program->fallback ? program->fallback : &none};
    EACH_ITEM (SubcommandEntry, entry, program->subcommands) {
        if (argc > 1 && (*entry)->name && strcmp(argv[1], (*entry)->name) == 0)
            arguments = (Arguments){program, *entry, .named = true};
    }
    int status = read_words(&arguments, argc - arguments.named, argv + arguments.named);
    if (status == KEEP_GOING)
        status = check_words(&arguments);
    if (status == KEEP_GOING)
        status = arguments.subcommand->run(&arguments);
    free(arguments.given.items);
    if (fflush(stdout) != 0) {
        (void)fprintf(stderr, "%s: Cannot write the output: %s.\n", program->name, strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
