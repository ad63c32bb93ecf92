#include "sim/world/spots.h"

#include "sim/world/piece.h"
#include "sim/world/unrest.h"

/* The link at which a piece is, or belongs, in a tile's list. */
static Spot **link_for(SpotChunk *chunk, Hex tile, const Piece *piece)
{
    Spot **link = &chunk->first[chunk_offset(tile)];
    while (*link && (*link)->piece->id < piece->id)
        link = &(*link)->next;
    return link;
}

void spots_stir(World *world, const Piece *piece)
{
    if (!piece_kind(world, piece)->opaque)
        return;
    Footprint footprint = piece_footprint(world, piece);
    EACH_ITEM (Hex, tile, footprint)
        unrest_stir(world, *tile);
}

void spots_add(World *world, const Piece *piece)
{
    spots_stir(world, piece);
    Footprint footprint = piece_footprint(world, piece);
    for (int32_t i = 0; i < footprint.count; i++) {
        Hex tile = footprint.items[i];
        CHECK(extent_holds(world->state.extent, tile));
        SpotChunk **chunk = &world->spots[chunk_of(world->state.extent, tile)];
        if (!*chunk)
            *chunk = memory_new(1, sizeof **chunk);
        Spot **link = link_for(*chunk, tile, piece);
        *link = memory_copy(&(Spot){piece, *link}, sizeof(Spot));
        if (!piece_kind(world, piece)->slight)
            (*chunk)->solid[chunk_offset(tile)] = piece;
    }
    SpotChunk *home = spots_chunk(world, piece->at);
    ARRAY_PUSH(home->residents, piece);
    home->teams |= team_bit(piece->team);
}

static void move_out(SpotChunk *chunk, const Piece *piece)
{
    int32_t index = 0;
    while (chunk->residents.items[index] != piece)
        index++;
    chunk->residents.items[index] = chunk->residents.items[--chunk->residents.count];
    if (!chunk->residents.count)
        chunk->teams = 0;
}

void spots_remove(World *world, const Piece *piece)
{
    spots_stir(world, piece);
    move_out(spots_chunk(world, piece->at), piece);
    Footprint footprint = piece_footprint(world, piece);
    for (int32_t i = 0; i < footprint.count; i++) {
        Hex tile = footprint.items[i];
        SpotChunk *chunk = spots_chunk(world, tile);
        CHECK(chunk);
        Spot **link = link_for(chunk, tile, piece), *spot = *link;
        CHECK(spot && spot->piece == piece);
        *link = spot->next;
        free(spot);
        /* While a view is updated, another may have taken its place already. */
        if (chunk->solid[chunk_offset(tile)] == piece)
            chunk->solid[chunk_offset(tile)] = NULL;
    }
}

void spots_clear(World *world)
{
    for (int32_t i = 0; i < extent_chunks(world->state.extent); i++) {
        for (int32_t offset = 0; world->spots[i] && offset < CHUNK_TILES; offset++) {
            for (Spot *spot = world->spots[i]->first[offset], *next; spot; spot = next) {
                next = spot->next;
                free(spot);
            }
        }
        if (world->spots[i])
            free(world->spots[i]->residents.items);
        free(world->spots[i]);
        world->spots[i] = NULL;
    }
}

void spots_free(World *world)
{
    spots_clear(world);
    free(world->spots);
}
