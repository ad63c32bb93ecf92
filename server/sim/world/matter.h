/* The matter on one tile.
 *
 * Each material has a layer of its own, which holds its depth, and they lie on a tile in the order
 * of their density. So whatever is denser is underneath at once, and nothing is lost to make room.
 * What they amount to for a traveller or a watcher is kept in three more layers (`cover`, `pile`
 * and `smoke`), so that neither the other rules nor a client need know of materials. */
#ifndef SKEP_SIM_WORLD_MATTER_H
#define SKEP_SIM_WORLD_MATTER_H

#include "sim/world/tile.h"

_Static_assert(LAYER_MATTER_10 - LAYER_MATTER_1 + 1 == MAX_MATERIALS, "A layer for each material");

/* Loops over the members of a Materials, as Refs. */
#define EACH_MATERIAL(material, set)                                                   \
    for (Ref material##_left = (Ref)(set), material;                                   \
         material##_left && (material = __builtin_ctz((unsigned)material##_left) + 1); \
         material##_left &= material##_left - 1)

static inline Materials material_bit(Ref material)
{
    return 1U << (material - 1);
}

static inline LayerId material_layer(Ref material)
{
    return (LayerId)(LAYER_MATTER_1 + material - 1);
}

/* The `heat` layer's byte as a signed number. */
static inline int32_t heat_of_byte(int32_t byte)
{
    return (int8_t)byte;
}

/* A tile's matter, taken out to be worked on. */
typedef struct Column {
    Materials present;
    uint8_t depth[MAX_MATERIALS]; /* by Ref less 1 */
    int16_t heat;
} Column;

/* Adds measures, or with fewer than 0 takes them away. Gives how many it could. */
static inline int32_t column_add(Column *column, Ref material, int32_t measures)
{
    int32_t before = column->depth[material - 1];
    int32_t after = int_clamp((int64_t)before + measures, 0, MAX_DEPTH);
    column->depth[material - 1] = (uint8_t)after;
    column->present &= ~material_bit(material);
    column->present |= after ? material_bit(material) : 0;
    return after - before;
}

/* The heat of a tile that is at this temperature, as nearly as the layer can hold it. */
int16_t heat_at(const World *world, int64_t degrees);

static inline int32_t column_degrees(const World *world, const Column *column)
{
    return world->game->air + column->heat * DEGREES_PER_HEAT;
}

/* The values of the layers that follow from a column. */
typedef struct Surface {
    uint8_t cover, pile, smoke;
} Surface;
Surface column_surface(const Rules *rules, const Column *column);

Column matter_get(const World *world, Hex tile);
/* These do nothing off the map. */
void matter_set(World *world, Hex tile, const Column *column);
/* Replaces all that is on a tile with fresh matter. */
void matter_lay(World *world, Hex tile, const Measures *measures);

/* Adds fresh matter, which brings the tile to its own temperature if it has one. */
void column_pour(const World *world, Column *column, Ref material, int32_t measures);

#endif
