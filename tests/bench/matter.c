/* Measures rounds of a 700 x 700 map on which sand, honey and water move on every tile, with one
 * thread and with two. The games take their rounds in turn, so a busy machine slows each alike.
 * It prints the medians of their wall times as JSON, and the share of one thread's processor time
 * that is spent in tasks. */
#include <stdio.h>
#include <time.h>
#include <uv.h>

#include "cli/gang.h"
#include "sim/world/matter.h"
#include "tests/properties/flood.h"
#include "tests/unit/test.h"

enum { SIDE = 700, ROUNDS = 5, MEDIAN = ROUNDS / 2 };

/* Fresh heaps before each round, so that nothing comes to rest. */
static void churn(Sim *sim, uint64_t luck)
{
    World *world = sim_world(sim);
    const Ref heaped[] = {flood_ref(world, SECTION_MATERIALS, "sand"),
                          flood_ref(world, SECTION_MATERIALS, "honey"),
                          flood_ref(world, SECTION_MATERIALS, "water")};
    for (Hex tile = {0}; tile.r < SIDE; tile.r++) {
        for (tile.q = 0; tile.q < SIDE; tile.q++) {
            for (int32_t i = 0; i < COUNT_OF(heaped); i++)
                tile_set(world, material_layer(heaped[i]), tile, test_random(&luck, 64));
        }
    }
    sim_publish(sim);
}

static int64_t own_time_ns(void)
{
    struct timespec now;
    CHECK(clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* One thread, which adds up the processor time that others could have shared. */
static void run_timed(void *shared_ns, int32_t count, ParallelTask *task, void *context)
{
    int64_t started = own_time_ns();
    for (int32_t i = 0; i < count; i++)
        task(context, i);
    *(int64_t *)shared_ns += own_time_ns() - started;
}

static int compare_times(const void *a, const void *b)
{
    return int_compare(*(const int64_t *)a, *(const int64_t *)b);
}

int main(void)
{
    Pack *pack = flood_pack(SIDE);
    Sim *sims[] = {flood_begin(pack, 0), flood_begin(pack, 0)};
    Gang *gang = gang_new(2);
    sim_set_parallel(sims[1], gang_parallel(gang));
    int64_t times_ns[2][ROUNDS], shared_ns = 0, whole_ns = 0;
    sim_set_parallel(sims[0], (Parallel){run_timed, &shared_ns});
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (int32_t i = 0; i < 2; i++) {
            churn(sims[i], (uint64_t)round);
            uint64_t started = uv_hrtime();
            int64_t before_ns = own_time_ns();
            flood_pass(sims[i]);
            whole_ns += i ? 0 : own_time_ns() - before_ns;
            times_ns[i][round] = (int64_t)(uv_hrtime() - started);
        }
    }
    Hash hashes[] = {sim_hash(sims[0]), sim_hash(sims[1])};
    CHECK(hash_equal(&hashes[0], &hashes[1]));

    for (int32_t i = 0; i < 2; i++) {
        qsort(times_ns[i], ROUNDS, sizeof times_ns[i][0], compare_times);
        sim_free(sims[i]);
    }
    printf("{\"oneMs\": %f, \"twoMs\": %f, \"inTasks\": %f}\n", (double)times_ns[0][MEDIAN] / 1e6,
           (double)times_ns[1][MEDIAN] / 1e6, (double)shared_ns / (double)whole_ns);
    gang_free(gang);
    pack_free(pack);
    return 0;
}
