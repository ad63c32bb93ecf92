#include <stdio.h>
#include <string.h>

#include "protocol/text.h"
#include "store/driver.h"

bool sql_fail(Database *database, Failure failure, const char *cause)
{
    if (database->failure)
        return false;
    database->failure = failure;
    (void)snprintf(database->cause, sizeof database->cause, "%s", cause);
    return true;
}

void sql_damaged(Database *database, const char *what)
{
    char cause[sizeof database->cause];
    (void)snprintf(cause, sizeof cause, "a row's %s is damaged", what);
    sql_fail(database, FAILURE_OTHER, cause);
}

Rows sql_query(Database *database, const char *text, const SqlValue *values)
{
    return database->failure ? (Rows){database} : database->driver->query(database, text, values);
}

void sql_require(Database *database, Err err, const char *text, const SqlValue *values)
{
    if (!database->failure)
        database->driver->run(database, text, values, err);
}

void sql_run(Database *database, const char *text, const SqlValue *values)
{
    sql_require(database, ERR_NONE, text, values);
}

void sql_script(Database *database, const char *text)
{
    if (!database->failure)
        database->driver->script(database, text);
}

void database_close(Database *database)
{
    database->driver->close(database);
}

bool sql_next(Rows *rows)
{
    if (rows->database->failure || !rows->database->driver->next(rows))
        return false;
    rows->passed++;
    rows->column = 0;
    return true;
}

int64_t sql_number(Rows rows)
{
    return sql_next(&rows) ? sql_int(&rows) : 0;
}

static void reject_column(const Rows *rows)
{
    sql_damaged(rows->database, rows->database->driver->name(rows, rows->column - 1));
}

SqlValue sql_value(Rows *rows)
{
    return rows->database->driver->value(rows, rows->column++);
}

int64_t sql_int(Rows *rows)
{
    return sql_value(rows).integer;
}

int32_t sql_int32(Rows *rows, int32_t least, int32_t most)
{
    int64_t value = sql_int(rows);
    if (value < least || value > most)
        reject_column(rows);
    return int_clamp(value, least, most);
}

double sql_real(Rows *rows, double least, double most)
{
    double value = sql_value(rows).real;
    if (value >= least && value <= most)
        return value;
    reject_column(rows);
    return least;
}

Bytes sql_bytes(Rows *rows)
{
    return sql_value(rows).bytes;
}

void sql_fixed(Rows *rows, void *out, size_t size)
{
    Bytes bytes = sql_bytes(rows);
    if (bytes.size == size)
        memcpy(out, bytes.data, size);
    else
        reject_column(rows);
}

void sql_append(Rows *rows, Buffer *out)
{
    Bytes bytes = sql_bytes(rows);
    buffer_append(out, bytes.data, bytes.size);
}

void sql_text(Rows *rows, char *out, size_t size)
{
    Bytes text = sql_bytes(rows);
    memset(out, 0, size);
    if (text.size >= size || !text_is_plain(text))
        sql_damaged(rows->database, "text");
    else if (text.size)
        memcpy(out, text.data, text.size);
}

void sql_name(Rows *rows, Name *name)
{
    Bytes text = sql_bytes(rows);
    *name = (Name){0};
    if (text.size > MAX_NAME_BYTES || !text_is_plain(text))
        reject_column(rows);
    else if (text.size)
        memcpy(name->text, text.data, text.size);
}

void sql_put_row(Rows *rows, Buffer *out)
{
    put_map(out, (size_t)rows->width);
    for (rows->column = 0; rows->column < rows->width;) {
        const char *name = rows->database->driver->name(rows, rows->column);
        SqlValue value = sql_value(rows);
        if (strncmp(name, "is_", 3) == 0) {
            put_bool_at(out, name + 3, value.integer != 0);
        } else if (value.type == SQL_IS_INT) {
            put_int_at(out, name, value.integer);
        } else if (value.type == SQL_IS_TEXT) {
            put_string_at(out, name, value.bytes);
        } else if (value.type == SQL_IS_BLOB) {
            put_bin_at(out, name, value.bytes);
        } else {
            put_text(out, name);
            put_nil(out);
        }
    }
}

Err sql_check_version(const char *name, int64_t version, Fault *fault)
{
    if (version <= migration_files.count)
        return ERR_NONE;
    return fault_set(fault, ERR_UNSUPPORTED,
                     "%s was written by a newer skepd: its schema is number %lld, and this "
                     "version knows up to %d. Upgrade skepd, or restore a backup.",
                     name, (long long)version, migration_files.count);
}

void sql_migrate(Database *database, int32_t first)
{
    for (int32_t index = first; index < migration_files.count; index++)
        sql_script(database, (const char *)migration_files.items[index].bytes.data);
}
