#include "protocol/layer.h"

#include <string.h>

static uint32_t row_above(ChunkRow row, uint8_t value)
{
    const ChunkRow weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t each_byte = UINT64_MAX / UINT8_MAX; /* times this, the top byte is their sum */
    uint64_t halves[2];
    row = (ChunkRow)(row > value) & weights;
    memcpy(halves, &row, sizeof row);
    return (uint32_t)(halves[0] * each_byte >> 56 | halves[1] * each_byte >> 56 << 8);
}

uint64_t layer_run_above(const Layer *layer, Hex first, int32_t count, uint8_t value)
{
    Hex start = {int_max(first.q, 0) & -CHUNK_SIDE, first.r};
    if (!layer->chunks || !extent_holds(layer->extent, start))
        return 0;
    uint64_t bits = 0;
    TileIndex index = tile_index(layer->extent, start);
    int32_t end = int_min(count, layer->extent.width - first.q);
    for (int32_t bit = start.q - first.q; bit < end; bit += CHUNK_SIDE) {
        const Chunk *chunk = layer->chunks[index.chunk++];
        uint64_t row =
            chunk ? row_above(chunk_row(chunk->tiles, index.offset / CHUNK_SIDE), value) : 0;
        bits |= bit < 0 ? row >> -bit : row << bit;
    }
    return end > 0 ? bits & ~(UINT64_MAX << end) : 0;
}

uint8_t *layer_edit_chunk(Layer *layer, int32_t chunk)
{
    CHECK(chunk >= 0 && chunk < extent_chunks(layer->extent));
    if (!layer->chunks)
        layer->chunks = memory_new((size_t)extent_chunks(layer->extent), sizeof(Chunk *));
    Chunk *edited = layer->chunks[chunk];
    if (!edited)
        edited = layer->chunks[chunk] = memory_new(1, sizeof(Chunk));
    else if (edited->touched)
        return edited->tiles;
    else if (layer->keeps_before)
        edited->before = memcpy(memory_resize(NULL, CHUNK_TILES), edited->tiles, CHUNK_TILES);
    edited->touched = true;
    ARRAY_PUSH(layer->touched, chunk);
    return edited->tiles;
}

void layer_set(Layer *layer, Hex tile, int32_t value)
{
    CHECK(value >= 0 && value <= UINT8_MAX);
    if (!extent_holds(layer->extent, tile))
        return;
    TileIndex index = tile_index(layer->extent, tile);
    Chunk *chunk = layer->chunks ? layer->chunks[index.chunk] : NULL;
    if (chunk && chunk->touched)
        chunk->tiles[index.offset] = (uint8_t)value;
    else if (layer_at(layer, index) != value)
        layer_edit_chunk(layer, index.chunk)[index.offset] = (uint8_t)value;
}

void layer_settle(Layer *layer)
{
    EACH_ITEM (int32_t, number, layer->touched) {
        Chunk *chunk = layer->chunks[*number];
        chunk->touched = false;
        free(chunk->before);
        chunk->before = NULL;
    }
    layer->touched.count = 0;
}

void layer_free(Layer *layer)
{
    layer_settle(layer);
    for (int32_t i = 0; layer->chunks && i < extent_chunks(layer->extent); i++)
        free(layer->chunks[i]);
    free(layer->chunks);
    free(layer->touched.items);
    *layer = (Layer){.extent = layer->extent};
}
