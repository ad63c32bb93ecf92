/* A pattern as rows of bits, in which it is stepped for many generations. */
#ifndef SKEP_CLI_DISH_H
#define SKEP_CLI_DISH_H

#include "cli/rle.h"

typedef struct Dish {
    Pattern *pattern;
    LifeStep *step; /* the fastest that this processor has */
    int32_t stride;
    uint64_t *cells, *spare;
} Dish;

Dish dish_of(Pattern *pattern);
/* Puts the cells back into the pattern, and frees the rest. */
void dish_close(Dish *dish);

/* Gives whether anything changed. */
bool dish_step(Dish *dish);
/* Whether the next step could need cells beyond those that are kept of an unbounded grid. */
bool dish_is_at_open_edge(const Dish *dish);

#endif
