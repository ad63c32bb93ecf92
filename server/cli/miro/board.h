/* A board, as the stages of an import hand it on. */
#ifndef SKEP_CLI_MIRO_BOARD_H
#define SKEP_CLI_MIRO_BOARD_H

#include "cli/miro/miro.h"
#include "sim/kernel/arena.h"

/* Each is plain text on one line, and not empty. Its owner frees `items`. */
typedef ARRAY_OF(Bytes) Paragraphs;

typedef struct Note Note;

typedef struct Arrow {
    Note *to;
    const char *missing; /* the id that it leads to, if the file has no such item */
    Bytes caption;
} Arrow;

/* What a card's title starts with. */
typedef enum Heading { HEADING_NONE, HEADING_DIALOG, HEADING_OPTION } Heading;

/* A card. (The game has a Card of its own.) */
struct Note {
    const char *id;
    double x, y;
    Bytes title; /* its first paragraph, for faults */
    Heading heading;
    Bytes name;       /* of the conversation, after "Dialog:" */
    Paragraphs lines; /* without the heading */
    bool too_long;
    ARRAY_OF(Arrow) arrows; /* in the order in which their cards lie */
    int32_t arrows_in;
};

typedef struct Board {
    Arena arena;
    ARRAY_OF(Note) notes; /* by id */
} Board;

/* The board must be freed after a fault too. */
Err board_read(Bytes json, Board *board, Fault *fault);
void board_free(Board *board);

void html_paragraphs(const char *html, Arena *arena, Paragraphs *out);

/* Refuses with the card's id and title, and then the cause. */
Err note_fault(const Note *note, Fault *fault, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
