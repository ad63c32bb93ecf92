/* A round of matter: grains and liquids flow, a few times over, and then each tile meets the air.
 */
#ifndef SKEP_SIM_SYSTEMS_MATERIALS_STEPS_H
#define SKEP_SIM_SYSTEMS_MATERIALS_STEPS_H

#include "sim/systems/materials/window.h"

enum {
    FLOWS_PER_ROUND = 4,
};

/* What all the tasks of a pass are given. */
typedef struct Pass {
    const World *world;
    Window *windows;
    int32_t beat;                     /* which of the game's flows this is */
    bool walls[MAX_TERRAINS_REF + 1]; /* by terrain, and 0 is off the map */
    bool sources[MAX_TERRAINS_REF + 1], springs[MAX_TERRAINS_REF + 1];
} Pass;

/* Whether nothing can flow or drift into a tile. */
static inline bool window_is_dam(const Window *window, const Pass *pass, Cell cell)
{
    return pass->walls[window->sheets[LAYER_TERRAIN][cell]] |
           (window->has_barriers && window_has_barrier(window, pass->world, cell));
}

/* Whether something can happen on a terrain with no matter there. */
static inline bool terrain_is_source(const TerrainDef *terrain)
{
    return terrain->springs || terrain->temperature;
}

/* Whether any of a chunk's tiles holds something that flows. If not, they need no flow_step. */
bool flow_may_start(const World *world, int32_t chunk, const TileSet *tiles);
/* Moves matter within the window, margin included, so the chunks of a pass must not touch. */
void flow_step(const Pass *pass, Window *window);
/* Gives each tile of the chunk its drift, heat, ageing and reactions, all from the map as it was.
 * It writes no margin, so all chunks are one pass. */
void air_step(const Pass *pass, Window *window);

/* Wakes all matter, heat and springs. Call it whenever the air's temperature has changed. */
void matter_wake_all(World *world);
void matter_step(World *world);

#endif
