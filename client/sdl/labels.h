/* Widgets that only show. Text is wrapped, never shortened, so any language fits. */
#ifndef SKEP_CLIENT_SDL_LABELS_H
#define SKEP_CLIENT_SDL_LABELS_H

#include "client/sdl/ui.h"

#define FONT_SMALL ((Font){12})
#define FONT_NOTE ((Font){13})
#define FONT_BODY ((Font){14})
#define FONT_STRONG ((Font){14, true})
#define FONT_NAME ((Font){18, true})
#define FONT_TITLE ((Font){26, true})

int32_t text_width(Ui *ui, Font font, const char *text);
/* Of the lines that it makes in that width. */
int32_t text_height(Ui *ui, Font font, int32_t width_px, const char *text);
/* Draws those lines and gives their height. Unlike the widgets, it tells --describe nothing. */
int32_t text_draw(Ui *ui, Font font, Column place, Colour colour, const char *text);
/* Tells --describe of a text. */
void text_describe(Ui *ui, const char *text);

/* One line. Gives its width. */
int32_t ui_label(Ui *ui, Font font, Pixel corner, Colour colour, const char *text);
/* Empty text takes no room. */
void ui_paragraph(Ui *ui, Column *column, Font font, Colour colour, const char *text);
void ui_heading(Ui *ui, Column *column, const char *text);
void ui_pair(Ui *ui, Column *column, Colour colour, const char *left, const char *right);
void ui_meter(Ui *ui, Box box, int32_t value, int32_t most, Colour colour);

typedef enum Edge { EDGE_TOP, EDGE_BOTTOM } Edge;

/* Text on a ground of its own, at the middle of an edge of `room`, which it leaves the smaller. */
void ui_plaque(Ui *ui, Box *room, Edge edge, Colour ground, const char *text);
/* The toast and the tip, which go over all else. */
void ui_overlays(Ui *ui);

#endif
