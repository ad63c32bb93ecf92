/* Who works and lives where. */
#ifndef SKEP_SIM_SYSTEMS_WORKERS_JOBS_H
#define SKEP_SIM_SYSTEMS_WORKERS_JOBS_H

#include "sim/kernel/world.h"

/* The most workers that a building can employ now: builders while it needs them, or its own. */
int32_t jobs_slots(const World *world, const Piece *building);

/* Shares a colony's workers out, moving as few as it can, and gives each its profession.
 *
 * Pinned workers stay. Building work comes next, in the order in which it was given, and takes at
 * most half the hands. Then each building that has work gets one more in turn, up to its staff. */
void jobs_share_out(World *world, int32_t seat);

/* Moves each bee that has no home into the first building with room. */
void jobs_find_homes(World *world, int32_t seat);

#endif
