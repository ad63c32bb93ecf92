#include "protocol/layer.h"

uint8_t *layer_edit_chunk(Layer *layer, int32_t chunk)
{
    CHECK(chunk >= 0 && chunk < extent_chunks(layer->extent));
    if (!layer->chunks)
        layer->chunks = memory_new((size_t)extent_chunks(layer->extent), sizeof(Chunk *));
    if (!layer->chunks[chunk])
        layer->chunks[chunk] = memory_new(1, sizeof(Chunk));
    if (!layer->chunks[chunk]->touched) {
        layer->chunks[chunk]->touched = true;
        ARRAY_PUSH(layer->touched, chunk);
    }
    return layer->chunks[chunk]->tiles;
}

void layer_set(Layer *layer, Hex tile, int32_t value)
{
    CHECK(value >= 0 && value <= UINT8_MAX);
    if (extent_holds(layer->extent, tile) && layer_get(layer, tile) != value)
        layer_edit_chunk(layer, chunk_of(layer->extent, tile))[chunk_offset(tile)] = (uint8_t)value;
}

void layer_settle(Layer *layer)
{
    EACH_ITEM (int32_t, chunk, layer->touched)
        layer->chunks[*chunk]->touched = false;
    layer->touched.count = 0;
}

void layer_free(Layer *layer)
{
    for (int32_t i = 0; layer->chunks && i < extent_chunks(layer->extent); i++)
        free(layer->chunks[i]);
    free(layer->chunks);
    free(layer->touched.items);
    *layer = (Layer){.extent = layer->extent};
}
