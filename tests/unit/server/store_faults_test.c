/* A disk that fails, and folders and files that are not fit for use. */
#include <sqlite3.h>
#include <sys/stat.h>

#include "protocol/file.h"
#include "tests/unit/server/faulty_disk.h"
#include "tests/unit/server/store_calls.h"

/* A write of several statements, and a read that says whether all of it is there or none. */
typedef struct Trial {
    Err (*write)(Database *database, Fault *fault);
    bool (*is_there)(Database *database);
} Trial;

static Err append(Database *database, Fault *fault)
{
    static uint8_t state[10000];
    Journal journal = {0};
    extend_journal(&journal, 3);
    Progress progress = {match_id(1), &journal, 0, {2}, true, {state, sizeof state}};
    Err err = PERFORM(database, fault, STORE_APPEND, .progress = &progress);
    journal_free(&journal);
    return err;
}

static bool is_appended(Database *database)
{
    SavedMatch saved = load_match(database, 1);
    bool there = saved.journal.entries.count > 0;
    assert_int_equal(saved.journal.entries.count, there ? 3 : 0);
    assert_int_equal(saved.snapshot.size, there ? 10000 : 0);
    assert_int_equal(saved.record.ended_ms != 0, there);
    saved_match_free(&saved);
    return there;
}

static Err enter(Database *database, Fault *fault)
{
    return enter_run(database, (SampleRun){1, 1, 0, {OUTCOME_WON, 9, 9}}, &(RunOutcome){0}, fault);
}

static bool is_entered(Database *database)
{
    StoredRun run = {run_id(1)};
    bool there = PERFORM(database, &(Fault){0}, STORE_LOAD_RUN, .run = &run) == ERR_NONE;
    buffer_free(&run.file);
    assert_string_equal(read_board(database, 10).text, there ? "1:P1:1" : "");
    return there;
}

/* The database as a process that was killed now would leave it. */
static Path copy_files(const Path *folder)
{
    static const char *const names[] = {"skep.db", "skep.db-wal"};
    Path copy = folder_new();
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Buffer bytes = {0};
        assert_ok(file_read(path_in(folder, names[i]).text, 1 << 24, &bytes, &fault));
        assert_ok(file_write(path_in(&copy, names[i]).text, buffer_bytes(&bytes), &fault));
        buffer_free(&bytes);
    }
    return copy;
}

static bool survives_a_crash(const Trial *trial, const Path *folder)
{
    Path copy = copy_files(folder);
    Database *database = open_folder(&copy);
    bool there = trial->is_there(database);
    database_close(database);
    folder_remove(&copy);
    return there;
}

/* Fails the trial's first write or sync, then its second, and so on until it has no more. */
static void fail_each_step(const Trial *trial)
{
    int32_t seen[ERR_COUNT] = {0};
    for (int32_t step = 0; !seen[ERR_NONE]; step++) {
        Path folder = folder_new();
        Database *database = stock(open_folder(&folder));
        create_match(database, 1, 1, 2);
        disk_fail(step, INT32_MAX);
        Fault cause;
        Err err = trial->write(database, &cause);
        assert_int_equal(disk_heal(), err != ERR_NONE);
        seen[err]++;
        bool there = trial->is_there(database), durable = survives_a_crash(trial, &folder);
        if (err != ERR_STORE_UNSURE)
            assert_true(there == !err && durable == !err);
        if (err == ERR_STORE_FAILED)
            assert_contains(cause.message, "disk is full");
        if (!there)
            assert_ok(trial->write(database, &fault));
        assert_true(survives_a_crash(trial, &folder));
        database_close(database);
        folder_remove(&folder);
    }
    assert_in_range(seen[ERR_STORE_FAILED], 4, 100);
    assert_int_equal(seen[ERR_STORE_UNSURE], 1);
}

TEST(an_append_is_whole_or_absent_whichever_write_fails)
{
    fail_each_step(&(Trial){append, is_appended});
}

TEST(a_run_is_whole_or_absent_whichever_write_fails)
{
    fail_each_step(&(Trial){enter, is_entered});
}

/* Creates the matches with these numbers in one batch. */
static void create_together(Database *database, const int32_t numbers[3], Err errs[3])
{
    MatchRecord records[3];
    StoreCall calls[3];
    CallQueue queue = STAILQ_HEAD_INITIALIZER(queue);
    for (int32_t i = 0; i < 3; i++) {
        records[i] = match_record(numbers[i], 1, 1);
        calls[i] = (StoreCall){STORE_CREATE_MATCH, .record = &records[i]};
        STAILQ_INSERT_TAIL(&queue, &calls[i], link);
    }
    database_perform_all(database, &queue);
    for (int32_t i = 0; i < 3; i++)
        errs[i] = calls[i].fault.code;
}

TEST(calls_share_one_sync_and_one_that_fails_does_not_fail_the_rest)
{
    Path folder = folder_new();
    Database *database = stock(open_folder(&folder));
    Err errs[3];
    int32_t syncs = disk_syncs();
    create_together(database, (int32_t[]){1, 2, 3}, errs);
    assert_int_equal(disk_syncs() - syncs, 1);
    assert_true(!errs[0] && !errs[1] && !errs[2]);

    create_together(database, (int32_t[]){4, 1, 5}, errs);
    assert_true(!errs[0] && errs[1] == ERR_STORE_FAILED && !errs[2]);
    for (int32_t number = 1; number <= 5; number++) {
        SavedMatch saved = load_match(database, number);
        saved_match_free(&saved);
    }
    database_close(database);
    folder_remove(&folder);
}

TEST(a_first_start_that_fails_anywhere_can_be_tried_again)
{
    bool has_failed = true;
    for (int32_t step = 0; has_failed; step++) {
        Path folder = folder_new();
        Database *database = NULL;
        disk_fail(step, INT32_MAX);
        Fault cause;
        Err err = database_open(folder.text, &database, &cause);
        has_failed = disk_heal();
        if (err)
            assert_contains(cause.message, folder.text);
        else
            database_close(database);
        database_close(stock(open_folder(&folder)));
        folder_remove(&folder);
    }
}

static void run_sql(const Path *folder, const char *text)
{
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(path_in(folder, "skep.db").text, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, text, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(connection);
}

static Hash hash_database(const Path *folder)
{
    Buffer bytes = {0};
    assert_ok(file_read(path_in(folder, "skep.db").text, 1 << 24, &bytes, &fault));
    Hash hash = hash_of(buffer_bytes(&bytes));
    buffer_free(&bytes);
    return hash;
}

/* Also removes the folder. */
static void assert_refused_untouched(const Path *folder, Err err, const char *cause)
{
    Hash before = hash_database(folder);
    assert_refused(database_open(folder->text, &(Database *){NULL}, &fault), err, cause);
    assert_memory_equal(hash_database(folder).bytes, before.bytes, HASH_BYTES);
    folder_remove(folder);
}

TEST(a_file_that_is_not_this_versions_database_is_left_alone)
{
    Path folder = folder_new();
    run_sql(&folder, "CREATE TABLE recipes (name)");
    assert_refused_untouched(&folder, ERR_IO, "some other program's database");

    folder = folder_new();
    assert_ok(file_write(path_in(&folder, "skep.db").text, LITERAL("Notes on bees.\n"), &fault));
    assert_refused_untouched(&folder, ERR_IO, "not a database");

    folder = folder_new();
    database_close(open_folder(&folder));
    run_sql(&folder, "PRAGMA user_version = 999");
    assert_refused_untouched(&folder, ERR_UNSUPPORTED, "newer skepd");
}

TEST(a_folder_is_made_private_and_serves_one_server_at_a_time)
{
    Path top = folder_new(), folder = path_in(&top, "two/deep");
    Database *database = open_folder(&folder);
    struct stat status;
    assert_int_equal(stat(path_in(&folder, "skep.db").text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_refused(database_open(folder.text, &(Database *){NULL}, &fault), ERR_BUSY,
                   "Another skepd");
    database_close(database);
    database_close(open_folder(&folder));
    folder_remove(&top);
}

TEST(a_damaged_row_fails_its_read_and_nothing_else)
{
    static const char *const damage[] = {
        "DELETE FROM journal WHERE number = 1", "UPDATE journal SET seat = 8",
        "UPDATE snapshots SET commands = 4",    "UPDATE matches SET teams = zeroblob(9)",
        "UPDATE matches SET pack = x'00'",      "UPDATE matches SET kind = 'other'",
        "UPDATE matches SET teams = x'0009'"};
    for (int32_t i = 0; i < COUNT_OF(damage); i++) {
        Path folder = folder_new();
        Database *database = stock(open_folder(&folder));
        create_match(database, 1, 1, 2);
        assert_ok(append(database, &fault));
        run_sql(&folder, damage[i]);
        SavedMatch saved = {.record.id = match_id(1)};
        assert_refused(PERFORM(database, &fault, STORE_LOAD_MATCH, .saved = &saved),
                       ERR_STORE_FAILED, "damaged");
        saved_match_free(&saved);
        assert_ok(enter(database, &fault));
        database_close(database);
        folder_remove(&folder);
    }
}

int main(void)
{
    disk_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_append_is_whole_or_absent_whichever_write_fails),
        cmocka_unit_test(a_run_is_whole_or_absent_whichever_write_fails),
        cmocka_unit_test(calls_share_one_sync_and_one_that_fails_does_not_fail_the_rest),
        cmocka_unit_test(a_first_start_that_fails_anywhere_can_be_tried_again),
        cmocka_unit_test(a_file_that_is_not_this_versions_database_is_left_alone),
        cmocka_unit_test(a_folder_is_made_private_and_serves_one_server_at_a_time),
        cmocka_unit_test(a_damaged_row_fails_its_read_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
