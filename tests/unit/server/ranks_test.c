/* Ranks, pages and records after seeded entries and rulings, against a model that sorts them all.
 */
#include "tests/unit/server/store_calls.h"

enum { KEYS = 900, RUNS = 2500, CHECK_EVERY = 250 };

typedef struct Run {
    int32_t key;
    Result result;
    Review review;
} Run;

/* Run n is runs[n], and arrives as number n + 1. */
static Run runs[RUNS];

static int compare_runs(const void *left, const void *right)
{
    int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
    const Result *x = &runs[a].result, *y = &runs[b].result;
    int by_turns = int_compare(x->turns, y->turns), by_score = int_compare(y->score, x->score);
    return by_turns ? by_turns : by_score ? by_score : int_compare(a, b);
}

/* Each key's best of the first `count` runs, in order. */
static int32_t model_board(int32_t count, bool reviewed_only, int32_t *board)
{
    bool is_placed[KEYS] = {0};
    int32_t placed = 0;
    for (int32_t i = 0; i < count; i++)
        board[i] = i;
    qsort(board, (size_t)count, sizeof *board, compare_runs);
    for (int32_t i = 0; i < count; i++) {
        const Run *run = &runs[board[i]];
        bool counts = reviewed_only ? run->review == REVIEW_REVIEWED : run->review != REVIEW_STRUCK;
        if (counts && !is_placed[run->key]) {
            is_placed[run->key] = true;
            board[placed++] = board[i];
        }
    }
    return placed;
}

static void check_board(Database *database, int32_t count, bool reviewed_only)
{
    static int32_t board[RUNS];
    int32_t placed = model_board(count, reviewed_only, board);
    for (int32_t i = 0; i < placed; i++) {
        PublicKey key = sample_key(runs[board[i]].key);
        BoardPage page = {sample_board(), reviewed_only, BOARD_TOP, &key, 1};
        assert_ok(PERFORM(database, &fault, STORE_READ_BOARD, .page = &page));
        CHECK(page.rows.count == 1);
        assert_int_equal(page.rows.items[0].place.arrival, board[i] + 1);
        assert_int_equal(page.rows.items[0].rank, i + 1);
        assert_int_equal(page.total, placed);
        free(page.rows.items);
    }
}

static void check_history(Database *database, int32_t count)
{
    BoardPage page = {sample_board()};
    assert_ok(PERFORM(database, &fault, STORE_READ_HISTORY, .page = &page));
    int32_t record = -1, found = 0;
    for (int32_t i = 0; i < count; i++) {
        if (runs[i].review == REVIEW_STRUCK || (record >= 0 && compare_runs(&record, &i) < 0))
            continue;
        record = i;
        CHECK(found < page.rows.count);
        assert_int_equal(page.rows.items[found++].place.arrival, i + 1);
    }
    assert_int_equal(found, page.rows.count);
    free(page.rows.items);
}

/* Half of the rulings are on the record, where they change the most. */
static void rule(Database *database, int32_t count, uint64_t *luck)
{
    static int32_t board[RUNS];
    bool on_record = test_random(luck, 2) && model_board(count, false, board);
    int32_t run = on_record ? board[0] : test_random(luck, count);
    runs[run].review = (Review)test_random(luck, REVIEW_COUNT);
    Ruling ruling = {run_id(run + 1), runs[run].review};
    assert_ok(PERFORM(database, &fault, STORE_REVIEW_RUN, .ruling = &ruling));
    check_history(database, count);
}

TEST(ranks_and_records_equal_those_of_a_plain_sort)
{
    uint64_t luck = 5;
    Database *database = stock(store_open_blank());
    int32_t most = getenv("SKEP_TEST_STORE") ? test_cases(2 * CHECK_EVERY, RUNS) : RUNS;
    for (int32_t count = 1; count <= most; count++) {
        Run *run = &runs[count - 1];
        run->key = test_random(&luck, KEYS);
        run->result.outcome = OUTCOME_WON;
        run->result.turns = 60 - count / 100 + test_random(&luck, 12);
        run->result.score = test_random(&luck, 7) - 3;
        SampleRun sample = {count, .result = run->result, .key = sample_key(run->key)};
        assert_ok(enter_run(database, sample, &(RunOutcome){0}, &fault));
        if (test_random(&luck, 3) == 0)
            rule(database, count, &luck);
        for (int32_t only = 0; count % CHECK_EVERY == 0 && only < 2; only++)
            check_board(database, count, only);
    }
    database_close(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_and_records_equal_those_of_a_plain_sort)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
