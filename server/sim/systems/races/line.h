/* Looks for a racing line, for hints and bots. No rule depends on what it finds. */
#ifndef SKEP_SIM_SYSTEMS_RACES_LINE_H
#define SKEP_SIM_SYSTEMS_RACES_LINE_H

#include "sim/kernel/command_type.h"

enum { MAX_LINE_ROUNDS = 7 };

/* Fills in the piece and tile of a `steer` that begins the best line that it finds for so many
 * rounds. False if the seat has no racer with a checkpoint to pass. */
bool line_suggest(const World *view, int32_t seat, int32_t rounds, Command *command);

#endif
