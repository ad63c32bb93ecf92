/* A table of rows, in the order of their ids, that remembers which were touched.
 *
 * A row never moves, and a removed one can still be read until table_settle. So rules may hold
 * pointers, and add or remove rows in the middle of a loop. Rows are handed out as const: the only
 * way to write to one is table_edit, which is how the cost of a delta follows what changed. */
#ifndef SKEP_PROTOCOL_TABLE_H
#define SKEP_PROTOCOL_TABLE_H

#include "protocol/schema.h"

typedef struct RowBlock RowBlock;

/* Stands in front of each row. */
typedef struct RowHeader {
    int32_t touch;  /* its place in `touched`, counted from 1, or 0 */
    uint16_t index; /* in `rows`, unless it is gone */
    bool is_new, gone;
} RowHeader;

typedef struct Table {
    TableId type;
    bool keeps_before;
    ARRAY_OF(void *) rows;
    ARRAY_OF(Id) ids;         /* of those rows, so that a search reads none of them */
    ARRAY_OF(void *) touched; /* added, edited or removed since table_settle, in no fixed order */
    char *before;             /* if it is kept: a copy of each of those, as it was then */
    RowBlock *blocks;         /* where the rows are */
    RowHeader *spare;         /* the first of a list of places that are free */
} Table;

static inline RowHeader *row_header(const void *row)
{
    return (RowHeader *)row - 1;
}

static inline Id row_id(const void *row)
{
    return *(const Id *)row;
}

static inline bool row_is_gone(const void *row)
{
    return row_header(row)->gone;
}

void table_free(Table *table);

/* The index of the first row whose id is at least `id`. */
int32_t table_index_from(const Table *table, int64_t id);

/* The index of the row with the next higher id. `row` may have been removed. */
static inline int32_t table_index_after(const Table *table, const void *row)
{
    return row_is_gone(row) ? table_index_from(table, (int64_t)row_id(row) + 1)
                            : row_header(row)->index + 1;
}

/* These give NULL when there is no such row. */
const void *table_get(const Table *table, Id id);
/* Quicker if the row is at `index` or just after it. Leaves there the index of the next row. */
const void *table_get_near(const Table *table, Id id, int32_t *index);

static inline const void *table_at(const Table *table, int32_t index)
{
    return index < table->rows.count ? table->rows.items[index] : NULL;
}

static inline const void *table_first(const Table *table)
{
    return table_at(table, 0);
}

static inline const void *table_next(const Table *table, const void *row)
{
    return table_at(table, table_index_after(table, row));
}

/* A pass over a table to which no row is added meanwhile, and from which none is removed. */
typedef struct Scan {
    void *const *at, *const *end;
} Scan;

static inline Scan scan_of(const Table *table)
{
    void *const *rows = table->rows.items;
    return table->rows.count ? (Scan){rows, rows + table->rows.count} : (Scan){0};
}

static inline const void *scan_next(Scan *scan)
{
    return scan->at < scan->end ? *scan->at++ : NULL;
}

#define SCAN_BY(Type, row, begin, next)                                  \
    for (Scan row##_scan = (begin); row##_scan.at; row##_scan.at = NULL) \
        for (const Type *row; ((row) = (next));)

/* A zeroed row with an id that is not in use, or NULL if the table is at its limit. */
void *table_add(Table *table, Id id);
void table_touch(Table *table, const void *row);

static inline void *table_edit(Table *table, const void *row)
{
    if (!row_header(row)->touch)
        table_touch(table, row);
    return (void *)row;
}

/* Does nothing if the row is gone already. */
void table_remove(Table *table, const void *row);

/* For filling an empty table at once: makes room for `count` rows, and then takes them in the order
 * of their ids. Each counts as untouched, and the caller writes the whole of it. */
void table_reserve(Table *table, int32_t count);
void *table_append(Table *table, Id id);

/* In a table that keeps it: a row as it was at the last table_settle, or NULL if it is new. */
static inline const void *table_before(const Table *table, const void *row)
{
    const RowHeader *header = row_header(row);
    if (!header->touch)
        return row;
    return header->is_new ? NULL
                          : table->before + (header->touch - 1) * table_info[table->type].row_size;
}

/* The same by id, also for a row that has been removed since. */
const void *table_get_before(const Table *table, Id id);

/* A copy that is in no table and is never gone, for asking what a row would be like. */
void *row_suppose(const void *like, size_t size) __attribute__((returns_nonnull));
void row_free_supposed(void *row);

/* Frees the removed rows, and forgets which were touched. */
void table_settle(Table *table);
/* Gives back the memory that a settled table does not need until it is touched again. */
void table_rest(Table *table);

#endif
