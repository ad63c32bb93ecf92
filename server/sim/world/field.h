/* A piece's whole field of view at once. */
#ifndef SKEP_SIM_WORLD_FIELD_H
#define SKEP_SIM_WORLD_FIELD_H

#include "sim/kernel/world.h"

/* Some of the tiles around a centre: the one at an offset is bit MAX_SIGHT + q of row
 * MAX_SIGHT + r. */
typedef struct Disc {
    uint64_t rows[2 * MAX_SIGHT + 1];
} Disc;

/* Keeps of the tiles around a piece those that it sees. The answer is that of asking
 * sight_sees about each. Rows beyond its awareness and its view are neither read nor written. */
void field_keep_seen(const World *world, const Piece *piece, Disc *tiles);

#endif
