/* Journals that are written in crowded commits read back like any others. */
#include "store/verbs.h"
#include "tests/unit/server/store_calls.h"

enum { MATCHES = CROWD_CALLS + 4 };

typedef struct Crowd {
    Database *database;
    MatchRecord records[MATCHES];
    Journal journals[MATCHES];
    int32_t matches_made;
    int64_t now_ms;
    uint64_t luck;
} Crowd;

static void begin_match(Crowd *crowd, int32_t place, MatchRecord record)
{
    record.started_ms = 1;
    crowd->records[place] = record;
    journal_free(&crowd->journals[place]);
    assert_ok(PERFORM(crowd->database, &fault, STORE_CREATE_MATCH, .record = &record));
}

static void replace_match(Crowd *crowd, int32_t place, MatchRecord record)
{
    assert_ok(
        PERFORM(crowd->database, &fault, STORE_DROP_MATCH, .match = &crowd->records[place].id));
    begin_match(crowd, place, record);
}

static void gather(Crowd *crowd, Database *database)
{
    *crowd = (Crowd){stock(database), .luck = 1};
    for (int32_t i = 0; i < MATCHES; i++)
        begin_match(crowd, i, match_record(crowd->matches_made++, 1, 2));
}

static void disperse(Crowd *crowd)
{
    for (int32_t i = 0; i < MATCHES; i++)
        journal_free(&crowd->journals[i]);
    database_close(crowd->database);
}

/* One commit for the first `count` matches, with up to `most` new entries of each. Gives how many
 * of them failed. */
static int32_t offer(Crowd *crowd, int32_t count, int32_t most)
{
    Progress progress[MATCHES];
    StoreCall calls[MATCHES];
    CallQueue queue = STAILQ_HEAD_INITIALIZER(queue);
    for (int32_t i = 0; i < count; i++) {
        Journal *journal = &crowd->journals[i];
        progress[i] = (Progress){crowd->records[i].id, journal, journal->entries.count,
                                 .record = &crowd->records[i], .upshot = UPSHOT_NONE};
        extend_journal(journal, 1 + test_random(&crowd->luck, most));
        calls[i] = (StoreCall){STORE_APPEND, .progress = &progress[i], .now_ms = ++crowd->now_ms};
        for (int32_t at = progress[i].first; at < journal->entries.count; at++)
            journal->entries.items[at].at_ms = crowd->now_ms;
        STAILQ_INSERT_TAIL(&queue, &calls[i], link);
    }
    database_perform_all(crowd->database, &queue);
    int32_t failed = 0;
    for (int32_t i = 0; i < count; i++)
        failed += calls[i].fault.code != ERR_NONE;
    return failed;
}

static void play(Crowd *crowd, int32_t count, int32_t most)
{
    assert_int_equal(offer(crowd, count, most), 0);
}

static void assert_whole(const Crowd *crowd, int32_t place)
{
    const Journal *journal = &crowd->journals[place];
    SavedMatch saved = {.record.id = crowd->records[place].id};
    assert_ok(PERFORM(crowd->database, &fault, STORE_LOAD_MATCH, .saved = &saved));
    assert_int_equal(saved.journal.entries.count, journal->entries.count);
    for (int32_t i = 0; i < saved.journal.entries.count; i++) {
        const JournalEntry *given = &journal->entries.items[i],
                           *read = &saved.journal.entries.items[i];
        assert_true(read->seat == given->seat && read->by_bot == given->by_bot &&
                    read->turn == given->turn && read->at_ms == given->at_ms);
        assert_true(bytes_equal(journal_command(&saved.journal, i), journal_command(journal, i)));
    }
    saved_match_free(&saved);
}

static int64_t spool_rows(Database *database)
{
    Rows rows = sql_query(database, "SELECT count(*) FROM spool", NULL);
    int64_t count = sql_number(rows);
    assert_false(sql_next(&rows));
    return count;
}

static void sweep(Database *database)
{
    assert_ok(PERFORM(database, &fault, STORE_SWEEP, .sweep = &(Sweep){0}));
}

TEST(journals_are_whole_through_crowds_lulls_sweeps_drops_and_restarts)
{
    Path folder = folder_new();
    Crowd crowd;
    gather(&crowd, open_folder(&folder));
    int32_t steps_with_spool = 0;
    for (int32_t step = 0; step < 300; step++) {
        int32_t place = test_random(&crowd.luck, MATCHES), event = test_random(&crowd.luck, 40);
        if (event == 0) {
            database_close(crowd.database);
            crowd.database = open_folder(&folder);
            assert_int_equal(spool_rows(crowd.database), 0);
        } else if (event < 3) {
            sweep(crowd.database);
        } else if (event < 6) {
            replace_match(&crowd, place, match_record(crowd.matches_made++, 1, 2));
        } else {
            play(&crowd, 1 + test_random(&crowd.luck, MATCHES), event < 9 ? 3 * REAM_ENTRIES : 2);
        }
        steps_with_spool += spool_rows(crowd.database) > 0;
        assert_whole(&crowd, place);
    }
    assert_in_range(steps_with_spool, 100, 299);
    disperse(&crowd);
    folder_remove(&folder);
}

TEST(the_spool_keeps_to_its_limit_and_empties_in_a_lull)
{
    Crowd crowd;
    gather(&crowd, database_open_in_memory());
    play(&crowd, CROWD_CALLS - 1, 1);
    assert_int_equal(spool_rows(crowd.database), 0);
    while (crowd.journals[MATCHES - 1].entries.count < 2 * MAX_SPOOL_ROWS / MATCHES)
        play(&crowd, MATCHES, 8);
    assert_in_range(spool_rows(crowd.database), MAX_SPOOL_ROWS - SPOOL_STEP_ROWS, MAX_SPOOL_ROWS);
    assert_whole(&crowd, 0);
    for (int32_t i = 0; i < MAX_SPOOL_ROWS / SPOOL_STEP_ROWS; i++)
        sweep(crowd.database);
    assert_int_equal(spool_rows(crowd.database), 0);
    for (int32_t i = 0; i < MATCHES; i++)
        assert_whole(&crowd, i);
    disperse(&crowd);
}

TEST(a_mission_that_is_begun_again_has_nothing_of_the_last)
{
    Crowd crowd;
    gather(&crowd, database_open_in_memory());
    MatchRecord mission = match_record(MATCHES, 1, 1);
    mission.saga.hub = crowd.records[1].id;
    for (int32_t attempt = 0; attempt < 2; attempt++) {
        replace_match(&crowd, 0, mission);
        sweep(crowd.database);
        assert_whole(&crowd, 0);
        play(&crowd, MATCHES, 1);
    }
    disperse(&crowd);
}

TEST(erasure_reaches_the_spool_and_a_match_that_is_gone_takes_no_more)
{
    Crowd crowd;
    gather(&crowd, database_open_in_memory());
    replace_match(&crowd, 0, match_record(MATCHES, 2, 1));
    play(&crowd, MATCHES, 1);
    assert_int_equal(spool_rows(crowd.database), MATCHES);
    Player erased = {.key = crowd.records[0].owner};
    assert_ok(PERFORM(crowd.database, &fault, STORE_ERASE, .player = &erased));
    assert_int_equal(spool_rows(crowd.database), MATCHES - 1);

    assert_int_equal(offer(&crowd, MATCHES, 1), 1);
    for (int32_t i = 1; i < MATCHES; i++)
        assert_whole(&crowd, i);
    disperse(&crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(journals_are_whole_through_crowds_lulls_sweeps_drops_and_restarts),
        cmocka_unit_test(the_spool_keeps_to_its_limit_and_empties_in_a_lull),
        cmocka_unit_test(a_mission_that_is_begun_again_has_nothing_of_the_last),
        cmocka_unit_test(erasure_reaches_the_spool_and_a_match_that_is_gone_takes_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
