/* Plays a campaign's mission. What a mission is for can be told from its rules: things that can be
 * picked up, rock whose digging is counted, foes, and a place to come back to. */
#include "bot/mind.h"
#include "bot/tunnel.h"
#include "sim/world/action.h"
#include "sim/world/roof.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"
#include "sim/world/travel.h"

enum {
    UNSEEN_WORTH_A_KNOCK = 12,
    INLAND_SHARE = 6,  /* it looks first within this part of the map's width from its centre */
    SPARE_TURNS = 2,   /* that it leaves itself on the way home */
    PICKUP_STEPS = 20, /* what one thing picked up in flight is worth, in steps still to go */
};

typedef struct Outing {
    Mind *mind;
    const World *view;
    const Piece *unit;
    Ref pick, knock, leap;
    int32_t power; /* of the pick */
} Outing;

static Outing outing_of(Mind *mind, const Piece *unit)
{
    Outing outing = {mind, mind->view, unit};
    Scope scope = scope_of_piece(mind->view, unit);
    EACH_ITEM (Ref, action, piece_kind(mind->view, unit)->actions) {
        Effects effects = DEF(mind->view->rules, actions, *action)->effects;
        const Effect *dig = effects_find(effects, "dig");
        if (dig) {
            outing.pick = *action;
            outing.power = int_max(0, formula_value(dig->amount, &scope));
        }
        outing.knock = effects_find(effects, "sound") ? *action : outing.knock;
        outing.leap = effects_find(effects, "leap") ? *action : outing.leap;
    }
    return outing;
}

static Command use(const Outing *outing, Ref action, Hex tile)
{
    Command command = command_named("act");
    command.piece = outing->unit->id;
    command.subject = action;
    return command_needs_tile(outing->view, &command) ? command_aimed(command, tile) : command;
}

static bool choose(const Outing *outing, Command command)
{
    if (advice_check(outing->view, outing->mind->seat, &command, NULL))
        return false;
    outing->mind->chosen = command;
    return true;
}

static bool holds_at(const Outing *outing, const Formula *condition, Hex tile)
{
    Scope scope = scope_of_piece(outing->view, outing->unit);
    scope.at = tile;
    return formula_holds(condition, &scope);
}

static bool would_take(const Outing *outing, const KindDef *kind, Hex tile)
{
    return kind->pickup.action && holds_at(outing, kind->pickup.condition, tile);
}

static bool is_loot(const Outing *outing, const Piece *prop)
{
    return !prop->carrier && would_take(outing, piece_kind(outing->view, prop), prop->at);
}

/* A marker that can be stood on, and that does nothing. */
static bool is_landmark(const Outing *outing, const Piece *prop)
{
    const KindDef *kind = piece_kind(outing->view, prop);
    return kind->class == CLASS_PROP && kind->slight && kind->inert && !kind->fuse_turns &&
           !kind->pickup.action && !kind->portal;
}

static bool is_foe(const Outing *outing, const Piece *piece)
{
    return teams_are_foes(outing->unit->team, piece->team) && piece_is_exposed(outing->view, piece);
}

static bool is_roused_foe(const Outing *outing, const Piece *piece)
{
    return is_foe(outing, piece) && piece->mood != MOOD_PATROL;
}

static bool is_counted_rock(const void *context, Hex tile)
{
    const Outing *outing = context;
    const RockDef *rock = tile_rock(outing->view, tile);
    const Effect *count = rock ? effects_find(rock->yields, "tally") : NULL;
    return count && holds_at(outing, count->condition, tile);
}

static bool is_worth_digging(const void *context, Hex tile)
{
    const Outing *outing = context;
    const RockDef *rock = tile_rock(outing->view, tile);
    EACH_AT (prop, outing->view, tile) {
        if (is_loot(outing, prop) && !hex_equal(tile, outing->unit->at))
            return true;
    }
    if (!rock)
        return false;
    const Effect *place = effects_find(rock->yields, "place");
    return rock->hollow == tile_get(outing->view, LAYER_TERRAIN, tile) ||
           (place && would_take(outing, DEF(outing->view->rules, pieces, place->subject), tile));
}

static bool is_unseen(const void *context, Hex tile)
{
    const Outing *outing = context;
    return extent_holds(outing->view->state.extent, tile) && !tile_terrain(outing->view, tile);
}

static bool is_unseen_inland(const void *context, Hex tile)
{
    const World *view = ((const Outing *)context)->view;
    return is_unseen(context, tile) &&
           hex_distance(tile, map_centre(view)) <= view->state.extent.width / INLAND_SHARE;
}

static bool is_on_the_round(const void *context, Hex tile)
{
    const World *view = ((const Outing *)context)->view;
    int32_t radius = view->state.extent.width / INLAND_SHARE;
    return hex_distance(tile, hex_step(map_centre(view), view->game->turn / 2, radius)) <= 1;
}

/* Ground that hurts is put up with while the unit has most of its health. */
static bool is_safe(const void *context, Hex tile)
{
    const Outing *outing = context;
    const TerrainDef *terrain = tile_terrain(outing->view, tile);
    bool is_hale = 2 * outing->unit->health > outing->unit->max_health;
    return !tile_is_in_peril(outing->view, tile) &&
           (is_hale || !terrain || !terrain->effects.count);
}

/* Goes to the last tile of the route that it knows, can reach this turn, and could rest on. */
static void follow(const Outing *outing, const Route *route)
{
    const World *view = outing->view;
    int32_t budget = travel_budget(outing->unit);
    for (int32_t i = 0; i < route->count; i++) {
        Command move = command_aimed(command_named("move"), route->items[i].to);
        move.piece = outing->unit->id;
        budget -= route->items[i].cost;
        if (budget < 0 || !tile_terrain(view, move.tile))
            return;
        if (!solid_at(view, move.tile) &&
            (is_safe(outing, move.tile) || !is_safe(outing, outing->unit->at)))
            choose(outing, move);
    }
}

static void go_to(const Outing *outing, Hex tile)
{
    Walker walker = walker_of(outing->view, outing->unit);
    Route route;
    route_find(outing->view, &walker, outing->unit->at, tile, 0, &route);
    follow(outing, &route);
}

typedef bool Wanted(const Outing *outing, const Piece *piece);

/* The nearest such piece that can be reached, or NULL, and the way to it. */
static const Piece *find_way(const Outing *outing, Wanted *is_wanted, Route *best)
{
    Walker walker = walker_of(outing->view, outing->unit);
    const Piece *found = NULL;
    EACH_PIECE (piece, outing->view) {
        if (!is_wanted(outing, piece))
            continue;
        const KindDef *kind = piece_kind(outing->view, piece);
        /* A thing is picked up by a step, so one that fell within reach takes a step too. */
        bool is_near = hex_distance(outing->unit->at, piece->at) <= kind->pickup.reach;
        int32_t within = !kind->slight ? 1 : is_near ? 0 : kind->pickup.reach;
        Route route;
        route_find(outing->view, &walker, outing->unit->at, piece->at, within, &route);
        bool is_useless = kind->pickup.action && (!route.count || !is_safe(outing, piece->at));
        if (route.arrives && !is_useless && (!found || route.cost < best->cost)) {
            *best = route;
            found = piece;
        }
    }
    return found;
}

/* These two give whether there is such a goal. The unit may still lack the points to set out. */
static bool walk_to(const Outing *outing, Wanted *is_wanted)
{
    Route route;
    const Piece *goal = find_way(outing, is_wanted, &route);
    if (!goal)
        return false;
    outing->mind->purpose = piece_kind(outing->view, goal)->pickup.action;
    follow(outing, &route);
    return true;
}

static bool is_open(const World *view, Hex tile)
{
    return tile_terrain(view, tile) && !tile_rock(view, tile);
}

static bool dig_to(const Outing *outing, TunnelGoal *is_goal)
{
    const World *view = outing->view;
    Digger digger = {view, outing->unit, outing->power, is_goal == is_safe, true};
    Hex stand = outing->unit->at;
    Tunnel way = tunnel_find(&digger, stand, is_goal, outing);
    if (!way.found)
        return false;
    outing->mind->purpose =
        is_goal == is_worth_digging || is_goal == is_counted_rock ? outing->pick : 0;
    if (tile_rock(view, way.first)) {
        choose(outing, use(outing, outing->pick, way.first));
        return true;
    }
    for (int32_t steps = travel_budget(outing->unit);
         steps > 0 && way.found && way.cost && is_open(view, way.first); steps--) {
        stand = solid_at(view, way.first) ? stand : way.first;
        way = tunnel_find(&digger, way.first, is_goal, outing);
    }
    go_to(outing, stand);
    return true;
}

/* What a flight would pick up, less how far from more of it the flight would end. */
static int32_t worth_of_flight(const Outing *outing, const Preview *flight)
{
    int32_t worth = 0, nearest = PICKUP_STEPS;
    EACH_PIECE (prop, outing->view) {
        if (!is_loot(outing, prop))
            continue;
        int32_t least = MAX_AMOUNT, last = MAX_AMOUNT;
        EACH_ITEM (MarkedTile, marked, flight->marks) {
            last = marked->mark == MARK_PATH ? hex_distance(marked->tile, prop->at) : last;
            least = int_min(least, last);
        }
        if (least <= piece_kind(outing->view, prop)->pickup.reach)
            worth += PICKUP_STEPS;
        else
            nearest = int_min(nearest, last);
    }
    return worth + PICKUP_STEPS - nearest;
}

static bool try_leap(const Outing *outing)
{
    int32_t best = 0;
    int32_t range = outing->leap ? DEF(outing->view->rules, actions, outing->leap)->range : 0;
    for (int32_t i = 1; i < hex_area(range); i++) {
        Command leap = use(outing, outing->leap, hex_spiral(outing->unit->at, i));
        Preview flight = {0};
        if (!advice_preview(outing->view, outing->mind->seat, &leap, &flight, NULL) &&
            !flight.hits.count) {
            int32_t worth = worth_of_flight(outing, &flight);
            best = worth > best && choose(outing, leap) ? worth : best;
        }
        preview_free(&flight);
    }
    return best > 0;
}

static bool try_knock(const Outing *outing, int32_t least_unseen)
{
    int32_t radius = outing->knock ? DEF(outing->view->rules, actions, outing->knock)->radius : 0;
    int32_t unseen = 0;
    for (int32_t i = 1; i < hex_area(radius); i++)
        unseen += is_unseen(outing, hex_spiral(outing->unit->at, i));
    return outing->knock && unseen >= least_unseen &&
           choose(outing, use(outing, outing->knock, outing->unit->at));
}

/* The last objective is taken to be coming back, and the others to be why it went out. */
static bool is_time_to_leave(const Outing *outing)
{
    Route way;
    if (!find_way(outing, is_landmark, &way))
        return false;
    int32_t lacking = 0, last = 0;
    EACH_ROW (Objective, objective, &outing->view->state) {
        lacking += last;
        last = objective->progress < objective->goal;
    }
    int32_t turns = outing->view->scenario->turns - outing->view->game->turn - SPARE_TURNS;
    return !lacking || way.cost >= turns * outing->unit->max_points * outing->unit->speed;
}

/* While there is rock whose digging is counted, calm foes are left in peace. */
static bool has_digging_first(const Outing *outing)
{
    Extent extent = outing->view->state.extent;
    for (int32_t i = 0; i < extent.width * extent.height; i++) {
        if (is_counted_rock(outing, (Hex){i % extent.width, i / extent.width}))
            return true;
    }
    return false;
}

/* With a place to come back to, it searches to the map's edge and then goes there. Otherwise what
 * it wants has been overlooked, and it goes round the middle, knocking. */
static void search(const Outing *outing)
{
    Route way;
    if (dig_to(outing, is_worth_digging) || try_knock(outing, UNSEEN_WORTH_A_KNOCK) ||
        dig_to(outing, is_unseen_inland))
        return;
    if (!find_way(outing, is_landmark, &way)) {
        if (!try_knock(outing, 0))
            dig_to(outing, is_on_the_round);
    } else if (!dig_to(outing, is_unseen)) {
        walk_to(outing, is_landmark);
    }
}

/* Where waves come, the landing is held. Elsewhere the leader goes looking. */
static void run(const Outing *outing)
{
    const World *view = outing->view;
    bool leads = piece_kind(view, outing->unit)->vital;
    if ((!is_safe(outing, outing->unit->at) && dig_to(outing, is_safe)) ||
        (leads && is_time_to_leave(outing) && walk_to(outing, is_landmark)) ||
        walk_to(outing, is_roused_foe) ||
        (has_digging_first(outing) && (!leads || dig_to(outing, is_counted_rock))) ||
        walk_to(outing, is_foe) || (leads && try_leap(outing)) || walk_to(outing, is_loot))
        return;
    if (view->scenario->waves.count)
        go_to(outing, hex_step(outing->mind->colony->home, outing->unit->id % HEX_DIRECTIONS, 2));
    else if (leads)
        search(outing);
}

bool advise_errand(Mind *mind)
{
    const World *view = mind->view;
    if (view->scenario->role != ROLE_MISSION || view->scenario->builds.count)
        return false;
    const Command rest = command_named("end_turn");
    if (mind_try(mind, command_named("act")))
        return true;
    mind->chosen = rest;
    EACH_OWNED (unit, view, mind->seat) {
        Outing outing = outing_of(mind, unit);
        if (mind->chosen.type == rest.type && travel_is_possible(view, unit) && travel_budget(unit))
            run(&outing);
    }
    return true;
}
