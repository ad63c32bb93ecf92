/* Statements with bound values, prepared once each.
 *
 * The first failure sticks: from then on statements do nothing and give no rows, until whoever
 * began the transaction deals with it. So a verb reads as a plain list of statements. */
#ifndef SKEP_STORE_SQL_H
#define SKEP_STORE_SQL_H

#include <sqlite3.h>

#include "store/database.h"

typedef struct Statement {
    const char *text; /* a string constant, known by its address */
    sqlite3_stmt *prepared;
} Statement;

struct Database {
    sqlite3 *connection;
    int folder_lock; /* a descriptor, or -1 */
    ARRAY_OF(Statement) statements;
    int failure; /* an extended result code, or SQLITE_OK */
    char cause[200];
    int64_t changes;        /* as SQLite had counted them when the last transaction ended */
    bool last_write_failed; /* at the disk */
    bool has_remains;       /* of an erased player, in pages that the log has replaced */
};

typedef struct SqlValue {
    int type; /* 0 ends a list */
    int64_t integer;
    Bytes bytes; /* not copied, so they must last while rows are read */
    double real;
} SqlValue;

#define SQL_NULL ((SqlValue){SQLITE_NULL})
#define SQL_INT(value) ((SqlValue){SQLITE_INTEGER, value})
#define SQL_REAL(value) ((SqlValue){SQLITE_FLOAT, .real = value})
#define SQL_TEXT(value) ((SqlValue){SQLITE_TEXT, .bytes = value})
#define SQL_BLOB(value) ((SqlValue){SQLITE_BLOB, .bytes = value})

/* A query's rows. The getters read the current row's columns from left to right. */
typedef struct Rows {
    Database *database;
    sqlite3_stmt *statement;
    int column;
} Rows;

#define SQL_QUERY(database, text, ...) sql_query(database, text, (SqlValue[]){__VA_ARGS__, {0}})
#define SQL_RUN(database, text, ...) sql_run(database, text, (SqlValue[]){__VA_ARGS__, {0}})

/* Like file_path with one name, but SQLite does not take a name such as "file:x" for a URI. */
#define sql_path(format, name) file_path("%s" format, strncmp(name, "file:", 5) ? "" : "./", name)
/* To a file that exists. sql_disconnect is needed even after a refusal. */
Err sql_connect(Database *database, const char *path, Fault *fault);
void sql_disconnect(Database *database);

/* `values` may be NULL. */
Rows sql_query(Database *database, const char *text, const SqlValue *values);
void sql_run(Database *database, const char *text, const SqlValue *values);
/* Several statements, with no values. */
void sql_script(Database *database, const char *text);
/* Ends every query, whether or not its rows were all read. */
void sql_settle(Database *database);
/* Records a failure for something that a row should never hold. */
void sql_damaged(Database *database, const char *what);

bool sql_next(Rows *rows);
/* The first column of the first row, or 0 if there is none. */
int64_t sql_number(Rows rows);
int64_t sql_int(Rows *rows);
/* These three fail the query if the value is out of range, or is not of that size. */
int32_t sql_int32(Rows *rows, int32_t least, int32_t most);
double sql_real(Rows *rows, double least, double most);
void sql_fixed(Rows *rows, void *out, size_t size);
/* Valid until the next row. */
Bytes sql_bytes(Rows *rows);
void sql_append(Rows *rows, Buffer *out);
/* Fails the query unless it is plain text that fits in `size` bytes with its NUL. */
void sql_text(Rows *rows, char *out, size_t size);
/* The whole row, as a map. A column whose name starts with "is_" is true or false, less that. */
void sql_put_row(Rows *rows, Buffer *out);
void sql_name(Rows *rows, Name *name);

#endif
