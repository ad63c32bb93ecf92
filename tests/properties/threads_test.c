/* Neither the number of threads nor the order of the tasks changes a game. It is also built with
 * ThreadSanitizer, as `races`. */
#include <uv.h>

#include "cli/gang.h"
#include "protocol/delta.h"
#include "tests/properties/flood.h"
#include "tests/unit/test.h"

/* Wide enough for each pass to be shared out. */
enum { SIDE = 100 };

static Pack *pack;

typedef struct Playing {
    Parallel parallel;
    Hash story; /* of every delta, with its events, and of the last save, with its fuel */
} Playing;

static void play(void *context)
{
    Playing *playing = context;
    uint64_t luck = 1;
    Buffer story = {0};
    Sim *sim = flood_begin(pack, 1);
    sim_set_parallel(sim, playing->parallel);
    EDIT(Game, sim_world(sim), sim_world(sim)->game)->revealed = true;
    for (int32_t round = 0; round < test_cases(3, 60); round++) {
        for (int32_t i = round ? 20 : 300; i > 0; i--)
            flood_disturb(sim, &luck);
        flood_pass(sim);
        delta_write(sim_delta(sim, 0), 0, &story);
    }
    sim_save(sim, &story);
    playing->story = hash_of(buffer_bytes(&story));
    buffer_free(&story);
    sim_free(sim);
}

static Hash alone;

static int play_alone(void **state UNUSED)
{
    Playing playing = {0};
    play(&playing);
    alone = playing.story;
    return 0;
}

TEST(one_two_and_eight_threads_give_one_hash)
{
    static const int32_t sizes[] = {1, 2, 8};
    for (int32_t i = 0; i < COUNT_OF(sizes); i++) {
        Gang *gang = gang_new(sizes[i]);
        Playing playing = {gang_parallel(gang)};
        play(&playing);
        assert_true(hash_equal(&playing.story, &alone));
        gang_free(gang);
    }
}

static void run_backwards(void *loops, int32_t count, ParallelTask *task, void *context)
{
    ++*(int32_t *)loops;
    while (count--)
        task(context, count);
}

TEST(the_order_of_the_tasks_changes_nothing)
{
    int32_t loops = 0;
    Playing playing = {{run_backwards, &loops}};
    play(&playing);
    assert_true(hash_equal(&playing.story, &alone));
    assert_true(loops > 30);
}

TEST(matches_share_a_gang_without_waiting_for_each_other)
{
    enum { MATCHES = 3 };
    Gang *gang = gang_new(2);
    Playing playings[MATCHES];
    uv_thread_t threads[MATCHES];
    for (int32_t i = 0; i < MATCHES; i++) {
        playings[i] = (Playing){gang_parallel(gang)};
        assert_int_equal(uv_thread_create(&threads[i], play, &playings[i]), 0);
    }
    for (int32_t i = 0; i < MATCHES; i++) {
        assert_int_equal(uv_thread_join(&threads[i]), 0);
        assert_true(hash_equal(&playings[i].story, &alone));
    }
    gang_free(gang);
}

static void meet(void *barrier, int32_t index UNUSED)
{
    uv_barrier_wait(barrier);
}

/* No task ends until all have begun. */
TEST(a_gang_runs_its_tasks_at_the_same_time)
{
    enum { THREADS = 8 };
    Gang *gang = gang_new(THREADS);
    Parallel parallel = gang_parallel(gang);
    uv_barrier_t barrier;
    assert_int_equal(uv_barrier_init(&barrier, THREADS), 0);
    for (int32_t loop = 0; loop < 20; loop++)
        parallel.run(parallel.self, THREADS, meet, &barrier);
    uv_barrier_destroy(&barrier);
    gang_free(gang);
}

int main(void)
{
    pack = flood_pack(SIDE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_eight_threads_give_one_hash),
        cmocka_unit_test(the_order_of_the_tasks_changes_nothing),
        cmocka_unit_test(matches_share_a_gang_without_waiting_for_each_other),
        cmocka_unit_test(a_gang_runs_its_tasks_at_the_same_time),
    };
    int failures = cmocka_run_group_tests(tests, play_alone, NULL);
    pack_free(pack);
    return failures;
}
