#include "protocol/delta.h"

static void put_ints(Buffer *out, const int32_t *numbers, int32_t count)
{
    put_array(out, (size_t)count);
    for (int32_t i = 0; i < count; i++)
        put_int(out, numbers[i]);
}

/* A row's entry: its table's tag and its id, and then the tag and value of each slot that differs.
 */
typedef struct Entry {
    const void *before, *after;
    int32_t count;
    int32_t numbers[2 * sizeof(AnyRow)];
} Entry;

static void add_slots(Entry *entry, const FieldInfo *field)
{
    for (int32_t slot = 0; slot < field->slots; slot++) {
        int32_t value = slot_get(entry->after, field, slot);
        if (value != slot_get(entry->before, field, slot)) {
            entry->numbers[entry->count++] = field->tag + slot;
            entry->numbers[entry->count++] = value;
        }
    }
}

/* For each table, a function that passes over a field that is the same in a few instructions. */
#define TABLE(Type, name, NAME, ...)                               \
    static void compare_##name(Entry *entry)                       \
    {                                                              \
        const Type *before = entry->before, *after = entry->after; \
        const FieldInfo *field = table_fields(TABLE_##NAME);
#define FIELD(name, ...)                                              \
    if (memcmp(&before->name, &after->name, sizeof after->name) != 0) \
        add_slots(entry, field);                                      \
    field++;
#define END_TABLE(Type) }
#include "schema/expand_state.h"

static void (*const comparisons[TABLE_COUNT])(Entry *) = {
#define TABLE(Type, name, ...) compare_##name,
#include "schema/expand_state.h"
};

void delta_row(Delta *delta, TableId table, const void *before, const void *after)
{
    static const AnyRow blank;
    Entry entry;
    entry.before = before ? before : &blank;
    entry.after = after;
    entry.numbers[0] = table_info[table].tag;
    entry.numbers[1] = row_id(after);
    entry.count = 2;
    comparisons[table](&entry);
    if (entry.count > 2 || !before)
        put_ints(batch_next(&delta->rows), entry.numbers, entry.count);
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
