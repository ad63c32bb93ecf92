/* How one tile looks and reads: its terrain, its fog, and what each layer lays on it. */
#ifndef SKEP_CLIENT_SDL_TILES_H
#define SKEP_CLIENT_SDL_TILES_H

#include "client/sdl/camera.h"
#include "client/sdl/catalogue.h"
#include "protocol/mirror.h"

/* All that the look of a tile follows from. */
typedef struct Scene {
    Ui *ui;
    const Camera *camera;
    const Catalogue *catalogue;
    const State *view;
    const Game *game;
} Scene;

void tile_draw(const Scene *scene, Hex tile, Pixel at);
/* Its one colour from afar. */
Colour tile_speck(const Scene *scene, Hex tile);
/* Such as "Meadow, height 1, as last seen". */
Line tile_text(const Scene *scene, Hex tile);

#endif
