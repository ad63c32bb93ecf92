#include "protocol/help.h"

#include <ctype.h>
#include <stdio.h>

enum { HELP_COLUMN = 28 };

FlagName flag_variable(const Flag *flag)
{
    FlagName name;
    (void)snprintf(name.text, sizeof name.text, "SKEP_%s", flag->name);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    return name;
}

static FlagName two_words(const char *before, const char *first, const char *second)
{
    FlagName words;
    (void)snprintf(words.text, sizeof words.text, "%s%s%s%s", before, first,
                   second && *second ? " " : "", second ? second : "");
    return words;
}

FlagName flag_usage(const Flag *flag)
{
    return two_words("--", flag->name, flag->value);
}

FlagName help_title(const Program *program, const Subcommand *subcommand)
{
    return two_words("", program->name, subcommand ? subcommand->name : NULL);
}

const Phrase *phrase_at(const Subcommand *subcommand, int32_t index)
{
    return subcommand->phrase_at ? subcommand->phrase_at(index) : NULL;
}

static void print_flag(const Flag *flag)
{
    printf("  %-*s %s", HELP_COLUMN, flag_usage(flag).text, flag->help);
    if (flag->fallback)
        printf(" (default: %s)", flag->fallback);
    if (flag->from_environment)
        printf(" [%s]", flag_variable(flag).text);
    printf("\n");
}

void help_print(const Program *program, const Subcommand *subcommand, bool named)
{
    bool lists = !named && program->subcommands.count && subcommand->name;
    const char *command = program->fallback ? " [COMMAND]" : " COMMAND";
    printf("Usage: %s%s", help_title(program, named ? subcommand : NULL).text,
           lists ? command : "");
    EACH_ITEM (Flag, flag, subcommand->flags) {
        if (flag->required)
            printf(" %s", flag_usage(flag).text);
    }
    printf(" %s\n\n%s\n", two_words("", "[OPTIONS]", subcommand->operands).text,
           named ? subcommand->summary : program->summary);
    if (lists) {
        printf("\nCommands, each with its own --help:\n");
        EACH_ITEM (SubcommandEntry, entry, program->subcommands)
            printf("  %-*s %s%s\n", HELP_COLUMN, (*entry)->name, (*entry)->summary,
                   *entry == program->fallback ? " (default)" : "");
    }
    const Phrase *phrase;
    for (int32_t i = 0; (phrase = phrase_at(subcommand, i)); i++)
        printf("%s  %-*s %s\n", i ? "" : "\n", HELP_COLUMN,
               two_words("", phrase->word, phrase->operands).text, phrase->help);
    printf("\nOptions:\n");
    EACH_ITEM (Flag, flag, subcommand->flags)
        print_flag(flag);
    print_flag(&(Flag){"help", NULL, "Show this text"});
    print_flag(&(Flag){"version", NULL, "Show the version"});
}
