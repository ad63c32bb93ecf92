/* What program.c makes of a program's tables for people to read. All of it goes to stdout. */
#ifndef SKEP_PROTOCOL_HELP_H
#define SKEP_PROTOCOL_HELP_H

#include "protocol/program.h"

FlagName flag_variable(const Flag *flag);
/* As "--listen HOST:PORT". */
FlagName flag_usage(const Flag *flag);
/* The program's name, and the subcommand's unless that is NULL. */
FlagName help_title(const Program *program, const Subcommand *subcommand);
/* NULL past the last. */
const Phrase *phrase_at(const Subcommand *subcommand, int32_t index);

/* `named` says that the subcommand was spelt out. */
void help_print(const Program *program, const Subcommand *subcommand, bool named);
/* A man page, completion for bash, or a Markdown table of the settings. False for another form. */
bool manual_print(const Program *program, const char *form);

#endif
