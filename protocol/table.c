#include "protocol/table.h"

#include <string.h>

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
    row_header(row)->index = index;
}

const void *table_get(const Table *table, Id id)
{
    int32_t index = table_index_from(table, id);
    return index < table->ids.count && table->ids.items[index] == id ? table_at(table, index)
                                                                     : NULL;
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

    int32_t index = table_index_from(table, id);
    ARRAY_PUSH(table->rows, NULL);
    ARRAY_PUSH(table->ids, 0);
    for (int32_t i = table->rows.count - 1; i > index; i--)
        place(table, i, table->rows.items[i - 1]);
    place(table, index, row);
    return table_edit(table, row);
}

void *table_edit(Table *table, const void *row)
{
    RowHeader *header = row_header(row);
    if (!header->touched) {
        header->touched = true;
        ARRAY_PUSH(table->touched, header + 1);
    }
    return header + 1;
}

void table_remove(Table *table, const void *row)
{
    RowHeader *header = row_header(table_edit(table, row));
    if (header->gone)
        return;
    header->gone = true;
    table->ids.count = --table->rows.count;
    for (int32_t i = header->index; i < table->rows.count; i++)
        place(table, i, table->rows.items[i + 1]);
}

void table_settle(Table *table)
{
    for (int32_t i = 0; i < table->touched.count; i++) {
        RowHeader *header = row_header(table->touched.items[i]);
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
        free(row_header(table->rows.items[i]));
    free(table->rows.items);
    free(table->ids.items);
    free(table->touched.items);
    *table = (Table){.type = table->type};
}
