/* Everything that is fixed before a game's first command. */
#ifndef SKEP_SIM_KERNEL_SETUP_H
#define SKEP_SIM_KERNEL_SETUP_H

#include "protocol/schema.h"
#include "protocol/wire.h"

typedef struct Rules Rules;

enum { MAX_OPTIONS = 8 };

typedef struct Setup {
    const Rules *rules;
    Ref scenario;
    int32_t options[MAX_OPTIONS]; /* for each of the scenario's options, the place of its choice */
    int32_t seat_count;
    int32_t teams[MAX_SEATS]; /* by seat; teams are numbered from 0, with no gaps */
    char seed[MAX_SEED_BYTES + 1];
} Setup;

/* Starts a setup with the scenario's default options, its fewest seats and its featured seed. */
Err setup_init(Setup *setup, const Rules *rules, Bytes scenario, Fault *fault);

/* Each of these leaves the setup as it was if it refuses. */
Err setup_seed(Setup *setup, Bytes seed, Fault *fault);
Err setup_option(Setup *setup, Bytes name, Bytes choice, Fault *fault);
/* A map from names to choices, which are text. NULL and nil stand for an empty one. */
Err setup_options(Setup *setup, const Value *options, Fault *fault);
/* With NULL for `teams`, all seats are allies in a co-op scenario and rivals in a contest. */
Err setup_seats(Setup *setup, int64_t count, const int32_t *teams, Fault *fault);

/* Writes every option, defaults included, sorted by name: equal setups give equal bytes. */
void setup_write_options(const Setup *setup, Buffer *out);

const char *setup_scenario_id(const Setup *setup);
int32_t setup_team_count(const Setup *setup);
/* False for a scenario whose runs never go on a board. */
bool setup_is_ranked(const Setup *setup);
/* Whether a drawn seed gives a map that nobody can have studied. */
bool setup_is_shuffled(const Setup *setup);
/* Whether it is a campaign's hub or one of its missions, and whether it is the hub. */
bool setup_is_campaign(const Setup *setup);
bool setup_is_hub(const Setup *setup);

#endif
