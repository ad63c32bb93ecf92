/* A cache of which pieces cover each tile. A piece must be taken out before its kind, team, tile or
 * facing changes, and put back after. */
#ifndef SKEP_SIM_WORLD_SPOTS_H
#define SKEP_SIM_WORLD_SPOTS_H

#include "sim/kernel/world.h"

/* What a search can ask of a piece without reading it: a bit for each team, and then these. */
typedef uint16_t Traits;
enum {
    ALL_TEAMS = (2 << TEAM_NEUTRAL) - 1,
    TRAIT_SOLID = ALL_TEAMS + 1,
    TRAIT_BARRIER = TRAIT_SOLID << 1, /* it is solid, and blocks sight */
    TRAIT_PORTAL = TRAIT_BARRIER << 1,
    TRAIT_PICKUP = TRAIT_PORTAL << 1,
};
_Static_assert(TRAIT_PICKUP <= UINT16_MAX, "Traits has a bit for each");

static inline Traits team_bit(int32_t team)
{
    return (Traits)(1U << team);
}

/* One tile of a piece. */
typedef struct Spot {
    const Piece *piece;
    Id id;
    uint8_t offset; /* in the chunk */
    Traits traits;
} Spot;
typedef SLICE_OF(Spot) Spots;

/* Most questions are about empty tiles, and the sets answer those. */
struct SpotChunk {
    TileSet covered, solid;
    TileSet barriers;                 /* the solid ones that block sight */
    ARRAY_OF(Spot) spots;             /* by tile, and then by id */
    uint8_t west_counts[CHUNK_TILES]; /* the spots of its row before each tile, modulo 256 */
    int32_t row_starts[CHUNK_SIDE];   /* the place of each row's first */
    Traits row_traits[CHUNK_SIDE];    /* all that are found in each row */
    Traits traits;                    /* the same for the chunk, and perhaps some that have left */
};

/* A piece that blocks sight is a dam, so these wake the matter around one. */
void spots_add(World *world, const Piece *piece);
void spots_remove(World *world, const Piece *piece);
/* The same as taking it out, giving it that tile and facing, and putting it back. Two solid pieces
 * may share a tile for a moment. */
void spots_move(World *world, Piece *piece, Hex to, int32_t facing);
void spots_clear(World *world);
void spots_free(World *world);

static inline SpotChunk *spots_chunk(const World *world, Hex tile)
{
    Extent extent = world->state.extent;
    return extent_holds(extent, tile) ? world->spots[chunk_of(extent, tile)] : NULL;
}

static inline Spots spots_in_row(const SpotChunk *chunk, int32_t r)
{
    int32_t end = r + 1 < CHUNK_SIDE ? chunk->row_starts[r + 1] : chunk->spots.count;
    return (Spots){chunk->spots.items + chunk->row_starts[r], end - chunk->row_starts[r]};
}

/* As spots_from, in a row of any length. */
const Spot *spots_search_row(Spots row, int32_t offset);

/* The first spot of a row that is not west of a tile of it, or the row's end. */
static inline const Spot *spots_from(const SpotChunk *chunk, Spots row, int32_t offset)
{
    return row.count <= UINT8_MAX ? row.items + chunk->west_counts[offset]
                                  : spots_search_row(row, offset);
}

/* Those from one tile of a row to another. */
static inline Spots spots_between(const SpotChunk *chunk, int32_t west, int32_t east)
{
    Spots row = spots_in_row(chunk, (int32_t)((uint32_t)west / CHUNK_SIDE));
    const Spot *first = spots_from(chunk, row, west);
    const Spot *past = (uint32_t)(east + 1) % CHUNK_SIDE ? spots_from(chunk, row, east + 1)
                                                         : row.items + row.count;
    return (Spots){first, (int32_t)(past - first)};
}

/* For a tile that is in the chunk's `solid`, and for one in its `covered`. */
const Spot *spots_find_solid(const SpotChunk *chunk, int32_t offset);
const Piece *spots_find_next(const World *world, const SpotChunk *chunk, int32_t offset, Id after);

/* `chunk` may be NULL. */
static inline const Piece *spots_solid(const SpotChunk *chunk, int32_t offset)
{
    return chunk && tiles_include(&chunk->solid, offset) ? spots_find_solid(chunk, offset)->piece
                                                         : NULL;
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

/* Whether a solid piece is on any of a tile's six neighbours. */
bool solid_is_beside(const World *world, Hex tile);

/* Whether the solid piece on a tile blocks sight, and that piece or NULL. */
static inline bool barrier_is_at(const World *world, Hex tile)
{
    const SpotChunk *chunk = spots_chunk(world, tile);
    return chunk && tiles_include(&chunk->barriers, chunk_offset(tile));
}

static inline const Piece *barrier_at(const World *world, Hex tile)
{
    return barrier_is_at(world, tile) ? solid_at(world, tile) : NULL;
}

/* Those on a tile, by id, for a unit of fuel each. They hold until a piece comes, goes or moves. */
static inline Spots spots_on(const World *world, Hex tile)
{
    const SpotChunk *chunk = spots_chunk(world, tile);
    if (!spots_cover(chunk, chunk_offset(tile)))
        return (Spots){0};
    Spots spots = spots_between(chunk, chunk_offset(tile), chunk_offset(tile));
    world_burn(world, spots.count);
    return spots;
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
