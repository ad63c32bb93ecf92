/* A cache of which pieces cover each tile. A piece must be taken out before its kind, tile or
 * facing changes, and put back after. */
#ifndef SKEP_SIM_WORLD_SPOTS_H
#define SKEP_SIM_WORLD_SPOTS_H

#include "sim/kernel/world.h"

void spots_add(World *world, const Piece *piece);
void spots_remove(World *world, const Piece *piece);
/* A piece that blocks sight is a dam, so matter must wake when one comes, goes or changes its kind.
 * The two above see to it themselves. */
void spots_stir(World *world, const Piece *piece);
void spots_clear(World *world);
void spots_free(World *world);

/* The one piece on a tile that is not slight, or NULL. */
const Piece *solid_at(const World *world, Hex tile);

/* Loops over the pieces on a tile, by id. The body may add, move and remove pieces. */
#define EACH_AT(piece, world, tile)                              \
    for (const Piece *piece = spots_next(world, tile, 0); piece; \
         piece = spots_next(world, tile, piece->id))
const Piece *spots_next(const World *world, Hex tile, Id after);

#endif
