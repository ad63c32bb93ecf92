/* The game as a pure function: state = f(rules, scenario, options, seats, seed, commands).
 *
 * This is all that a host needs. Nothing behind it does I/O, reads a clock or writes a global, so
 * different Sims may run on different threads at once, and may share one Rules. One Sim belongs to
 * one thread at a time. */
#ifndef SKEP_SIM_SIM_H
#define SKEP_SIM_SIM_H

#include "protocol/delta.h"
#include "protocol/result.h"
#include "sim/kernel/command.h"
#include "sim/kernel/parallel.h"
#include "sim/kernel/setup.h"

typedef struct Sim Sim;

/* Generates the world and begins turn 1. The setup is copied, and its rules must outlive the Sim.
 * This is the one call whose cost follows the size of the map. */
Sim *sim_new(const Setup *setup);
void sim_free(Sim *sim);
/* For when no more is to be asked of it for now: gives back its deltas, its scratch, and the views
 * that are quickly made again. It changes no result. */
void sim_rest(Sim *sim);
/* For a replay that nobody watches: its deltas mean nothing from now on. It changes no result, no
 * refusal and no fuel. */
void sim_unwatch(Sim *sim);
/* Lets the world phase of a large map use more threads, which changes no result. */
void sim_set_parallel(Sim *sim, Parallel parallel);

/* Appends the whole state. sim_load takes it back, with the same setup, and is only for bytes that
 * sim_save made: it checks ranges, but not that the rows make sense together. */
void sim_save(const Sim *sim, Buffer *out);
Err sim_load(const Setup *setup, Bytes saved, Sim **sim, Fault *fault);

/* Checks a command against its team's view, and then applies it to the world. A refusal changes
 * nothing, and depends on nothing that the team cannot know. The last `end_turn` of a round also
 * runs the world phase. A game that reaches the limits of a run file ends there, as lost.
 * The host gives its own commands, such as {do: "time_out", seat}, as NO_SEAT. */
Err sim_submit(Sim *sim, int32_t seat, const Command *command, Fault *fault);

/* What the last accepted command changed for a team, which may be nothing. Valid until the next,
 * or until sim_rest. */
const Delta *sim_delta(const Sim *sim, int32_t team);
/* All that a team knows, for as long as a delta is valid. Though the Sim is const, this makes the
 * team's view if there is none, and the Sim keeps it. */
const State *sim_view_state(const Sim *sim, int32_t team);
/* What snapshot_write would make of that. It needs no view. */
void sim_write_snapshot(const Sim *sim, int32_t team, size_t more, Buffer *out);
/* Only once the game is over: writes a snapshot of the team's view with the fog lifted. */
void sim_write_revealed(const Sim *sim, int32_t team, size_t more, Buffer *out);

/* The answers to `menu` and `preview` (docs/views.md), from the seat's view alone. Like
 * delta_write, each writes a map to which the caller adds `more` pairs. `piece` may be 0. */
void sim_menu(Sim *sim, int32_t seat, Id piece, size_t more, Buffer *out);
void sim_preview(Sim *sim, int32_t seat, const Command *command, size_t more, Buffer *out);

const Setup *sim_setup(const Sim *sim);
Extent sim_extent(const Sim *sim);
int32_t sim_turn(const Sim *sim);
bool sim_is_over(const Sim *sim);
/* Whether the game is waiting for this seat to end its turn. */
bool sim_awaits(const Sim *sim, int32_t seat);
/* Whether its colony has neither fallen nor resigned. */
bool sim_seat_stands(const Sim *sim, int32_t seat);
/* The turn in which a team met one of the scenario's objectives, or 0. */
int32_t sim_turn_met(const Sim *sim, int32_t team, Ref objective);
Result sim_result(const Sim *sim, int32_t team);
/* Gives away the whole world, so it is never sent while a game runs. */
Hash sim_hash(const Sim *sim);

#endif
