/* The map's tiles, as square patches that are painted once and kept. Only patches in the camera's
 * box exist, and one is painted again only when a chunk under it changes. So a frame costs the
 * same on a map of any size. */
#ifndef SKEP_CLIENT_SDL_GROUND_H
#define SKEP_CLIENT_SDL_GROUND_H

#include "client/sdl/tiles.h"

typedef struct Patch {
    SDL_Point place; /* counted in patches, from the tile (0, 0) */
    Picture *picture;
    bool fresh;
} Patch;

/* All but the layers that decides how a patch looks. */
typedef struct Lighting {
    Vector step;
    int32_t scale_percent, losses;
    Ref season;
    bool night, revealed;
} Lighting;

/* Empty when zeroed. */
typedef struct Ground {
    ARRAY_OF(Patch) patches;
    Lighting lighting;
    ARRAY_OF(int32_t) changed; /* chunks, since the last drawing */
} Ground;

/* Notes what a snapshot or a delta has changed. */
void ground_take(Ground *ground, const Value *message);
void ground_draw(Ground *ground, const Scene *scene);
void ground_free(Ground *ground);

#endif
