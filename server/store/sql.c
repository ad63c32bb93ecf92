#include "store/sql.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

enum { BUSY_TIMEOUT_MS = 2000 };

static void note(Database *database, int status)
{
    if (database->failure || status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    database->failure = status;
    (void)snprintf(database->cause, sizeof database->cause, "%s",
                   sqlite3_errmsg(database->connection));
}

void sql_damaged(Database *database, const char *what)
{
    if (database->failure)
        return;
    database->failure = SQLITE_CORRUPT;
    (void)snprintf(database->cause, sizeof database->cause, "a row's %s is damaged", what);
}

static sqlite3_stmt *prepare(Database *database, const char *text)
{
    EACH_ITEM (Statement, statement, database->statements) {
        if (statement->text == text)
            return statement->prepared;
    }
    sqlite3_stmt *prepared = NULL;
    note(database, sqlite3_prepare_v3(database->connection, text, -1, SQLITE_PREPARE_PERSISTENT,
                                      &prepared, NULL));
    if (prepared)
        ARRAY_PUSH(database->statements, (Statement){text, prepared});
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int place, const SqlValue *value)
{
    /* SQLite takes a NULL pointer for a NULL value, and not for an empty one. */
    const char *data = value->bytes.size ? (const char *)value->bytes.data : "";
    int size = (int)value->bytes.size;
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, data, size, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob(statement, place, data, size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

Rows sql_query(Database *database, const char *text, const SqlValue *values)
{
    Rows rows = {database, database->failure ? NULL : prepare(database, text)};
    sqlite3_reset(rows.statement);
    for (int i = 0; rows.statement && values && values[i].type; i++)
        note(database, bind_value(rows.statement, i + 1, &values[i]));
    return rows;
}

bool sql_next(Rows *rows)
{
    if (rows->database->failure)
        return false;
    int status = sqlite3_step(rows->statement);
    note(rows->database, status);
    rows->column = 0;
    return status == SQLITE_ROW;
}

int64_t sql_number(Rows rows)
{
    return sql_next(&rows) ? sql_int(&rows) : 0;
}

void sql_run(Database *database, const char *text, const SqlValue *values)
{
    Rows rows = sql_query(database, text, values);
    sql_next(&rows);
}

void sql_script(Database *database, const char *text)
{
    if (!database->failure)
        note(database, sqlite3_exec(database->connection, text, NULL, NULL, NULL));
}

void sql_settle(Database *database)
{
    EACH_ITEM (Statement, statement, database->statements)
        sqlite3_reset(statement->prepared);
}

Err sql_connect(Database *database, const char *path, Fault *fault)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
    if (sqlite3_open_v2(path, &database->connection, flags, NULL) != SQLITE_OK)
        return fault_set(fault, ERR_IO, "Cannot open %s: %s.", path,
                         sqlite3_errmsg(database->connection));
    sqlite3_busy_timeout(database->connection, BUSY_TIMEOUT_MS);
    /* Until it is known to be ours and sound, closing it must not write its log into it. */
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return ERR_NONE;
}

void sql_disconnect(Database *database)
{
    EACH_ITEM (Statement, statement, database->statements)
        sqlite3_finalize(statement->prepared);
    free(database->statements.items);
    sqlite3_close(database->connection);
}

static void reject_column(const Rows *rows)
{
    sql_damaged(rows->database, sqlite3_column_name(rows->statement, rows->column - 1));
}

int64_t sql_int(Rows *rows)
{
    return sqlite3_column_int64(rows->statement, rows->column++);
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
    double value = sqlite3_column_double(rows->statement, rows->column++);
    if (value >= least && value <= most)
        return value;
    reject_column(rows);
    return least;
}

Bytes sql_bytes(Rows *rows)
{
    const uint8_t *data = sqlite3_column_blob(rows->statement, rows->column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(rows->statement, rows->column++)};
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
    int count = sqlite3_column_count(rows->statement);
    put_map(out, (size_t)count);
    for (int column = 0; column < count; column++) {
        const char *name = sqlite3_column_name(rows->statement, column);
        int type = sqlite3_column_type(rows->statement, column);
        rows->column = column;
        if (strncmp(name, "is_", 3) == 0) {
            put_bool_at(out, name + 3, sql_int(rows) != 0);
        } else if (type == SQLITE_INTEGER) {
            put_int_at(out, name, sql_int(rows));
        } else if (type == SQLITE_TEXT) {
            put_string_at(out, name, sql_bytes(rows));
        } else if (type == SQLITE_BLOB) {
            put_bin_at(out, name, sql_bytes(rows));
        } else {
            put_text(out, name);
            put_nil(out);
        }
    }
}
