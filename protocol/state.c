#include "protocol/state.h"

#include <string.h>

void state_init(State *state, Extent extent)
{
    *state = (State){.extent = extent};
    for (TableId table = 0; table < TABLE_COUNT; table++)
        state->tables[table].type = table;
    for (int32_t plane = 0; plane < PLANE_COUNT; plane++) {
        for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
            state->layers[plane][layer].extent = extent;
    }
}

static void for_each_part(State *state, void (*on_table)(Table *), void (*on_layer)(Layer *))
{
    for (TableId table = 0; table < TABLE_COUNT; table++)
        on_table(&state->tables[table]);
    for (int32_t plane = 0; plane < PLANE_COUNT; plane++) {
        for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
            on_layer(&state->layers[plane][layer]);
    }
}

void state_free(State *state)
{
    for_each_part(state, table_free, layer_free);
}

void state_settle(State *state)
{
    for_each_part(state, table_settle, layer_settle);
}

/* The hashed stream is made of 32-bit little-endian numbers:
 *   width, height
 *   for each row:    table's tag, id, (tag, value) for each slot that is not zero, 0
 *   for each chunk:  -(layer's tag), plane, q and r of its first tile, and its 256 bytes
 * Chunks that are all zero are left out. */
static void append_number(Buffer *stream, int32_t number)
{
    uint32_t bits = (uint32_t)number;
    uint8_t bytes[] = {bits & 0xff, bits >> 8 & 0xff, bits >> 16 & 0xff, bits >> 24};
    buffer_append(stream, bytes, sizeof bytes);
}

static void append_row(Buffer *stream, const TableInfo *info, const int32_t *slots)
{
    append_number(stream, info->tag);
    append_number(stream, *slots++);
    for (const FieldInfo *field = info->fields; field->name; field++) {
        for (int32_t i = 0; i < field->slots; i++, slots++) {
            if (*slots) {
                append_number(stream, field->tag + i);
                append_number(stream, *slots);
            }
        }
    }
    append_number(stream, 0);
}

static void append_layer(Buffer *stream, const Layer *layer, int32_t tag, int32_t plane)
{
    static const uint8_t blank[CHUNK_TILES];
    for (int32_t chunk = 0; layer->chunks && chunk < extent_chunks(layer->extent); chunk++) {
        const uint8_t *tiles = layer_chunk(layer, chunk);
        if (!tiles || memcmp(tiles, blank, CHUNK_TILES) == 0)
            continue;
        Hex corner = chunk_tile(layer->extent, chunk, 0);
        append_number(stream, -tag);
        append_number(stream, plane);
        append_number(stream, corner.q);
        append_number(stream, corner.r);
        buffer_append(stream, tiles, CHUNK_TILES);
    }
}

Hash state_hash(const State *state)
{
    Buffer stream = {0};
    append_number(&stream, state->extent.width);
    append_number(&stream, state->extent.height);
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        EACH_ITEM (void *, row, state->tables[table].rows)
            append_row(&stream, &table_info[table], *row);
    }
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
        for (int32_t plane = 0; plane < PLANE_COUNT; plane++)
            append_layer(&stream, &state->layers[plane][layer], layer_info[layer].tag, plane);
    }
    Hash hash = hash_prefixed("skep-state-1", buffer_bytes(&stream));
    buffer_free(&stream);
    return hash;
}
