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

/* One tile of a piece. */
typedef struct Spot {
    const Piece *piece;
    Id id;
    uint8_t offset; /* in the chunk */
    bool is_solid;
} Spot;

/* Most questions are about empty tiles, and the sets answer those. */
struct SpotChunk {
    TileSet covered, solid;
    TileSet barriers;             /* where a piece that blocks sight is, or has been */
    ARRAY_OF(Spot) spots;         /* by tile, and then by id */
    int32_t row_ends[CHUNK_SIDE]; /* the place after each row's last */
    Teams teams;                  /* theirs, and perhaps some that have left */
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

/* The place of the first spot that is not on an earlier tile. */
int32_t spots_place_from(const SpotChunk *chunk, int32_t offset);
/* For a tile that is in the chunk's `solid`, and for one in its `covered`. */
const Piece *spots_find_solid(const SpotChunk *chunk, int32_t offset);
const Piece *spots_find_next(const World *world, const SpotChunk *chunk, int32_t offset, Id after);

/* `chunk` may be NULL. */
static inline const Piece *spots_solid(const SpotChunk *chunk, int32_t offset)
{
    return chunk && tiles_include(&chunk->solid, offset) ? spots_find_solid(chunk, offset) : NULL;
}

static inline bool spots_cover(const SpotChunk *chunk, int32_t offset)
{
    return chunk && tiles_include(&chunk->covered, offset);
}

/* The one piece on a tile that is not slight, or NULL. */
static inline const Piece *solid_at(const World *world, Hex tile)
{
    return spots_solid(spots_chunk(world, tile), chunk_offset(tile));
}

static inline const Piece *spots_next(const World *world, Hex tile, Id after)
{
    const SpotChunk *chunk = spots_chunk(world, tile);
    int32_t offset = chunk_offset(tile);
    return spots_cover(chunk, offset) ? spots_find_next(world, chunk, offset, after) : NULL;
}

/* Loops over the pieces on a tile, by id. The body may add, move and remove pieces. */
#define EACH_AT(piece, world, tile)                              \
    for (const Piece *piece = spots_next(world, tile, 0); piece; \
         piece = spots_next(world, tile, piece->id))

#endif
