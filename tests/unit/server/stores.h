/* Databases of the kind under test: PostgreSQL if SKEP_TEST_STORE names a server, as
 * tests/postgres.sh has it do, and otherwise SQLite. */
#ifndef SKEP_TESTS_STORES_H
#define SKEP_TESTS_STORES_H

#include "store/database.h"
#include "tests/unit/fixtures.h"

/* An empty one that can be opened again: a folder, or a URL. */
Path store_new(void);
Database *store_open(const Path *store);
void store_remove(const Path *store);
/* An empty one that cannot. */
Database *store_open_blank(void);

#endif
