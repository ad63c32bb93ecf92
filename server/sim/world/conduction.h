/* An element that runs through what conducts it, as a shock does through a pool. The action's
 * effects of that element, and no others, befall all that stands there, in full and without a roll.
 */
#ifndef SKEP_SIM_WORLD_CONDUCTION_H
#define SKEP_SIM_WORLD_CONDUCTION_H

#include "sim/world/action.h"

/* Of a larger pool, the nearest tiles carry it. */
enum { MAX_CONDUCTING_TILES = 64 };

typedef struct Conduction {
    Ref element;
    struct {
        Hex items[MAX_CONDUCTING_TILES];
        int32_t count;
    } tiles;
    struct {
        const Piece *items[MAX_TARGETS]; /* none of which the action covers itself */
        int32_t count;
    } targets;
} Conduction;

/* Follows the first of an action's elements that finds a conductor. It has no tiles if none does.
 */
void conduction_find(const Impact *cause, Knower knower, Conduction *conduction);

/* What each effect with the conduction's element lands on. */
Impact conduction_impact(const Impact *cause, const Conduction *conduction);
static inline bool conduction_carries(const Conduction *conduction, const Effect *effect)
{
    return conduction->tiles.count && effect->element == conduction->element &&
           effect->whom == WHOM_TARGETS;
}

void conduction_apply(World *world, const Impact *cause, const Conduction *conduction);
/* Adds the pieces that it would reach, as far as there is room. */
void conduction_forecast(const Impact *cause, const Conduction *conduction, Hits *hits);

#endif
