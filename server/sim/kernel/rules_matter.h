/* The part of the rules that describes matter. server/pack/format_matter.c says what each key
 * means. */
#ifndef SKEP_SIM_KERNEL_RULES_MATTER_H
#define SKEP_SIM_KERNEL_RULES_MATTER_H

#include "protocol/schema.h"

enum {
    MAX_DEPTH = UINT8_MAX, /* of one material on one tile, in measures */
    MEASURES_PER_STEP = 16,
    MAX_DEGREES = 1000,
    MILD_DEGREES = 15, /* the air where there are no seasons */
    DEGREES_PER_HEAT = 5,
};

/* So many measures of each material, by its Ref less 1. */
typedef struct Measures {
    int32_t of[MAX_MATERIALS];
} Measures;

/* A set of materials: bit i is the one with Ref i + 1. */
typedef uint32_t Materials;

/* Those before MATTER_GAS take up room. */
typedef enum MatterForm { MATTER_SOLID, MATTER_GRAIN, MATTER_LIQUID, MATTER_GAS } MatterForm;

typedef struct MaterialDef {
    const char *id;
    MatterForm form;
    int32_t density, flow, slope;
    int32_t lifetime;
    Ref leaves;
    int32_t temperature;
    Ref terrain;
    int32_t deep;
    bool blinds;
    Ref conducts;
} MaterialDef;

typedef struct ReactionDef {
    const char *id;
    Measures takes, gives;
    uint64_t on; /* Tags */
    int32_t rate, above, below, thin, up_to;
    bool announced;
    Materials taken, given; /* what `takes` and `gives` name */
} ReactionDef;

/* A set of reactions: bit i is the one with Ref i + 1. */
typedef uint64_t ReactionSet;
_Static_assert(MAX_REACTIONS_REF <= 64, "A ReactionSet has a bit for each");

/* The materials that take up room, as they lie on a tile: the densest first. */
typedef struct Strata {
    Ref items[MAX_MATERIALS];
    int32_t count;
} Strata;

#endif
