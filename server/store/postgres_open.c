/* PostgreSQL's URL, and the migrations. */
#include <string.h>
#include <uv.h>

#include "host/log.h"
#include "store/postgres.h"

enum { WAIT_FOR_UPGRADE_S = 60 };

/* What SQLite has built in, and what SQL_REQUIRE calls. */
static const char prelude[] =
    "CREATE TABLE skep_schema (version INTEGER NOT NULL); INSERT INTO skep_schema VALUES (0);"
    " CREATE OR REPLACE FUNCTION hex(bytea) RETURNS text LANGUAGE sql IMMUTABLE"
    " RETURN encode($1, 'hex');"
    " CREATE OR REPLACE FUNCTION refuse() RETURNS integer LANGUAGE plpgsql"
    " AS $$ BEGIN RAISE 'a write was refused by its own condition' USING ERRCODE = 'SK001'; END "
    "$$;";

/* libpq's own messages quote the URL, and it would take part of a password with a bare @ or / in it
 * for the name of a host, which its later messages give. */
Err database_check_url(const char *url, Fault *fault)
{
    bool is_url = strncmp(url, "postgresql://", 13) == 0 || strncmp(url, "postgres://", 11) == 0;
    PQconninfoOption *options = is_url ? libpq()->PQconninfoParse(url, NULL) : NULL;
    bool is_sound = options != NULL;
    libpq()->PQconninfoFree(options);
    if (is_sound) {
        const char *rest = strstr(url, "//") + 2;
        rest += strcspn(rest, "@/");
        is_sound = !rest[0] || !strchr(rest + 1, '@');
    }
    if (is_sound)
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED,
                     "takes a URL such as postgresql://USER:PASSWORD@HOST/DATABASE, with any @, / "
                     "or %% in its parts written as %%40, %%2F or %%25.");
}

#define TABLES "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"

bool postgres_is_empty(Database *database)
{
    return sql_number(sql_query(database, TABLES, NULL)) == 0;
}

void postgres_migrate(Database *database, int32_t first)
{
    postgres_take_time(database);
    if (first == 0)
        sql_script(database, prelude);
    sql_migrate(database, first);
    SQL_RUN(database, "UPDATE skep_schema SET version = ?", SQL_INT(migration_files.count));
}

static Err read_version(Database *database, int64_t *version, Fault *fault)
{
    *version = 0;
    if (postgres_is_empty(database))
        return ERR_NONE;
    if (sql_number(sql_query(database, TABLES " AND tablename = 'skep_schema'", NULL)))
        *version = sql_number(sql_query(database, "SELECT version FROM skep_schema", NULL));
    if (*version <= 0 && !database->failure)
        return fault_set(fault, ERR_IO, "The PostgreSQL database has some other program's tables.");
    return sql_check_version("The PostgreSQL database", *version, fault);
}

/* Of nodes that start together, the first to get the common lock does it. */
static Err upgrade(Database *database, Fault *fault)
{
    int64_t version;
    database->failure = FAILURE_NONE;
    database->driver->begin(database, ACCESS_SERIAL);
    Err err = read_version(database, &version, fault);
    bool is_behind = !err && version < migration_files.count;
    if (is_behind)
        postgres_migrate(database, (int32_t)version);
    database->driver->end(database, ACCESS_SERIAL);
    if (database->failure)
        return fault_set(fault, ERR_IO, "Cannot use PostgreSQL: %s.", database->cause);
    if (is_behind && version)
        log_line("The database is upgraded to schema %d.", migration_files.count);
    return err;
}

Err database_connect(const char *url, Database **database, Fault *fault)
{
    Database *opened = postgres_new(url);
    uint64_t deadline_ns = uv_hrtime() + WAIT_FOR_UPGRADE_S * 1000000000ULL;
    Err err;
    do
        err = upgrade(opened, fault);
    while (opened->failure == FAILURE_PASSING && uv_hrtime() < deadline_ns);
    if (err)
        database_close(opened);
    else
        *database = opened;
    return err;
}
