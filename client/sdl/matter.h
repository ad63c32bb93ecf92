/* How the materials on one tile look and read, with its heat. */
#ifndef SKEP_CLIENT_SDL_MATTER_H
#define SKEP_CLIENT_SDL_MATTER_H

#include "client/sdl/tiles.h"

void matter_draw(const Scene *scene, Hex tile, Pose pose);
/* The colour of the uppermost that is no gas, or else `bare`. */
Colour matter_colour(const Scene *scene, Hex tile, Colour bare);
/* Appends such as ", Water 3 deep, 95 °C". */
void matter_describe(const Scene *scene, Hex tile, Line *text);

#endif
