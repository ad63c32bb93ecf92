/* Turns a Miro board into dialogue (docs/miro.md). Nothing here depends on the order of the file's
 * items: cards are sorted by id, and options by where they lie. */
#ifndef SKEP_CLI_MIRO_MIRO_H
#define SKEP_CLI_MIRO_MIRO_H

#include "protocol/error.h"

enum {
    MAX_BOARD_BYTES = 64 * 1024 * 1024,
    MAX_BOARD_ITEMS = 100000,
    MAX_CARD_BYTES = 16000, /* of a title or a description, as HTML */
};

/* Appends the dialogue to `out`, and to `notes` a line for each tree that was left out. */
Err miro_import(Bytes json, Buffer *out, Buffer *notes, Fault *fault);

#endif
