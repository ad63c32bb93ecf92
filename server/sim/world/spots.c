#include "sim/world/spots.h"

#include "sim/world/piece.h"
#include "sim/world/unrest.h"

typedef struct Spot {
    const Piece *piece;
    struct Spot *next; /* by id */
} Spot;

struct SpotChunk {
    Spot *first[CHUNK_TILES];
    const Piece *solid[CHUNK_TILES];
};

static SpotChunk *chunk_at(const World *world, Hex tile)
{
    Extent extent = world->state.extent;
    return extent_holds(extent, tile) ? world->spots[chunk_of(extent, tile)] : NULL;
}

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
}

void spots_remove(World *world, const Piece *piece)
{
    spots_stir(world, piece);
    Footprint footprint = piece_footprint(world, piece);
    for (int32_t i = 0; i < footprint.count; i++) {
        Hex tile = footprint.items[i];
        SpotChunk *chunk = chunk_at(world, tile);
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
        free(world->spots[i]);
        world->spots[i] = NULL;
    }
}

void spots_free(World *world)
{
    spots_clear(world);
    free(world->spots);
}

const Piece *solid_at(const World *world, Hex tile)
{
    const SpotChunk *chunk = chunk_at(world, tile);
    return chunk ? chunk->solid[chunk_offset(tile)] : NULL;
}

const Piece *spots_next(const World *world, Hex tile, Id after)
{
    const SpotChunk *chunk = chunk_at(world, tile);
    const Spot *spot = chunk ? chunk->first[chunk_offset(tile)] : NULL;
    for (; spot && spot->piece->id <= after; spot = spot->next)
        world_burn(world, 1);
    return spot ? spot->piece : NULL;
}
