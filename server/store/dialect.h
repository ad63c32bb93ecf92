/* The store's statements and migrations are written once, in the SQL that SQLite and PostgreSQL
 * share, with `?` or `?N` for values. The few words in which they differ are in dialect.c.
 *
 * What SQLite alone would let pass:
 *
 *     WHERE is_open                     write  WHERE is_open = 1
 *     FROM (SELECT ...)                        FROM (SELECT ...) AS name
 *     ON CONFLICT DO UPDATE SET n = n + 1      ON CONFLICT (key) DO UPDATE SET n = totals.n + 1
 *     a IS NOT b                               a IS DISTINCT FROM b
 *     max(a, b)                                greatest(a, b)
 *     lower(?)                                 lower(? COLLATE BINARY)
 *     rowid, or a key that numbers itself      INTEGER PRIMARY KEY AUTOINCREMENT
 */
#ifndef SKEP_STORE_DIALECT_H
#define SKEP_STORE_DIALECT_H

#include "protocol/base.h"

typedef enum Dialect { DIALECT_SQLITE, DIALECT_POSTGRES, DIALECT_COUNT } Dialect;

/* The caller frees it. */
char *dialect_translate(Dialect dialect, const char *text);

#endif
