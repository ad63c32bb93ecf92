#include "sim/systems/mining/buried.h"

#include "sim/world/piece.h"
#include "sim/world/tile.h"

typedef ARRAY_OF(Hex) Tiles;

static void wake_sleepers(World *world)
{
    EACH_ROW (Sleeper, sleeper, &world->state) {
        if (!world_burn(world, 1) || tile_get(world, LAYER_BURIED, sleeper->at))
            continue;
        piece_add(world, (Placement){sleeper->kind, sleeper->team, NO_SEAT, sleeper->at,
                                     sleeper->facing, .charges = sleeper->charges,
                                     .wired = sleeper->wired, .wire = sleeper->wire});
        REMOVE(Sleeper, world, sleeper);
    }
}

/* Gives whether the tile has turned out not to be rock. */
static bool unearth(World *world, Hex tile, int32_t floor_height)
{
    Ref hidden = tile_get(world, LAYER_BURIED, tile);
    if (!hidden)
        return false;
    tile_set_terrain(world, tile, hidden);
    if (tile_rock(world, tile))
        return false;
    tile_set(world, LAYER_HEIGHT, tile, floor_height);
    return true;
}

void buried_expose(World *world, Hex open)
{
    int32_t height = tile_get(world, LAYER_HEIGHT, open);
    Tiles cave = {0};
    ARRAY_PUSH(cave, open);
    for (int32_t i = 0; i < cave.count && world_burn(world, HEX_DIRECTIONS); i++) {
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Hex tile = hex_step(cave.items[i], direction, 1);
            if (unearth(world, tile, height))
                ARRAY_PUSH(cave, tile);
        }
    }
    if (cave.count > 1) {
        Event event = event_of_game(EVENT_CAVE_OPENED);
        event.at = event.from = cave.items[1];
        event_raise(world, event, 0, 0);
        wake_sleepers(world);
    }
    free(cave.items);
}

static void expose_if_face(World *world, Hex tile, int32_t hidden UNUSED, int32_t plane UNUSED)
{
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex beside = hex_step(tile, direction, 1);
        const TerrainDef *terrain = tile_terrain(world, beside);
        if (terrain && terrain_is_passable(terrain))
            buried_expose(world, beside);
    }
}

void buried_expose_map(World *world)
{
    tiles_visit(world, 0, LAYER_BURIED, expose_if_face);
}

void buried_sound(World *world, Hex tile)
{
    Ref hidden = tile_get(world, LAYER_BURIED, tile);
    const RockDef *cover = tile_rock(world, tile);
    if (!hidden || !cover)
        return;
    if (DEF(world->rules, terrains, hidden)->rock.hardness)
        tile_set_terrain(world, tile, hidden);
    else if (cover->hollow)
        tile_set(world, LAYER_TERRAIN, tile, cover->hollow);
}
