/* The shape of a round: each team's phase in turn, and then the world phase. */
#ifndef SKEP_SIM_KERNEL_ROUND_H
#define SKEP_SIM_KERNEL_ROUND_H

#include "sim/kernel/command.h"
#include "sim/kernel/world.h"

/* Generates the map, founds the colonies and begins turn 1. */
void round_start_game(World *world);

/* Whether the game is waiting for this seat to end its turn. */
bool round_awaits(const World *world, int32_t seat);

/* Applies a command that passed its check, and runs whatever phases that brings on. */
void round_apply(World *world, int32_t seat, const Command *command);

/* Ends the game. The teams that have not won have lost. */
void round_end_game(World *world);

#endif
