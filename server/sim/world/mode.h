/* Reading the table of movement modes. `own` is always the mode of the piece's kind. */
#ifndef SKEP_SIM_WORLD_MODE_H
#define SKEP_SIM_WORLD_MODE_H

#include "sim/kernel/world.h"

/* The mode whose costs it pays. */
static inline Ref mode_ground(const Rules *rules, Ref mode)
{
    Ref ground = DEF(rules, modes, mode)->ground;
    return ground ? ground : mode;
}

/* What it costs a mode to enter a terrain, or 0 if it cannot. */
static inline int32_t mode_cost(const Rules *rules, Ref mode, const TerrainDef *terrain)
{
    return terrain->cost[mode_ground(rules, mode) - 1];
}

/* The first mode that a cue leads to and that can enter the terrain, or 0. */
Ref mode_shift(const Rules *rules, Ref own, Ref mode, Cue cue, const TerrainDef *terrain);

/* The mode in which a piece that is in `mode` enters a terrain, or 0 if it cannot. */
static inline Ref mode_entering(const Rules *rules, Ref own, Ref mode, const TerrainDef *terrain)
{
    return mode_cost(rules, mode, terrain) ? mode
                                           : mode_shift(rules, own, mode, CUE_GROUND, terrain);
}

/* The mode in which a piece stands on a terrain, or 0 if it has no footing there. */
static inline Ref mode_standing(const Rules *rules, Ref own, const TerrainDef *terrain)
{
    return mode_entering(rules, own, own, terrain);
}

/* Whether a piece in this mode goes on by itself. `mode` may be 0. */
static inline bool mode_coasts(const Rules *rules, Ref mode)
{
    return mode && (DEF(rules, modes, mode)->aloft || !DEF(rules, modes, mode)->drag);
}

/* The speed that it uses up to go one tile in a direction. */
int32_t mode_drag(const World *world, Ref mode, int32_t direction);

#endif
