/* Flat drawings for the names that a pack's art uses as `model` and `scenery` (docs/art.md). */
#ifndef SKEP_CLIENT_SDL_FIGURES_H
#define SKEP_CLIENT_SDL_FIGURES_H

#include "client/sdl/canvas.h"

typedef struct Figure Figure;

typedef struct Pose {
    Pixel at;
    int32_t radius_px; /* of the tile that it would fill */
    int32_t degrees;   /* clockwise. Creatures are seen from above, and at 0 face east. */
    Colour colour, accent, team;
    int32_t fade_percent;
    bool outlined;
} Pose;

/* NULL if there is no drawing of that name. */
const Figure *figure_find(const char *name);
/* Whether it has a front, and so turns with a prop's facing. */
bool figure_points(const Figure *figure);
void figure_draw(Canvas *canvas, const Figure *figure, Pose pose);

#endif
