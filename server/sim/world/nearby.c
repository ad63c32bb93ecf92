#include "sim/world/nearby.h"

#include <string.h>

/* `centre` counts from the chunk's corner. */
static void search_chunk(const SpotChunk *chunk, Teams teams, Hex centre, int32_t radius,
                         Nearby *nearby)
{
    int32_t first = spots_place_from(chunk, int_max(centre.r - radius, 0) * CHUNK_SIDE);
    for (int32_t place = first; place < chunk->spots.count; place++) {
        const Spot *spot = &chunk->spots.items[place];
        Hex tile = {spot->offset % CHUNK_SIDE, spot->offset / CHUNK_SIDE};
        if (tile.r > centre.r + radius)
            break;
        if (teams & team_bit(spot->piece->team) && hex_distance(tile, centre) <= radius) {
            uint32_t index = (uint32_t)row_header(spot->piece)->index;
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
    Hex least = {int_max(centre.q - radius, 0) & -CHUNK_SIDE,
                 int_max(centre.r - radius, 0) & -CHUNK_SIDE};
    Hex most = {int_min(centre.q + radius, extent.width - 1),
                int_min(centre.r + radius, extent.height - 1)};
    for (Hex corner = least; corner.r <= most.r; corner.r += CHUNK_SIDE) {
        for (corner.q = least.q; corner.q <= most.q; corner.q += CHUNK_SIDE) {
            const SpotChunk *chunk = world->spots[chunk_of(extent, corner)];
            if (chunk && chunk->teams & teams)
                search_chunk(chunk, teams, hex_subtract(centre, corner), radius, nearby);
        }
    }
}
