#include "sim/world/sight.h"

#include "sim/world/piece.h"
#include "sim/world/spots.h"

bool knows_piece(const World *world, Knower knower, const Piece *piece)
{
    if (world->viewer != NO_TEAM || knower.team == NO_TEAM || knower.team == piece->team)
        return true;
    if (team_is_players(knower.team))
        return fog_known_id(piece, knower.team) != 0;
    if (piece_kind(world, piece)->inert && !piece_kind(world, piece)->slight)
        return true;
    return knower.eyes && sight_notices(world, ALL_KNOWING, knower.eyes,
                                        piece_nearest_tile(world, piece, knower.eyes->at));
}

const Piece *known_solid(const World *world, Knower knower, Hex tile)
{
    const Piece *solid = solid_at(world, tile);
    return solid && knows_piece(world, knower, solid) ? solid : NULL;
}

static bool casts_shadow(const World *world, Knower knower, Hex tile)
{
    const TerrainDef *terrain = known_terrain(world, knower, tile);
    if (terrain && terrain->opaque)
        return true;
    /* Smoke that is only remembered has most likely cleared. */
    if (known_tile(world, knower, LAYER_SMOKE, tile) &&
        (!team_is_players(knower.team) || fog_is_lit(world, knower.team, tile)))
        return true;
    const Piece *solid = solid_at(world, tile);
    return solid && piece_kind(world, solid)->opaque && knows_piece(world, knower, solid);
}

static bool side_is_clear(const World *world, Knower knower, Hex from, Hex to, int32_t side)
{
    int32_t length = hex_distance(from, to);
    world_burn(world, length);
    for (int32_t step = 1; step < length; step++) {
        if (casts_shadow(world, knower, hex_line(from, to, step, side)))
            return false;
    }
    return true;
}

bool sight_is_clear(const World *world, Knower knower, Hex from, Hex to)
{
    return side_is_clear(world, knower, from, to, 1) || side_is_clear(world, knower, from, to, -1);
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
