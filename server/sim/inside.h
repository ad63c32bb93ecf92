/* The ways into a Sim that a host has no use for. */
#ifndef SKEP_SIM_INSIDE_H
#define SKEP_SIM_INSIDE_H

#include "sim/kernel/world.h"
#include "sim/sim.h"

/* All that a bot may read, with a command's worth of fuel to think with. It is valid until the next
 * command that is accepted, or until sim_rest. */
const World *sim_view(Sim *sim, int32_t team);

/* For what is handed from one game to another. */
const World *sim_read(const Sim *sim);

/* What the game has burnt so far, generation included. */
int64_t sim_fuel(const Sim *sim);

/* For tests and measurements. After changing the world by hand, call sim_publish. */
World *sim_world(Sim *sim);
/* Settles events, and brings the views and deltas up to date. */
void sim_publish(Sim *sim);

#endif
