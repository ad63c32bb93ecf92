/* `bench_boards ENTRIES` measures what it costs to store that many runs on one board, and then to
 * read a page of it. The runs are made up, but go into a real database file in the current folder
 * by the store's own calls. Each read is of another place, so that no cache holds the answer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "store/sql.h"

/* A batch is what a busy server gathers for one commit. */
enum { BATCH = 8, READS = 2001, PAGE = 50 };
enum { TOP, DEEP, AROUND, KINDS };

static uint8_t word[] = "bench", empty_array[] = {0x90};
static const Buffer sample = {word, sizeof word - 1};

static Terms bench_terms(void)
{
    return (Terms){hash_of(buffer_bytes(&sample)), KIND_SET_SEED, sample, sample, sample, 1};
}

static Hash hash_number(const char *purpose, int32_t number)
{
    return hash_prefixed(purpose, (Bytes){(const uint8_t *)&number, sizeof number});
}

static int32_t draw(const char *purpose, int32_t number, int32_t bound)
{
    uint32_t bits;
    memcpy(&bits, hash_number(purpose, number).bytes, sizeof bits);
    return (int32_t)(bits % (uint32_t)bound);
}

static Player player_of(int32_t number)
{
    Player player = {0};
    memcpy(player.key.bytes, hash_number("key", number).bytes, KEY_BYTES);
    (void)snprintf(player.name.text, sizeof player.name.text, "Player %d", number);
    return player;
}

/* Many tie, as they would on a real board. */
static Result result_of(int32_t number)
{
    return (Result){OUTCOME_WON, 12 + draw("turns", number, 20), draw("score", number, 2000)};
}

typedef struct Entrant {
    Player player;
    RunFile file;
    RunEntry entry;
    StoreCall calls[2];
} Entrant;

static void fill(Database *database, int32_t end)
{
    Terms terms = bench_terms();
    Entrant *batch = memory_new(BATCH, sizeof *batch);
    for (int32_t first = 0; first < end;) {
        CallQueue calls = STAILQ_HEAD_INITIALIZER(calls);
        for (int32_t i = 0; i < BATCH && first < end; i++, first++) {
            Entrant *one = &batch[i];
            one->player = player_of(first);
            one->file = (RunFile){buffer_bytes(&sample), .signers = {{one->player.key}}, 1};
            one->entry = (RunEntry){hash_number("run", first),
                                    &terms,
                                    &one->file,
                                    .is_won = true,
                                    .ranked = true,
                                    .moves = hash_number("moves", first),
                                    .credits = {{0, result_of(first), {empty_array, 1}}}};
            one->calls[0] = (StoreCall){STORE_REGISTER, .player = &one->player};
            one->calls[1] = (StoreCall){STORE_ENTER_RUN, .entry = &one->entry};
            STAILQ_INSERT_TAIL(&calls, &one->calls[0], link);
            STAILQ_INSERT_TAIL(&calls, &one->calls[1], link);
        }
        database_perform_all(database, &calls);
        CHECK(batch[0].calls[1].fault.code == ERR_NONE);
    }
    free(batch);
}

static double processor_us(void)
{
    struct timespec now;
    CHECK(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) == 0);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_us(Database *database, int32_t entries, int32_t kind)
{
    static double times[READS];
    for (int32_t i = 0; i < READS; i++) {
        int32_t number = draw("reader", i, entries);
        Player player = player_of(number);
        Result result = result_of(number);
        result.turns = 22 + draw("depth", i, 9);
        BoardPage page = {{bench_terms()},
                          .after = kind == DEEP ? place_of(KIND_SET_SEED, &result, 0) : BOARD_TOP,
                          .around = kind == AROUND ? &player.key : NULL,
                          .limit = PAGE};
        double started = processor_us();
        CHECK(database_perform(database, &(StoreCall){STORE_READ_BOARD, .page = &page}) ==
              ERR_NONE);
        times[i] = processor_us() - started;
        CHECK(page.total == entries && page.rows.count >= PAGE / 2);
        CHECK(kind != DEEP || page.rows.items[0].rank > entries * 2 / 5);
        free(page.rows.items);
    }
    qsort(times, READS, sizeof *times, compare_times);
    return times[READS / 2];
}

static Database *open_database(const char *folder)
{
    Database *database;
    CHECK(database_open(folder, &database, NULL) == ERR_NONE);
    PackRecord pack = {bench_terms().pack, sample};
    CHECK(database_perform(database, &(StoreCall){STORE_ADD_PACK, .pack = &pack}) == ERR_NONE);
    return database;
}

int main(int argc, char **argv)
{
    int32_t entries = argc == 2 ? int_clamp(strtol(argv[1], NULL, 10), 0, INT32_MAX) : 0;
    char folder[] = "bench-boards-XXXXXX", path[64];
    CHECK(entries >= 1000 && mkdtemp(folder));
    Database *database = open_database(folder);
    double started = processor_us();
    fill(database, entries);
    printf("{\"store_ms\": %.0f", (processor_us() - started) / 1000);
    static const char *const names[KINDS] = {"top_us", "deep_us", "around_us"};
    for (int32_t kind = 0; kind < KINDS; kind++)
        printf(", \"%s\": %.1f", names[kind], median_us(database, entries, kind));
    /* Not getrusage's peak, which begins at that of the program that started this one. */
    size_t resident;
    CHECK(uv_resident_set_memory(&resident) == 0);
    database_close(database);

    (void)snprintf(path, sizeof path, "%s/skep.db", folder);
    struct stat file;
    CHECK(stat(path, &file) == 0);
    printf(", \"file_bytes\": %lld, \"memory_bytes\": %zu}\n", (long long)file.st_size, resident);
    return unlink(path) == 0 && rmdir(folder) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
