/* Dialogue, compiled: a list of steps with no wording. rules.h includes this. */
#ifndef SKEP_SIM_KERNEL_RULES_DIALOGUE_H
#define SKEP_SIM_KERNEL_RULES_DIALOGUE_H

#include "protocol/schema.h"

typedef struct Formula Formula;

typedef enum Beat {
    BEAT_SAY,
    BEAT_OPTION, /* those that follow each other are one choice */
    BEAT_JUMP,
    BEAT_UNLESS,
    BEAT_SET,
    BEAT_TRIGGER,
} Beat;

typedef struct BeatDef {
    Beat beat;
    const Formula *condition, *value;
    Ref speaker, variable, signal, dialogue;
    int32_t to; /* the count of steps is the end */
    bool once;
} BeatDef;

typedef struct DialogueDef {
    const char *id;
    SLICE_OF(BeatDef) steps;
} DialogueDef;

typedef struct SpeakerDef {
    const char *id;
    Ref piece;
    const Formula *condition; /* never asks whether a speaker is present */
    SLICE_OF(Ref) any_of;     /* none of which has an `any_of` itself */
} SpeakerDef;

#endif
