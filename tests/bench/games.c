/* Has the strong bot play whole games, and prints the mean costs of their parts as JSON.
 *
 *     bench_games SCENARIO SEATS GAMES */
#include <stdio.h>

#include "bot/bot.h"
#include "tests/bench/stage.h"

typedef struct Totals {
    double generation_ms, play_ms;
    int32_t rounds;
} Totals;

/* Before the first command, a host saves the world and sends a snapshot of each view. */
static Sim *begin(const Setup *setup)
{
    Sim *sim = sim_new(setup);
    Buffer bytes = {0};
    sim_save(sim, &bytes);
    for (int32_t team = 0; team < setup_team_count(setup); team++)
        sim_write_snapshot(sim, team, 0, &bytes);
    buffer_free(&bytes);
    return sim;
}

static void play(const Setup *setup, Totals *totals)
{
    const Bot *seated[MAX_SEATS];
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        seated[seat] = bot_strongest();
    double started = processor_ms();
    Sim *sim = begin(setup);
    double begun = processor_ms();
    bot_play(sim, seated, NULL, NULL);
    totals->play_ms += processor_ms() - begun;
    totals->generation_ms += begun - started;
    totals->rounds += sim_turn(sim);
    sim_free(sim);
}

int main(int argc, char **argv)
{
    CHECK(argc == 4);
    Pack *pack = stage_pack();
    int32_t games = stage_number(argv[3]);
    Totals totals = {0};
    for (int32_t game = 0; game < games; game++) {
        Setup setup = stage_setup(pack, argv[1], game);
        CHECK(setup_seats(&setup, stage_number(argv[2]), NULL, NULL) == ERR_NONE);
        play(&setup, &totals);
    }
    printf("{\"generationMs\": %f, \"roundMs\": %f, \"rounds\": %d}\n",
           totals.generation_ms / games, totals.play_ms / totals.rounds, totals.rounds / games);
    pack_free(pack);
    return 0;
}
