/* The few shapes that everything is drawn from. */
#ifndef SKEP_CLIENT_SDL_SHAPES_H
#define SKEP_CLIENT_SDL_SHAPES_H

#include <SDL.h>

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

/* A shape that is stretched to fill a size in dots, and then turned. */
typedef struct Mould {
    Shape shape;
    SDL_Point radii;       /* from 1 up */
    int32_t degrees;       /* clockwise */
    int32_t scale_percent; /* of the line, if the shape is hollow */
} Mould;

/* The shape in white, with smooth edges. The caller frees it. */
SDL_Surface *mould_cast(Mould mould);

#endif
