#include "sim/world/spots.h"

#include <string.h>

#include "sim/world/piece.h"
#include "sim/world/unrest.h"

static void set_put(TileSet *set, uint32_t offset, bool value)
{
    if (tiles_include(set, offset) != value)
        set->rows[offset / CHUNK_SIDE] ^= (uint16_t)(1 << offset % CHUNK_SIDE);
}

static int64_t order_of(int32_t offset, Id id)
{
    return (int64_t)offset << 32 | id;
}

/* The place at which a piece is, or belongs. With an id of 0, that of the tile's first. */
static int32_t place_for(const SpotChunk *chunk, int32_t offset, Id id)
{
    const Spot *spots = chunk->spots.items;
    int64_t sought = order_of(offset, id);
    int32_t r = offset / CHUNK_SIDE, low = r ? chunk->row_ends[r - 1] : 0;
    int32_t count = chunk->row_ends[r] - low;
    for (; count > 1; count -= count / 2) {
        const Spot *middle = &spots[low + count / 2];
        low += order_of(middle->offset, middle->id) < sought ? count / 2 : 0;
    }
    return low + (count && order_of(spots[low].offset, spots[low].id) < sought);
}

int32_t spots_place_from(const SpotChunk *chunk, int32_t offset)
{
    return place_for(chunk, offset, 0);
}

/* NULL unless there is one at that place, and it is on that tile. */
static const Spot *spot_on(const SpotChunk *chunk, int32_t offset, int32_t place)
{
    bool is_there =
        place >= 0 && place < chunk->spots.count && chunk->spots.items[place].offset == offset;
    return is_there ? &chunk->spots.items[place] : NULL;
}

void spots_stir(World *world, const Piece *piece)
{
    if (!piece_kind(world, piece)->opaque)
        return;
    Footprint footprint = piece_footprint(world, piece);
    EACH_ITEM (Hex, tile, footprint) {
        unrest_stir(world, *tile);
        set_put(&spots_chunk(world, *tile)->barriers, chunk_offset(*tile), true);
    }
}

static void resize_row(SpotChunk *chunk, int32_t offset, int32_t change)
{
    for (int32_t r = 0; r < CHUNK_SIDE; r++)
        chunk->row_ends[r] += r >= offset / CHUNK_SIDE ? change : 0;
}

static void insert(SpotChunk *chunk, Spot spot)
{
    int32_t place = place_for(chunk, spot.offset, spot.id), after = chunk->spots.count - place;
    ARRAY_PUSH(chunk->spots, spot);
    Spot *at = &chunk->spots.items[place];
    memmove(at + 1, at, (size_t)after * sizeof *at);
    *at = spot;
    resize_row(chunk, spot.offset, 1);
    chunk->teams |= team_bit(spot.piece->team);
    set_put(&chunk->covered, spot.offset, true);
    if (spot.is_solid)
        set_put(&chunk->solid, spot.offset, true);
}

static void erase(SpotChunk *chunk, int32_t offset, const Piece *piece)
{
    int32_t place = place_for(chunk, offset, piece->id);
    CHECK(spot_on(chunk, offset, place) && chunk->spots.items[place].piece == piece);
    Spot *at = &chunk->spots.items[place];
    if (at->is_solid)
        set_put(&chunk->solid, offset, false);
    memmove(at, at + 1, (size_t)(--chunk->spots.count - place) * sizeof *at);
    resize_row(chunk, offset, -1);
    set_put(&chunk->covered, offset,
            spot_on(chunk, offset, place - 1) || spot_on(chunk, offset, place));
    if (!chunk->spots.count)
        chunk->teams = 0;
}

void spots_add(World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    for (int32_t i = 0; i < kind_tile_count(kind); i++) {
        Hex tile = kind_tile(kind, piece->at, piece->facing, i);
        CHECK(extent_holds(world->state.extent, tile));
        SpotChunk **chunk = &world->spots[chunk_of(world->state.extent, tile)];
        if (!*chunk)
            *chunk = memory_new(1, sizeof **chunk);
        insert(*chunk, (Spot){piece, piece->id, (uint8_t)chunk_offset(tile), !kind->slight});
    }
    spots_stir(world, piece);
}

void spots_remove(World *world, const Piece *piece)
{
    spots_stir(world, piece);
    const KindDef *kind = piece_kind(world, piece);
    for (int32_t i = 0; i < kind_tile_count(kind); i++) {
        Hex tile = kind_tile(kind, piece->at, piece->facing, i);
        SpotChunk *chunk = spots_chunk(world, tile);
        CHECK(chunk);
        erase(chunk, chunk_offset(tile), piece);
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

const Piece *spots_find_solid(const SpotChunk *chunk, int32_t offset)
{
    const Spot *spot = &chunk->spots.items[place_for(chunk, offset, 0)];
    while (!spot->is_solid)
        spot++;
    return spot->piece;
}

const Piece *spots_find_next(const World *world, const SpotChunk *chunk, int32_t offset, Id after)
{
    int32_t place = place_for(chunk, offset, 0);
    const Spot *spot;
    while ((spot = spot_on(chunk, offset, place++)) && spot->id <= after)
        world_burn(world, 1);
    return spot ? spot->piece : NULL;
}
