/* The going on a tile: what it is to one walker, from whichever side it comes. For most strides the
 * going on their two tiles says all that course.h would, so a search reads each tile only once. */
#ifndef SKEP_SIM_WORLD_GOING_H
#define SKEP_SIM_WORLD_GOING_H

#include "sim/world/mode.h"
#include "sim/world/step.h"

/* Costs that are none: it cannot be entered, or only the whole rule can tell. */
enum { GOING_BARRED = 0, GOING_TRICKY = -1 };

typedef struct Going {
    int16_t height; /* or UNKNOWN_HEIGHT */
    int8_t cost;
    bool occupied; /* by a piece that can be passed */
} Going;

/* Whether a walker's own mode is one that goes step by step. If not, every stride is tricky. */
static inline bool going_suits(const World *world, const Walker *walker)
{
    return walker->mode && !mode_coasts(world->rules, walker->mode);
}

/* For a tile of the map. It burns no fuel, and calls tricky any tile on which a step would. */
static inline Going going_on(const World *world, const Walker *walker, Hex tile)
{
    const Layer *plane = fog_plane(world, walker->knower.team);
    TileIndex index = tile_index(world->state.extent, tile);
    const TerrainDef *terrain = plane_surface_at(world, plane, index);
    Going going = {UNKNOWN_HEIGHT, 1};
    if (terrain) {
        going.height =
            (int16_t)(layer_at(&plane[LAYER_HEIGHT], index) + layer_at(&plane[LAYER_PILE], index));
        going.cost = (int8_t)mode_cost(world->rules, walker->mode, terrain);
    }
    const SpotChunk *spots = world->spots[index.chunk];
    if (terrain && !going.cost) {
        bool tricky = terrain->gap || terrain->pit || spots_cover(spots, index.offset) ||
                      mode_standing(world->rules, walker->mode, terrain);
        return (Going){going.height, tricky ? GOING_TRICKY : GOING_BARRED};
    }
    const Piece *solid = walker->piece ? spots_solid(spots, index.offset) : NULL;
    if (!solid)
        return going;
    going.occupied = solid->id != walker->piece->id;
    bool plain = solid->team == walker->knower.team &&
                 (!going.occupied || step_passes(world, walker, walker->mode, solid));
    return plain ? going : (Going){going.height, GOING_TRICKY};
}

/* The cost of a stride from one tile to the next. A cliff is tricky, be it up or down. */
static inline int32_t going_cost(Going from, Going to, int32_t climb)
{
    bool known = from.height != UNKNOWN_HEIGHT && to.height != UNKNOWN_HEIGHT;
    return from.cost <= 0 || (to.cost > 0 && known && abs(to.height - from.height) > climb)
               ? GOING_TRICKY
               : to.cost;
}

#endif
