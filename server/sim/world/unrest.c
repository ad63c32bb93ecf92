#include "sim/world/unrest.h"

#include <string.h>

enum { WORD_BITS = 64 };

static int32_t words_for(const World *world)
{
    return (extent_chunks(world->state.extent) + WORD_BITS - 1) / WORD_BITS;
}

void unrest_open(World *world)
{
    world->unrest = memory_new(1, sizeof *world->unrest);
    for (Stir stir = 0; stir < STIR_COUNT; stir++) {
        world->unrest->awake[stir] =
            (Awake){memory_new((size_t)words_for(world), sizeof(uint64_t)),
                    memory_new((size_t)extent_chunks(world->state.extent), sizeof(TileSet))};
    }
}

void unrest_free(World *world)
{
    if (!world->unrest)
        return;
    for (Stir stir = 0; stir < STIR_COUNT; stir++) {
        free(world->unrest->awake[stir].chunks);
        free(world->unrest->awake[stir].tiles);
    }
    free(world->unrest->room);
    free(world->unrest);
    world->unrest = NULL;
}

static void wake_chunk(Awake *awake, int32_t chunk)
{
    awake->chunks[chunk / WORD_BITS] |= (uint64_t)1 << chunk % WORD_BITS;
}

void unrest_wake(World *world, Stir stir, int32_t chunk, const TileSet *tiles)
{
    Awake *awake = &world->unrest->awake[stir];
    TileSet all = awake->tiles[chunk];
    uint16_t any = 0;
    for (int32_t r = 0; r < CHUNK_SIDE; r++) {
        all.rows[r] |= tiles->rows[r];
        any |= tiles->rows[r];
    }
    awake->tiles[chunk] = all;
    if (any)
        wake_chunk(awake, chunk);
}

void unrest_wake_box(World *world, Stir stir, Hex least, Hex most)
{
    if (!world->unrest)
        return;
    Extent extent = world->state.extent;
    Awake *awake = &world->unrest->awake[stir];
    least = (Hex){int_max(least.q, 0), int_max(least.r, 0)};
    most = (Hex){int_min(most.q, extent.width - 1), int_min(most.r, extent.height - 1)};
    for (int32_t r = least.r, depth; r <= most.r; r += depth) {
        depth = int_min(most.r + 1 - r, CHUNK_SIDE - r % CHUNK_SIDE);
        for (int32_t q = least.q, width; q <= most.q; q += width) {
            width = int_min(most.q + 1 - q, CHUNK_SIDE - q % CHUNK_SIDE);
            int32_t chunk = chunk_of(extent, (Hex){q, r});
            uint16_t *rows = &awake->tiles[chunk].rows[r % CHUNK_SIDE];
            for (int32_t i = 0; i < depth; i++)
                rows[i] |= (uint16_t)(((1U << width) - 1) << q % CHUNK_SIDE);
            wake_chunk(awake, chunk);
        }
    }
}

void unrest_stir(World *world, Hex tile)
{
    const Hex reach[STIR_COUNT] = {[STIR_FLOW] = {FLOW_REACH, FLOW_REACH}, [STIR_AIR] = {1, 1}};
    for (Stir stir = 0; world->unrest && stir < STIR_COUNT; stir++)
        unrest_wake_box(world, stir, hex_subtract(tile, reach[stir]), hex_add(tile, reach[stir]));
}

int32_t unrest_next(const World *world, Stir stir, int32_t chunk)
{
    const uint64_t *words = world->unrest->awake[stir].chunks;
    uint64_t wanted = UINT64_MAX << chunk % WORD_BITS;
    for (int32_t word = chunk / WORD_BITS; word < words_for(world); word++, wanted = UINT64_MAX) {
        if (words[word] & wanted)
            return word * WORD_BITS + __builtin_ctzll(words[word] & wanted);
    }
    return -1;
}

TileSet unrest_take(World *world, Stir stir, int32_t chunk)
{
    Awake *awake = &world->unrest->awake[stir];
    TileSet tiles = awake->tiles[chunk];
    memset(&awake->tiles[chunk], 0, sizeof tiles);
    awake->chunks[chunk / WORD_BITS] &= ~((uint64_t)1 << chunk % WORD_BITS);
    return tiles;
}
