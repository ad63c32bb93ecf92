/* Looks for a racing line, for hints and bots. No rule depends on what it finds. */
#ifndef SKEP_SIM_SYSTEMS_RACES_LINE_H
#define SKEP_SIM_SYSTEMS_RACES_LINE_H

#include "sim/kernel/command_type.h"

typedef struct Skill {
    int32_t rounds;      /* that it looks ahead */
    int32_t whim_tenths; /* of a tile, that it may give up for a landing that it fancies */
} Skill;

enum { MAX_LINE_ROUNDS = 7 };

/* Fills in the piece and tile of a `steer` that begins the best line that it finds.
 * False if the seat has no racer with a checkpoint to pass. */
bool line_suggest(const World *view, int32_t seat, Skill skill, Command *command);

#endif
