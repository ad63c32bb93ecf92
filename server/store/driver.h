/* What differs between SQLite and PostgreSQL, below sql.h. No verb sees this. */
#ifndef SKEP_STORE_DRIVER_H
#define SKEP_STORE_DRIVER_H

#include "store/sql.h"

typedef enum Access {
    ACCESS_READ,  /* sees the database as it was at one moment */
    ACCESS_WRITE, /* runs beside other nodes' writes, and has only the locks of the rows it touches
                   */
    ACCESS_SERIAL /* also has the common lock, so what it reads stays true until it commits */
} Access;

typedef struct Driver {
    void (*begin)(Database *database, Access access);
    /* Commits, or if anything has failed rolls back. */
    void (*end)(Database *database, Access access);

    Rows (*query)(Database *database, const char *text, const SqlValue *values);
    /* `refusal` is what it means if the statement selects a REFUSAL. */
    void (*run)(Database *database, const char *text, const SqlValue *values, Err refusal);
    void (*script)(Database *database, const char *text);

    bool (*next)(Rows *rows);
    SqlValue (*value)(const Rows *rows, int column);
    const char *(*name)(const Rows *rows, int column);

    /* These two may be NULL. */
    void (*clear_remains)(Database *database);
    Database *(*another)(const Database *database);
    void (*close)(Database *database);
} Driver;

/* The files of schema/migrations. A database's version is the number of them that it has had. */
extern const EmbeddedFiles migration_files;
Err sql_check_version(const char *name, int64_t version, Fault *fault);
void sql_migrate(Database *database, int32_t first);

#endif
