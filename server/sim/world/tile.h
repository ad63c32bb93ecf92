/* The map's layers. Writing goes through here, so that the teams that see a tile learn of it. */
#ifndef SKEP_SIM_WORLD_TILE_H
#define SKEP_SIM_WORLD_TILE_H

#include "sim/kernel/world.h"

extern const uint8_t blank_tiles[CHUNK_TILES];

static inline int32_t tile_get(const World *world, LayerId layer, Hex tile)
{
    return state_tile(&world->state, layer, tile);
}

/* NULL off the map, and in a view for a tile that was never seen. */
static inline const TerrainDef *tile_terrain(const World *world, Hex tile)
{
    Ref terrain = tile_get(world, LAYER_TERRAIN, tile);
    return terrain ? DEF(world->rules, terrains, terrain) : NULL;
}

/* Whether it blocks sight and every mode. Such a tile holds matter back. */
bool terrain_is_wall(const TerrainDef *terrain);

/* A chunk's tiles, which are all 0 if it was never written. */
static inline const uint8_t *tiles_of(const Layer *layer, int32_t chunk)
{
    const uint8_t *tiles = layer_chunk(layer, chunk);
    return tiles ? tiles : blank_tiles;
}

/* `tiles` may be NULL. */
static inline bool tiles_are_blank(const uint8_t *tiles)
{
    return !tiles || memcmp(tiles, blank_tiles, CHUNK_TILES) == 0;
}

/* `terrain` is not 0. */
static inline const TerrainDef *terrain_under_cover(const Rules *rules, Ref terrain, Ref cover)
{
    const TerrainDef *ground = DEF(rules, terrains, terrain);
    return cover && !terrain_is_wall(ground) ? DEF(rules, terrains, cover) : ground;
}

/* What a tile of a plane counts as, with the matter that covers it. NULL like tile_terrain. */
static inline const TerrainDef *plane_surface_at(const World *world, const Layer *plane,
                                                 TileIndex index)
{
    Ref terrain = layer_at(&plane[LAYER_TERRAIN], index);
    Ref cover = layer_at(&plane[LAYER_COVER], index);
    return terrain ? terrain_under_cover(world->rules, terrain, cover) : NULL;
}

static inline const TerrainDef *plane_surface(const World *world, const Layer *plane, Hex tile)
{
    Extent extent = world->state.extent;
    return extent_holds(extent, tile) ? plane_surface_at(world, plane, tile_index(extent, tile))
                                      : NULL;
}

static inline const TerrainDef *tile_surface(const World *world, Hex tile)
{
    return plane_surface(world, world->state.layers[0], tile);
}

/* Whether any mode can enter it. */
static inline bool terrain_is_passable(const TerrainDef *terrain)
{
    for (int32_t mode = 0; mode < MAX_MODES; mode++) {
        if (terrain->cost[mode])
            return true;
    }
    return false;
}

/* NULL unless it can be dug. */
static inline const RockDef *tile_rock(const World *world, Hex tile)
{
    const TerrainDef *terrain = tile_terrain(world, tile);
    return terrain && terrain->rock.hardness ? &terrain->rock : NULL;
}

static inline Hex map_centre(const World *world)
{
    return (Hex){world->state.extent.width / 2, world->state.extent.height / 2};
}

/* Keeps the value within the layer's range. Does nothing off the map. */
void tile_set(World *world, LayerId layer, Hex tile, int32_t value);
/* Tells the teams of a chunk that was written directly. */
void tiles_share(World *world, LayerId layer, int32_t chunk);

/* Whether it is fertile, and has no finished building on it. */
bool tile_can_flower(const World *world, Hex tile);
/* These leave flowers only on a tile that can flower. New terrain is unworn, and hides nothing.
 */
void tile_set_terrain(World *world, Hex tile, Ref terrain);
void tile_set_flowers(World *world, Hex tile, int32_t loads);

/* Whether every mode of movement can enter a tile. */
bool tile_is_open(const World *world, Hex tile);
/* The last open tile from the centre in a direction, where waves land. */
Hex map_shore(const World *world, int32_t direction);

/* Visits the tiles of a layer that are not zero, in chunk order. A blank chunk costs next to
 * nothing. The visitor may change the tile. */
typedef void TileVisitor(World *world, Hex tile, int32_t value, int32_t plane);
void tiles_visit(World *world, int32_t plane, LayerId id, TileVisitor *visit);

#endif
