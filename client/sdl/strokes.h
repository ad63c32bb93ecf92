/* What a figure is made of. Private to figures.c and figure_table.c. */
#ifndef SKEP_CLIENT_SDL_STROKES_H
#define SKEP_CLIENT_SDL_STROKES_H

#include "client/sdl/figures.h"

enum { MAX_FIGURE_STROKES = 10 };

/* The first four stand for the pose's colours. */
#define OWN 1U
#define SHADE 2U
#define ACCENT 3U
#define TEAM 4U
#define DARK 0x2a1d12ffU

/* Lengths are hundredths of a tile's radius, and y runs down. */
typedef struct Stroke {
    Shape shape;
    Colour paint;
    int16_t x, y, radius_x, radius_y, degrees;
} Stroke;

struct Figure {
    const char *name;
    Stroke strokes[MAX_FIGURE_STROKES];
    bool points;
};

#endif
