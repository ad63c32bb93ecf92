/* The going on a tile: what it is to one walker, from whichever side it comes. For most strides the
 * going on their two tiles says all that course.h would, so a search reads each tile only once. */
#ifndef SKEP_SIM_WORLD_GOING_H
#define SKEP_SIM_WORLD_GOING_H

#include "sim/world/mode.h"
#include "sim/world/step.h"

/* Costs that are none: it cannot be entered, or only the whole rule can tell. */
enum { GOING_BARRED = 0, GOING_TRICKY = -1 };

/* What a piece that stands on the tile means to the walker. */
typedef enum Holder { HELD_BY_NONE, HELD_PASSABLY, HELD_FAST } Holder;

typedef struct Going {
    int16_t height; /* or UNKNOWN_HEIGHT */
    int8_t cost;    /* of the ground */
    uint8_t holder;
} Going;

/* One chunk, as far as a walker knows it. It holds until the world changes. */
typedef struct Tract {
    const uint8_t *terrain, *cover, *height, *pile;
    const SpotChunk *spots;
    int32_t costs_at; /* the walker's place in a terrain's costs */
} Tract;

/* Whether a walker's own mode is one that goes step by step. If not, every stride is tricky. */
static inline bool going_suits(const World *world, const Walker *walker)
{
    return walker->mode && !mode_coasts(world->rules, walker->mode);
}

/* For a walker that the going suits. */
static inline Tract tract_of(const World *world, const Walker *walker, int32_t chunk)
{
    static const SpotChunk empty;
    const Layer *plane = fog_plane(world, walker->knower.team);
    return (Tract){tiles_of(&plane[LAYER_TERRAIN], chunk),
                   tiles_of(&plane[LAYER_COVER], chunk),
                   tiles_of(&plane[LAYER_HEIGHT], chunk),
                   tiles_of(&plane[LAYER_PILE], chunk),
                   world->spots[chunk] ? world->spots[chunk] : &empty,
                   mode_ground(world->rules, walker->mode) - 1};
}

/* The rest of going_on, for a tile that is taken or whose ground bars the walker's own mode. */
Going going_at_obstacle(const World *world, const Walker *walker, const Tract *tract,
                        int32_t offset, Going going);

static inline Going going_on(const World *world, const Walker *walker, const Tract *tract,
                             int32_t offset)
{
    Going going = {UNKNOWN_HEIGHT, 1};
    if (tract->terrain[offset]) {
        const TerrainDef *terrain =
            terrain_under_cover(world->rules, tract->terrain[offset], tract->cover[offset]);
        going.height = (int16_t)(tract->height[offset] + tract->pile[offset]);
        going.cost = (int8_t)terrain->cost[tract->costs_at];
    }
    return !going.cost || tiles_include(&tract->spots->solid, (uint32_t)offset)
               ? going_at_obstacle(world, walker, tract, offset, going)
               : going;
}

/* The cost of a stride from one tile to the next. A cliff is tricky, be it up or down. */
static inline int32_t going_cost(Going from, Going to, int32_t climb)
{
    if (from.cost <= 0)
        return GOING_TRICKY;
    if (abs(to.height - from.height) > climb && to.cost > 0 && from.height != UNKNOWN_HEIGHT &&
        to.height != UNKNOWN_HEIGHT)
        return GOING_TRICKY;
    return to.holder == HELD_FAST ? GOING_BARRED : to.cost;
}

/* A stride whose cost is above 0, as course_of_stride would give it. */
static inline void going_step(const World *world, const Walker *walker, Going going, Hex to,
                              int32_t direction, Step *step)
{
    const Piece *occupant = going.holder ? solid_at(world, to) : NULL;
    int32_t size = walker->size, mode = walker->mode;
    *step = (Step){to,
                   going.cost,
                   occupant,
                   .direction = direction,
                   .heading = direction,
                   .facing = direction,
                   .size = size,
                   .mode = mode,
                   .altitude = going.height};
}

#endif
