/* The way from SQLite to PostgreSQL. */
#ifndef SKEP_STORE_MOVE_H
#define SKEP_STORE_MOVE_H

#include "store/database.h"

typedef struct MoveCount {
    int64_t tables, rows;
} MoveCount;

/* Copies every row of a SQLite database into the PostgreSQL one at `url`, which must have no
 * tables, and reads them all back to compare. It is one transaction, so a failure leaves that one
 * empty. It closes `source`. */
Err move_to_postgres(Database *source, const char *url, MoveCount *count, Fault *fault);

#endif
