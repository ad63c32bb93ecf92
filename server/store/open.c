/* The data folder, its lock, and the migrations. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "protocol/file.h"
#include "store/sql.h"

/* The files of schema/migrations. The database's user_version counts those that it has had. */
extern const EmbeddedFiles migration_files;

enum { APPLICATION_ID = 0x536b6570 /* "Skep" */, BUSY_TIMEOUT_MS = 2000 };

static int64_t read_number(Database *database, const char *query)
{
    int64_t number = sql_number(sql_query(database, query, NULL));
    sql_settle(database);
    return number;
}

static void migrate(Database *database, int32_t index)
{
    char stamp[96];
    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   APPLICATION_ID, index + 1);
    sql_script(database, "BEGIN IMMEDIATE");
    sql_script(database, (const char *)migration_files.items[index].bytes.data);
    sql_script(database, stamp);
    sql_script(database, "COMMIT");
}

static Err prepare(Database *database, const char *path, Fault *fault)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
    if (sqlite3_open_v2(path, &database->connection, flags, NULL) != SQLITE_OK)
        return fault_set(fault, ERR_IO, "Cannot open %s: %s.", path,
                         sqlite3_errmsg(database->connection));
    sqlite3_busy_timeout(database->connection, BUSY_TIMEOUT_MS);
    int64_t version = read_number(database, "PRAGMA user_version");
    bool is_ours = read_number(database, "PRAGMA application_id") == APPLICATION_ID && version > 0;
    if (!is_ours && (version || read_number(database, "SELECT count(*) FROM sqlite_schema")))
        return fault_set(fault, ERR_IO, "%s is some other program's database.", path);
    if (version > migration_files.count)
        return fault_set(fault, ERR_UNSUPPORTED,
                         "%s was written by a newer skepd: its schema is number %lld, and this "
                         "version knows up to %d. Upgrade skepd, or restore a backup.",
                         path, (long long)version, migration_files.count);
    sql_script(database,
               "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    for (int32_t index = (int32_t)version; index < migration_files.count; index++)
        migrate(database, index);
    if (database->failure)
        return fault_set(fault, ERR_IO, "Cannot use %s: %s.", path, database->cause);
    return ERR_NONE;
}

/* The lock is on the folder and not the file, since SQLite has locks of its own on that. */
static Err claim_folder(Database *database, const char *folder, Fault *fault)
{
    TRY(folder_create(folder, fault));
    database->folder_lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (database->folder_lock < 0 || access(folder, W_OK) != 0)
        return fault_set(fault, ERR_IO, "Cannot write to the data folder %s: %s.", folder,
                         strerror(errno));
    if (flock(database->folder_lock, LOCK_EX | LOCK_NB) == 0)
        return ERR_NONE;
    if (errno == EWOULDBLOCK)
        return fault_set(fault, ERR_BUSY, "Another skepd is using the data folder %s.", folder);
    return fault_set(fault, ERR_IO, "Cannot lock the data folder %s: %s.", folder, strerror(errno));
}

/* It holds the server's key, so it is made private before SQLite sees it. SQLite would also fall
 * back to reading a file that it cannot write. */
static Err create_file(const char *path, Fault *fault)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return fault_set(fault, ERR_IO, "Cannot write to %s: %s.", path, strerror(errno));
    (void)close(descriptor);
    return ERR_NONE;
}

static Database *database_new(void)
{
    return memory_copy(&(Database){.folder_lock = -1}, sizeof(Database));
}

Err database_open(const char *folder, Database **database, Fault *fault)
{
    Database *opened = database_new();
    /* With "./" before it, a folder called "file:x" is not taken for a URI. */
    char *path;
    CHECK(asprintf(&path, "%s%s/skep.db", strncmp(folder, "file:", 5) == 0 ? "./" : "", folder) >
          0);
    Err err = claim_folder(opened, folder, fault);
    if (!err)
        err = create_file(path, fault);
    if (!err)
        err = prepare(opened, path, fault);
    free(path);
    if (err)
        database_close(opened);
    else
        *database = opened;
    return err;
}

Database *database_open_in_memory(void)
{
    Database *database = database_new();
    CHECK(prepare(database, ":memory:", NULL) == ERR_NONE);
    return database;
}

void database_close(Database *database)
{
    sql_finalize(database);
    sqlite3_close(database->connection);
    if (database->folder_lock >= 0)
        (void)close(database->folder_lock);
    free(database);
}
