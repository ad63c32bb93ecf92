/* skepd backup, rotate-key and move: care of the database. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/machine.h"
#include "cli/settings.h"
#include "protocol/file.h"
#include "store/backup.h"
#include "store/move.h"

static Err back_up(const Arguments *arguments, const Settings *settings, Fault *fault)
{
    const char *target = arguments_operand(arguments, 0);
    if (settings->store)
        return fault_set(fault, ERR_UNSUPPORTED, "This copies only SQLite. " POSTGRES_BACKUPS);
    (void)signal(SIGXFSZ, SIG_IGN);
    TRY(backup_make(settings->data, target, NULL, fault));
    printf("The backup is whole. It holds the server's private key, so keep it private.\n");
    return ERR_NONE;
}

static Err open_existing(const Settings *settings, Database **database, Fault *fault)
{
    FilePath path = file_path("%s/skep.db", settings->data);
    if (access(path.text, F_OK) != 0)
        return fault_set(fault, ERR_IO, "Cannot find %s: %s.", path.text, strerror(errno));
    return database_open(settings->data, database, fault);
}

static Err rotate_key(const Arguments *arguments UNUSED, const Settings *settings, Fault *fault)
{
    Database *database;
    TRY(settings->store ? database_connect(settings->store, &database, fault)
                        : open_existing(settings, &database, fault));
    Identity identity = identity_generate();
    StoreCall call = {STORE_ROTATE_KEY, .identity = &identity, .now_ms = machine_time_ms()};
    Err err = database_perform(database, &call);
    database_close(database);
    if (err)
        return fault_set(fault, err, "The key is as it was. %s", call.fault.message);
    printf("%s\n", key_hex(&identity.key).text);
    return ERR_NONE;
}

static Err move(const Arguments *arguments UNUSED, const Settings *settings, Fault *fault)
{
    if (!settings->store)
        return fault_set(fault, ERR_MALFORMED, "Name the PostgreSQL database with --store.");
    Database *source;
    MoveCount count;
    TRY(open_existing(settings, &source, fault));
    TRY(move_to_postgres(source, settings->store, &count, fault));
    printf("All %lld rows of %lld tables are in PostgreSQL, and read back the same. skep.db is "
           "still there, but is no longer to be served.\n",
           (long long)count.rows, (long long)count.tables);
    return ERR_NONE;
}

static int run_move(const Arguments *arguments)
{
    return settings_run(arguments, move);
}

static int run_backup(const Arguments *arguments)
{
    return settings_run(arguments, back_up);
}

static int run_rotate_key(const Arguments *arguments)
{
    return settings_run(arguments, rotate_key);
}

const Subcommand backup_subcommand = {
    "backup",  "Copy the database to a new file, even while the server runs",
    "FILE",    1,
    1,         SETTING_FLAGS_UP_TO(store),
    run_backup};

const Subcommand rotate_key_subcommand = {
    "rotate-key", "Give a stopped server a new key, and print its public half",
    .flags = SETTING_FLAGS_UP_TO(store), .run = run_rotate_key};

const Subcommand move_subcommand = {
    "move", "Copy a stopped server's skep.db into an empty PostgreSQL database, and check the copy",
    .flags = SETTING_FLAGS_UP_TO(store), .run = run_move};
