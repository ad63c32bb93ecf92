#include "store/sqlite.h"

#include <stdlib.h>
#include <unistd.h>

#include "store/dialect.h"

enum { BUSY_TIMEOUT_MS = 2000 };

static void note(Database *database, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    Sqlite *sqlite = as_sqlite(database);
    Failure failure = (status & 0xff) == SQLITE_BUSY ? FAILURE_PASSING : FAILURE_OTHER;
    if (sql_fail(database, failure, sqlite3_errmsg(sqlite->connection)))
        sqlite->status = status;
}

static sqlite3_stmt *prepare(Database *database, const char *text)
{
    Sqlite *sqlite = as_sqlite(database);
    EACH_ITEM (SqliteStatement, statement, sqlite->statements) {
        if (statement->text == text)
            return statement->prepared;
    }
    sqlite3_stmt *prepared = NULL;
    char *own = dialect_translate(DIALECT_SQLITE, text);
    note(database, sqlite3_prepare_v3(sqlite->connection, own, -1, SQLITE_PREPARE_PERSISTENT,
                                      &prepared, NULL));
    free(own);
    if (prepared)
        ARRAY_PUSH(sqlite->statements, (SqliteStatement){text, prepared});
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int place, const SqlValue *value)
{
    /* SQLite takes a NULL pointer for a NULL value, and not for an empty one. */
    const char *data = value->bytes.size ? (const char *)value->bytes.data : "";
    int size = (int)value->bytes.size;
    switch (value->type) {
    case SQL_IS_INT:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQL_IS_REAL:
        return sqlite3_bind_double(statement, place, value->real);
    case SQL_IS_TEXT:
        return sqlite3_bind_text(statement, place, data, size, SQLITE_STATIC);
    case SQL_IS_BLOB:
        return sqlite3_bind_blob(statement, place, data, size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

static Rows query(Database *database, const char *text, const SqlValue *values)
{
    sqlite3_stmt *statement = prepare(database, text);
    sqlite3_reset(statement);
    for (int i = 0; statement && values && values[i].type; i++)
        note(database, bind_value(statement, i + 1, &values[i]));
    return (Rows){database, statement, .width = sqlite3_column_count(statement)};
}

static bool next(Rows *rows)
{
    int status = sqlite3_step(rows->cursor);
    note(rows->database, status);
    return status == SQLITE_ROW;
}

static SqlValue value(const Rows *rows, int column)
{
    int type = sqlite3_column_type(rows->cursor, column);
    if (type == SQLITE_NULL)
        return SQL_NULL;
    if (type == SQLITE_INTEGER)
        return SQL_INT(sqlite3_column_int64(rows->cursor, column));
    if (type == SQLITE_FLOAT)
        return SQL_REAL(sqlite3_column_double(rows->cursor, column));
    const uint8_t *data = sqlite3_column_blob(rows->cursor, column);
    Bytes bytes = {data, (size_t)sqlite3_column_bytes(rows->cursor, column)};
    return type == SQLITE_TEXT ? SQL_TEXT(bytes) : SQL_BLOB(bytes);
}

static const char *name(const Rows *rows, int column)
{
    return sqlite3_column_name(rows->cursor, column);
}

static void run(Database *database, const char *text, const SqlValue *values, Err refusal)
{
    Rows rows = query(database, text, values);
    if (sql_next(&rows) && refusal) {
        sql_fail(database, FAILURE_REFUSED, err_sentence(refusal));
        database->refusal = refusal;
        database->culprit = database->call;
    }
}

static void script(Database *database, const char *text)
{
    char *own = dialect_translate(DIALECT_SQLITE, text);
    note(database, sqlite3_exec(as_sqlite(database)->connection, own, NULL, NULL, NULL));
    free(own);
}

void sqlite_settle(Database *database)
{
    EACH_ITEM (SqliteStatement, statement, as_sqlite(database)->statements)
        sqlite3_reset(statement->prepared);
}

static void begin(Database *database, Access access)
{
    as_sqlite(database)->status = SQLITE_OK;
    sql_run(database, access ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

static void end(Database *database, Access access)
{
    Sqlite *sqlite = as_sqlite(database);
    sqlite_settle(database);
    bool reached_commit = !database->failure;
    sql_run(database, "COMMIT", NULL);
    int status = sqlite->status;
    int64_t changes = sqlite3_total_changes64(sqlite->connection);
    /* A write that changed nothing shows nothing about the disk. */
    if (access && (status || (!database->failure && changes != sqlite->changes)))
        database->last_write_failed = status == SQLITE_FULL || (status & 0xff) == SQLITE_IOERR;
    sqlite->changes = changes;
    if (!database->failure)
        return;
    /* A commit that could not be written never happened. One that could not be synced may have. */
    if (access && reached_commit && status != SQLITE_FULL && status != SQLITE_IOERR_WRITE)
        database->failure = FAILURE_UNSURE;
    /* Some failures roll back by themselves, and some do not. */
    if (!sqlite3_get_autocommit(sqlite->connection))
        sqlite3_exec(sqlite->connection, "ROLLBACK", NULL, NULL, NULL);
}

/* Overwrites the file's old pages, and empties the log. It waits for no reader, such as a backup,
 * and then leaves `has_remains` set. */
static void clear_remains(Database *database)
{
    sqlite3 *connection = as_sqlite(database)->connection;
    sqlite3_busy_timeout(connection, 0);
    database->has_remains = sqlite3_wal_checkpoint_v2(connection, NULL, SQLITE_CHECKPOINT_TRUNCATE,
                                                      NULL, NULL) != SQLITE_OK;
    sqlite3_busy_timeout(connection, BUSY_TIMEOUT_MS);
}

static void disconnect(Database *database)
{
    Sqlite *sqlite = as_sqlite(database);
    EACH_ITEM (SqliteStatement, statement, sqlite->statements)
        sqlite3_finalize(statement->prepared);
    free(sqlite->statements.items);
    sqlite3_close(sqlite->connection);
    if (sqlite->folder_lock >= 0)
        (void)close(sqlite->folder_lock);
    free(sqlite);
}

Database *sqlite_new(void)
{
    /* Or each allocation takes a lock to be counted. Once SQLite is in use this does nothing. */
    (void)sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    static const Driver driver = {.begin = begin,
                                  .end = end,
                                  .query = query,
                                  .run = run,
                                  .script = script,
                                  .next = next,
                                  .value = value,
                                  .name = name,
                                  .clear_remains = clear_remains,
                                  .close = disconnect};
    return memory_copy(&(Sqlite){{&driver}, .folder_lock = -1}, sizeof(Sqlite));
}

Err sqlite_connect(Database *database, const char *path, Fault *fault)
{
    Sqlite *sqlite = as_sqlite(database);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
    if (sqlite3_open_v2(path, &sqlite->connection, flags, NULL) != SQLITE_OK)
        return fault_set(fault, ERR_IO, "Cannot open %s: %s.", path,
                         sqlite3_errmsg(sqlite->connection));
    sqlite3_busy_timeout(sqlite->connection, BUSY_TIMEOUT_MS);
    /* Until it is known to be ours and sound, closing it must not write its log into it. */
    sqlite3_db_config(sqlite->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return ERR_NONE;
}
