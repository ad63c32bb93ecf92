/* The games over which the properties run. Game N is always the same: one of the scenarios in turn,
 * played by bots, with random commands mixed in. Most of those are illegal. The rest are accepted,
 * which takes play where no bot goes. */
#ifndef SKEP_TESTS_PROPERTIES_CORPUS_H
#define SKEP_TESTS_PROPERTIES_CORPUS_H

#include "bot/bot.h"
#include "pack/pack.h"
#include "sim/inside.h"

enum { MOST_COMMAND_TYPES = 128, MOST_HUB_DAYS = 60 };

typedef struct Match {
    Sim *sim; /* a test may swap it for a reloaded one */
    const Bot *bots[MAX_SEATS];
    uint64_t luck;
    int32_t accepted, refused;
    int32_t hub_days;               /* after which a campaign is closed */
    bool taken[MOST_COMMAND_TYPES]; /* by their place among all types: one has been accepted */
} Match;

/* A game of each scenario, or 200 under `tests/run.sh --long`. */
int32_t corpus_size(void);
/* The first game that is of this scenario. */
int32_t corpus_number_of(const Pack *pack, const char *scenario);

Match match_begin(const Pack *pack, int32_t number);

/* The next command to try, and whose it is. Its choice depends on the views alone. */
Command match_choose(Match *match, int32_t *seat);
/* Sends it through its wire form, as a player's would go. */
Err match_submit(Match *match, int32_t seat, const Command *command, Fault *fault);

/* A command that the menu offers, or one of any type, with arguments near the mark or far off it.
 */
Command random_command(Sim *sim, int32_t seat, uint64_t *luck);

/* A copy by way of a save. */
Sim *sim_copy(const Sim *sim, const Setup *setup);

#endif
