/* Dice are keyed, not streamed: a roll is a function of the seed and of what it is for. So no roll
 * shifts another, and a new system, a hidden fight or an ally changes nobody's luck. */
#ifndef SKEP_SIM_KERNEL_DICE_H
#define SKEP_SIM_KERNEL_DICE_H

#include "sim/kernel/world.h"

enum { ROLL_FUEL = 4 };

/* Actors are named by their tile, since ids depend on what allies have made. */
typedef struct Roll {
    const char *purpose; /* at most 24 bytes */
    Hex actor, target;
    int32_t count; /* tells apart rolls that agree in all else */
} Roll;

/* A number from 0 to sides - 1, which differs from turn to turn. */
int32_t dice_roll(const World *world, Roll roll, int32_t sides);
/* The same in every turn. */
int32_t dice_roll_timeless(const World *world, Roll roll, int32_t sides);

#endif
