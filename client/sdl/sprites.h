/* Shapes and lines of text as white textures, made once for each size in dots, and kept for as
 * long as they are used. Nothing is ever stretched, so all is crisp at any scale. */
#ifndef SKEP_CLIENT_SDL_SPRITES_H
#define SKEP_CLIENT_SDL_SPRITES_H

#include "client/sdl/shapes.h"
#include "protocol/error.h"

typedef struct Sprites Sprites;

typedef struct Sprite {
    SDL_Texture *texture; /* NULL for text that has no width */
    SDL_Point size;
} Sprite;

typedef struct Lettering {
    int32_t size;
    bool bold;
    const char *text;
} Lettering;

Err sprites_new(SDL_Renderer *renderer, Sprites **sprites, Fault *fault);
void sprites_free(Sprites *sprites);

Sprite sprites_shape(Sprites *sprites, Mould mould);
Sprite sprites_text(Sprites *sprites, Lettering lettering);
/* These two make no texture. The second counts the characters that fit in a width. */
SDL_Point sprites_measure(Sprites *sprites, Lettering lettering);
int32_t sprites_fit(Sprites *sprites, Lettering lettering, int32_t width);

/* If there are many, frees those that have not been asked for since the last sweep. */
void sprites_sweep(Sprites *sprites);

#endif
