/* Several nodes on one PostgreSQL database, all doing the same thing at the same moment. */
#include <poll.h>
#include <uv.h>

#include "store/postgres.h"
#include "store/verbs.h"
#include "tests/unit/server/store_calls.h"

enum { NODES = 4, ROUNDS = 10 };

typedef struct Node {
    int32_t number; /* from 0 */
    Database *database;
    Err (*act)(struct Node *node, int32_t round);
    Err errs[ROUNDS];
    Hash learnt[ROUNDS]; /* what all should agree on */
} Node;

static Path store;
static Node nodes[NODES];
static uv_barrier_t start_line;

static void run_node(void *context)
{
    Node *node = context;
    for (int32_t round = 0; round < ROUNDS; round++) {
        uv_barrier_wait(&start_line);
        node->errs[round] = node->act(node, round);
    }
}

/* In each round that many succeed, and the rest get the refusal. */
static void race(Err (*act)(Node *node, int32_t round), int32_t winners, Err refusal)
{
    uv_thread_t threads[NODES];
    assert_int_equal(uv_barrier_init(&start_line, NODES), 0);
    for (int32_t i = 0; i < NODES; i++) {
        nodes[i] = (Node){i, nodes[i].database, act};
        assert_int_equal(uv_thread_create(&threads[i], run_node, &nodes[i]), 0);
    }
    for (int32_t i = 0; i < NODES; i++)
        assert_int_equal(uv_thread_join(&threads[i]), 0);
    uv_barrier_destroy(&start_line);
    for (int32_t round = 0; round < ROUNDS; round++) {
        int32_t count = 0;
        for (int32_t i = 0; i < NODES; i++) {
            count += !nodes[i].errs[round];
            if (nodes[i].errs[round])
                assert_string_equal(err_code(nodes[i].errs[round]), err_code(refusal));
            assert_true(hash_equal(&nodes[i].learnt[round], &nodes[0].learnt[round]));
        }
        assert_int_equal(count, winners);
    }
}

#define ACT(node, ...) PERFORM((node)->database, &(Fault){0}, __VA_ARGS__)

/* A number that no other act of any test has. */
static int32_t fresh(void)
{
    static _Atomic int32_t last = 100;
    return ++last;
}

static Err start(Node *node, int32_t round)
{
    if (!node->database)
        TRY(database_connect(store.text, &node->database, NULL));
    Identity identity = test_identity(fresh());
    TRY(ACT(node, STORE_KEEP_KEY, .identity = &identity));
    node->learnt[round] = hash_of(key_bytes(&identity.key));
    return ERR_NONE;
}

TEST(nodes_that_start_together_make_one_schema_and_one_key)
{
    store = store_new();
    race(start, NODES, ERR_NONE);
    stock(nodes[0].database);
}

static Player player_called(const char *start, int32_t number)
{
    Player player = {sample_key(fresh())};
    (void)snprintf(player.name.text, sizeof player.name.text, "%s %d", start, number);
    return player;
}

static Err take_name(Node *node, int32_t round)
{
    Player player = player_called("Bee", round);
    return ACT(node, STORE_REGISTER, .player = &player);
}

TEST(a_name_goes_to_one_key)
{
    race(take_name, 1, ERR_NAME_TAKEN);
}

static Invite code_for(int32_t round)
{
    return (Invite){{'c', (char)('a' + round)}};
}

static Err redeem(Node *node, int32_t round)
{
    Invite code = code_for(round);
    Admission admission = {player_called("Guest", fresh()), .invite = bytes_of(code.text)};
    return ACT(node, STORE_REDEEM, .admission = &admission);
}

TEST(an_invitation_is_used_only_as_often_as_it_may_be)
{
    for (int32_t round = 0; round < ROUNDS; round++)
        assert_int_equal(
            ACT(nodes, STORE_INVITE, .invitation = &(Invitation){code_for(round), 2, INT64_MAX}),
            0);
    race(redeem, 2, ERR_NEEDS_INVITE);
}

static Err create_daily(Node *node, int32_t player, int64_t closes_ms, Hash *seed)
{
    MatchRecord record = match_record(fresh(), player, 1);
    record.closes_ms = closes_ms;
    record.terms.seed = (Buffer){0};
    buffer_print(&record.terms.seed, "seed %d", fresh());
    Err err = ACT(node, STORE_CREATE_DAILY, .daily = &record);
    *seed = hash_of(buffer_bytes(&record.terms.seed));
    buffer_free(&record.terms.seed);
    return err;
}

static Err open_day(Node *node, int32_t round)
{
    return create_daily(node, 1 + node->number, 1 + round, &node->learnt[round]);
}

static Err attempt_day(Node *node, int32_t round)
{
    return create_daily(node, 1, 1 + ROUNDS + round, &(Hash){0});
}

TEST(a_day_has_one_seed_and_a_key_one_attempt)
{
    race(open_day, NODES, ERR_NONE);
    race(attempt_day, 1, ERR_DAILY_USED);
}

static Err find_quick(Node *node, int32_t round)
{
    uint8_t scenario = (uint8_t)('a' + round);
    MatchRecord record = match_record(fresh(), 1 + node->number, 2);
    record.terms.scenario = (Buffer){&scenario, 1};
    record.customs.is_quick = true;
    Pairing pairing = {&record};
    TRY(ACT(node, STORE_FIND_QUICK, .pairing = &pairing));
    node->learnt[round] = hash_of(bytes_of(pairing.match.text));
    return ERR_NONE;
}

TEST(strangers_meet_in_one_quick_match)
{
    race(find_quick, NODES, ERR_NONE);
}

/* Each round has room for one more. */
static Err add_save(Node *node, int32_t round)
{
    uint8_t file[100] = {0};
    Save save = {match_id(fresh()),
                 test_identity(2).key,
                 match_id(fresh()),
                 {"Save"},
                 .seats = 1,
                 .file = {file, sizeof file},
                 .quota_bytes = 100 * (round + 1LL)};
    return ACT(node, STORE_ADD_SAVE, .save = &save);
}

static Err sweep_saves(Node *node, int32_t round UNUSED)
{
    Sweep sweep = {.keep_saves_ms = 1};
    Err err = ACT(node, STORE_SWEEP, .sweep = &sweep);
    free(sweep.due.items);
    free(sweep.expired.items);
    return err;
}

TEST(a_quota_holds_and_sweeps_make_room_again)
{
    race(add_save, 1, ERR_OVER_QUOTA);
    race(sweep_saves, NODES, ERR_NONE);
    race(add_save, 1, ERR_OVER_QUOTA);
}

static Err win_duel(Node *node, int32_t round UNUSED)
{
    MatchRecord record = match_record(fresh(), 1, 2);
    for (int32_t seat = 0; seat < 2; seat++)
        record.holders[seat].player.key = test_identity(1 + seat).key;
    TRY(ACT(node, STORE_CREATE_MATCH, .record = &record));
    Progress progress = {record.id,        &(Journal){.entries.count = 0},
                         .ends = true,     .record = &record,
                         .is_rated = true, .winners = seat_bit(0)};
    return ACT(node, STORE_APPEND, .progress = &progress);
}

TEST(ratings_are_as_if_the_matches_had_ended_one_by_one)
{
    race(win_duel, NODES, ERR_NONE);
    Rating winner = NEW_RATING, loser = NEW_RATING;
    for (int32_t i = 0; i < NODES * ROUNDS; i++) {
        Rating before = winner;
        winner = glicko_update(winner, &(Bout){loser, 1}, 1);
        loser = glicko_update(loser, &(Bout){before, 0}, 1);
    }
    Ladder ladder = {LITERAL("sample")};
    assert_int_equal(ACT(nodes, STORE_READ_LADDER, .ladder = &ladder), ERR_NONE);
    assert_int_equal(ladder.standings.count, 2);
    assert_memory_equal(&ladder.standings.items[0].rating, &winner, sizeof winner);
    assert_memory_equal(&ladder.standings.items[1].rating, &loser, sizeof loser);
    free(ladder.standings.items);
}

static Err enter(Node *node, int32_t key, int32_t turns, int32_t moves)
{
    SampleRun run = {fresh(), .result = {OUTCOME_WON, turns}, moves, sample_key(key)};
    return enter_run(node->database, run, &(RunOutcome){0}, &(Fault){0});
}

static Err enter_same_moves(Node *node, int32_t round)
{
    return enter(node, fresh(), 50, 1 + round);
}

static Err enter_for_new_key(Node *node, int32_t round)
{
    return enter(node, fresh(), 45 + round, 0);
}

static Err enter_for_same_key(Node *node, int32_t round)
{
    return enter(node, 1 + round, 45 + (round + node->number) % ROUNDS, 0);
}

/* The first rank of a page is summed from the counts, so each page here has one row. */
TEST(moves_have_one_owner_and_a_key_one_place_and_the_counts_add_up)
{
    race(enter_same_moves, 1, ERR_REPEATED_RUN);
    race(enter_for_new_key, NODES, ERR_NONE);
    race(enter_for_same_key, NODES, ERR_NONE);
    int32_t total = ROUNDS * (NODES + 2);
    BoardPlace after = BOARD_TOP;
    for (int32_t rank = 1; rank <= total; rank++) {
        BoardPage page = {sample_board(), .after = after, .limit = 1};
        assert_int_equal(ACT(nodes, STORE_READ_BOARD, .page = &page), ERR_NONE);
        assert_int_equal(page.total, total);
        assert_int_equal(page.has_more, rank < total);
        EACH_ITEM (BoardRow, row, page.rows) {
            assert_int_equal(row->rank, rank);
            after = row->place;
        }
        free(page.rows.items);
    }
}

/* It stops where none of the server's time-outs applies: in a pipeline that it has not ended. */
TEST(a_node_that_stalls_with_locks_loses_them_and_cannot_commit)
{
    Database *stalled = nodes[1].database;
    PGconn *connection = as_postgres(stalled)->connection;
    stalled->failure = FAILURE_NONE;
    stalled->driver->begin(stalled, ACCESS_SERIAL);
    sql_run(stalled, "UPDATE players SET name = 'Stalled'", NULL);
    assert_true(PQsendFlushRequest(connection) && PQflush(connection) == 0);
    struct pollfd answer = {PQsocket(connection), POLLIN};
    assert_int_equal(poll(&answer, 1, 60000), 1);

    Player player = {test_identity(1).key, {"Went on"}};
    assert_ok(PERFORM(nodes[0].database, &fault, STORE_RENAME, .player = &player));
    answer.events = POLLRDHUP;
    assert_int_equal(poll(&answer, 1, 60000), 1);
    stalled->driver->end(stalled, ACCESS_SERIAL);
    assert_int_equal(stalled->failure, FAILURE_PASSING);
    player.key = test_identity(2).key;
    assert_ok(PERFORM(stalled, &fault, STORE_REGISTER, .player = &player));
    assert_string_equal(player.name.text, "P2");
}

static int64_t listed_as[NODES];

static Err claim_match(Node *node, int32_t round)
{
    Claim claim = {{match_id(9000 + round), listed_as[node->number]}};
    return ACT(node, STORE_CLAIM, .claim = &claim);
}

TEST(a_match_goes_to_one_node)
{
    for (int32_t i = 0; i < NODES; i++) {
        Heartbeat beat = {.url = (char[]){(char)('a' + i), '\0'}};
        assert_ok(PERFORM(nodes[i].database, &fault, STORE_BEAT, .beat = &beat));
        listed_as[i] = beat.listed_as;
        beat_free(&beat);
    }
    for (int32_t round = 0; round < ROUNDS; round++)
        create_match(nodes[0].database, 9000 + round, 1, 1);
    race(claim_match, 1, ERR_MOVED);
}

static Lease claim_as(int32_t node, int32_t match)
{
    Claim claim = {{match_id(match), listed_as[node]}};
    assert_ok(PERFORM(nodes[node].database, &fault, STORE_CLAIM, .claim = &claim));
    return claim.lease;
}

TEST(a_node_that_stalls_behind_the_fence_loses_that_match_and_no_other_of_its_batch)
{
    Database *stalled = nodes[2].database;
    Lease leases[3];
    for (int32_t i = 0; i < COUNT_OF(leases); i++) {
        create_match(stalled, 9100 + i, 1, 1);
        leases[i] = claim_as(2, 9100 + i);
    }
    PGconn *connection = as_postgres(stalled)->connection;
    stalled->driver->begin(stalled, ACCESS_WRITE);
    require_lease(stalled, &leases[1]);
    assert_int_equal(sql_number(sql_query(stalled, "SELECT 1", NULL)), 1);
    assert_ok(PERFORM(nodes[0].database, &fault, STORE_RETIRE, .node = &listed_as[2]));
    assert_int_equal(claim_as(0, 9101).epoch, leases[1].epoch + 1);
    assert_int_equal(poll(&(struct pollfd){PQsocket(connection), POLLRDHUP}, 1, 60000), 1);
    stalled->driver->end(stalled, ACCESS_WRITE);
    assert_int_not_equal(stalled->failure, FAILURE_NONE);

    Journal journal = {0};
    extend_journal(&journal, 2);
    Progress progress[COUNT_OF(leases)];
    StoreCall calls[COUNT_OF(leases)];
    CallQueue batch = STAILQ_HEAD_INITIALIZER(batch);
    for (int32_t i = 0; i < COUNT_OF(leases); i++) {
        progress[i] = (Progress){leases[i].match, &journal};
        calls[i] = (StoreCall){STORE_APPEND, .progress = &progress[i], .lease = &leases[i]};
        STAILQ_INSERT_TAIL(&batch, &calls[i], link);
    }
    database_perform_all(stalled, &batch);
    for (int32_t i = 0; i < COUNT_OF(leases); i++) {
        SavedMatch saved = load_match(nodes[0].database, 9100 + i);
        assert_int_equal(calls[i].fault.code, i == 1 ? ERR_MOVED : ERR_NONE);
        assert_int_equal(saved.journal.entries.count, i == 1 ? 0 : 2);
        saved_match_free(&saved);
    }
    journal_free(&journal);
}

static int close_nodes(void **state UNUSED)
{
    for (int32_t i = 0; i < NODES && nodes[i].database; i++)
        database_close(nodes[i].database);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_that_start_together_make_one_schema_and_one_key),
        cmocka_unit_test(a_name_goes_to_one_key),
        cmocka_unit_test(an_invitation_is_used_only_as_often_as_it_may_be),
        cmocka_unit_test(a_day_has_one_seed_and_a_key_one_attempt),
        cmocka_unit_test(strangers_meet_in_one_quick_match),
        cmocka_unit_test(a_quota_holds_and_sweeps_make_room_again),
        cmocka_unit_test(ratings_are_as_if_the_matches_had_ended_one_by_one),
        cmocka_unit_test(moves_have_one_owner_and_a_key_one_place_and_the_counts_add_up),
        cmocka_unit_test(a_node_that_stalls_with_locks_loses_them_and_cannot_commit),
        cmocka_unit_test(a_match_goes_to_one_node),
        cmocka_unit_test(
            a_node_that_stalls_behind_the_fence_loses_that_match_and_no_other_of_its_batch),
    };
    return cmocka_run_group_tests(tests, NULL, close_nodes);
}
