#include "protocol/table.h"

#include <string.h>

/* AddressSanitizer is told which places are free, as it would be by free(). */
#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(address, size) (void)0
#endif

#define TABLE(Type, name, NAME, tag, limit, ...) \
    _Static_assert((limit) <= UINT16_MAX, "A header holds any row's index");
#include "schema/expand_state.h"

/* A table grows by an eighth, and by at most this many rows, so little of it is ever spare. */
enum { MOST_GROWTH = 8 };

struct RowBlock {
    RowBlock *next;
    char places[]; /* each a header and a row */
};

_Static_assert(sizeof(RowHeader) >= sizeof(void *), "A free place's header holds the next one");

static size_t row_size(const Table *table)
{
    return table_info[table->type].row_size;
}

static void give_place(Table *table, RowHeader *header)
{
    memcpy(header, &table->spare, sizeof(void *));
    table->spare = header;
    ASAN_POISON_MEMORY_REGION(header + 1, row_size(table));
}

static void add_block(Table *table, int32_t count)
{
    size_t size = sizeof(RowHeader) + row_size(table);
    RowBlock *block = memory_resize(NULL, sizeof *block + (size_t)count * size);
    block->next = table->blocks;
    table->blocks = block;
    while (count--)
        give_place(table, (RowHeader *)&block->places[(size_t)count * size]);
}

static void *take_place(Table *table)
{
    if (!table->spare)
        add_block(table, int_clamp(table->rows.count / 8, 1, MOST_GROWTH));
    RowHeader *header = table->spare;
    memcpy(&table->spare, header, sizeof(void *));
    *header = (RowHeader){0};
    ASAN_UNPOISON_MEMORY_REGION(header + 1, row_size(table));
    return header + 1;
}

void *row_suppose(const void *like, size_t size)
{
    RowHeader *header = memory_new(1, sizeof(RowHeader) + size);
    return memcpy(header + 1, like, size);
}

void row_free_supposed(void *row)
{
    free(row_header(row));
}

/* The halving has no branch to mispredict. */
int32_t table_index_from(const Table *table, int64_t id)
{
    int32_t low = 0, count = table->ids.count;
    for (; count > 1; count -= count / 2)
        low += table->ids.items[low + count / 2] < id ? count / 2 : 0;
    return low + (count && table->ids.items[low] < id);
}

static void place(Table *table, int32_t index, void *row)
{
    table->rows.items[index] = row;
    table->ids.items[index] = row_id(row);
    row_header(row)->index = (uint16_t)index;
}

/* Moves the rows from index `from` on, so that they begin at `to`, and there is room for that. */
static void shift_rows(Table *table, int32_t from, int32_t to)
{
    int32_t count = table->rows.count - from;
    table->ids.count = table->rows.count = to + count;
    if (!count)
        return;
    void **rows = table->rows.items;
    memmove(&rows[to], &rows[from], (size_t)count * sizeof *rows);
    memmove(&table->ids.items[to], &table->ids.items[from], (size_t)count * sizeof(Id));
    for (int32_t index = to; index < to + count; index++)
        row_header(rows[index])->index = (uint16_t)index;
}

const void *table_get(const Table *table, Id id)
{
    int32_t index = table_index_from(table, id);
    return index < table->ids.count && table->ids.items[index] == id ? table_at(table, index)
                                                                     : NULL;
}

const void *table_get_near(const Table *table, Id id, int32_t *index)
{
    enum { NEAR = 4 };
    const Id *ids = table->ids.items;
    int32_t at = *index;
    if (at + NEAR <= table->ids.count) {
        for (int32_t i = 0; i < NEAR - 1; i++)
            at += ids[*index + i] < id;
    }
    if (at >= table->ids.count || ids[at] != id)
        at = table_index_from(table, id);
    *index = at + 1;
    return at < table->ids.count && ids[at] == id ? table->rows.items[at] : NULL;
}

const void *table_get_before(const Table *table, Id id)
{
    const void *row = table_get(table, id);
    for (int32_t i = 0; !row && i < table->touched.count; i++)
        row = row_id(table->touched.items[i]) == id ? table->touched.items[i] : NULL;
    return row ? table_before(table, row) : NULL;
}

void *table_add(Table *table, Id id)
{
    if (table->rows.count >= table_info[table->type].limit)
        return NULL;
    int32_t index = table_index_from(table, id);
    CHECK(index == table->ids.count || table->ids.items[index] != id);
    Id *row = memset(take_place(table), 0, row_size(table));
    *row = id;
    row_header(row)->is_new = true;

    ARRAY_MAKE_ROOM(table->rows);
    ARRAY_MAKE_ROOM(table->ids);
    shift_rows(table, index, index + 1);
    place(table, index, row);
    return table_edit(table, row);
}

void table_reserve(Table *table, int32_t count)
{
    CHECK(!table->blocks && count > 0 && count <= table_info[table->type].limit);
    add_block(table, count);
    table->rows.items = memory_resize(NULL, (size_t)count * sizeof *table->rows.items);
    table->ids.items = memory_resize(NULL, (size_t)count * sizeof *table->ids.items);
    table->rows.capacity = table->ids.capacity = count;
}

void *table_append(Table *table, Id id)
{
    CHECK(table->spare);
    Id *row = take_place(table);
    *row = id;
    table->ids.count++;
    place(table, table->rows.count++, row);
    return row;
}

void table_touch(Table *table, const void *row)
{
    size_t size = row_size(table);
    int32_t room = table->touched.capacity;
    ARRAY_PUSH(table->touched, (void *)row);
    row_header(row)->touch = table->touched.count;
    if (!table->keeps_before)
        return;
    if (!table->before || table->touched.capacity > room)
        table->before = memory_resize(table->before, (size_t)table->touched.capacity * size);
    memcpy(table->before + (size_t)(table->touched.count - 1) * size, row, size);
}

void table_remove(Table *table, const void *row)
{
    RowHeader *header = row_header(table_edit(table, row));
    if (header->gone)
        return;
    header->gone = true;
    shift_rows(table, header->index + 1, header->index);
}

void table_settle(Table *table)
{
    for (int32_t i = 0; i < table->touched.count; i++) {
        RowHeader *header = row_header(table->touched.items[i]);
        header->touch = 0;
        header->is_new = false;
        if (header->gone)
            give_place(table, header);
    }
    table->touched.count = 0;
}

void table_rest(Table *table)
{
    CHECK(!table->touched.count);
    ARRAY_REST(table->touched);
    free(table->before);
    table->before = NULL;
}

void table_free(Table *table)
{
    if (!table->blocks)
        return;
    for (RowBlock *block = table->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(table->rows.items);
    free(table->ids.items);
    free(table->touched.items);
    free(table->before);
    *table = (Table){table->type, table->keeps_before};
}
