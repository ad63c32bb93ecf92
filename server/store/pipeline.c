/* Statements go to PostgreSQL in libpq's pipeline mode, and nothing waits for an answer until rows
 * are needed. So a batch of plain writes is one round trip from BEGIN to COMMIT. Values travel in
 * binary form both ways. */
#include <endian.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "store/dialect.h"
#include "store/postgres.h"

/* From the server's catalogue, in which they never change. */
enum { OID_BOOL = 16, OID_BYTEA = 17, OID_INT8 = 20, OID_INT4 = 23, OID_TEXT = 25 };
enum { OID_FLOAT8 = 701, OID_NUMERIC = 1700 };
enum { BINARY = 1, MAX_AWAITED = 8192 };

void pipeline_hang_up(Postgres *postgres)
{
    libpq()->PQfinish(postgres->connection);
    postgres->connection = NULL;
    postgres->awaited.count = 0;
    for (int32_t i = 0; i < postgres->statements.count; i++)
        postgres->statements.items[i]->is_prepared = false;
}

void pipeline_break(Postgres *postgres, Failure failure)
{
    const char *message = libpq()->PQerrorMessage(postgres->connection);
    char cause[sizeof postgres->database.cause];
    (void)snprintf(cause, sizeof cause, "%.*s", (int)strcspn(message, "\n"), message);
    sql_fail(&postgres->database, failure, cause);
    pipeline_hang_up(postgres);
}

/* Sends and receives until PQgetResult would not block. */
static bool await_result(Postgres *postgres)
{
    PGconn *connection = postgres->connection;
    while (libpq()->PQisBusy(connection)) {
        int unsent = libpq()->PQflush(connection);
        if (unsent < 0)
            return false;
        /* A flush that has to wait also reads. */
        if (!libpq()->PQisBusy(connection))
            break;
        struct pollfd socket = {libpq()->PQsocket(connection), unsent ? POLLIN | POLLOUT : POLLIN};
        int ready = poll(&socket, 1, postgres->silence_ms);
        if (ready == 0)
            sql_fail(&postgres->database, FAILURE_AWAY, "it has stopped answering");
        if (ready == 0 || (ready < 0 && errno != EINTR) || !libpq()->PQconsumeInput(connection))
            return false;
    }
    return libpq()->PQstatus(connection) == CONNECTION_OK;
}

/* By its SQLSTATE. */
static Failure classify(const char *state)
{
    static const struct {
        const char *start;
        Failure failure;
    } kinds[] = {
        {"SK001", FAILURE_REFUSED},
        {"55P03", FAILURE_PASSING}, /* a lock was held for too long */
        {"40", FAILURE_PASSING},    /* a deadlock */
        {"25006", FAILURE_AWAY},    /* it has become a standby */
    };
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strncmp(state, kinds[i].start, strlen(kinds[i].start)) == 0)
            return kinds[i].failure;
    }
    return FAILURE_OTHER;
}

/* Says whether the connection goes on. An error's details are left out, as they may quote a row. */
static bool take_error(Postgres *postgres, const Awaited *awaited, const PGresult *result)
{
    Database *database = &postgres->database;
    const char *state = libpq()->PQresultErrorField(result, PG_DIAG_SQLSTATE),
               *severity = libpq()->PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED),
               *message = libpq()->PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state || !severity || !message)
        return false;
    bool ends_session = strcmp(severity, "ERROR") != 0;
    Failure failure = ends_session ? FAILURE_PASSING : classify(state);
    bool goes_on = !ends_session && failure != FAILURE_AWAY;
    if (sql_fail(database, failure, message) && goes_on) {
        database->culprit = awaited->call;
        database->refusal = awaited->refusal;
    }
    /* Nothing runs after an error. But a session can be ended just after its last statement. */
    if (!ends_session || awaited < &postgres->awaited.items[postgres->awaited.count - 1])
        postgres->may_have_ended = false;
    return goes_on;
}

static bool take_answer(Postgres *postgres, const Awaited *awaited)
{
    if (!await_result(postgres))
        return false;
    PGresult *result = libpq()->PQgetResult(postgres->connection);
    ExecStatusType status = libpq()->PQresultStatus(result);
    bool goes_on = status != PGRES_FATAL_ERROR || take_error(postgres, awaited, result);
    if (awaited->prepares)
        awaited->prepares->is_prepared = status == PGRES_COMMAND_OK;
    if (awaited->fills) {
        libpq()->PQclear(awaited->fills->rows);
        awaited->fills->rows = result;
    } else {
        libpq()->PQclear(result);
    }
    /* A NULL ends each statement's results. */
    if (goes_on)
        libpq()->PQclear(libpq()->PQgetResult(postgres->connection));
    return goes_on;
}

void pipeline_sync(Postgres *postgres)
{
    if (!postgres->connection || postgres->awaited.count == 0)
        return;
    postgres->may_have_ended = true;
    bool is_sound = libpq()->PQpipelineSync(postgres->connection);
    for (int32_t i = 0; is_sound && i < postgres->awaited.count; i++)
        is_sound = take_answer(postgres, &postgres->awaited.items[i]);
    postgres->awaited.count = 0;
    PGresult *mark =
        is_sound && await_result(postgres) ? libpq()->PQgetResult(postgres->connection) : NULL;
    if (libpq()->PQresultStatus(mark) != PGRES_PIPELINE_SYNC)
        pipeline_break(postgres, FAILURE_PASSING);
    libpq()->PQclear(mark);
}

static void expect(Postgres *postgres, int is_sent, Awaited awaited)
{
    awaited.call = postgres->database.call;
    if (is_sent)
        ARRAY_PUSH(postgres->awaited, awaited);
    else
        pipeline_break(postgres, FAILURE_PASSING);
}

typedef struct Parameters {
    int count;
    Oid types[MAX_SQL_VALUES];
    const char *data[MAX_SQL_VALUES];
    int sizes[MAX_SQL_VALUES], formats[MAX_SQL_VALUES];
    uint64_t numbers[MAX_SQL_VALUES];
} Parameters;

static void add_parameter(Parameters *parameters, const SqlValue *value)
{
    static const Oid types[] = {[SQL_IS_INT] = OID_INT8,
                                [SQL_IS_REAL] = OID_FLOAT8,
                                [SQL_IS_TEXT] = OID_TEXT,
                                [SQL_IS_BLOB] = OID_BYTEA};
    int i = parameters->count++;
    CHECK(i < MAX_SQL_VALUES);
    parameters->types[i] = types[value->type];
    parameters->formats[i] = BINARY;
    Bytes bytes = value->bytes.size ? value->bytes : bytes_of("");
    if (value->type == SQL_IS_INT || value->type == SQL_IS_REAL) {
        uint64_t bits = (uint64_t)value->integer;
        if (value->type == SQL_IS_REAL)
            memcpy(&bits, &value->real, sizeof bits);
        parameters->numbers[i] = htobe64(bits);
        bytes = (Bytes){(const uint8_t *)&parameters->numbers[i], sizeof bits};
    }
    /* It would fail the call on text that it cannot hold. As a NULL, that just matches no row. */
    bool is_null =
        value->type == SQL_IS_NULL ||
        (value->type == SQL_IS_TEXT && (memchr(bytes.data, 0, bytes.size) || !text_is_utf8(bytes)));
    parameters->data[i] = is_null ? NULL : (const char *)bytes.data;
    parameters->sizes[i] = (int)bytes.size;
}

static PgStatement *find_statement(Postgres *postgres, const char *text, const Parameters *given)
{
    size_t size = (size_t)given->count * sizeof(Oid);
    for (int32_t i = 0; i < postgres->statements.count; i++) {
        PgStatement *known = postgres->statements.items[i];
        if (known->text == text && known->count == given->count &&
            memcmp(known->types, given->types, size) == 0)
            return known;
    }
    PgStatement *statement = memory_copy(&(PgStatement){text, given->count}, sizeof *statement);
    memcpy(statement->types, given->types, size);
    (void)snprintf(statement->name, sizeof statement->name, "s%d", postgres->statements.count);
    ARRAY_PUSH(postgres->statements, statement);
    return statement;
}

static PgStatement *queue(Postgres *postgres, const char *text, const SqlValue *values,
                          bool keeps_rows, Err refusal)
{
    Parameters given;
    given.count = 0;
    while (values && values[given.count].type)
        add_parameter(&given, &values[given.count]);
    PgStatement *statement = find_statement(postgres, text, &given);
    if (!statement->is_prepared) {
        char *own = dialect_translate(DIALECT_POSTGRES, text);
        statement->is_prepared = true;
        expect(postgres,
               libpq()->PQsendPrepare(postgres->connection, statement->name, own, given.count,
                                      given.types),
               (Awaited){statement});
        free(own);
    }
    expect(postgres,
           libpq()->PQsendQueryPrepared(postgres->connection, statement->name, given.count,
                                        given.data, given.sizes, given.formats, BINARY),
           (Awaited){.fills = keeps_rows ? statement : NULL, .refusal = refusal});
    return statement;
}

void pipeline_run(Database *database, const char *text, const SqlValue *values, Err refusal)
{
    Postgres *postgres = as_postgres(database);
    queue(postgres, text, values, false, refusal);
    if (postgres->awaited.count >= MAX_AWAITED)
        pipeline_sync(postgres);
}

Rows pipeline_query(Database *database, const char *text, const SqlValue *values)
{
    PgStatement *statement = queue(as_postgres(database), text, values, true, ERR_NONE);
    pipeline_sync(as_postgres(database));
    return (Rows){database, statement->rows, .width = libpq()->PQnfields(statement->rows)};
}

/* A pipeline takes one statement at a time, and a block is one. */
void pipeline_script(Database *database, const char *text)
{
    Postgres *postgres = as_postgres(database);
    char *own = dialect_translate(DIALECT_POSTGRES, text);
    Buffer block = {0};
    buffer_print(&block, "DO $script$ BEGIN\n%s\nEND $script$%c", own, 0);
    expect(postgres,
           libpq()->PQsendQueryParams(postgres->connection, (const char *)block.data, 0, NULL, NULL,
                                      NULL, NULL, BINARY),
           (Awaited){0});
    buffer_free(&block);
    free(own);
}

void pipeline_free_rows(Postgres *postgres)
{
    for (int32_t i = 0; i < postgres->statements.count; i++) {
        libpq()->PQclear(postgres->statements.items[i]->rows);
        postgres->statements.items[i]->rows = NULL;
    }
}

bool pipeline_next(Rows *rows)
{
    return rows->passed < libpq()->PQntuples(rows->cursor);
}

static uint64_t big_endian(const uint8_t *data, size_t size)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | data[i];
    return bits;
}

/* What sum() gives. It is 16-bit fields: the count of digits, the first one's power, the sign, the
 * scale, and then the digits, in base 10,000. A fraction is dropped. */
static int64_t whole_part(const uint8_t *data)
{
    size_t digits = big_endian(data, 2);
    int16_t power = (int16_t)big_endian(data + 2, 2);
    uint64_t size = 0;
    for (int i = 0; i <= power; i++)
        size = size * 10000 + ((size_t)i < digits ? big_endian(data + 8 + 2 * (size_t)i, 2) : 0);
    return (int64_t)(big_endian(data + 4, 2) ? -size : size);
}

SqlValue pipeline_value(const Rows *rows, int column)
{
    int row = rows->passed - 1;
    if (libpq()->PQgetisnull(rows->cursor, row, column))
        return SQL_NULL;
    Bytes bytes = {(const uint8_t *)libpq()->PQgetvalue(rows->cursor, row, column),
                   (size_t)libpq()->PQgetlength(rows->cursor, row, column)};
    switch (libpq()->PQftype(rows->cursor, column)) {
    case OID_BOOL:
    case OID_INT8:
        return SQL_INT((int64_t)big_endian(bytes.data, bytes.size));
    case OID_INT4:
        return SQL_INT((int32_t)big_endian(bytes.data, bytes.size));
    case OID_NUMERIC:
        return SQL_INT(whole_part(bytes.data));
    case OID_FLOAT8: {
        uint64_t bits = big_endian(bytes.data, bytes.size);
        SqlValue real = SQL_REAL(0);
        memcpy(&real.real, &bits, sizeof bits);
        return real;
    }
    case OID_TEXT:
        return SQL_TEXT(bytes);
    case OID_BYTEA:
        return SQL_BLOB(bytes);
    default:
        sql_damaged(rows->database, pipeline_name(rows, column));
        return SQL_NULL;
    }
}

const char *pipeline_name(const Rows *rows, int column)
{
    return libpq()->PQfname(rows->cursor, column);
}
