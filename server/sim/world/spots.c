#include "sim/world/spots.h"

#include <string.h>

#include "sim/world/piece.h"
#include "sim/world/unrest.h"

/* So many spots are moved sooner one by one than by memmove. */
enum { SHORT_RUN = 16 };

const Spot *spots_search_row(Spots row, int32_t offset)
{
    while (row.count) {
        int32_t half = row.count / 2;
        bool is_east = row.items[half].offset < offset;
        row = is_east ? (Spots){row.items + half + 1, row.count - half - 1}
                      : (Spots){row.items, half};
    }
    return row.items;
}

static inline const Spot *first_on(const SpotChunk *chunk, int32_t offset)
{
    return spots_from(chunk, spots_in_row(chunk, (int32_t)((uint32_t)offset / CHUNK_SIDE)), offset);
}

/* A tile has gained a spot, or lost one. */
static inline void recount_east_of(SpotChunk *chunk, uint32_t offset, bool gained)
{
    const ChunkRow places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int32_t r = (int32_t)(offset / CHUNK_SIDE);
    ChunkRow less_one = (ChunkRow)(places > (uint8_t)(offset % CHUNK_SIDE));
    ChunkRow row = chunk_row(chunk->west_counts, r);
    row = gained ? row - less_one : row + less_one;
    memcpy(&chunk->west_counts[(ptrdiff_t)r * CHUNK_SIDE], &row, sizeof row);
}

static const Spot *end_of(const SpotChunk *chunk)
{
    return chunk->spots.items + chunk->spots.count;
}

/* Row `r` has gained `change` spots. */
static inline void shift_rows_after(SpotChunk *chunk, int32_t r, int32_t change)
{
#pragma GCC unroll 4
    for (int32_t i = 0; i < CHUNK_SIDE; i++)
        chunk->row_starts[i] += i > r ? change : 0;
}

static inline bool comes_before(const Spot *a, const Spot *b)
{
    return ((int64_t)a->offset << 32 | a->id) < ((int64_t)b->offset << 32 | b->id);
}

/* Puts a spot where it belongs, given that the place `gap` is free and the others are in order. */
static inline void slide_in(SpotChunk *chunk, Spot *gap, Spot spot)
{
    for (; gap > chunk->spots.items && comes_before(&spot, gap - 1); gap--)
        gap[0] = gap[-1];
    for (; gap + 1 < end_of(chunk) && comes_before(gap + 1, &spot); gap++)
        gap[0] = gap[1];
    *gap = spot;
}

static inline void note_coming(SpotChunk *chunk, Spot spot)
{
    uint32_t r = spot.offset / CHUNK_SIDE;
    uint16_t bit = (uint16_t)(1U << spot.offset % CHUNK_SIDE);
    recount_east_of(chunk, spot.offset, true);
    chunk->traits |= spot.traits;
    chunk->row_traits[r] |= spot.traits;
    chunk->covered.rows[r] |= bit;
    chunk->solid.rows[r] |= spot.traits & TRAIT_SOLID ? bit : 0;
    chunk->barriers.rows[r] |= spot.traits & TRAIT_BARRIER ? bit : 0;
}

/* Takes a piece out of the sets and traits, and gives its spot, which is still in the list. */
static inline Spot *note_leaving(SpotChunk *chunk, uint32_t offset, const Piece *piece)
{
    uint32_t r = offset / CHUNK_SIDE, in_row = 0, on_tile = 0;
    Spots there = spots_between(chunk, (int32_t)offset, (int32_t)offset);
    Spot *own = (Spot *)there.items;
    while (own < there.items + there.count && own->piece != piece)
        own++;
    CHECK(own < there.items + there.count);
    Traits traits = own->traits;
    own->traits = 0;
    Spots row = spots_in_row(chunk, (int32_t)r);
    for (int32_t i = 0; i < row.count; i++)
        in_row |= row.items[i].traits;
    for (int32_t i = 0; i < there.count; i++)
        on_tile |= there.items[i].traits;
    own->traits = traits;
    recount_east_of(chunk, offset, false);
    chunk->row_traits[r] = (Traits)in_row;
    uint32_t q = offset % CHUNK_SIDE;
    chunk->covered.rows[r] &= (uint16_t) ~((uint32_t)!on_tile << q);
    chunk->solid.rows[r] &= (uint16_t) ~((uint32_t) !(on_tile & TRAIT_SOLID) << q);
    chunk->barriers.rows[r] &= (uint16_t) ~((uint32_t) !(on_tile & TRAIT_BARRIER) << q);
    return own;
}

static void insert(World *world, Hex tile, Spot spot)
{
    CHECK(extent_holds(world->state.extent, tile));
    SpotChunk **held = &world->spots[chunk_of(world->state.extent, tile)];
    SpotChunk *chunk = *held ? *held : (*held = memory_new(1, sizeof *chunk));
    spot.offset = (uint8_t)chunk_offset(tile);
    Spot *gap = ARRAY_ADD(chunk->spots);
    if (chunk->spots.count > SHORT_RUN) {
        Spot *near = &chunk->spots.items[chunk->row_starts[spot.offset / CHUNK_SIDE]];
        memmove(near + 1, near, (size_t)(gap - near) * sizeof *gap);
        gap = near;
    }
    slide_in(chunk, gap, spot);
    shift_rows_after(chunk, spot.offset / CHUNK_SIDE, 1);
    note_coming(chunk, spot);
}

static void erase(World *world, Hex tile, const Piece *piece)
{
    SpotChunk *chunk = spots_chunk(world, tile);
    CHECK(chunk);
    Spot *spot = note_leaving(chunk, (uint32_t)chunk_offset(tile), piece);
    shift_rows_after(chunk, spot->offset / CHUNK_SIDE, -1);
    chunk->spots.count--;
    memmove(spot, spot + 1, (size_t)(end_of(chunk) - spot) * sizeof *spot);
    if (!chunk->spots.count)
        chunk->traits = 0;
}

static Traits traits_of(const KindDef *kind, const Piece *piece)
{
    Traits solid = TRAIT_SOLID | (kind->opaque ? TRAIT_BARRIER : 0);
    return team_bit(piece->team) | (kind->slight ? 0 : solid) | (kind->portal ? TRAIT_PORTAL : 0) |
           (kind->pickup.action ? TRAIT_PICKUP : 0);
}

void spots_add(World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    Spot spot = {piece, piece->id, .traits = traits_of(kind, piece)};
    world->spot_traits |= spot.traits;
    for (int32_t i = 0; i < kind_tile_count(kind); i++) {
        Hex tile = kind_tile(kind, piece->at, piece->facing, i);
        insert(world, tile, spot);
        if (kind->opaque)
            unrest_stir(world, tile);
    }
}

void spots_remove(World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    for (int32_t i = 0; i < kind_tile_count(kind); i++) {
        Hex tile = kind_tile(kind, piece->at, piece->facing, i);
        erase(world, tile, piece);
        if (kind->opaque)
            unrest_stir(world, tile);
    }
}

/* Most moves are a step within a chunk, and the spot then passes only a few others. */
void spots_move(World *world, Piece *piece, Hex to, int32_t facing)
{
    const KindDef *kind = piece_kind(world, piece);
    Hex from = piece->at;
    bool slides = kind->shape.count <= 1 && !kind->opaque &&
                  (uint32_t)((from.q ^ to.q) | (from.r ^ to.r)) < CHUNK_SIDE;
    if (!slides)
        spots_remove(world, piece);
    piece->at = to;
    piece->facing = facing;
    if (!slides) {
        spots_add(world, piece);
        return;
    }
    SpotChunk *chunk = spots_chunk(world, to);
    CHECK(chunk);
    Spot *gap = note_leaving(chunk, (uint32_t)chunk_offset(from), piece), spot = *gap;
    spot.offset = (uint8_t)chunk_offset(to);
    slide_in(chunk, gap, spot);
    shift_rows_after(chunk, chunk_offset(from) / CHUNK_SIDE, -1);
    shift_rows_after(chunk, spot.offset / CHUNK_SIDE, 1);
    note_coming(chunk, spot);
}

void spots_clear(World *world)
{
    for (int32_t i = 0; i < extent_chunks(world->state.extent); i++) {
        if (!world->spots[i])
            continue;
        free(world->spots[i]->spots.items);
        free(world->spots[i]);
        world->spots[i] = NULL;
    }
    world->spot_traits = 0;
}

void spots_free(World *world)
{
    spots_clear(world);
    free(world->spots);
}

bool solid_is_beside(const World *world, Hex tile)
{
    const SpotChunk *chunk = spots_chunk(world, tile);
    uint32_t q = (uint32_t)tile.q % CHUNK_SIDE, r = (uint32_t)tile.r % CHUNK_SIDE;
    if (chunk && q - 1 < CHUNK_SIDE - 2 && r - 1 < CHUNK_SIDE - 2) {
        const uint16_t *rows = &chunk->solid.rows[r];
        return (rows[-1] & 3U << q) | (rows[0] & 5U << (q - 1)) | (rows[1] & 3U << (q - 1));
    }
#pragma GCC unroll 6
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex next = hex_step(tile, direction, 1);
        chunk = spots_chunk(world, next);
        if (chunk && tiles_include(&chunk->solid, chunk_offset(next)))
            return true;
    }
    return false;
}

const Spot *spots_find_solid(const SpotChunk *chunk, int32_t offset)
{
    const Spot *spot = first_on(chunk, offset);
    while (!(spot->traits & TRAIT_SOLID))
        spot++;
    return spot;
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
