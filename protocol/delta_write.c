#include "protocol/delta.h"

static void put_ints(Buffer *out, const int32_t *numbers, int32_t count)
{
    put_array(out, (size_t)count);
    for (int32_t i = 0; i < count; i++)
        put_int(out, numbers[i]);
}

void delta_row(Delta *delta, TableId table, const void *before, const void *after)
{
    static const int32_t blank[MAX_ROW_SLOTS];
    const int32_t *old_slots = before ? before : blank, *new_slots = after;
    int32_t numbers[2 * MAX_ROW_SLOTS], count = 0;
    numbers[count++] = table_info[table].tag;
    numbers[count++] = row_id(after);
    const FieldInfo *field = table_info[table].fields;
    int32_t slots = (int32_t)(table_info[table].row_size / sizeof *new_slots);
    for (int32_t slot = 1, first_of_field = 1; slot < slots; slot++) {
        if (new_slots[slot] == old_slots[slot])
            continue;
        while (slot >= first_of_field + field->slots)
            first_of_field += field++->slots;
        numbers[count++] = field->tag + slot - first_of_field;
        numbers[count++] = new_slots[slot];
    }
    if (count > 2 || !before)
        put_ints(batch_next(&delta->rows), numbers, count);
}

void delta_gone(Delta *delta, TableId table, Id id)
{
    put_ints(batch_next(&delta->gone), (int32_t[]){table_info[table].tag, id}, 2);
}

void delta_chunk(Delta *delta, int32_t plane, LayerId layer, int32_t chunk, const uint8_t *before,
                 const uint8_t *after)
{
    static const uint8_t blank[CHUNK_TILES];
    before = before ? before : blank;
    int32_t first = 0, end = CHUNK_TILES;
    while (first < end && before[first] == after[first])
        first++;
    while (first < end && before[end - 1] == after[end - 1])
        end--;
    if (first == end)
        return;
    Buffer *out = batch_next(&delta->tiles);
    put_array(out, plane ? 5 : 4);
    put_int(out, layer_info[layer].tag);
    put_int(out, chunk);
    put_int(out, first);
    put_bin(out, (Bytes){after + first, (size_t)(end - first)});
    if (plane)
        put_int(out, plane);
}

void delta_event(Delta *delta, const Report *report, const Piece *piece)
{
    const Reports *so_far = &delta->reports;
    const Report *last = so_far->count ? &so_far->items[so_far->count - 1] : &(Report){0};
    report_write(report, last, piece, batch_next(&delta->events));
    ARRAY_PUSH(delta->reports, *report);
}

bool delta_is_empty(const Delta *delta)
{
    return delta->rows.count + delta->gone.count + delta->tiles.count + delta->events.count == 0;
}

void delta_clear(Delta *delta)
{
    batch_clear(&delta->rows);
    batch_clear(&delta->gone);
    batch_clear(&delta->tiles);
    batch_clear(&delta->events);
    delta->reports.count = 0;
}

void delta_free(Delta *delta)
{
    buffer_free(&delta->rows.bytes);
    buffer_free(&delta->gone.bytes);
    buffer_free(&delta->tiles.bytes);
    buffer_free(&delta->events.bytes);
    free(delta->reports.items);
    *delta = (Delta){0};
}

void delta_write(const Delta *delta, size_t more, Buffer *out)
{
    const struct {
        const char *key;
        const Batch *batch;
    } parts[] = {{"events", &delta->events},
                 {"gone", &delta->gone},
                 {"rows", &delta->rows},
                 {"tiles", &delta->tiles}};
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        more += parts[i].batch->count > 0;
    put_map(out, more);
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].batch->count) {
            put_text(out, parts[i].key);
            put_batch_array(out, parts[i].batch);
        }
    }
}

void snapshot_write(const State *state, size_t more, Buffer *out)
{
    Delta delta = {0};
    for (TableId table = 0; table < TABLE_COUNT; table++) {
        EACH_ITEM (void *, row, state->tables[table].rows)
            delta_row(&delta, table, NULL, *row);
    }
    for (int32_t plane = 0; plane < state->plane_count; plane++) {
        for (LayerId id = 0; id < LAYER_COUNT; id++) {
            const Layer *layer = &state->layers[plane][id];
            for (int32_t chunk = 0; layer->chunks && chunk < extent_chunks(state->extent);
                 chunk++) {
                if (layer_chunk(layer, chunk))
                    delta_chunk(&delta, plane, id, chunk, NULL, layer_chunk(layer, chunk));
            }
        }
    }
    delta_write(&delta, more + 1, out);
    put_text(out, "size");
    put_ints(out, (int32_t[]){state->extent.width, state->extent.height}, 2);
    delta_free(&delta);
}
