/* Writes what is on a card as lines of the dialogue format. */
#ifndef SKEP_CLI_MIRO_LINES_H
#define SKEP_CLI_MIRO_LINES_H

#include <jansson.h>

#include "cli/miro/board.h"

typedef struct Page {
    Buffer text;
    json_t *speakers, *variables, *signals; /* by id: the name as it was first written */
    int32_t steps;                          /* of the conversation that is being written */
    Fault *fault;
} Page;

/* Whether it is "Trigger ..." or "SetVariable ...". */
bool line_is_effect(Bytes line);

void page_indent(Page *page, int32_t depth);
/* The card's lines, from `first` on. */
Err page_add_lines(Page *page, const Note *note, int32_t first, int32_t depth);
Err page_add_option(Page *page, const Note *note, Bytes label, int32_t depth);
/* The lines that declare all that was used. */
void page_declare(const Page *page, Buffer *out);

#endif
