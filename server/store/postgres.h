/* The driver for PostgreSQL. pipeline.c carries statements and rows, postgres.c keeps the
 * connection and the transactions, and postgres_open.c the schema. */
#ifndef SKEP_STORE_POSTGRES_H
#define SKEP_STORE_POSTGRES_H

#include "store/driver.h"
#include "store/libpq.h"

/* A text is prepared for each list of types that it is given, since a NULL has none. */
typedef struct PgStatement {
    const char *text;
    int count;
    Oid types[MAX_SQL_VALUES];
    char name[16];
    bool is_prepared;
    PGresult *rows;
} PgStatement;

/* Something that was sent, and has yet to be answered. */
typedef struct Awaited {
    PgStatement *prepares, *fills;
    StoreCall *call;
    Err refusal;
} Awaited;

typedef struct Postgres {
    Database database;
    char *url;
    char name[32];      /* by which the server knows this connection and those that it replaces */
    PGconn *connection; /* or NULL */
    ARRAY_OF(PgStatement *) statements;
    ARRAY_OF(Awaited) awaited;
    int silence_ms; /* after which the connection is given up, or -1 */
    bool
        may_have_ended; /* the last statement that was sent may have run, though it has no answer */
    bool was_there, is_away;
    uint64_t retry_ns; /* before which it is not dialled again */
} Postgres;

static inline Postgres *as_postgres(Database *database)
{
    return (Postgres *)database;
}

/* pipeline.c: the driver's functions of those names. */
Rows pipeline_query(Database *database, const char *text, const SqlValue *values);
void pipeline_run(Database *database, const char *text, const SqlValue *values, Err refusal);
void pipeline_script(Database *database, const char *text);
bool pipeline_next(Rows *rows);
SqlValue pipeline_value(const Rows *rows, int column);
const char *pipeline_name(const Rows *rows, int column);
/* Sends all that is queued, and takes the answers. */
void pipeline_sync(Postgres *postgres);
void pipeline_free_rows(Postgres *postgres);
void pipeline_hang_up(Postgres *postgres);
/* Hangs up, and fails with the first line of libpq's message. */
void pipeline_break(Postgres *postgres, Failure failure);

/* postgres.c. It connects when a transaction begins. */
Database *postgres_new(const char *url);
/* Until the end of this transaction, a statement may take as long as it needs. */
void postgres_take_time(Database *database);

/* postgres_open.c: both inside a serial transaction. */
bool postgres_is_empty(Database *database);
void postgres_migrate(Database *database, int32_t first);

#endif
