#include "protocol/program.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

enum { MAX_FLAGS = 64, HELP_COLUMN = 26 };
/* What getopt_long returns for each kind of word. */
enum { WORD_OPERAND = 1, WORD_HELP = 'h', WORD_VERSION = 256, WORD_FIRST_FLAG };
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

typedef struct Label {
    char text[64];
} Label;

static Label variable_of(const Flag *flag)
{
    Label name;
    (void)snprintf(name.text, sizeof name.text, "SKEP_%s", flag->name);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    return name;
}

static Label title_of(const Arguments *arguments)
{
    Label title;
    (void)snprintf(title.text, sizeof title.text, "%s%s%s", arguments->program->name,
                   arguments->named ? " " : "",
                   arguments->named ? arguments->subcommand->name : "");
    return title;
}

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
    (void)fprintf(stderr, "%s: %s\nTry '%s --help'.\n", arguments->program->name, message,
                  title_of(arguments).text);
    return EXIT_USAGE;
}

static const Flag *flag_named(const Arguments *arguments, const char *name)
{
    const Flag *found = NULL;
    EACH_ITEM (Flag, flag, arguments->subcommand->flags) {
        if (strcmp(flag->name, name) == 0)
            found = flag;
    }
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

const char *arguments_text(const Arguments *arguments, const char *flag)
{
    const Flag *wanted = flag_named(arguments, flag);
    const char *text = wanted->from_environment ? getenv(variable_of(wanted).text) : NULL;
    if (!text || !*text)
        text = wanted->fallback;
    EACH_ITEM (Given, given, arguments->given) {
        if (given->flag == wanted)
            text = given->text;
    }
    return text;
}

/* 1, 0, or -1 for a word that is neither. */
static int truth_of(const char *text)
{
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (int32_t i = 0; text && i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0)
            return i % 2;
    }
    return text ? -1 : 0;
}

bool arguments_switch(const Arguments *arguments, const char *flag)
{
    return truth_of(arguments_text(arguments, flag)) == 1;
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

static void print_flag(const Flag *flag)
{
    Label left;
    (void)snprintf(left.text, sizeof left.text, "--%s %s", flag->name,
                   flag->value ? flag->value : "");
    printf("  %-*s %s", HELP_COLUMN, left.text, flag->help);
    if (flag->fallback)
        printf(" (default: %s)", flag->fallback);
    if (flag->from_environment)
        printf(" [%s]", variable_of(flag).text);
    printf("\n");
}

static int print_help(const Arguments *arguments)
{
    const Program *program = arguments->program;
    const Subcommand *subcommand = arguments->subcommand;
    bool lists = !arguments->named && program->subcommands.count && subcommand->name;
    printf("Usage: %s%s", title_of(arguments).text,
           !lists              ? ""
           : program->fallback ? " [COMMAND]"
                               : " COMMAND");
    EACH_ITEM (Flag, flag, subcommand->flags) {
        if (flag->required)
            printf(" --%s %s", flag->name, flag->value);
    }
    printf(" [OPTIONS]%s%s\n\n%s\n", subcommand->operands ? " " : "",
           subcommand->operands ? subcommand->operands : "",
           arguments->named ? subcommand->summary : program->summary);
    if (lists) {
        printf("\nCommands, each with its own --help:\n");
        EACH_ITEM (SubcommandEntry, entry, program->subcommands)
            printf("  %-*s %s%s\n", HELP_COLUMN, (*entry)->name, (*entry)->summary,
                   *entry == program->fallback ? " (default)" : "");
    }
    printf("\nOptions:\n");
    EACH_ITEM (Flag, flag, subcommand->flags)
        print_flag(flag);
    print_flag(&(Flag){"help", NULL, "Show this text"});
    print_flag(&(Flag){"version", NULL, "Show the version"});
    return EXIT_SUCCESS;
}

static int read_words(Arguments *arguments, int argc, char **argv)
{
    const Subcommand *subcommand = arguments->subcommand;
    CHECK(subcommand->flags.count <= MAX_FLAGS);
    struct option options[MAX_FLAGS + 3] = {{"help", no_argument, NULL, WORD_HELP},
                                            {"version", no_argument, NULL, WORD_VERSION}};
    for (int32_t i = 0; i < subcommand->flags.count; i++) {
        const Flag *flag = &subcommand->flags.items[i];
        options[i + 2] = (struct option){flag->name, flag->value ? required_argument : no_argument,
                                         NULL, WORD_FIRST_FLAG + i};
    }
    optind = 0;
    for (int at = 1, word; (word = getopt_long(argc, argv, "-:h", options, NULL)) != -1;
         at = optind) {
        if (word == WORD_HELP)
            return print_help(arguments);
        if (word == WORD_VERSION) {
            printf("%s %s\n", arguments->program->name, SKEP_VERSION);
            return EXIT_SUCCESS;
        }
        if (word == ':')
            return program_misuse(arguments, "%s needs a value.", argv[at]);
        if (word == '?')
            return program_misuse(arguments, "%s is not an option here.", argv[at]);
        const Flag *flag =
            word == WORD_OPERAND ? NULL : &subcommand->flags.items[word - WORD_FIRST_FLAG];
        ARRAY_PUSH(arguments->given, (Given){flag, optarg ? optarg : "1"});
    }
    for (int at = optind; at < argc; at++)
        ARRAY_PUSH(arguments->given, (Given){NULL, argv[at]});
    return KEEP_GOING;
}

static int check_words(const Arguments *arguments)
{
    const Subcommand *subcommand = arguments->subcommand;
    const char *extra = arguments_operand(arguments, subcommand->most_operands);
    if (extra)
        return program_misuse(arguments, "\"%s\" is %s.", extra,
                              arguments->named || !subcommand->name ? "one argument too many"
                                                                    : "not a command here");
    if (subcommand->least_operands && !arguments_operand(arguments, subcommand->least_operands - 1))
        return program_misuse(arguments, "%s is needed.", subcommand->operands);
    EACH_ITEM (Flag, flag, subcommand->flags) {
        const char *text = arguments_text(arguments, flag->name);
        if (flag->required && !text)
            return program_misuse(arguments, "--%s %s is needed.", flag->name, flag->value);
        if (!flag->value && truth_of(text) < 0)
            return program_misuse(arguments, "%s takes true or false, not \"%s\".",
                                  variable_of(flag).text, text);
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
