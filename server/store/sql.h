/* Statements with bound values, prepared once each, for either kind of database. They are written
 * once, in what both understand: see dialect.h.
 *
 * The first failure sticks: from then on statements do nothing and give no rows, until whoever
 * began the transaction deals with it. So a verb reads as a plain list of statements. */
#ifndef SKEP_STORE_SQL_H
#define SKEP_STORE_SQL_H

#include "store/database.h"

typedef enum Failure {
    FAILURE_NONE,
    FAILURE_REFUSED, /* by SQL_REQUIRE */
    FAILURE_PASSING, /* such as a lock that another holds: the same may work at once */
    FAILURE_AWAY,    /* nothing would work now */
    FAILURE_UNSURE,  /* of a commit that may have happened */
    FAILURE_OTHER
} Failure;

/* The start of each driver's own struct. */
struct Database {
    const struct Driver *driver;
    bool is_crowded; /* this transaction is SQLite's, and has many calls */
    bool is_shared;  /* other nodes may be using it */
    Failure failure;
    char cause[200];
    Err refusal;
    StoreCall *call;        /* whose statements these are, or NULL */
    StoreCall *culprit;     /* whose statement failed, if that is known */
    bool last_write_failed; /* at SQLite's disk */
    bool has_remains;       /* of an erased player, in pages that have been replaced */
};

typedef enum SqlType {
    SQL_END,
    SQL_IS_NULL,
    SQL_IS_INT,
    SQL_IS_REAL,
    SQL_IS_TEXT,
    SQL_IS_BLOB
} SqlType;

enum { MAX_SQL_VALUES = 64 };

typedef struct SqlValue {
    SqlType type;
    int64_t integer;
    Bytes bytes; /* not copied, so they must last while rows are read */
    double real;
} SqlValue;

#define SQL_NULL ((SqlValue){SQL_IS_NULL})
#define SQL_INT(value) ((SqlValue){SQL_IS_INT, value})
#define SQL_REAL(value) ((SqlValue){SQL_IS_REAL, .real = value})
#define SQL_TEXT(value) ((SqlValue){SQL_IS_TEXT, .bytes = value})
#define SQL_BLOB(value) ((SqlValue){SQL_IS_BLOB, .bytes = value})

/* A query's rows, until it is run again. The getters read the current row from left to right. */
typedef struct Rows {
    Database *database;
    void *cursor; /* the driver's */
    int passed, column, width;
} Rows;

/* On PostgreSQL a query costs a round trip. The other two cost none: they go out with the next
 * query or the commit, and only then can they fail. */
#define SQL_QUERY(database, text, ...) sql_query(database, text, (SqlValue[]){__VA_ARGS__, {0}})
#define SQL_RUN(database, text, ...) sql_run(database, text, (SqlValue[]){__VA_ARGS__, {0}})
/* Unless the query has a row, the call writes nothing and gets that error. No other call does. */
#define SQL_REQUIRE(database, err, query, ...)                                \
    sql_require(database, err, "SELECT REFUSAL WHERE NOT EXISTS (" query ")", \
                (SqlValue[]){__VA_ARGS__, {0}})

/* `text` is known by its address, and so lasts as long as the database. `values` may be NULL. */
Rows sql_query(Database *database, const char *text, const SqlValue *values);
void sql_run(Database *database, const char *text, const SqlValue *values);
void sql_require(Database *database, Err err, const char *text, const SqlValue *values);
/* Several statements, with no values. */
void sql_script(Database *database, const char *text);
/* Records a failure, and says whether it is the first. */
bool sql_fail(Database *database, Failure failure, const char *cause);
/* Records one for something that a row should never hold. */
void sql_damaged(Database *database, const char *what);

bool sql_next(Rows *rows);
/* The first column of the first row, or 0 if there is none. */
int64_t sql_number(Rows rows);
SqlValue sql_value(Rows *rows);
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
