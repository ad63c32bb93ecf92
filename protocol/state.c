#include "protocol/state.h"

#include <string.h>

_Static_assert(LAYER_COUNT <= 32, "A plane has a bit for each");

static void init_tables(State *state, Extent extent, int32_t plane_count)
{
    *state = (State){.extent = extent, .plane_count = plane_count};
    for (TableId table = 0; table < TABLE_COUNT; table++)
        state->tables[table].type = table;
}

void state_init(State *state, Extent extent, int32_t plane_count)
{
    init_tables(state, extent, plane_count);
    state->layers = memory_new((size_t)plane_count, sizeof *state->layers);
    for (int32_t plane = 0; plane < state->plane_count; plane++) {
        for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
            state->layers[plane][layer] = (Layer){extent, .place = layer};
    }
}

void state_init_on_plane(State *state, const State *lender, int32_t plane)
{
    init_tables(state, lender->extent, 1);
    state->layers = &lender->layers[plane];
    state->borrows_layers = true;
}

static void free_layers(State *state)
{
    for (int32_t plane = 0; plane < state->plane_count; plane++) {
        for (LayerId layer = 0; layer < LAYER_COUNT; layer++)
            layer_free(&state->layers[plane][layer]);
    }
    free(state->layers);
}

void state_free(State *state)
{
    for (TableId table = 0; table < TABLE_COUNT; table++)
        table_free(&state->tables[table]);
    if (!state->borrows_layers)
        free_layers(state);
    state->layers = NULL;
    state->plane_count = 0;
}

void state_keep_before(State *state)
{
    /* The lists start afresh, since those of a world that has just been made are long. */
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        state->tables[table].keeps_before = true;
        ARRAY_FREE(state->tables[table].touched);
    }
    for (int32_t plane = 0; plane < state->plane_count; plane++) {
        for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
            state->layers[plane][layer].keeps_before = plane > 0;
            ARRAY_FREE(state->layers[plane][layer].touched);
        }
    }
}

void state_rest(State *state)
{
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (state->tables[table].touched.items)
            table_rest(&state->tables[table]);
    }
    for (int32_t plane = 0; plane < state->plane_count; plane++)
        plane_rest(state->layers[plane]);
}

void state_settle(State *state)
{
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        if (state->tables[table].touched.count)
            table_settle(&state->tables[table]);
    }
    for (int32_t plane = 0; plane < state->plane_count; plane++) {
        Layer *layers = state->layers[plane];
        for (uint64_t left = plane_touched(layers); left;)
            layer_settle(&layers[bits_take(&left)]);
    }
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

static void append_row(Buffer *stream, TableId table, const void *row)
{
    append_number(stream, table_info[table].tag);
    append_number(stream, row_id(row));
    EACH_FIELD (field, table) {
        for (int32_t slot = 0; slot < field->slots; slot++) {
            if (slot_get(row, field, slot)) {
                append_number(stream, field->tag + slot);
                append_number(stream, slot_get(row, field, slot));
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
            append_row(&stream, table, *row);
    }
    for (LayerId layer = 0; layer < LAYER_COUNT; layer++) {
        for (int32_t plane = 0; plane < state->plane_count; plane++)
            append_layer(&stream, &state->layers[plane][layer], layer_info[layer].tag, plane);
    }
    Hash hash = hash_prefixed("skep-state-1", buffer_bytes(&stream));
    buffer_free(&stream);
    return hash;
}
