/* Movement modes: the states of a table whose transitions are `shifts`. rules.h includes this. */
#ifndef SKEP_SIM_KERNEL_RULES_TRAVEL_H
#define SKEP_SIM_KERNEL_RULES_TRAVEL_H

#include "protocol/schema.h"

typedef enum Cue {
    CUE_GROUND, /* the next tile is one that the mode cannot enter */
    CUE_DROP,   /* the next tile is lower than the mode can climb */
} Cue;

typedef struct ShiftDef {
    Cue on;
    Ref to; /* 0 for the piece's own mode */
} ShiftDef;

typedef struct ModeDef {
    const char *id;
    int32_t climb, fall_damage;
    bool jumps, passes_friends, passes_all;
    bool passing; /* it is no kind's own, so a map need not be open to it */
    Ref ground;
    int32_t drag;
    bool aloft, windborne;
    int32_t lift, sink, carry_percent;
    SLICE_OF(ShiftDef) shifts;
} ModeDef;

#endif
