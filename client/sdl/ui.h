/* The frame of an immediate-mode interface. A screen is a function that draws itself from top to
 * bottom at each frame, and learns there and then whether the frame's one act was meant for a
 * widget. The widgets are in labels.h and controls.h. */
#ifndef SKEP_CLIENT_SDL_UI_H
#define SKEP_CLIENT_SDL_UI_H

#include "client/sdl/input.h"

enum { GAP_PX = 6, MARGIN_PX = 12, FRAME_MS = 16 };

/* Shown over all else when the frame ends. */
typedef struct Tip {
    Line text, warning;
    Pixel at; /* the pointer, unless the keys have led elsewhere */
} Tip;

/* The button that the keys would press. Buttons count from 1, in the order of their drawing. */
typedef struct Focus {
    int32_t button;     /* 0 for none */
    int32_t count;      /* drawn so far */
    bool moved;         /* in this frame */
    int32_t outside_px; /* how far it has moved out of its scroll, which is yet to follow */
} Focus;

/* Fresh when zeroed but for its first three members and its input's keymap. */
typedef struct Ui {
    Canvas *canvas;
    const Settings *settings;
    const Palette *palette;
    Input input;
    Act act;    /* ACT_NONE once a widget has taken it */
    bool inert; /* what is drawn now lies under a dialog, and takes no input */
    Focus focus;
    Box window, clip;
    Box screen; /* the window, less an admin's notice */
    Box stage;  /* the part of it that a toast may cover */
    uint64_t now_ms, wake_ms;
    int32_t elapsed_ms; /* for motion: since the last frame, and never long */
    Tip tip;
    Line toast;
    uint64_t toast_until_ms;

    /* For --describe: */
    bool describing;
    Batch items;  /* each text and button */
    int32_t cuts; /* texts that did not fit, or were broken within a word */
} Ui;

/* Space that is filled from the top: `y` is where the next thing goes. */
typedef struct Column {
    int32_t x, y, width;
} Column;

void ui_begin(Ui *ui, Act act);
void ui_end(Ui *ui);
void ui_free(Ui *ui);
/* Asks for another frame in that long, at the latest. */
void ui_wake_in(Ui *ui, int32_t delay_ms);
void ui_toast(Ui *ui, const char *text);
void ui_clip(Ui *ui, Box box);

bool ui_points_at(const Ui *ui, Box box);
/* Each of these takes the act if it is the one asked about. */
bool ui_take(Ui *ui, bool meant);
bool ui_clicked(Ui *ui, Box box);
bool ui_pressed(Ui *ui, Binding binding);
/* What is printed on the binding's key. */
Line ui_keycap(const Ui *ui, Binding binding);

Column column_in(Box box);
/* Takes that much from the top of the column. */
Box column_take(Column *column, int32_t height_px);
/* All that has been taken since `y` was `top`. */
Box column_since(const Column *column, int32_t top);
/* Part `index` of a box that is cut into equal parts, side by side. */
Box box_part(Box box, int32_t index, int32_t count);
Box box_grown(Box box, int32_t by_px);

#endif
