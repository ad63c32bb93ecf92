#include "tests/unit/server/stores.h"

#include <libpq-fe.h>
#include <sodium.h>

static const char *server_url(void)
{
    return getenv("SKEP_TEST_STORE");
}

Path store_new(void)
{
    if (!server_url())
        return folder_new();
    char create[64];
    (void)snprintf(create, sizeof create, "CREATE DATABASE test_%08x%08x", randombytes_random(),
                   randombytes_random());
    PGconn *connection = PQconnectdb(server_url());
    PQclear(PQexec(connection, create));
    assert_string_equal(PQerrorMessage(connection), "");
    PQfinish(connection);
    Path url;
    (void)snprintf(url.text, sizeof url.text, "%.*s/%s",
                   (int)(strrchr(server_url(), '/') - server_url()), server_url(),
                   strrchr(create, ' ') + 1);
    return url;
}

Database *store_open(const Path *store)
{
    Database *database = NULL;
    assert_ok((server_url() ? database_connect : database_open)(store->text, &database, &fault));
    return database;
}

/* PostgreSQL's go with their server. */
void store_remove(const Path *store)
{
    if (!server_url())
        folder_remove(store);
}

Database *store_open_blank(void)
{
    if (!server_url())
        return database_open_in_memory();
    Path store = store_new();
    return store_open(&store);
}
