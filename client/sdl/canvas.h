/* The window, and all that can be drawn on it: boxes, a few shapes and lines of text. Shapes and
 * text are made once for each size, in white with smooth edges, and tinted as they are drawn. */
#ifndef SKEP_CLIENT_SDL_CANVAS_H
#define SKEP_CLIENT_SDL_CANVAS_H

#include <SDL.h>

#include "protocol/error.h"

typedef struct Canvas Canvas;
typedef SDL_Rect Box;
typedef SDL_Point Pixel;

/* 0xRRGGBBAA */
typedef uint32_t Colour;

typedef enum Shape {
    SHAPE_HEX,
    SHAPE_HEX_OUTLINE,
    SHAPE_DISC,
    SHAPE_RING,
    SHAPE_BOX,
    SHAPE_DOME,  /* the upper half of a disc */
    SHAPE_PEAK,  /* a triangle on its base */
    SHAPE_ARROW, /* a triangle that points east */
} Shape;

/* A shape that is stretched to fill a size, and then turned. */
typedef struct Stamp {
    Shape shape;
    Pixel radii_px;
    int32_t degrees; /* clockwise */
} Stamp;

typedef struct Font {
    int32_t size_px;
    bool bold;
} Font;

Err canvas_new(const char *title, Canvas **canvas, Fault *fault);
void canvas_free(Canvas *canvas);

/* Starts a frame, and gives the whole of the window. */
Box canvas_begin(Canvas *canvas, Colour background);
void canvas_present(Canvas *canvas);
void canvas_clip(Canvas *canvas, Box box);

void canvas_box(Canvas *canvas, Box box, Colour colour);
/* `radius_px` is from the centre to a corner. */
void canvas_shape(Canvas *canvas, Shape shape, Pixel centre, int32_t radius_px, Colour colour);
void canvas_stamp(Canvas *canvas, Stamp stamp, Pixel centre, Colour colour);
void canvas_text(Canvas *canvas, Font font, Pixel corner, Colour colour, const char *text);
void canvas_text_centred(Canvas *canvas, Font font, Pixel centre, Colour colour, const char *text);

Pixel canvas_measure(Canvas *canvas, Font font, const char *text);
/* How many bytes of whole characters fit in a width. */
size_t canvas_fit(Canvas *canvas, Font font, const char *text, int32_t width_px);

/* `percent` of the way from one colour to another. */
Colour colour_mix(Colour from, Colour to, int32_t percent);
Colour colour_fogged(Colour colour, int32_t percent);
Colour colour_faded(Colour colour, uint8_t alpha);
/* Black or white: whichever reads better on it. */
Colour colour_ink_on(Colour background);

#endif
