/* The part of rules.h that describes flocks, which only rules.h includes.
 * server/pack/format_flocks.c says what each key means. */
#ifndef SKEP_SIM_KERNEL_RULES_FLOCKS_H
#define SKEP_SIM_KERNEL_RULES_FLOCKS_H

enum { MAX_FLOCK_RADIUS = 5 };

typedef struct FlockDef {
    int32_t radius, space_tenths, roam;
    int32_t separation_percent, alignment_percent, cohesion_percent, whim_percent;
    Tags prey;
    Ref strike;
    int32_t company, sated_turns;
} FlockDef;

#endif
