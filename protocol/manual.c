/* The forms of --manual, from which the build makes man pages, completion and the reference. */
#include <stdio.h>
#include <string.h>

#include "protocol/help.h"

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

/* Without the first escape, a line that starts with a dot or an apostrophe would be a request. */
static void print_roff(const char *text)
{
    printf("\\&");
    for (; *text; text++) {
        if (*text == '-')
            printf("\\-");
        else if (*text == '\\')
            printf("\\e");
        else
            putchar(*text);
    }
}

static void print_term(const char *term, const char *more, const char *help)
{
    printf(".TP\n\\fB");
    print_roff(term);
    printf("\\fR ");
    print_roff(or_nothing(more));
    printf("\n");
    print_roff(help);
    printf(".\n");
}

static void print_man_entries(const Subcommand *subcommand)
{
    const Phrase *phrase;
    for (int32_t i = 0; (phrase = phrase_at(subcommand, i)); i++)
        print_term(phrase->word, phrase->operands, phrase->help);
    EACH_ITEM (Flag, flag, subcommand->flags) {
        print_term(flag_usage(flag).text, flag->required ? "(required)" : "", flag->help);
        if (flag->fallback) {
            printf("The default is ");
            print_roff(flag->fallback);
            printf(".\n");
        }
        if (flag->from_environment)
            printf("Also \\fB%s\\fR.\n", flag_variable(flag).text);
    }
}

static void print_synopsis(const Program *program)
{
    printf(".SH SYNOPSIS\n.B ");
    print_roff(program->name);
    if (program->subcommands.count)
        printf("\n%s [OPTIONS] ...\n", program->fallback ? "[COMMAND]" : "COMMAND");
    else
        printf("\n[OPTIONS] %s\n", or_nothing(program->fallback->operands));
}

/* Hyphenation is off, since a flag or a variable that is split cannot be searched for. */
static void print_man(const Program *program)
{
    bool has_commands = program->subcommands.count > 0;
    printf(".TH %s 6 \"\" \"Skep %s\"\n.nh\n.ad l\n.SH NAME\n%s \\- ", program->name, SKEP_VERSION,
           program->name);
    print_roff(program->summary);
    printf("\n");
    print_synopsis(program);
    printf(has_commands ? ".SH COMMANDS\n" : ".SH OPTIONS\n");
    if (!has_commands)
        print_man_entries(program->fallback);
    EACH_ITEM (SubcommandEntry, entry, program->subcommands) {
        printf(".SS ");
        print_roff(help_title(program, *entry).text);
        printf(" %s\n", or_nothing((*entry)->operands));
        print_roff((*entry)->summary);
        printf(*entry == program->fallback ? ". This is the default.\n" : ".\n");
        print_man_entries(*entry);
    }
    printf(".SH HELP\n\\fB\\-\\-help\\fR lists the options, and \\fB\\-\\-version\\fR shows the "
           "version.\n"
           ".SH EXIT STATUS\n0 for success, 1 for a refusal or a failure, and 2 for wrong usage.\n"
           ".SH SEE ALSO\nThe manual, in /usr/share/doc/skep.\n");
}

/* Sets `words` to its phrases, `flags` to its flags, and `valued` to those that take a value. */
static void print_words(const Subcommand *subcommand)
{
    const Phrase *phrase;
    printf("words='");
    for (int32_t i = 0; (phrase = phrase_at(subcommand, i)); i++)
        printf("%s ", phrase->word);
    printf("' flags='");
    EACH_ITEM (Flag, flag, subcommand->flags)
        printf("--%s ", flag->name);
    printf("--help --version' valued=' ");
    EACH_ITEM (Flag, flag, subcommand->flags) {
        if (flag->value)
            printf("--%s ", flag->name);
    }
    printf("' ;;\n");
}

/* Bash passes the word being typed as $2, and the one before as $3. Where nothing fits, as for a
 * flag's value or an operand, it offers the names of files. */
static void print_bash(const Program *program)
{
    printf("_%s() {\n    local words flags valued word\n"
           "    case $((COMP_CWORD > 1))${COMP_WORDS[1]} in\n",
           program->name);
    EACH_ITEM (SubcommandEntry, entry, program->subcommands) {
        printf("    1%s) ", (*entry)->name);
        print_words(*entry);
    }
    printf("    *) ");
    print_words(program->fallback ? program->fallback : &(Subcommand){0});
    printf("    esac\n    ((COMP_CWORD > 1)) || words='");
    EACH_ITEM (SubcommandEntry, entry, program->subcommands)
        printf("%s ", (*entry)->name);
    printf("'\n"
           "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
           "        [[ \" $words\" != *\" $word \"* ]] || words=\n"
           "    done\n"
           "    [[ $2 != -* ]] || words=$flags\n"
           "    [[ $valued != *\" $3 \"* ]] || words=\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
           "}\n"
           "complete -o default -F _%s %s\n",
           program->name, program->name);
}

static void print_markdown(const Program *program)
{
    printf("# Settings\n\nThis page is made by `%s --manual markdown`. "
           "[hosting.md](hosting.md#configure) says "
           "how to set them.\n\n| Flag | Variable | Default | Meaning |\n|---|---|---|---|\n",
           program->name);
    for (int32_t i = 0; program->fallback && i < program->fallback->flags.count; i++) {
        const Flag *flag = &program->fallback->flags.items[i];
        if (flag->from_environment)
            printf("| `%s` | `%s` | %s | %s. |\n", flag_usage(flag).text, flag_variable(flag).text,
                   flag->fallback ? flag->fallback : "", flag->help);
    }
}

bool manual_print(const Program *program, const char *form)
{
    static const struct {
        const char *name;
        void (*print)(const Program *program);
    } forms[] = {{"man", print_man}, {"bash", print_bash}, {"markdown", print_markdown}};
    for (int32_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(form, forms[i].name) == 0) {
            forms[i].print(program);
            return true;
        }
    }
    return false;
}
