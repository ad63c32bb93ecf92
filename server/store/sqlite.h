/* The driver for SQLite. */
#ifndef SKEP_STORE_SQLITE_H
#define SKEP_STORE_SQLITE_H

#include <sqlite3.h>

#include "store/driver.h"

typedef struct SqliteStatement {
    const char *text;
    sqlite3_stmt *prepared;
} SqliteStatement;

typedef struct Sqlite {
    Database database;
    sqlite3 *connection;
    int folder_lock; /* a descriptor, or -1 */
    ARRAY_OF(SqliteStatement) statements;
    int status;      /* the extended result code of the failure, if it is SQLite's */
    int64_t changes; /* as SQLite had counted them when the last transaction ended */
} Sqlite;

static inline Sqlite *as_sqlite(Database *database)
{
    return (Sqlite *)database;
}

/* Like file_path with one name, but SQLite does not take a name such as "file:x" for a URI. */
#define sqlite_path(format, name) \
    file_path("%s" format, strncmp(name, "file:", 5) ? "" : "./", name)

Database *sqlite_new(void);
/* To a file that exists. */
Err sqlite_connect(Database *database, const char *path, Fault *fault);
/* Ends every query, whether or not its rows were all read. */
void sqlite_settle(Database *database);

#endif
