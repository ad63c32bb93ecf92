/* Recipes: ordered steps at stations. Each step passes its batches on to the next, and a station
 * that serves several steps makes one batch of each in turn. */
#ifndef SKEP_SIM_SYSTEMS_ECONOMY_RECIPES_H
#define SKEP_SIM_SYSTEMS_ECONOMY_RECIPES_H

#include "sim/kernel/world.h"

/* Turns the labour in a colony's stations into batches, and says in each `chain` row what its step
 * made or why it stalled. Labour that is not enough for a batch is kept, and the rest is lost. */
void recipes_run(World *world, int32_t seat);

#endif
