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
#define TABLE(Type, name, ...)                                                                 \
    static int64_t *compare_##name(const void *old_row, const void *new_row, Audience cleared, \
                                   int64_t *end)                                               \
    {                                                                                          \
        const Type *before = old_row, *after = new_row;                                        \
        (void)cleared;
#define FIELD(name, tag, type, count, min, max, section, words, audience, doc)        \
    if (AUDIENCE_##audience == AUDIENCE_EVERYONE || AUDIENCE_##audience <= cleared) { \
        COMPARE_##type(name, tag, count)                                              \
    }
#define END_TABLE(Type) \
    return end;         \
    }
#include "schema/expand_state.h"

static int64_t *(*const comparisons[TABLE_COUNT])(const void *, const void *, Audience,
                                                  int64_t *) = {
#define TABLE(Type, name, ...) compare_##name,
#include "schema/expand_state.h"
};

/* A row has fewer slots than bytes. */
enum { MOST_NUMBERS = 2 * sizeof(AnyRow) };

bool rows_differ(TableId table, Audience cleared, const void *before, const void *after)
{
    int64_t numbers[MOST_NUMBERS];
    return comparisons[table](before, after, cleared, numbers) > numbers;
}

void delta_row_as(Delta *delta, TableId table, Id id, Audience cleared, const void *before,
                  const void *after)
{
    static const AnyRow blank;
    int64_t numbers[MOST_NUMBERS], *pairs = numbers;
    *pairs++ = table_info[table].tag;
    *pairs++ = id;
    const int64_t *end = comparisons[table](before ? before : &blank, after, cleared, pairs);
    if (end > pairs || !before)
        put_ints(batch_next(&delta->rows), numbers, (int32_t)(end - numbers));
}

void delta_row(Delta *delta, TableId table, const void *before, const void *after)
{
    delta_row_as(delta, table, row_id(after), AUDIENCE_SERVER, before, after);
}

void delta_gone(Delta *delta, TableId table, Id id)
{
    put_ints(batch_next(&delta->gone), (int64_t[]){table_info[table].tag, id}, 2);
}

/* A bit for each tile of a row in which two chunks differ. */
static inline uint32_t row_differences(const uint8_t *a, const uint8_t *b, int32_t r)
{
    return chunk_row_filled(chunk_row(a, r) ^ chunk_row(b, r));
}

void delta_chunk(Delta *delta, int32_t plane, LayerId layer, int32_t chunk, const uint8_t *before,
                 const uint8_t *after)
{
    static const uint8_t blank[CHUNK_TILES];
    before = before ? before : blank;
    after = after ? after : blank;
    int32_t top = 0, bottom = CHUNK_SIDE - 1;
    while (top < CHUNK_SIDE && !row_differences(before, after, top))
        top++;
    if (top == CHUNK_SIDE)
        return;
    while (!row_differences(before, after, bottom))
        bottom--;
    int32_t first = top * CHUNK_SIDE + __builtin_ctz(row_differences(before, after, top));
    int32_t end = bottom * CHUNK_SIDE + 32 - __builtin_clz(row_differences(before, after, bottom));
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
