#include "protocol/delta.h"

#include <string.h>

static inline int64_t *add_slot(int64_t *end, int32_t tag, int32_t before, int32_t after)
{
    if (before != after) {
        *end++ = tag;
        *end++ = after;
    }
    return end;
}

#define COMPARE_ONE(name, tag, count) end = add_slot(end, tag, before->name, after->name);
#define COMPARE_PIECE COMPARE_ONE
#define COMPARE_HEX(name, tag, count) COMPARE_ONE(name.q, tag, 1) COMPARE_ONE(name.r, (tag) + 1, 1)
#define COMPARE_MANY(name, tag, count)                              \
    if (memcmp(before->name, after->name, sizeof after->name) != 0) \
        for (int32_t i = 0; i < (count); i++)                       \
    COMPARE_ONE(name[i], (tag) + i, 1)

/* For each table, a function that adds the tag and value of each slot that differs to a list of
 * numbers, and gives the list's new end. */
#define TABLE(Type, name, ...)                                                             \
    static int64_t *compare_##name(const void *old_row, const void *new_row, int64_t *end) \
    {                                                                                      \
        const Type *before = old_row, *after = new_row;
#define FIELD(name, tag, type, count, ...) COMPARE_##type(name, tag, count)
#define END_TABLE(Type) \
    return end;         \
    }
#include "schema/expand_state.h"

static int64_t *(*const comparisons[TABLE_COUNT])(const void *, const void *, int64_t *) = {
#define TABLE(Type, name, ...) compare_##name,
#include "schema/expand_state.h"
};

void delta_row(Delta *delta, TableId table, const void *before, const void *after)
{
    static const AnyRow blank;
    int64_t numbers[2 * sizeof(AnyRow)], *pairs = numbers;
    *pairs++ = table_info[table].tag;
    *pairs++ = row_id(after);
    const int64_t *end = comparisons[table](before ? before : &blank, after, pairs);
    if (end > pairs || !before)
        put_ints(batch_next(&delta->rows), numbers, (int32_t)(end - numbers));
}

void delta_gone(Delta *delta, TableId table, Id id)
{
    put_ints(batch_next(&delta->gone), (int64_t[]){table_info[table].tag, id}, 2);
}

void delta_chunk(Delta *delta, int32_t plane, LayerId layer, int32_t chunk, const uint8_t *before,
                 const uint8_t *after)
{
    enum { WORD = sizeof(uint64_t) }; /* as many tiles as are compared at once */
    static const uint8_t blank[CHUNK_TILES];
    before = before ? before : blank;
    after = after ? after : blank;
    int32_t first = 0, end = CHUNK_TILES;
    while (first < end && memcmp(&before[first], &after[first], WORD) == 0)
        first += WORD;
    if (first == end)
        return;
    while (memcmp(&before[end - WORD], &after[end - WORD], WORD) == 0)
        end -= WORD;
    while (before[first] == after[first])
        first++;
    while (before[end - 1] == after[end - 1])
        end--;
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
    static const Report none;
    const Reports *so_far = &delta->reports;
    const Report *last = so_far->count ? &so_far->items[so_far->count - 1] : &none;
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
    free(delta->rows.bytes.data);
    free(delta->gone.bytes.data);
    free(delta->tiles.bytes.data);
    free(delta->events.bytes.data);
    ARRAY_REST(delta->reports);
    *delta = (Delta){.reports = delta->reports};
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

void delta_write_as_snapshot(const Delta *delta, Extent extent, size_t more, Buffer *out)
{
    delta_write(delta, more + 1, out);
    put_text(out, "size");
    put_ints(out, (int64_t[]){extent.width, extent.height}, 2);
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
    delta_write_as_snapshot(&delta, state->extent, more, out);
    delta_free(&delta);
}
