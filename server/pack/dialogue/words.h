/* Taking a writer's line apart, with no regard to letter case or to the sort of blank space. */
#ifndef SKEP_PACK_DIALOGUE_WORDS_H
#define SKEP_PACK_DIALOGUE_WORDS_H

#include "protocol/base.h"

/* Of what an option says, as it is written. It has to fit on a button. */
enum { MAX_OPTION_BYTES = 300 };

typedef struct Name {
    char text[MAX_ID_BYTES + 1];
} Name;

/* The id that a name stands for: "Old Mabel" is old-mabel, and "Königin" konigin. False if that is
 * no id. */
bool name_from(Bytes text, Name *name);

Bytes text_before(Bytes text, size_t size);
Bytes text_after(Bytes text, size_t size);
Bytes text_trim_start(Bytes text);
Bytes text_trim(Bytes text);
/* Where the mark first is, or the text's size. */
size_t text_find(Bytes text, const char *mark);

/* Each takes its prefix off the text, with the blank space after it, if the text starts with it.
 * A word must be followed by blank space, or by nothing. */
bool take_mark(Bytes *text, const char *mark);
bool take_word(Bytes *text, const char *word);
bool take_arrow(Bytes *text);

/* A wording is kept as it was written: \ makes the punctuation after it plain, and {name} shows a
 * variable. This takes the next stretch of plain text, or the next such name, off its start. */
typedef struct Stretch {
    Bytes text;
    bool is_variable;
} Stretch;
Stretch wording_take(Bytes *wording);

#endif
