/* A cache of which pieces cover each tile. A piece must be taken out before its kind, tile or
 * facing changes, and put back after. */
#ifndef SKEP_SIM_WORLD_SPOTS_H
#define SKEP_SIM_WORLD_SPOTS_H

#include "sim/kernel/world.h"

typedef uint32_t Teams; /* a bit for each */
#define ALL_TEAMS UINT32_MAX

static inline Teams team_bit(int32_t team)
{
    return 1U << team;
}

typedef struct Spot {
    const Piece *piece;
    struct Spot *next; /* by id */
} Spot;

struct SpotChunk {
    Spot *first[CHUNK_TILES];
    const Piece *solid[CHUNK_TILES];
    ARRAY_OF(const Piece *) residents; /* those whose `at` is in the chunk, in no fixed order */
    Teams teams;                       /* theirs, and perhaps some that have left */
};

void spots_add(World *world, const Piece *piece);
void spots_remove(World *world, const Piece *piece);
/* A piece that blocks sight is a dam, so matter must wake when one comes, goes or changes its kind.
 * The two above see to it themselves. */
void spots_stir(World *world, const Piece *piece);
void spots_clear(World *world);
void spots_free(World *world);

static inline SpotChunk *spots_chunk(const World *world, Hex tile)
{
    Extent extent = world->state.extent;
    return extent_holds(extent, tile) ? world->spots[chunk_of(extent, tile)] : NULL;
}

/* The one piece on a tile that is not slight, or NULL. */
static inline const Piece *solid_at(const World *world, Hex tile)
{
    const SpotChunk *chunk = spots_chunk(world, tile);
    return chunk ? chunk->solid[chunk_offset(tile)] : NULL;
}

static inline const Piece *spots_next(const World *world, Hex tile, Id after)
{
    const SpotChunk *chunk = spots_chunk(world, tile);
    const Spot *spot = chunk ? chunk->first[chunk_offset(tile)] : NULL;
    for (; spot && spot->piece->id <= after; spot = spot->next)
        world_burn(world, 1);
    return spot ? spot->piece : NULL;
}

/* Loops over the pieces on a tile, by id. The body may add, move and remove pieces. */
#define EACH_AT(piece, world, tile)                              \
    for (const Piece *piece = spots_next(world, tile, 0); piece; \
         piece = spots_next(world, tile, piece->id))

#endif
