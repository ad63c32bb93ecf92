#include "sim/world/nearby.h"

#include <string.h>

#include "sim/world/piece.h"

static void search_chunk(const World *world, const SpotChunk *chunk, Teams teams, Hex centre,
                         int32_t radius, Nearby *nearby)
{
    EACH_ITEM (Spot, spot, chunk->spots) {
        const Piece *piece = spot->piece;
        if (spot->is_origin && teams & team_bit(piece->team) &&
            piece_is_within(world, piece, centre, radius)) {
            uint32_t index = (uint32_t)row_header(piece)->index;
            nearby->found[index / 64] |= (uint64_t)1 << index % 64;
        }
    }
}

void nearby_find(const World *world, Teams teams, Hex centre, int32_t radius, Nearby *nearby)
{
    nearby->pieces = &world->state.tables[TABLE_PIECE];
    nearby->word = nearby->words = 0;
    if (!world_burn(world, nearby->pieces->rows.count) || radius < 0)
        return;
    nearby->words = (nearby->pieces->rows.count + 63) / 64;
    memset(nearby->found, 0, (size_t)nearby->words * sizeof *nearby->found);

    Extent extent = world->state.extent;
    int32_t reach = radius + MAX_SHAPE_RADIUS;
    Hex least = {int_max(centre.q - reach, 0) & -CHUNK_SIDE,
                 int_max(centre.r - reach, 0) & -CHUNK_SIDE};
    Hex most = {int_min(centre.q + reach, extent.width - 1),
                int_min(centre.r + reach, extent.height - 1)};
    for (Hex corner = least; corner.r <= most.r; corner.r += CHUNK_SIDE) {
        for (corner.q = least.q; corner.q <= most.q; corner.q += CHUNK_SIDE) {
            const SpotChunk *chunk = world->spots[chunk_of(extent, corner)];
            if (chunk && chunk->teams & teams)
                search_chunk(world, chunk, teams, centre, radius, nearby);
        }
    }
}
