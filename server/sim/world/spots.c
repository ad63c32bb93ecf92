#include "sim/world/spots.h"

#include <string.h>

#include "sim/world/piece.h"
#include "sim/world/unrest.h"

/* Fewer spots than this are walked sooner than halved. */
enum { SHORT_RUN = 8 };

static void set_put(TileSet *set, uint32_t offset, bool value)
{
    uint16_t *row = &set->rows[offset / CHUNK_SIDE], bit = (uint16_t)(1U << offset % CHUNK_SIDE);
    *row = value ? *row | bit : *row & ~bit;
}

/* A spot of the tile's row that is not far before the tile's first, and not after it. */
static inline const Spot *spot_before(const SpotChunk *chunk, uint32_t offset)
{
    Spots row = spots_in_row(chunk, (int32_t)(offset / CHUNK_SIDE));
    for (uint32_t count = (uint32_t)row.count; count > SHORT_RUN; count -= count / 2)
        row.items += row.items[count / 2].offset < offset ? count / 2 : 0;
    return row.items;
}

/* For a tile that is covered. */
static inline const Spot *first_on(const SpotChunk *chunk, int32_t offset)
{
    const Spot *spot = spot_before(chunk, (uint32_t)offset);
    while (spot->offset != offset)
        spot++;
    return spot;
}

static const Spot *end_of(const SpotChunk *chunk)
{
    return chunk->spots.items + chunk->spots.count;
}

static void shift_rows_after(SpotChunk *chunk, int32_t r, int32_t change)
{
#pragma GCC unroll 4
    for (int32_t i = 0; i < CHUNK_SIDE; i++)
        chunk->row_starts[i] += i > r ? change : 0;
}

static void insert(SpotChunk *chunk, Spot spot)
{
    chunk->spots.items =
        memory_grow(chunk->spots.items, chunk->spots.count, &chunk->spots.capacity, sizeof spot);
    const Spot *end = end_of(chunk);
    Spot *at = (Spot *)spot_before(chunk, spot.offset);
    while (at < end &&
           (at->offset < spot.offset || (at->offset == spot.offset && at->id < spot.id)))
        at++;
    memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
    *at = spot;
    chunk->spots.count++;
    shift_rows_after(chunk, spot.offset / CHUNK_SIDE, 1);
    chunk->row_traits[spot.offset / CHUNK_SIDE] |= spot.traits;
    chunk->traits |= spot.traits;
    set_put(&chunk->covered, spot.offset, true);
}

static void erase(SpotChunk *chunk, int32_t offset, const Piece *piece)
{
    int32_t r = (int32_t)((uint32_t)offset / CHUNK_SIDE);
    Spots row = spots_in_row(chunk, r);
    Spot *at = NULL;
    uint32_t covered = 0, traits = 0;
    EACH_ITEM (Spot, spot, row) {
        if (spot->piece == piece && spot->offset == offset) {
            at = (Spot *)spot;
        } else {
            covered |= 1U << spot->offset % CHUNK_SIDE;
            traits |= spot->traits;
        }
    }
    CHECK(at);
    chunk->covered.rows[r] = (uint16_t)covered;
    chunk->row_traits[r] = (Traits)traits;
    chunk->spots.count--;
    memmove(at, at + 1, (size_t)(end_of(chunk) - at) * sizeof *at);
    shift_rows_after(chunk, r, -1);
    if (!chunk->spots.count)
        chunk->traits = 0;
}

/* Notes in the sets that a piece has come onto a tile, or has left it. */
static inline void mark(World *world, SpotChunk *chunk, const KindDef *kind, Hex tile,
                        bool has_come)
{
    if (!kind->slight) {
        set_put(&chunk->solid, chunk_offset(tile), has_come);
        set_put(&chunk->barriers, chunk_offset(tile), has_come && kind->opaque);
    }
    if (kind->opaque)
        unrest_stir(world, tile);
}

void spots_add(World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    Traits traits = team_bit(piece->team) | (kind->slight ? 0 : TRAIT_SOLID) |
                    (kind->portal ? TRAIT_PORTAL : 0) | (kind->pickup.action ? TRAIT_PICKUP : 0);
    for (int32_t i = 0; i < kind_tile_count(kind); i++) {
        Hex tile = kind_tile(kind, piece->at, piece->facing, i);
        CHECK(extent_holds(world->state.extent, tile));
        SpotChunk **chunk = &world->spots[chunk_of(world->state.extent, tile)];
        if (!*chunk)
            *chunk = memory_new(1, sizeof **chunk);
        insert(*chunk, (Spot){piece, piece->id, (uint8_t)chunk_offset(tile), traits});
        mark(world, *chunk, kind, tile, true);
    }
}

void spots_remove(World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    for (int32_t i = 0; i < kind_tile_count(kind); i++) {
        Hex tile = kind_tile(kind, piece->at, piece->facing, i);
        SpotChunk *chunk = spots_chunk(world, tile);
        CHECK(chunk);
        erase(chunk, chunk_offset(tile), piece);
        mark(world, chunk, kind, tile, false);
    }
}

void spots_clear(World *world)
{
    for (int32_t i = 0; i < extent_chunks(world->state.extent); i++) {
        if (world->spots[i])
            free(world->spots[i]->spots.items);
        free(world->spots[i]);
        world->spots[i] = NULL;
    }
}

void spots_free(World *world)
{
    spots_clear(world);
    free(world->spots);
}

const Spot *spots_find_solid(const SpotChunk *chunk, int32_t offset)
{
    const Spot *spot = first_on(chunk, offset);
    while (!(spot->traits & TRAIT_SOLID))
        spot++;
    return spot;
}

Spots spots_find_all(const SpotChunk *chunk, int32_t offset)
{
    const Spot *first = first_on(chunk, offset), *past = first + 1;
    while (past < end_of(chunk) && past->offset == offset)
        past++;
    return (Spots){first, (int32_t)(past - first)};
}

const Piece *spots_find_next(const World *world, const SpotChunk *chunk, int32_t offset, Id after)
{
    const Spot *spot = first_on(chunk, offset);
    for (; spot < end_of(chunk) && spot->offset == offset; spot++) {
        if (spot->id > after)
            return spot->piece;
        world_burn(world, 1);
    }
    return NULL;
}
