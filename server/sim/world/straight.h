/* Most ways need no search, since each step can bring the goal a tile nearer at the least cost. */
#ifndef SKEP_SIM_WORLD_STRAIGHT_H
#define SKEP_SIM_WORLD_STRAIGHT_H

#include "sim/world/route.h"

/* Gives the very route that route_search would, or false. */
bool route_go_straight(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                       Route *route);

#endif
