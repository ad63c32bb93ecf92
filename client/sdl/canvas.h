/* All that can be drawn in the window: boxes, a few shapes, lines of text, and pictures of those.
 * A frame is only noted down as it is made. It is drawn if it differs from the one on show, and if
 * the window can be seen. Lengths are px (window.h), unless their names say dots. */
#ifndef SKEP_CLIENT_SDL_CANVAS_H
#define SKEP_CLIENT_SDL_CANVAS_H

#include "client/sdl/colour.h"
#include "client/sdl/shapes.h"
#include "client/sdl/window.h"

typedef struct Canvas Canvas;
typedef SDL_Rect Box;
typedef SDL_Point Pixel;

/* A shape that is stretched to fill a size, turned, and moved from its centre. */
typedef struct Stamp {
    Shape shape;
    SDL_FPoint radii_px;
    int32_t degrees; /* clockwise */
    SDL_FPoint offset_px;
} Stamp;

typedef struct Font {
    int32_t size_px;
    bool bold;
} Font;

typedef struct CanvasCost {
    int64_t frames; /* that have been drawn */
    int64_t draws;  /* of boxes, sprites and pictures, into the window and into pictures */
} CanvasCost;

Err canvas_new(const Settings *settings, Canvas **canvas, Fault *fault);
void canvas_free(Canvas *canvas);
Window *canvas_window(Canvas *canvas);
/* The totals since it was made. */
CanvasCost canvas_cost(const Canvas *canvas);

/* Starts a frame, and gives the whole of the window. A frame need not be presented. */
Box canvas_begin(Canvas *canvas);
void canvas_present(Canvas *canvas);
/* The window has lost what was on show, so the next frame is drawn even if it is the same. */
void canvas_expose(Canvas *canvas);
void canvas_clip(Canvas *canvas, Box box);
int32_t canvas_dots(const Canvas *canvas, double px);

void canvas_box(Canvas *canvas, Box box, Colour colour);
/* `radius_px` is from the centre to a corner. */
void canvas_shape(Canvas *canvas, Shape shape, Pixel centre, int32_t radius_px, Colour colour);
void canvas_stamp(Canvas *canvas, Stamp stamp, Pixel centre, Colour colour);
void canvas_text(Canvas *canvas, Font font, Pixel corner, Colour colour, const char *text);
void canvas_text_centred(Canvas *canvas, Font font, Pixel centre, Colour colour, const char *text);

Pixel canvas_measure(Canvas *canvas, Font font, const char *text);
/* How many bytes of whole characters fit in a width. */
size_t canvas_fit(Canvas *canvas, Font font, const char *text, int32_t width_px);

/* A square that keeps what was painted on it, and then costs one draw. */
typedef SDL_Texture Picture;
enum { PICTURE_DOTS = 256 };

Picture *picture_new(Canvas *canvas);
/* Takes NULL. */
void picture_free(Picture *picture);
/* Until canvas_paint_end, all is drawn on the picture, which stands for the dots from that corner.
 */
void canvas_paint_begin(Canvas *canvas, SDL_Point corner_dots);
void canvas_paint_end(Canvas *canvas, Picture *picture);
/* Sets every dot, in reading order. */
void canvas_paint_dots(Canvas *canvas, Picture *picture, const Colour *dots);
void canvas_picture(Canvas *canvas, Picture *picture, SDL_Point corner_dots);

#endif
