/* A two-state pattern on one of Golly's grids, kept as rows of bits so that it is quick to step.
 * Golly's column is our q. Its rows run against our r, which makes its hexagon ours. */
#ifndef SKEP_CLI_PATTERN_H
#define SKEP_CLI_PATTERN_H

#include "sim/world/life.h"

/* One dimension of a grid. Where Golly's has no bound, MAX_MAP_SIDE tiles of it are kept. */
typedef struct Axis {
    bool bounded;
    int32_t size;
    int32_t first; /* Golly's coordinate of the first column or row */
} Axis;

typedef struct Pattern {
    LifeRule rule;
    bool torus;
    Axis x, y;
    LifeStep *step; /* the fastest that this processor has */
    int32_t stride;
    uint64_t *cells, *spare;
} Pattern;

/* Once it has its axes, gives it cells that are all dead. */
void pattern_clear(Pattern *pattern);
/* It may have been zeroed and no more. */
void pattern_free(Pattern *pattern);

/* These take tiles of the grid. The first brings a run of them to life, eastwards. */
void pattern_sow(Pattern *pattern, Hex first, int32_t length);
bool pattern_is_alive(const Pattern *pattern, Hex tile);
int32_t pattern_population(const Pattern *pattern);

/* Gives the generations that it made, which are fewer if the next could need cells beyond those
 * that are kept of an unbounded grid. */
int32_t pattern_advance(Pattern *pattern, int32_t generations);

#endif
