#include "protocol/table.h"

#include <string.h>

/* Stands in front of each row. */
typedef struct RowHeader {
    int32_t index; /* in `rows`, unless it is gone */
    bool touched, gone;
} RowHeader;

static RowHeader *header_of(const void *row)
{
    return (RowHeader *)row - 1;
}

void *row_suppose(const void *like, size_t size)
{
    RowHeader *header = memory_new(1, sizeof(RowHeader) + size);
    return memcpy(header + 1, like, size);
}

void row_free_supposed(void *row)
{
    free(header_of(row));
}

/* The index of the first row whose id is at least `id`. */
static int32_t lower_bound(const Table *table, int64_t id)
{
    int32_t low = 0, high = table->rows.count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (row_id(table->rows.items[middle]) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const void *row_at(const Table *table, int32_t index)
{
    return index < table->rows.count ? table->rows.items[index] : NULL;
}

static void place(Table *table, int32_t index, void *row)
{
    table->rows.items[index] = row;
    header_of(row)->index = index;
}

const void *table_get(const Table *table, Id id)
{
    const void *row = row_at(table, lower_bound(table, id));
    return row && row_id(row) == id ? row : NULL;
}

const void *table_first(const Table *table)
{
    return row_at(table, 0);
}

const void *table_next(const Table *table, const void *row)
{
    const RowHeader *header = header_of(row);
    return row_at(table,
                  header->gone ? lower_bound(table, (int64_t)row_id(row) + 1) : header->index + 1);
}

void *table_add(Table *table, Id id)
{
    const TableInfo *info = &table_info[table->type];
    if (table->rows.count >= info->limit)
        return NULL;
    CHECK(!table_get(table, id));
    RowHeader *header = memory_new(1, sizeof *header + info->row_size);
    void *row = header + 1;
    *(Id *)row = id;

    int32_t index = lower_bound(table, id);
    ARRAY_PUSH(table->rows, NULL);
    for (int32_t i = table->rows.count - 1; i > index; i--)
        place(table, i, table->rows.items[i - 1]);
    place(table, index, row);
    return table_edit(table, row);
}

void *table_edit(Table *table, const void *row)
{
    RowHeader *header = header_of(row);
    if (!header->touched) {
        header->touched = true;
        ARRAY_PUSH(table->touched, header + 1);
    }
    return header + 1;
}

void table_remove(Table *table, const void *row)
{
    RowHeader *header = header_of(table_edit(table, row));
    if (header->gone)
        return;
    header->gone = true;
    table->rows.count--;
    for (int32_t i = header->index; i < table->rows.count; i++)
        place(table, i, table->rows.items[i + 1]);
}

bool row_is_gone(const void *row)
{
    return header_of(row)->gone;
}

void table_settle(Table *table)
{
    for (int32_t i = 0; i < table->touched.count; i++) {
        RowHeader *header = header_of(table->touched.items[i]);
        header->touched = false;
        if (header->gone)
            free(header);
    }
    table->touched.count = 0;
}

void table_free(Table *table)
{
    table_settle(table);
    for (int32_t i = 0; i < table->rows.count; i++)
        free(header_of(table->rows.items[i]));
    free(table->rows.items);
    free(table->touched.items);
    *table = (Table){.type = table->type};
}
