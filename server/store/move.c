/* It names no table: SQLite's catalogue lists them in the order in which the migrations made them,
 * which is one in which a row comes after those that it refers to. */
#include "store/move.h"

#include <stdlib.h>
#include <string.h>

#include "store/postgres.h"

/* Rows wait in memory on their way there, and on their way back. */
enum { MAX_UNSENT_BYTES = 16 << 20, FETCHED_ROWS = 100 };

typedef struct Move {
    Database *source, *target;
    ARRAY_OF(char *) tables;
    ARRAY_OF(char *) texts; /* which have to outlast both databases' use of them */
} Move;

/* Of some rows, in whatever order. */
typedef struct Digest {
    int64_t rows;
    uint64_t sums[HASH_BYTES / sizeof(uint64_t)];
} Digest;

static char *keep_text(Move *move, Buffer *text)
{
    buffer_append(text, "", 1);
    ARRAY_PUSH(move->texts, (char *)text->data);
    return (char *)text->data;
}

static const char *naming(Move *move, const char *before, const char *table, const char *after)
{
    Buffer text = {0};
    buffer_print(&text, "%s\"%s\"%s", before, table, after);
    return keep_text(move, &text);
}

static const char *insertion(Move *move, const char *table, int width)
{
    Buffer text = {0};
    buffer_print(&text, "INSERT INTO \"%s\" VALUES (", table);
    for (int column = 1; column <= width; column++)
        buffer_print(&text, "?%s", column < width ? ", " : ")");
    return keep_text(move, &text);
}

/* Reads the row into `values`, and gives its size. */
static size_t digest_row(Digest *digest, Rows *rows, SqlValue values[MAX_SQL_VALUES + 1])
{
    Buffer row = {0};
    if (rows->width > MAX_SQL_VALUES)
        sql_damaged(rows->database, "number of columns");
    int width = int_min(rows->width, MAX_SQL_VALUES);
    for (int column = 0; column < width; column++) {
        SqlValue value = values[column] = sql_value(rows);
        const int64_t head[] = {value.type, value.integer, (int64_t)value.bytes.size};
        buffer_append(&row, head, sizeof head);
        buffer_append(&row, &value.real, sizeof value.real);
        buffer_append(&row, value.bytes.data, value.bytes.size);
    }
    values[width] = (SqlValue){SQL_END};
    uint64_t parts[COUNT_OF(digest->sums)];
    Hash hash = hash_of(buffer_bytes(&row));
    memcpy(parts, hash.bytes, sizeof parts);
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        digest->sums[i] += parts[i];
    digest->rows++;
    size_t size = row.size;
    buffer_free(&row);
    return size;
}

static Digest copy_table(Move *move, const char *table)
{
    Digest digest = {0};
    /* A migration may have given it its first row. */
    sql_script(move->target, naming(move, "DELETE FROM ", table, ";"));
    Rows rows = sql_query(move->source, naming(move, "SELECT * FROM ", table, ""), NULL);
    const char *insert = insertion(move, table, rows.width);
    for (size_t unsent = 0; !move->target->failure && sql_next(&rows);) {
        SqlValue values[MAX_SQL_VALUES + 1];
        unsent += digest_row(&digest, &rows, values);
        sql_run(move->target, insert, values);
        if (unsent > MAX_UNSENT_BYTES) {
            pipeline_sync(as_postgres(move->target));
            unsent = 0;
        }
    }
    return digest;
}

static Digest read_back(Move *move, const char *table)
{
    Digest digest = {0};
    sql_run(move->target, naming(move, "DECLARE copied NO SCROLL CURSOR FOR TABLE ", table, ""),
            NULL);
    Buffer text = {0};
    buffer_print(&text, "FETCH %d FROM copied",
                 FETCHED_ROWS); /* anew, since a prepared statement keeps its columns */
    const char *fetch = keep_text(move, &text);
    for (int64_t before = -1; before < digest.rows;) {
        before = digest.rows;
        Rows rows = sql_query(move->target, fetch, NULL);
        while (sql_next(&rows))
            digest_row(&digest, &rows, (SqlValue[MAX_SQL_VALUES + 1]){0});
    }
    sql_run(move->target, "CLOSE copied", NULL);
    sql_script(move->target, naming(move, "ANALYZE ", table, ";"));
    return digest;
}

static void list_tables(Move *move)
{
    Rows rows =
        sql_query(move->source,
                  "SELECT replace(name, '\"', '\"\"') FROM sqlite_schema WHERE type = 'table'"
                  " AND name NOT LIKE 'sqlite%' ORDER BY rowid",
                  NULL);
    while (sql_next(&rows)) {
        Buffer name = {0};
        sql_append(&rows, &name);
        ARRAY_PUSH(move->tables, keep_text(move, &name));
    }
}

/* So that no number is given out twice, not even that of a row that is gone. */
static void copy_counters(Move *move)
{
    Rows rows =
        sql_query(move->source, "SELECT name, seq FROM sqlite_sequence WHERE seq > 0", NULL);
    while (sql_next(&rows)) {
        SqlValue table = sql_value(&rows);
        SqlValue last = sql_value(&rows);
        SQL_RUN(move->target,
                "SELECT setval(pg_get_serial_sequence(?1, attname), ?2) FROM pg_attribute"
                " WHERE attrelid = CAST(?1 AS regclass) AND attidentity <> ''",
                table, last);
    }
}

static Err copy_all(Move *move, MoveCount *count, Fault *fault)
{
    if (!postgres_is_empty(move->target))
        return fault_set(fault, ERR_EXISTS,
                         "The PostgreSQL database has tables already. Make a new one, and start no "
                         "server on it before the move.");
    postgres_migrate(move->target, 0);
    list_tables(move);
    for (int32_t i = 0; i < move->tables.count && !move->target->failure; i++) {
        const char *table = move->tables.items[i];
        Digest sent = copy_table(move, table), kept = read_back(move, table);
        if (!move->target->failure && memcmp(&sent, &kept, sizeof sent) != 0)
            return fault_set(fault, ERR_IO,
                             "The copy of the table %s differs, so nothing is moved.", table);
        *count = (MoveCount){count->tables + 1, count->rows + sent.rows};
    }
    copy_counters(move);
    if (move->source->failure)
        return fault_set(fault, ERR_IO, "Cannot read SQLite: %s.", move->source->cause);
    return ERR_NONE;
}

Err move_to_postgres(Database *source, const char *url, MoveCount *count, Fault *fault)
{
    Move move = {source, postgres_new(url)};
    Database *target = move.target;
    *count = (MoveCount){0};
    source->driver->begin(source, ACCESS_READ);
    target->driver->begin(target, ACCESS_SERIAL);
    Err err = copy_all(&move, count, fault);
    if (err)
        sql_fail(target, FAILURE_REFUSED, fault->message);
    target->driver->end(target, ACCESS_SERIAL);
    source->driver->end(source, ACCESS_READ);
    if (!err && target->failure)
        err = fault_set(fault, ERR_IO, "Cannot move into PostgreSQL: %s. %s", target->cause,
                        target->failure == FAILURE_UNSURE
                            ? "It now has either all of the data or no tables."
                            : "Nothing is moved.");
    database_close(target);
    database_close(source);
    for (int32_t i = 0; i < move.texts.count; i++)
        free(move.texts.items[i]);
    free((void *)move.texts.items);
    free((void *)move.tables.items);
    return err;
}
