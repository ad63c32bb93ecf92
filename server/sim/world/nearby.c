#include "sim/world/nearby.h"

#include <string.h>

#include "sim/world/disc.h"

/* A bit for each row of a chunk in which any of the traits is found. */
static uint64_t rows_with(const SpotChunk *chunk, Traits traits)
{
    typedef Traits ByRow __attribute__((vector_size(sizeof chunk->row_traits)));
    ByRow found;
    memcpy(&found, chunk->row_traits, sizeof found);
    found &= traits;
    return chunk_row_filled(__builtin_convertvector(found | found >> 8, ChunkRow));
}

/* `centre` counts from the chunk's corner. Gives how many spots it looked at. */
static int32_t search_chunk(const SpotChunk *chunk, Traits traits, Hex centre, int32_t radius,
                            Nearby *nearby)
{
    int32_t looked = 0, first = int_max(centre.r - radius, 0);
    uint64_t wanted = (2U << int_min(centre.r + radius, CHUNK_SIDE - 1)) - (1U << first);
    for (wanted &= rows_with(chunk, traits); wanted;) {
        int32_t r = bits_take(&wanted);
        int32_t west = int_max(centre.q - radius - int_min(r - centre.r, 0), 0);
        int32_t east = int_min(centre.q + radius - int_max(r - centre.r, 0), CHUNK_SIDE - 1);
        if (west > east)
            continue;
        Spots run = spots_between(chunk, r * CHUNK_SIDE + west, r * CHUNK_SIDE + east);
        looked += run.count;
        /* Which of them have a trait cannot be predicted, so this does not branch on it. */
        for (const Spot *spot = run.items; spot < run.items + run.count; spot++) {
            uint32_t index = row_header(spot->piece)->index;
            nearby->found[index / 64] |= (uint64_t)((spot->traits & traits) != 0) << index % 64;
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
    int32_t words = (nearby->pieces->rows.count + 63) / 64, looked = 0;
    memset(nearby->found, 0, (size_t)words * sizeof *nearby->found);
    EACH_CHUNK_AROUND (corner, world->state.extent, centre, radius) {
        const SpotChunk *chunk = world->spots[chunk_of(world->state.extent, corner)];
        if (chunk && chunk->traits & traits)
            looked += search_chunk(chunk, traits, hex_subtract(centre, corner), radius, nearby);
    }
    if (!looked)
        return false;
    world_burn(world, looked + words);
    while (nearby->word < words && !nearby->found[nearby->word])
        nearby->word++;
    nearby->words = words;
    return nearby->word < words;
}
