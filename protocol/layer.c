#include "protocol/layer.h"

#include <string.h>

/* `first` and `last` are rows of the chunk, whose tile 0 belongs at bit `place`. */
static void add_rows_above(const Chunk *chunk, int32_t first, int32_t last, int32_t place,
                           uint8_t value, uint64_t *rows)
{
    for (int32_t r = first; r <= last; r++) {
        uint64_t bits =
            chunk_row_bits((ChunkRow)(chunk_row(chunk->tiles, r) <= value)) ^ UINT16_MAX;
        *rows++ |= bits << (place & 63) | bits >> (-place & 63); /* a rotation */
    }
}

void layer_box_above(const Layer *layer, Hex corner, Extent size, uint8_t value, uint64_t *rows)
{
    memset(rows, 0, (size_t)size.height * sizeof *rows);
    Hex least = {int_max(corner.q, 0) & -CHUNK_SIDE, int_max(corner.r, 0)};
    Hex past = {int_min(corner.q + size.width, layer->extent.width),
                int_min(corner.r + size.height, layer->extent.height)};
    for (int32_t r = least.r; layer->chunks && r < past.r; r = (r | (CHUNK_SIDE - 1)) + 1) {
        int32_t top = r & -CHUNK_SIDE, last = int_min(past.r - top, CHUNK_SIDE) - 1;
        for (int32_t q = least.q; q < past.q; q += CHUNK_SIDE) {
            const Chunk *chunk = layer->chunks[chunk_of(layer->extent, (Hex){q, r})];
            if (chunk)
                add_rows_above(chunk, r - top, last, q - corner.q, value, rows + r - corner.r);
        }
    }
}

static void give_place(Layer *plane, uint8_t *place)
{
    memcpy(place, &plane->spare, sizeof plane->spare);
    plane->spare = place;
}

static uint8_t *take_place(Layer *plane)
{
    uint8_t *place = plane->spare;
    if (!place)
        return memory_resize(NULL, CHUNK_TILES);
    memcpy(&plane->spare, place, sizeof plane->spare);
    return place;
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
        edited->before = memcpy(take_place(layer - layer->place), edited->tiles, CHUNK_TILES);
    edited->touched = true;
    ARRAY_PUSH(layer->touched, chunk);
    layer[-layer->place].plane_touched |= 1U << layer->place;
    return edited->tiles;
}

void layer_set(Layer *layer, Hex tile, int32_t value)
{
    CHECK(value >= 0 && value <= UINT8_MAX);
    if (extent_holds(layer->extent, tile))
        layer_put(layer, tile_index(layer->extent, tile), (uint8_t)value);
}

void layer_settle(Layer *layer)
{
    EACH_ITEM (int32_t, number, layer->touched) {
        Chunk *chunk = layer->chunks[*number];
        chunk->touched = false;
        if (chunk->before)
            give_place(layer - layer->place, chunk->before);
        chunk->before = NULL;
    }
    layer->touched.count = 0;
    layer[-layer->place].plane_touched &= ~(1U << layer->place);
}

void plane_rest(Layer *plane)
{
    while (plane->spare)
        free(take_place(plane));
}

void layer_free(Layer *layer)
{
    layer_settle(layer);
    plane_rest(layer - layer->place);
    for (int32_t i = 0; layer->chunks && i < extent_chunks(layer->extent); i++)
        free(layer->chunks[i]);
    free(layer->chunks);
    ARRAY_FREE(layer->touched);
    layer->chunks = NULL;
}
