/* skepd balance: sums up a series of games. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/series.h"
#include "protocol/json.h"

enum { MAX_GAMES = 1000000, BAR_WIDTH = 30 };

static const struct {
    const char *name;
    size_t offset; /* of an int32_t in a GameRecord */
} measures[] = {
    {"turns", offsetof(GameRecord, result.turns)},
    {"score", offsetof(GameRecord, result.score)},
    {"commands", offsetof(GameRecord, commands)},
};

static const struct {
    const char *name;
    int32_t percent;
} quantiles[] = {{"min", 0}, {"p25", 25}, {"median", 50}, {"p75", 75}, {"max", 100}};

typedef struct Summary {
    int32_t games, won;
    int32_t spread[COUNT_OF(measures)][COUNT_OF(quantiles)];
} Summary;

static int compare_ints(const void *a, const void *b)
{
    return int_compare(*(const int32_t *)a, *(const int32_t *)b);
}

static Summary summarise(const Series *series)
{
    Summary summary = {series->count};
    int32_t *values = memory_new((size_t)series->count, sizeof *values);
    for (int32_t i = 0; i < series->count; i++)
        summary.won += series->records[i].result.outcome == OUTCOME_WON;
    for (int32_t m = 0; m < COUNT_OF(measures); m++) {
        for (int32_t i = 0; i < series->count; i++)
            values[i] = *(const int32_t *)((const char *)&series->records[i] + measures[m].offset);
        qsort(values, (size_t)series->count, sizeof *values, compare_ints);
        for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
            summary.spread[m][q] = values[(series->count - 1) * quantiles[q].percent / 100];
    }
    free(values);
    return summary;
}

static void print_json(const Summary *summary)
{
    Buffer report = {0};
    put_map(&report, 2 + COUNT_OF(measures));
    put_int_at(&report, "games", summary->games);
    put_int_at(&report, "won", summary->won);
    for (int32_t m = 0; m < COUNT_OF(measures); m++) {
        put_text(&report, measures[m].name);
        put_map(&report, COUNT_OF(quantiles));
        for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
            put_int_at(&report, quantiles[q].name, summary->spread[m][q]);
    }
    json_print(buffer_bytes(&report));
    buffer_free(&report);
}

static void print_table(const Summary *summary)
{
    printf("Won %d of %d (%.1f%%).\n\n%-10s", summary->won, summary->games,
           100.0 * summary->won / summary->games, "");
    for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
        printf(" %8s", quantiles[q].name);
    for (int32_t m = 0; m < COUNT_OF(measures); m++) {
        printf("\n%-10s", measures[m].name);
        for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
            printf(" %8d", summary->spread[m][q]);
    }
    printf("\n");
}

static void show_progress(int32_t finished, int32_t count)
{
    static const char bar[BAR_WIDTH + 1] = "##############################";
    if (finished == count)
        (void)fprintf(stderr, "\r\033[K");
    else
        (void)fprintf(stderr, "\r[%-*.*s] %d/%d", BAR_WIDTH, BAR_WIDTH * finished / count, bar,
                      finished, count);
}

static int run(const Arguments *arguments)
{
    BotGame game;
    Series series = {&game, arguments_text(arguments, "seeds"),
                     .on_progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    if (!arguments_int(arguments, "games", 1, MAX_GAMES, &series.count))
        return EXIT_USAGE;
    int status = cli_read_game(arguments, &game);
    if (status != EXIT_SUCCESS)
        return status;
    series.records = memory_new((size_t)series.count, sizeof *series.records);
    Fault fault;
    if (series_play(&series, &fault)) {
        status = program_fail(arguments, &fault);
    } else {
        Summary summary = summarise(&series);
        (arguments_switch(arguments, "json") ? print_json : print_table)(&summary);
    }
    free(series.records);
    pack_free(game.pack);
    return status;
}

static const Flag flags[] = {
    GAME_FLAGS,
    {"games", "N", "How many games to play", .required = true},
    {"seeds", "PREFIX", "Play the seeds PREFIX1, PREFIX2 and so on", "balance-"},
    JSON_FLAG,
};

const Subcommand balance_subcommand = {"balance",
                                       "Have bots play many seeds, and sum up the results",
                                       .flags = SLICE(flags), .run = run};
