/* Portals. One hangs on a wall's tile and faces out of it. Its twin is the other portal of the same
 * kind, team and seat. A portal whose twin is not known is, for planning, a wall like any other. */
#ifndef SKEP_SIM_WORLD_PORTAL_H
#define SKEP_SIM_WORLD_PORTAL_H

#include "sim/world/sight.h"

/* The way through a pair. */
typedef struct Passage {
    const Piece *in, *out;
    int32_t turn; /* sixths of a circle, clockwise */
    int32_t size; /* of what comes out */
} Passage;

/* Opaque ground that no mode can enter, or an opaque piece. */
bool known_wall(const World *world, Knower knower, Hex tile);
bool portals_pair(const Piece *a, const Piece *b);

/* The portal that is met by entering a tile in a direction, or NULL. It is open to three sides. */
const Piece *portal_met(const World *world, Knower knower, Hex tile, int32_t direction);
/* Whether something of this size that enters the tile so comes out of a twin. */
bool portal_admits(const World *world, Knower knower, Hex tile, int32_t direction, int32_t size,
                   Passage *passage);

#endif
