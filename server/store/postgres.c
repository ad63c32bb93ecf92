/* The connection to PostgreSQL, which is made again whenever it breaks, and its transactions. */
#include "store/postgres.h"

#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "host/log.h"

/* The server gives a statement up a little sooner, if it is there at all. */
enum { SILENCE_MS = 6000, REDIAL_MS = 250 };

/* The planner is kept to the indexes, as a plan that is made while a table is small outlasts that.
 * An acknowledged command is on the disk, whatever the database's own setting. */
static const char session_settings[] =
    "SET statement_timeout = '5s'; SET lock_timeout = '500ms';"
    " SET idle_in_transaction_session_timeout = '5s';"
    " SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;"
    " SET enable_seqscan = off; SET jit = off;"
    " IF current_setting('synchronous_commit') = 'off' THEN SET synchronous_commit = on; END IF;";

/* A commit that was sent on a broken connection must not land after a read has found it missing. */
static const char end_predecessors[] =
    "SELECT count(*) FILTER (WHERE NOT pg_terminate_backend(pid, 2000)) FROM pg_stat_activity"
    " WHERE application_name = ? AND pid <> pg_backend_pid()";

/* A node that is paused or cut off keeps its locks, and in the middle of a pipeline no time-out of
 * the server's applies to it. So whoever has had to wait ends the sessions of such nodes. */
static const char end_the_stalled[] =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user"
    " AND application_name LIKE 'skepd %' AND wait_event_type = 'Client'"
    " AND greatest(query_start, state_change) < clock_timestamp() - interval '1s'"
    " AND (backend_xid IS NOT NULL"
    " OR pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory'))";

/* Its number spells "Skep". */
static const char take_common_lock[] = "SELECT pg_advisory_xact_lock(1399547248)";

static void ignore_notice(void *context UNUSED, const char *message UNUSED)
{
}

static void dial(Postgres *postgres)
{
    /* The URL overrides what comes before it. */
    const char *const settings[][2] = {{"connect_timeout", "2"},
                                       {"target_session_attrs", "read-write"},
                                       {"keepalives_idle", "30"},
                                       {"tcp_user_timeout", "10000"},
                                       {"dbname", postgres->url},
                                       {"client_encoding", "UTF8"},
                                       {"application_name", postgres->name}};
    const char *names[COUNT_OF(settings) + 1] = {0}, *values[COUNT_OF(settings) + 1] = {0};
    for (int32_t i = 0; i < COUNT_OF(settings); i++) {
        names[i] = settings[i][0];
        values[i] = settings[i][1];
    }
    Database *database = &postgres->database;
    PGconn *connection = postgres->connection = libpq()->PQconnectdbParams(names, values, true);
    if (libpq()->PQstatus(connection) != CONNECTION_OK ||
        libpq()->PQsetnonblocking(connection, true) != 0 ||
        !libpq()->PQenterPipelineMode(connection)) {
        pipeline_break(postgres, FAILURE_AWAY);
        return;
    }
    libpq()->PQsetNoticeProcessor(connection, ignore_notice, NULL);
    const char *encoding = libpq()->PQparameterStatus(connection, "server_encoding");
    if (libpq()->PQserverVersion(connection) < 140000)
        sql_fail(database, FAILURE_AWAY, "it is older than PostgreSQL 14");
    if (!encoding || strcmp(encoding, "UTF8") != 0)
        sql_fail(database, FAILURE_AWAY, "its encoding is not UTF8");
    sql_script(database, session_settings);
    if (sql_number(SQL_QUERY(database, end_predecessors, SQL_TEXT(bytes_of(postgres->name)))))
        sql_fail(database, FAILURE_AWAY, "the last connection to it has yet to end");
}

static void mark_away(Postgres *postgres)
{
    pipeline_hang_up(postgres);
    postgres->retry_ns = uv_hrtime() + REDIAL_MS * 1000000ULL;
    if (postgres->was_there && !postgres->is_away)
        log_error("The database is away: %s.", postgres->database.cause);
    postgres->is_away = true;
}

/* The server says nothing unasked, unless it is ending the session. To find that out before a
 * commit is sent spares it from being unsure. */
static bool has_been_dropped(const Postgres *postgres)
{
    return poll(&(struct pollfd){libpq()->PQsocket(postgres->connection), POLLRDHUP}, 1, 0) > 0;
}

static void stay_connected(Postgres *postgres)
{
    Database *database = &postgres->database;
    if (postgres->connection && !has_been_dropped(postgres))
        return;
    pipeline_hang_up(postgres);
    if (uv_hrtime() < postgres->retry_ns) {
        database->failure = FAILURE_AWAY;
        return;
    }
    dial(postgres);
    if (database->failure) {
        database->failure = FAILURE_AWAY;
        mark_away(postgres);
        return;
    }
    if (postgres->was_there && postgres->is_away)
        log_line("The database is back.");
    postgres->was_there = true;
    postgres->is_away = false;
}

static void begin(Database *database, Access access)
{
    as_postgres(database)->silence_ms = SILENCE_MS;
    stay_connected(as_postgres(database));
    sql_run(database,
            access ? "BEGIN ISOLATION LEVEL READ COMMITTED"
                   : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            NULL);
    if (access == ACCESS_SERIAL)
        sql_run(database, take_common_lock, NULL);
}

void postgres_take_time(Database *database)
{
    as_postgres(database)->silence_ms = -1;
    sql_script(database, "SET LOCAL statement_timeout = 0;"
                         " SET LOCAL idle_in_transaction_session_timeout = 0;");
}

/* Whatever goes wrong here, the failure that led to it stands. */
static void roll_back(Postgres *postgres)
{
    Database *database = &postgres->database, failed = *database;
    pipeline_sync(postgres);
    if (postgres->connection) {
        database->failure = FAILURE_NONE;
        sql_run(database, "ROLLBACK", NULL);
        if (failed.failure == FAILURE_PASSING)
            sql_run(database, end_the_stalled, NULL);
        pipeline_sync(postgres);
        if (database->failure)
            pipeline_hang_up(postgres);
    }
    *database = failed;
}

static void end(Database *database, Access access)
{
    Postgres *postgres = as_postgres(database);
    if (!database->failure && has_been_dropped(postgres)) {
        sql_fail(database, FAILURE_PASSING, "it has closed the connection");
        pipeline_hang_up(postgres);
    }
    postgres->may_have_ended = false;
    if (!database->failure) {
        sql_run(database, "COMMIT", NULL);
        pipeline_sync(postgres);
    }
    if (database->failure == FAILURE_AWAY && !postgres->is_away)
        mark_away(postgres);
    if (database->failure && access && postgres->may_have_ended)
        database->failure = FAILURE_UNSURE;
    if (database->failure)
        roll_back(postgres);
    pipeline_free_rows(postgres);
}

static Database *another(const Database *database)
{
    return postgres_new(((const Postgres *)database)->url);
}

static void disconnect(Database *database)
{
    Postgres *postgres = as_postgres(database);
    pipeline_free_rows(postgres);
    pipeline_hang_up(postgres);
    for (int32_t i = 0; i < postgres->statements.count; i++)
        free(postgres->statements.items[i]);
    free((void *)postgres->statements.items);
    free(postgres->awaited.items);
    free(postgres->url);
    free(postgres);
}

Database *postgres_new(const char *url)
{
    static const Driver driver = {.begin = begin,
                                  .end = end,
                                  .query = pipeline_query,
                                  .run = pipeline_run,
                                  .script = pipeline_script,
                                  .next = pipeline_next,
                                  .value = pipeline_value,
                                  .name = pipeline_name,
                                  .another = another,
                                  .close = disconnect};
    Postgres *postgres = memory_new(1, sizeof *postgres);
    postgres->database = (Database){&driver, .is_shared = true};
    postgres->url = memory_copy(url, strlen(url) + 1);
    (void)snprintf(postgres->name, sizeof postgres->name, "skepd %08x%08x", randombytes_random(),
                   randombytes_random());
    return &postgres->database;
}
