/* A piece's whole field of view at once. */
#ifndef SKEP_SIM_WORLD_FIELD_H
#define SKEP_SIM_WORLD_FIELD_H

#include "sim/kernel/world.h"
#include "sim/world/disc.h"

/* Keeps of the tiles around a piece those that it sees. The answer is that of asking
 * sight_sees about each. Rows beyond its awareness and its view are neither read nor written. */
void field_keep_seen(const World *world, const Piece *piece, Disc *tiles);

#endif
