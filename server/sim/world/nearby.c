#include "sim/world/nearby.h"

#include <string.h>

static void note(Nearby *nearby, const Piece *piece)
{
    if (!nearby->words) {
        nearby->words = (nearby->pieces->rows.count + 63) / 64;
        memset(nearby->found, 0, (size_t)nearby->words * sizeof *nearby->found);
    }
    uint32_t index = (uint32_t)row_header(piece)->index;
    nearby->found[index / 64] |= (uint64_t)1 << index % 64;
}

/* `centre` counts from the chunk's corner. Gives how many spots it looked at. */
static int32_t search_chunk(const SpotChunk *chunk, Traits traits, Hex centre, int32_t radius,
                            Nearby *nearby)
{
    int32_t looked = 0, last = int_min(centre.r + radius, CHUNK_SIDE - 1);
    for (int32_t r = int_max(centre.r - radius, 0); r <= last; r++) {
        if (!(chunk->row_traits[r] & traits))
            continue;
        /* The disc's run in this row, as offsets. It may reach beyond the chunk. */
        int32_t west = r * CHUNK_SIDE + centre.q - radius - int_min(r - centre.r, 0);
        uint32_t length = (uint32_t)(2 * radius - abs(r - centre.r));
        Spots row = spots_in_row(chunk, r);
        looked += row.count;
        EACH_ITEM (Spot, spot, row) {
            if (spot->traits & traits && (uint32_t)(spot->offset - west) <= length)
                note(nearby, spot->piece);
        }
    }
    return looked;
}

bool nearby_find(const World *world, Traits traits, Hex centre, int32_t radius, Nearby *nearby)
{
    nearby->pieces = &world->state.tables[TABLE_PIECE];
    nearby->word = nearby->words = 0;
    if (radius < 0 || !world_burn(world, hex_area(radius) / CHUNK_SIDE + 1) ||
        !(world->spot_traits & traits))
        return false;
    Extent extent = world->state.extent;
    Hex least = {int_max(centre.q - radius, 0) & -CHUNK_SIDE,
                 int_max(centre.r - radius, 0) & -CHUNK_SIDE};
    Hex most = {int_min(centre.q + radius, extent.width - 1),
                int_min(centre.r + radius, extent.height - 1)};
    for (Hex corner = least; corner.r <= most.r; corner.r += CHUNK_SIDE) {
        for (corner.q = least.q; corner.q <= most.q; corner.q += CHUNK_SIDE) {
            const SpotChunk *chunk = world->spots[chunk_of(extent, corner)];
            if (chunk && chunk->traits & traits)
                world_burn(world, search_chunk(chunk, traits, hex_subtract(centre, corner), radius,
                                               nearby));
        }
    }
    world_burn(world, nearby->words);
    return nearby->words;
}
