/* skepd balance: sums up a series of games. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/plot.h"
#include "cli/series.h"
#include "protocol/file.h"
#include "protocol/json.h"

enum { MAX_GAMES = 1000000, BAR_WIDTH = 30, LINE_WIDTH = 100 };

static const char *const measure_names[MEASURE_COUNT] = {
    [MEASURE_TURNS] = "turns",
    [MEASURE_WINNING_TURNS] = "winning_turns",
    [MEASURE_SCORE] = "score",
    [MEASURE_COMMANDS] = "commands",
    [MEASURE_TURN_COMMANDS] = "commands_per_turn",
};

static const struct {
    const char *name;
    int32_t percent;
} quantiles[] = {{"min", 0}, {"p25", 25}, {"median", 50}, {"p75", 75}, {"max", 100}};

static bool is_contest(const Setup *setup)
{
    return DEF(setup->rules, scenarios, setup->scenario)->contest;
}

static void put_spread(Buffer *out, const Spread *spread)
{
    if (!spread->count) {
        put_nil(out);
        return;
    }
    put_map(out, COUNT_OF(quantiles));
    for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
        put_int_at(out, quantiles[q].name, spread_at(spread, quantiles[q].percent));
}

/* Writes the two pairs `used` and `never_used`. */
static void put_assets(Batch *report, const Survey *survey, const Rules *rules)
{
    Batch used = {0}, never_used = {0};
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        Batch counts = {0}, ids = {0};
        for (Ref ref = 1; ref <= rules_count(rules, asset_info[asset].section); ref++) {
            if (!survey->offered.holds[asset][ref])
                continue;
            Text id = rules_id(rules, asset_info[asset].section, ref);
            put_int_at(batch_next(&counts), id, survey->wins_with[asset][ref]);
            if (!survey->wins_with[asset][ref])
                put_text(batch_next(&ids), id);
        }
        put_text(batch_next(&used), asset_info[asset].name);
        put_batch_map(&used.bytes, &counts);
        put_text(batch_next(&never_used), asset_info[asset].name);
        put_batch_array(&never_used.bytes, &ids);
        buffer_free(&counts.bytes);
        buffer_free(&ids.bytes);
    }
    put_text(batch_next(report), "used");
    put_batch_map(&report->bytes, &used);
    put_text(batch_next(report), "never_used");
    put_batch_map(&report->bytes, &never_used);
    buffer_free(&used.bytes);
    buffer_free(&never_used.bytes);
}

static void print_json(const Survey *survey, const BotGame *game)
{
    const Setup *setup = &game->setup;
    Batch report = {0};
    put_int_at(batch_next(&report), "games", survey->games);
    put_int_at(batch_next(&report), "won", survey->won[setup->teams[0]]);
    put_int_at(batch_next(&report), "exhausted", survey->exhausted);
    if (is_contest(setup)) {
        put_int_at(batch_next(&report), "draws", survey->unwon);
        put_text(batch_next(&report), "won_by_place");
        put_array(&report.bytes, (size_t)setup_team_count(setup));
        for (int32_t team = 0; team < setup_team_count(setup); team++)
            put_int(&report.bytes, survey->won[team]);
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        put_text(batch_next(&report), measure_names[measure]);
        put_spread(&report.bytes, &survey->spreads[measure]);
    }
    put_assets(&report, survey, setup->rules);

    Buffer encoded = {0};
    put_batch_map(&encoded, &report);
    json_print(buffer_bytes(&encoded));
    buffer_free(&encoded);
    buffer_free(&report.bytes);
}

static double percent_of(const Survey *survey, int32_t games)
{
    return 100.0 * games / survey->games;
}

static void print_places(const Survey *survey, const BotGame *game)
{
    printf("\n%-8s %-9s %8s\n", "place", "bot", "won");
    for (int32_t seat = 0; seat < game->setup.seat_count; seat++) {
        int32_t team = game->setup.teams[seat];
        printf("%-8d %-9s %8d %7.1f%%\n", team + 1, bot_name(game->bots[seat]), survey->won[team],
               percent_of(survey, survey->won[team]));
    }
    printf("%-18s %8d %7.1f%%\n", "draws", survey->unwon, percent_of(survey, survey->unwon));
}

static void print_spreads(const Survey *survey)
{
    printf("\n%-18s", "");
    for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
        printf(" %8s", quantiles[q].name);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (!survey->spreads[measure].count)
            continue;
        printf("\n%-18s", measure_names[measure]);
        for (int32_t q = 0; q < COUNT_OF(quantiles); q++)
            printf(" %8d", spread_at(&survey->spreads[measure], quantiles[q].percent));
    }
    printf("\n");
}

/* A wrapped line for each sort of asset: those that winners used, or those that they never did. */
static void print_assets(const Survey *survey, const Rules *rules, bool used, const char *heading)
{
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        int column = 0;
        for (Ref ref = 1; ref <= rules_count(rules, asset_info[asset].section); ref++) {
            int32_t wins = survey->wins_with[asset][ref];
            if (!survey->offered.holds[asset][ref] || (wins > 0) != used)
                continue;
            Text id = rules_id(rules, asset_info[asset].section, ref);
            if (heading)
                printf("\n%s\n", heading);
            heading = NULL;
            column += column ? printf(",") : printf("  %-10s", asset_info[asset].name);
            if (column + (int)(strlen(id) + sizeof " 1000000,") > LINE_WIDTH)
                column = printf("\n  %-10s", "");
            column += used ? printf(" %s %d", id, wins) : printf(" %s", id);
        }
        if (column)
            printf("\n");
    }
}

static void print_table(const Survey *survey, const BotGame *game)
{
    int32_t won = survey->won[game->setup.teams[0]];
    printf("Won %d of %d (%.1f%%).\n", won, survey->games, percent_of(survey, won));
    if (survey->exhausted)
        printf("%d reached the limits of a run file, and ended there.\n", survey->exhausted);
    if (is_contest(&game->setup))
        print_places(survey, game);
    print_spreads(survey);
    if (survey->unwon < survey->games) {
        print_assets(survey, game->setup.rules, true, "Games in which the winner used each:");
        print_assets(survey, game->setup.rules, false, "Never used by a winner:");
    }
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

/* The figures are printed first, so that a plot that cannot be written does not lose them. */
static Err report(const Arguments *arguments, const Series *series, Survey *survey, Fault *fault)
{
    TRY(series_play(series, survey, fault));
    (arguments_switch(arguments, "json") ? print_json : print_table)(survey, series->game);
    const char *path = arguments_text(arguments, "plot");
    if (!path)
        return ERR_NONE;
    Buffer svg = {0};
    plot_survey(survey, &series->game->setup, series->game->bots, &svg);
    Err err = file_write(path, buffer_bytes(&svg), fault);
    buffer_free(&svg);
    return err;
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
    Survey survey = {0};
    Fault fault;
    if (report(arguments, &series, &survey, &fault))
        status = program_fail(arguments, &fault);
    survey_free(&survey);
    pack_free(game.pack);
    return status;
}

static const Flag flags[] = {
    GAME_FLAGS,
    {"games", "N", "How many games to play", .required = true},
    {"seeds", "PREFIX", "Play the seeds PREFIX1, PREFIX2 and so on", "balance-"},
    {"plot", "FILE.svg", "Draw the win rate and each resource by turn"},
    JSON_FLAG,
};

const Subcommand balance_subcommand = {"balance",
                                       "Have bots play many seeds, and sum up the results",
                                       .flags = SLICE(flags), .run = run};
