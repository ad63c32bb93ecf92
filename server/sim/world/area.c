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
    Spots spots = spots_on(world, tile);
    EACH_ITEM (Spot, spot, spots) {
        const Piece *piece = spot->piece;
        if (piece != spared && piece_is_exposed(world, piece) &&
            knows_piece(world, survey->knower, piece))
            add_target(survey->area, piece);
    }
}

static void add_disc(const Survey *survey, Hex centre, int32_t radius)
{
    EACH_IN_DISC (tile, centre, radius)
        add_tile(survey, tile, NULL);
}

static void reach(Area *area, const Step *step)
{
    area->end = step->to;
    if (step->out)
        area->from = step->out->at;
}

/* What stops a missile is hit too. Something that `hits_portals` hits the portal and not its wall.
 */
static void add_barrier(const Survey *survey, const Piece *spared)
{
    Area *area = survey->area;
    const World *world = survey->scope->world;
    const Step *barred = &area->flight.barred;
    const TerrainDef *terrain = known_terrain(world, survey->knower, barred->to);
    const Piece *portal = survey->def->hits_portals
                              ? portal_met(world, survey->knower, barred->to, barred->heading)
                              : NULL;
    int32_t before = area->targets.count;
    if (portal) {
        area->tiles.items[area->tiles.count++] = barred->to;
        add_target(area, portal);
    } else {
        add_tile(survey, barred->to, spared);
    }
    if (area->targets.count > before || (terrain && !terrain->opaque)) {
        area->flight.items[area->flight.count++] = *barred;
        reach(area, barred);
    }
}

/* Runs on past the tile that it is aimed at, to its full range. Once it has been through a portal
 * it can hit whoever shot it. */
static void add_line(const Survey *survey)
{
    const Scope *scope = survey->scope;
    const Piece *spared = scope->self;
    Area *area = survey->area;
    int32_t range = action_range(survey->def, scope->self);
    Heading heading = heading_along(scope->from, scope->at, 0, range);
    course_of_missile(scope->world, survey->knower, scope->from, &heading, range,
                      !survey->def->hits_portals, &area->flight);
    area->end = scope->from;
    for (int32_t i = 0; i < area->flight.count; i++) {
        const Step *step = &area->flight.items[i];
        spared = step->in ? NULL : spared;
        add_tile(survey, step->to, spared);
        reach(area, step);
        if (area->targets.count && survey->def->shape == SHAPE_BOLT) {
            area->flight.count = i + 1;
            area->flight.blocked = false;
            return;
        }
    }
    if (area->flight.blocked)
        add_barrier(survey, spared);
}

/* What is lobbed at a portal flies on from its twin, over any piece, as far as its range is left.
 */
static void lob(const Survey *survey)
{
    const Scope *scope = survey->scope;
    Area *area = survey->area;
    int32_t flown = hex_distance(scope->from, scope->at) - 1;
    if (flown < 0 || !known_wall(scope->world, survey->knower, scope->at))
        return;
    Heading heading = heading_along(scope->from, scope->at, flown, MAX_ACTION_RANGE);
    course_of_missile(scope->world, survey->knower, hex_line(scope->from, scope->at, flown, 1),
                      &heading, action_range(survey->def, scope->self) - flown, 1, &area->flight);
    EACH_ITEM (Step, step, area->flight)
        reach(area, step);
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
    area->flight.count = 0;
    area->flight.blocked = false;
    area->from = scope->from;
    area->end = scope->at;
    if (action_needs_direction(def) && hex_equal(scope->from, scope->at))
        return;
    switch (def->shape) {
    case SHAPE_TILE:
    case SHAPE_SELF:
    case SHAPE_BLAST:
        if (def->lobbed && !def->hits_portals && scope->self)
            lob(&survey);
        add_disc(&survey, area->end, def->shape == SHAPE_TILE ? 0 : def->radius);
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
    case SHAPE_RECOIL:
        break;
    }
}
