/* A system is one constant descriptor, and one line in systems/list.def. The kernel knows the game
 * only through these. */
#ifndef SKEP_SIM_KERNEL_SYSTEM_H
#define SKEP_SIM_KERNEL_SYSTEM_H

#include "sim/kernel/command_type.h"
#include "sim/kernel/effect.h"
#include "sim/kernel/formula.h"

/* Within a phase, systems run in the order of the list. */
typedef enum Phase {
    /* Once, before turn 1. */
    PHASE_GENERATE,
    PHASE_FOUND,
    /* The world phase, when every team has had its turn. */
    PHASE_WORK,
    PHASE_PRODUCE,
    PHASE_EAT,
    PHASE_ACT,
    PHASE_TIMERS,
    PHASE_FOG,
    PHASE_CALENDAR,
    PHASE_JUDGE,
    /* The start of each round. */
    PHASE_DAWN,
    /* After each command, for what players are shown between rounds. */
    PHASE_TIDY,
    PHASE_COUNT
} Phase;

typedef struct System {
    const char *name;
    SLICE_OF(CommandType) commands;
    SLICE_OF(EffectType) effects;
    SLICE_OF(Function) functions;
    void (*phase[PHASE_COUNT])(World *world);
    Handler *on[EVENT_COUNT];
    Handler *on_any;
    /* Told of each command, just before it is applied. */
    void (*before_command)(World *world, int32_t seat, const Command *command);
    /* Plays a piece's round for it, if the piece is one of this system's. */
    void (*autopilot)(World *world, const Piece *piece);
} System;

/* Ends with NULL. */
extern const System *const systems[];

#define EACH_SYSTEM(system)                                                            \
    for (const System *const *system##_at = systems, *system; (system = *system##_at); \
         system##_at++)

/* These give NULL for a name that no system has. */
const CommandType *command_type_find(Bytes name);
const Function *function_find(Bytes name);

/* All that the systems declare, counted from 0. NULL past the last. */
const CommandType *command_type_at(int32_t index);
const EffectType *effect_type_at(int32_t index);
const Function *function_at(int32_t index);

void systems_run(World *world, Phase phase);

#endif
