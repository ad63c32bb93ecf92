/* What each verb keeps and gives back. */
#include "store/writer.h"
#include "tests/unit/server/store_calls.h"

static Result won(int32_t turns, int32_t score)
{
    return (Result){OUTCOME_WON, turns, score};
}

static RunOutcome enter(Database *database, SampleRun run)
{
    RunOutcome outcome;
    assert_ok(enter_run(database, run, &outcome, &fault));
    return outcome;
}

TEST(the_first_key_and_the_first_name_are_kept)
{
    Database *database = stock(store_open_blank());
    Identity offered = test_identity(50);
    assert_ok(PERFORM(database, &fault, STORE_KEEP_KEY, .identity = &offered));
    assert_memory_equal(offered.secret, test_identity(99).secret, sizeof offered.secret);

    Player known = {test_identity(1).key, {"Another"}};
    Player fresh = {test_identity(7).key, {"'); DROP TABLE runs; --"}};
    assert_ok(PERFORM(database, &fault, STORE_REGISTER, .player = &known));
    assert_ok(PERFORM(database, &fault, STORE_REGISTER, .player = &fresh));
    assert_string_equal(known.name.text, "P1");
    assert_string_equal(fresh.name.text, "'); DROP TABLE runs; --");
    database_close(database);
}

TEST(a_match_is_its_record_its_journal_and_its_last_snapshot)
{
    Path store = store_new();
    Database *database = stock(store_open(&store));
    create_match(database, 1, 1, 2);
    assert_ok(take_seat(database, 1, 0, 3, false, &fault));
    assert_ok(take_seat(database, 1, 1, 2, true, &fault));
    Journal journal = {0};
    uint8_t state[] = {0, 0};
    for (int32_t turn = 1; turn <= 3; turn++) {
        state[1] = (uint8_t)turn;
        Progress progress = {match_id(1),
                             &journal,
                             journal.entries.count,
                             {turn},
                             .snapshot = {state, turn < 3 ? sizeof state : 0}};
        extend_journal(&journal, 5);
        assert_ok(PERFORM(database, &fault, STORE_APPEND, .progress = &progress));
    }
    database_close(database);

    database = store_open(&store);
    SavedMatch saved = load_match(database, 1);
    const MatchRecord *record = &saved.record;
    assert_true(record->seed_is_secret && record->started_ms && !record->ended_ms);
    assert_true(record->tempo.turn == 3 && record->terms.teams[1] == 1);
    assert_string_equal(record->holders[0].player.name.text, "P3");
    assert_int_equal(saved.journal.entries.count, 15);
    for (int32_t i = 0; i < 15; i++) {
        const JournalEntry *read = &saved.journal.entries.items[i],
                           *made = &journal.entries.items[i];
        assert_true(read->seat == made->seat && read->by_bot == made->by_bot &&
                    read->size == made->size);
    }
    assert_true(bytes_equal(buffer_bytes(&saved.journal.bytes), buffer_bytes(&journal.bytes)));
    assert_int_equal(saved.snapshot_at, 10);
    assert_true(bytes_equal(buffer_bytes(&saved.snapshot), LITERAL("\0\2")));
    saved_match_free(&saved);
    journal_free(&journal);
    database_close(database);
    store_remove(&store);
}

TEST(what_is_not_there_is_refused_by_its_kind)
{
    Database *database = stock(store_open_blank());
    assert_refused(
        PERFORM(database, &fault, STORE_LOAD_MATCH, .saved = &(SavedMatch){{match_id(1)}}),
        ERR_NO_SUCH_MATCH, "no such match");
    assert_refused(
        PERFORM(database, &fault, STORE_LOAD_PACK, .pack = &(PackRecord){.bytes.size = 0}),
        ERR_UNKNOWN_PACK, "installed");
    assert_refused(PERFORM(database, &fault, STORE_LOAD_RUN, .run = &(StoredRun){.file.size = 0}),
                   ERR_NOT_FOUND, "no run");
    database_close(database);
}

TEST(a_list_has_ones_own_matches_and_then_those_that_wait_or_run)
{
    Database *database = stock(store_open_blank());
    create_match(database, 1, 1, 1); /* made by player 1 */
    create_match(database, 2, 2, 1); /* another's, for one */
    create_match(database, 3, 2, 2); /* another's, with room */
    create_match(database, 4, 2, 2); /* another's, full */
    create_match(database, 5, 2, 2); /* another's, which player 1 joins */
    assert_ok(take_seat(database, 4, 0, 2, false, &fault));
    assert_ok(take_seat(database, 4, 1, 3, true, &fault));
    assert_ok(take_seat(database, 5, 0, 1, false, &fault));
    MatchList list = {test_identity(1).key};
    assert_ok(PERFORM(database, &fault, STORE_LIST_MATCHES, .list = &list));
    const int32_t expected[] = {5, 1, 3, 4};
    assert_int_equal(list.matches.count, COUNT_OF(expected));
    for (int32_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(list.matches.items[i].id.text, match_id(expected[i]).text);
    match_list_free(&list);
    database_close(database);
}

TEST(a_board_is_by_turns_then_score_then_arrival_in_pages_of_any_size)
{
    Database *database = stock(store_open_blank());
    assert_int_equal(enter(database, (SampleRun){1, 1, 0, won(15, 900)}).rank, 1);
    assert_int_equal(enter(database, (SampleRun){2, 2, 0, won(14, -5)}).rank, 1);
    assert_int_equal(enter(database, (SampleRun){3, 3, 0, won(15, 900)}).rank, 3);
    assert_int_equal(enter(database, (SampleRun){4, 4, 0, won(15, 901)}).rank, 2);
    assert_int_equal(enter(database, (SampleRun){5, 5, 0, {OUTCOME_LOST, 2, 9999}}).rank, 0);
    for (int32_t size = 1; size <= 5; size++)
        assert_string_equal(read_board(database, size).text, "1:P2:2 2:P4:4 3:P1:1 4:P3:3");
    database_close(database);
}

TEST(a_key_has_one_place_which_is_that_of_its_best_run)
{
    Database *database = stock(store_open_blank());
    enter(database, (SampleRun){1, 1, 0, won(15, 0)});
    enter(database, (SampleRun){2, 2, 0, won(14, 0)});
    RunOutcome worse = enter(database, (SampleRun){3, 1, 0, won(16, 0)});
    assert_true(worse.is_new && !worse.is_best && worse.rank == 2);
    RunOutcome better = enter(database, (SampleRun){4, 1, 0, won(13, 0)});
    assert_true(better.is_new && better.is_best && better.rank == 1);
    assert_string_equal(read_board(database, 10).text, "1:P1:4 2:P2:2");
    database_close(database);
}

TEST(a_teammates_later_signature_joins_the_run_and_shares_its_rank)
{
    Database *database = stock(store_open_blank());
    enter(database, (SampleRun){1, 2, 1, won(15, 0)});
    enter(database, (SampleRun){2, 3, 0, won(15, 0)});
    RunOutcome second = enter(database, (SampleRun){1, 1, 0, won(15, 0)});
    assert_true(!second.is_new && second.is_best && second.rank == 1);
    for (int32_t size = 1; size <= 3; size++)
        assert_string_equal(read_board(database, size).text, "1:P1:1 1:P2:1 3:P3:2");

    StoredRun run = {run_id(1)};
    RunFile file;
    assert_ok(PERFORM(database, &fault, STORE_LOAD_RUN, .run = &run));
    assert_ok(run_file_read(buffer_bytes(&run.file), &file, &fault));
    assert_int_equal(file.signer_count, 2);
    assert_true(bytes_are(file.body, "body") && bytes_are(file.pack, "sample") &&
                bytes_are(file.receipt, "receipt"));
    buffer_free(&run.file);
    database_close(database);
}

TEST(the_same_moves_are_entered_once_and_for_whoever_was_first)
{
    Database *database = stock(store_open_blank());
    assert_true(enter(database, (SampleRun){1, 1, 0, won(15, 0)}).is_new);
    assert_false(enter(database, (SampleRun){1, 1, 0, won(15, 0)}).is_new);
    RunOutcome own = enter(database, (SampleRun){2, 1, 0, won(15, 0), .moves = 1});
    assert_true(!own.is_new && own.rank == 1 && own.id.bytes[0] == 1);
    assert_refused(enter_run(database, (SampleRun){3, 2, 0, won(15, 0), .moves = 1}, &own, &fault),
                   ERR_REPEATED_RUN, "as run 0100");
    assert_string_equal(read_board(database, 10).text, "1:P1:1");
    database_close(database);
}

/* Every third of them repeats an entry that is there. */
TEST(a_match_that_fails_does_so_alone)
{
    enum { MATCHES = 10 };
    Database *database = stock(store_open_blank());
    Journal journal = {0};
    extend_journal(&journal, 2);
    Progress progress[MATCHES];
    StoreCall calls[MATCHES];
    CallQueue queue = STAILQ_HEAD_INITIALIZER(queue);
    for (int32_t i = 0; i < MATCHES; i++) {
        create_match(database, i, 1, 2);
        progress[i] = (Progress){match_id(i), &journal, .tempo.turn = 1};
        if (i % 3 == 0)
            assert_ok(PERFORM(database, &fault, STORE_APPEND, .progress = &progress[i]));
        progress[i].tempo.turn = 2;
        calls[i] = (StoreCall){STORE_APPEND, .progress = &progress[i]};
        STAILQ_INSERT_TAIL(&queue, &calls[i], link);
    }
    database_perform_all(database, &queue);
    for (int32_t i = 0; i < MATCHES; i++) {
        SavedMatch saved = load_match(database, i);
        assert_int_equal(calls[i].fault.code, i % 3 ? ERR_NONE : ERR_STORE_FAILED);
        assert_int_equal(saved.record.tempo.turn, i % 3 ? 2 : 1);
        assert_int_equal(saved.journal.entries.count, 2);
        saved_match_free(&saved);
    }
    journal_free(&journal);
    database_close(database);
}

static void count_call(void *count)
{
    ++*(int32_t *)count;
}

TEST(the_writer_finishes_every_call_on_the_loop_and_then_lets_it_end)
{
    enum { CALLS = 200 };
    static MatchRecord records[CALLS];
    static StoreCall calls[CALLS];
    uv_loop_t loop;
    assert_int_equal(uv_loop_init(&loop), 0);
    Database *database = stock(store_open_blank());
    Writer *writer = writer_start(&loop, database);
    Storage storage = writer_storage(writer);
    int32_t done = 0;
    for (int32_t i = 0; i < CALLS; i++) {
        records[i] = match_record(i, 1, 1);
        calls[i] = (StoreCall){STORE_CREATE_MATCH, .record = &records[i], count_call, &done};
        storage.submit(storage.context, &calls[i]);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(done, 0);
    writer_release(writer);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(done, CALLS);
    writer_stop(writer);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
    for (int32_t i = 0; i < CALLS; i++) {
        SavedMatch saved = load_match(database, i);
        saved_match_free(&saved);
    }
    database_close(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_key_and_the_first_name_are_kept),
        cmocka_unit_test(a_match_is_its_record_its_journal_and_its_last_snapshot),
        cmocka_unit_test(what_is_not_there_is_refused_by_its_kind),
        cmocka_unit_test(a_list_has_ones_own_matches_and_then_those_that_wait_or_run),
        cmocka_unit_test(a_board_is_by_turns_then_score_then_arrival_in_pages_of_any_size),
        cmocka_unit_test(a_key_has_one_place_which_is_that_of_its_best_run),
        cmocka_unit_test(a_teammates_later_signature_joins_the_run_and_shares_its_rank),
        cmocka_unit_test(the_same_moves_are_entered_once_and_for_whoever_was_first),
        cmocka_unit_test(a_match_that_fails_does_so_alone),
        cmocka_unit_test(the_writer_finishes_every_call_on_the_loop_and_then_lets_it_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
