/* Immediate-mode widgets. A screen is a function that draws itself from top to bottom at each
 * frame, and learns there and then whether the frame's one act was meant for a widget. */
#ifndef SKEP_CLIENT_SDL_UI_H
#define SKEP_CLIENT_SDL_UI_H

#include "client/sdl/input.h"

#define COLOUR_NIGHT 0x11151cffU
#define COLOUR_PANEL 0x221c16ffU
#define COLOUR_RAISED 0x3a3025ffU
#define COLOUR_TEXT 0xf3ead8ffU
#define COLOUR_MUTED 0xb0a38cffU
#define COLOUR_HONEY 0xf5b82effU
#define COLOUR_GOOD 0x8fd16affU
#define COLOUR_HINT 0x4fe3f0ffU
#define COLOUR_BAD 0xff7d6bffU

#define FONT_SMALL ((Font){12})
#define FONT_BODY ((Font){14})
#define FONT_STRONG ((Font){14, true})
#define FONT_TITLE ((Font){26, true})

enum { GAP_PX = 6, MARGIN_PX = 12, BUTTON_PX = 30 };

typedef struct Ui {
    Canvas *canvas;
    Input input;
    Act act;    /* ACT_NONE once a widget has taken it */
    bool inert; /* what is drawn now lies under a dialog, and takes no input */
    Box window, clip;
    uint64_t now_ms, wake_ms;
    Line tip_title, tip, tip_warning; /* shown at the pointer when the frame ends */
    Line toast;
    uint64_t toast_until_ms;

    /* For --describe. `items` has each text and button, and `facts` the pairs that screens add. */
    bool describing;
    Batch items, facts;
} Ui;

/* Space that is filled from the top: `y` is where the next thing goes. */
typedef struct Column {
    int32_t x, y, width;
} Column;

/* A column that may be longer than its box, and then follows the wheel. */
typedef struct Scroll {
    int32_t offset_px, content_px;
    Box box;
} Scroll;

typedef struct Button {
    const char *label;
    const char *note;  /* a second line, such as a cost */
    const char *right; /* at the far end of the first line */
    SDL_Keycode key;
    bool chosen, primary;
    bool dim; /* it looks unavailable, but still reports a press, so that it can say why */
    const char *about, *warning; /* its tip */
    bool hinted;
    /* For --describe: the command that it gives, or the sort of offers that it lists. */
    const Value *command;
    const char *opens;
} Button;

void ui_begin(Ui *ui, Act act);
/* Draws the toast and the tip over all else. */
void ui_end(Ui *ui);
/* Asks for another frame in that long, at the latest. */
void ui_wake_in(Ui *ui, int32_t delay_ms);
void ui_toast(Ui *ui, const char *text);
void ui_clip(Ui *ui, Box box);

bool ui_points_at(const Ui *ui, Box box);
/* Each of these takes the act if it is the one asked about. */
bool ui_clicked(Ui *ui, Box box);
bool ui_pressed(Ui *ui, SDL_Keycode key);

/* One line, cut short with an ellipsis. Gives its width. */
int32_t ui_label(Ui *ui, Font font, Pixel corner, int32_t width_px, Colour colour,
                 const char *text);

Column column_in(Box box);
/* Takes that much from the top of the column. */
Box column_take(Column *column, int32_t height_px);
/* Part `index` of a box that is cut into equal parts, side by side. */
Box box_part(Box box, int32_t index, int32_t count);

void ui_paragraph(Ui *ui, Column *column, Font font, Colour colour, const char *text);
void ui_heading(Ui *ui, Column *column, const char *text);
void ui_pair(Ui *ui, Column *column, Colour colour, const char *left, const char *right);
/* Text on a ground of its own, which hangs from the middle of its top edge. */
void ui_notice(Ui *ui, Pixel top, int32_t width_px, Colour background, const char *text);
void ui_meter(Ui *ui, Box box, int32_t value, int32_t most, Colour colour);
bool ui_button_at(Ui *ui, Box box, Button button);
bool ui_button(Ui *ui, Column *column, Button button);
/* The one field of a screen, which gets all that is typed. */
void ui_field(Ui *ui, Column *column, Line *text, const char *placeholder);

Column ui_scroll_begin(Ui *ui, Scroll *scroll, Box box);
void ui_scroll_end(Ui *ui, Scroll *scroll, const Column *column);
/* A scroll in the middle of the window, as tall as what it held at the last frame. */
Column ui_dialog_begin(Ui *ui, Scroll *scroll, const char *title);

#endif
