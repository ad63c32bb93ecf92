#include "sim/world/sight.h"

#include "sim/world/piece.h"
#include "sim/world/spots.h"

bool knows_stranger(const World *world, Knower knower, const Piece *piece)
{
    if (team_is_players(knower.team))
        return fog_known_id(piece, knower.team) != 0;
    if (piece_kind(world, piece)->inert && !piece_kind(world, piece)->slight)
        return true;
    return knower.eyes && sight_notices(world, ALL_KNOWING, knower.eyes,
                                        piece_nearest_tile(world, piece, knower.eyes->at));
}

bool sight_is_barred(const World *world, Knower knower, Hex tile)
{
    if (!extent_holds(world->state.extent, tile))
        return false;
    const Layer *plane = fog_plane(world, knower.team);
    TileIndex index = tile_index(world->state.extent, tile);
    const TerrainDef *terrain = plane_surface_at(world, plane, index);
    if (terrain && terrain->opaque)
        return true;
    /* Smoke that is only remembered has most likely cleared. */
    if (layer_at(&plane[LAYER_SMOKE], index) &&
        (!team_is_players(knower.team) || fog_is_lit(world, knower.team, tile)))
        return true;
    const SpotChunk *spots = world->spots[index.chunk];
    return spots && tiles_include(&spots->barriers, index.offset) &&
           knows_piece(world, knower, spots_solid(spots, index.offset));
}

static bool side_is_clear(const World *world, Knower knower, Hex from, Bearing line, int32_t side)
{
    world_burn(world, line.ring);
    for (int32_t ring = 1; ring < line.ring; ring++) {
        Bearing between = {line.sixth, ring, bearing_place_in(line, ring, side)};
        if (sight_is_barred(world, knower, hex_towards(from, between)))
            return false;
    }
    return true;
}

bool sight_is_clear(const World *world, Knower knower, Hex from, Hex to)
{
    if (hex_distance(from, to) <= 1)
        return true;
    Bearing line = hex_bearing(hex_subtract(to, from));
    return side_is_clear(world, knower, from, line, 1) ||
           side_is_clear(world, knower, from, line, -1);
}

static bool sees(const World *world, Knower knower, const Piece *piece, Hex tile)
{
    int32_t distance = hex_distance(piece->at, tile);
    if (distance <= piece->awareness)
        return true;
    return distance <= piece->view_distance &&
           hex_in_cone(hex_step((Hex){0}, piece->facing, 1), piece->view_angle,
                       hex_subtract(tile, piece->at)) &&
           sight_is_clear(world, knower, piece->at, tile);
}

bool sight_sees(const World *world, const Piece *piece, Hex tile)
{
    return sees(world, ALL_KNOWING, piece, tile);
}

bool sight_notices(const World *world, Knower knower, const Piece *watcher, Hex tile)
{
    if (!sees(world, knower, watcher, tile))
        return false;
    const TerrainDef *terrain = known_terrain(world, knower, tile);
    return !(terrain && terrain->hides) || hex_distance(watcher->at, tile) <= 1;
}
