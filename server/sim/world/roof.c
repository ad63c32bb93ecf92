#include "sim/world/roof.h"

#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

static bool is_dug(const Layer *dug, Hex tile)
{
    return dug && layer_get(dug, tile);
}

/* Rock that is too hard to dig holds as well, and so does the edge of the map. */
static bool is_pillar(const World *world, Hex tile, const Layer *dug)
{
    const TerrainDef *terrain = tile_terrain(world, tile);
    if (!terrain || terrain->rock.hardness)
        return !is_dug(dug, tile);
    return terrain_is_wall(terrain);
}

static bool is_propped_from(const World *world, Hex tile, int32_t distance)
{
    EACH_AT (piece, world, tile) {
        int32_t reach = piece_kind(world, piece)->holds;
        if (reach && distance <= reach)
            return true;
    }
    return false;
}

bool roof_is_loose(const World *world, Hex tile, const Layer *dug)
{
    Ref roof = tile_get(world, is_dug(dug, tile) ? LAYER_TERRAIN : LAYER_ROOF, tile);
    int32_t span = roof ? DEF(world->rules, terrains, roof)->rock.span : 0;
    for (int32_t i = 0; span && i < hex_area(MAX_ROOF_SPAN); i++) {
        Hex near = hex_spiral(tile, i);
        int32_t distance = hex_distance(tile, near);
        world_burn(world, 1);
        if ((distance <= span && is_pillar(world, near, dug)) ||
            is_propped_from(world, near, distance))
            return false;
    }
    return span > 0;
}
