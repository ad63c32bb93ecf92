/* The tiles and pieces that each shape of action covers. */
#include "sim/world/action.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"

typedef struct Survey {
    const Scope *scope;
    Knower knower;
    const ActionDef *def;
    Area *area;
} Survey;

static void add_target(Area *area, const Piece *piece)
{
    for (int32_t i = 0; i < area->targets.count; i++) {
        if (area->targets.items[i] == piece)
            return;
    }
    if (area->targets.count < MAX_TARGETS)
        area->targets.items[area->targets.count++] = piece;
}

static void add_tile(const Survey *survey, Hex tile, const Piece *spared)
{
    const World *world = survey->scope->world;
    if (!extent_holds(world->state.extent, tile))
        return;
    world_burn(world, 2);
    survey->area->tiles.items[survey->area->tiles.count++] = tile;
    EACH_AT (piece, world, tile) {
        if (piece != spared && piece_is_exposed(world, piece) &&
            knows_piece(world, survey->knower, piece))
            add_target(survey->area, piece);
    }
}

static void add_disc(const Survey *survey, Hex centre, int32_t radius)
{
    for (int32_t i = 0; i < hex_area(radius); i++)
        add_tile(survey, hex_spiral(centre, i), NULL);
}

/* Runs on past the tile that it is aimed at, to its full range. */
static void add_line(const Survey *survey)
{
    const Scope *scope = survey->scope;
    survey->area->end = scope->from;
    for (int32_t step = 1; step <= action_range(survey->def, scope->self); step++) {
        Hex tile = hex_line(scope->from, scope->at, step, 1);
        const TerrainDef *terrain = known_terrain(scope->world, survey->knower, tile);
        if (!extent_holds(scope->world->state.extent, tile))
            return;
        int32_t before = survey->area->targets.count;
        add_tile(survey, tile, scope->self);
        bool met = survey->area->targets.count > before;
        if (met || !(terrain && terrain->opaque))
            survey->area->end = tile;
        const Piece *solid = known_solid(scope->world, survey->knower, tile);
        if ((terrain && terrain->opaque) || (met && survey->def->shape == SHAPE_BOLT) ||
            (solid && piece_kind(scope->world, solid)->opaque))
            return;
    }
}

static void add_arc(const Survey *survey)
{
    const Scope *scope = survey->scope;
    int32_t direction = hex_direction(scope->from, scope->at);
    for (int32_t turn = -1; turn <= 1; turn++)
        add_tile(survey, hex_step(scope->from, direction + turn + HEX_DIRECTIONS, 1), scope->self);
}

static void add_cone(const Survey *survey)
{
    const Scope *scope = survey->scope;
    Hex axis = hex_subtract(scope->at, scope->from);
    for (int32_t i = 1; i < hex_area(action_range(survey->def, scope->self)); i++) {
        Hex tile = hex_spiral(scope->from, i);
        if (hex_in_cone(axis, survey->def->angle, hex_subtract(tile, scope->from)) &&
            sight_is_clear(scope->world, survey->knower, scope->from, tile))
            add_tile(survey, tile, scope->self);
    }
}

void action_area(const Scope *scope, Knower knower, const ActionDef *def, Area *area)
{
    Survey survey = {scope, knower, def, area};
    area->tiles.count = area->targets.count = 0;
    area->end = scope->at;
    if (action_needs_direction(def) && hex_equal(scope->from, scope->at))
        return;
    switch (def->shape) {
    case SHAPE_TILE:
    case SHAPE_SELF:
    case SHAPE_BLAST:
        add_disc(&survey, scope->at, def->shape == SHAPE_TILE ? 0 : def->radius);
        break;
    case SHAPE_LINE:
    case SHAPE_BOLT:
        add_line(&survey);
        break;
    case SHAPE_ARC:
        add_arc(&survey);
        break;
    case SHAPE_CONE:
        add_cone(&survey);
        break;
    }
}
