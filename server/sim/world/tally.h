/* Tallies: the numbers that a pack keeps for a team. One that was never set is 0. */
#ifndef SKEP_SIM_WORLD_TALLY_H
#define SKEP_SIM_WORLD_TALLY_H

#include "sim/kernel/world.h"

int32_t tally_get(const World *world, int32_t team, Ref def);
/* Stops at MAX_AMOUNT either way. */
void tally_set(World *world, int32_t team, Ref def, int64_t value);

#endif
