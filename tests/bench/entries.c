/* Enters made-up ranked runs on one board, each in a commit of its own, in the kind of store that
 * tests/unit/server/stores.h chooses. On PostgreSQL each holds the common lock throughout, so this
 * is the most that all nodes together can enter. */
#include <uv.h>

#include "tests/unit/server/store_calls.h"

enum { RUNS = 1000 };

int main(void)
{
    Path store = store_new();
    Database *database = stock(store_open(&store));
    uint64_t luck = 1, started_ns = uv_hrtime();
    for (int32_t number = 1; number <= RUNS; number++) {
        SampleRun run = {number, .result = {OUTCOME_WON, 12 + test_random(&luck, 20)},
                         .key = sample_key(number)};
        CHECK(enter_run(database, run, &(RunOutcome){0}, &(Fault){0}) == ERR_NONE);
    }
    printf("{\"ms\": %.3f}\n", (double)(uv_hrtime() - started_ns) / 1e6 / RUNS);
    database_close(database);
    store_remove(&store);
    return 0;
}
