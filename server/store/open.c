/* SQLite's data folder, its lock, and the migrations, which its user_version counts. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "host/log.h"
#include "protocol/file.h"
#include "store/backup.h"
#include "store/sqlite.h"
#include "store/verbs.h"

enum { APPLICATION_ID = 0x536b6570 /* "Skep" */ };
/* Commits wait while the log is copied back, so it is kept short. A second connection could copy it
 * meanwhile, but before 3.51.3 SQLite can lose commits to that. */
enum { LOG_PAGES = 256 };
/* In the header of an SQLite file. */
enum { JOURNAL_MODE_AT = 18, WITHOUT_LOG = 1 };

static int64_t read_number(Database *database, const char *query)
{
    int64_t number = sql_number(sql_query(database, query, NULL));
    sqlite_settle(database);
    return number;
}

/* All or none of them are applied. */
static void migrate(Database *database, int32_t first)
{
    char stamp[96];
    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                   APPLICATION_ID, migration_files.count);
    sql_script(database, "BEGIN IMMEDIATE");
    sql_migrate(database, first);
    sql_script(database, stamp);
    sql_script(database, "COMMIT");
}

/* It reads the whole file. */
static Err check_sound(Database *database, const char *path, Fault *fault)
{
    Rows rows = sql_query(database, "PRAGMA quick_check(1)", NULL);
    Bytes finding = sql_next(&rows) ? sql_bytes(&rows) : bytes_of(database->cause);
    const uint8_t *line = finding.size ? memrchr(finding.data, '\n', finding.size) : NULL;
    if (line)
        finding = (Bytes){line + 1, finding.size - (size_t)(line + 1 - finding.data)};
    Err err = ERR_NONE;
    if (database->failure && (as_sqlite(database)->status & 0xff) != SQLITE_CORRUPT)
        err = fault_set(fault, ERR_IO, "Cannot use %s: %s.", path, database->cause);
    else if (!bytes_are(finding, "ok"))
        err = fault_set(fault, ERR_IO, "%s is damaged (%.*s). Restore a backup.", path,
                        BYTES_ARG(finding));
    sqlite_settle(database);
    return err;
}

static Err check_ours(Database *database, const char *path, int32_t *version, Fault *fault)
{
    *version = (int32_t)read_number(database, "PRAGMA user_version");
    bool is_ours = read_number(database, "PRAGMA application_id") == APPLICATION_ID && *version > 0;
    if (!is_ours && (*version || read_number(database, "SELECT count(*) FROM sqlite_schema")))
        return fault_set(fault, ERR_IO, "%s is some other program's database.", path);
    TRY(sql_check_version(path, *version, fault));
    return check_sound(database, path, fault);
}

static Err back_up(const char *folder, int32_t version, FilePath *copy, Fault *fault)
{
    *copy = file_path("%s/skep-schema-%d-%lld.db", folder, version, (long long)time(NULL));
    Fault cause;
    if (backup_make(folder, copy->text, NULL, &cause))
        return fault_set(fault, ERR_IO, "The database is not upgraded without a backup. %s",
                         cause.message);
    return ERR_NONE;
}

static Err prepare(Database *database, const char *folder, const char *path, Fault *fault)
{
    int32_t version;
    FilePath copy = {""};
    TRY(sqlite_connect(database, path, fault));
    TRY(check_ours(database, path, &version, fault));
    if (version && version < migration_files.count)
        TRY(back_up(folder, version, &copy, fault));
    sqlite3_db_config(as_sqlite(database)->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    sql_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                         " PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    sqlite3_wal_autocheckpoint(as_sqlite(database)->connection, LOG_PAGES);
    if (version < migration_files.count)
        migrate(database, version);
    /* Or what it takes to undo a statement spills into a file outside the folder, with more writes
     * than the commit's own. Only a migration's statements are too large for memory. */
    sql_script(database, "PRAGMA temp_store = MEMORY");
    /* Nothing has changed, and a start that fails again and again must not fill the disk. */
    if (database->failure && copy.text[0])
        (void)unlink(copy.text);
    if (database->failure)
        return fault_set(fault, ERR_IO, "Cannot %s %s: %s.", copy.text[0] ? "upgrade" : "use", path,
                         database->cause);
    if (copy.text[0])
        log_line("The database is upgraded to schema %d. It is kept as it was in %s.",
                 migration_files.count, copy.text);
    return ERR_NONE;
}

/* The lock is on the folder and not the file, since SQLite has locks of its own on that. */
static Err claim_folder(Sqlite *sqlite, const char *folder, Fault *fault)
{
    TRY(folder_create(folder, fault));
    sqlite->folder_lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (sqlite->folder_lock < 0 || access(folder, W_OK) != 0)
        return fault_set(fault, ERR_IO, "Cannot write to the data folder %s: %s.", folder,
                         strerror(errno));
    if (flock(sqlite->folder_lock, LOCK_EX | LOCK_NB) == 0)
        return ERR_NONE;
    if (errno == EWOULDBLOCK)
        return fault_set(fault, ERR_BUSY, "Another skepd is using the data folder %s.", folder);
    return fault_set(fault, ERR_IO, "Cannot lock the data folder %s: %s.", folder, strerror(errno));
}

/* It holds the server's key, so it is made private before SQLite sees it. SQLite would also fall
 * back to reading a file that it cannot write. */
static Err create_file(const char *path, bool *is_fresh_copy, Fault *fault)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return fault_set(fault, ERR_IO, "Cannot write to %s: %s.", path, strerror(errno));
    uint8_t mode = 0;
    *is_fresh_copy = pread(descriptor, &mode, 1, JOURNAL_MODE_AT) == 1 && mode == WITHOUT_LOG;
    (void)close(descriptor);
    return ERR_NONE;
}

/* A backup that has never been served has no log. One that lies beside it is of the database that
 * it was copied over, and SQLite would write that into it. */
static Err set_log_aside(const char *path, Fault *fault)
{
    FilePath log = file_path("%s-wal", path), aside = file_path("%s-wal.old", path);
    if (rename(log.text, aside.text) == 0)
        log_line("%s is a restored backup, so the log of the database before it is now %s.", path,
                 aside.text);
    else if (errno != ENOENT)
        return fault_set(fault, ERR_IO, "Cannot move %s: %s.", log.text, strerror(errno));
    return ERR_NONE;
}

/* Every match that was running is about to be loaded, and each load reads all of the spool. If the
 * disk is full, they are only slower. */
static void empty_spool(Database *database)
{
    spool_shorten(database, 0, INT32_MAX);
    sqlite_settle(database);
    if (database->failure)
        log_error("The latest commands stay in the database's spool: %s.", database->cause);
    database->failure = FAILURE_NONE;
}

Err database_open(const char *folder, Database **database, Fault *fault)
{
    Database *opened = sqlite_new();
    FilePath path = sqlite_path("%s/skep.db", folder);
    bool is_fresh_copy = false;
    Err err = claim_folder(as_sqlite(opened), folder, fault);
    if (!err)
        err = create_file(path.text, &is_fresh_copy, fault);
    if (!err && is_fresh_copy)
        err = set_log_aside(path.text, fault);
    if (!err)
        err = prepare(opened, folder, path.text, fault);
    if (err) {
        database_close(opened);
        return err;
    }
    empty_spool(opened);
    *database = opened;
    return ERR_NONE;
}

Database *database_open_in_memory(void)
{
    Database *database = sqlite_new();
    CHECK(prepare(database, "", ":memory:", NULL) == ERR_NONE);
    return database;
}
