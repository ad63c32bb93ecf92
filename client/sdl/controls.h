/* Widgets that take input. */
#ifndef SKEP_CLIENT_SDL_CONTROLS_H
#define SKEP_CLIENT_SDL_CONTROLS_H

#include "client/sdl/labels.h"

enum { BUTTON_PX = 30, BIG_BUTTON_PX = 40 };

typedef struct Button {
    Line label;
    Line note;  /* below it, such as a cost */
    Line right; /* at the far end of its line, before the key */
    Binding key;
    bool chosen, primary;
    bool dim; /* it looks unavailable, but still reports a press, so that it can say why */
    bool hinted;
    Line about, warning; /* its tip */
    /* For --describe: the command that it gives, or the sort of offers that it lists. */
    const Value *command;
    const char *opens;
} Button;

/* A line of a column that is filled from the left with buttons. Empty when zeroed. */
typedef struct Row {
    Box rest;
} Row;

/* A column that may be longer than its box, and then follows the wheel, the keys and the focus. */
typedef struct Scroll {
    int32_t offset_px, content_px;
    Box box;
} Scroll;

/* What it needs to keep its label on one line. */
int32_t button_width(Ui *ui, const Button *button);
/* These tell whether it was pressed. In a column it is as tall as its text needs, and in a row it
 * is as wide, and starts a new line if it must. */
bool ui_button_at(Ui *ui, Box box, const Button *button);
bool ui_button(Ui *ui, Column *column, const Button *button);
bool ui_row_button(Ui *ui, Column *column, Row *row, const Button *button);

/* The one field of a screen, which gets all that is typed, up to what a Line holds. */
void ui_field(Ui *ui, Column *column, Line *text, const char *placeholder);

Column ui_scroll_begin(Ui *ui, Scroll *scroll, Box box);
void ui_scroll_end(Ui *ui, Scroll *scroll, const Column *column);
/* A scroll in the middle of the screen, as tall as what it held at the last frame. */
Column ui_dialog_begin(Ui *ui, Scroll *scroll, const char *title);

#endif
