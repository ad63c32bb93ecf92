/* Plays a unit that digs, where there is no colony to run. It knows its tools by their effects, and
 * takes the action that pays a resource into a tally as the point of it all. */
#include "bot/mind.h"
#include "bot/tunnel.h"
#include "sim/world/action.h"
#include "sim/world/roof.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"
#include "sim/world/travel.h"

enum {
    VEINS_WORTH_A_BOMB = 4,
    UNSEEN_WORTH_A_KNOCK = 30,
    DETOUR = 4, /* the tiles that it goes for something that it does not need */
};

typedef struct Shift {
    Mind *mind;
    const World *view;
    const Piece *miner;
    Ref pick, knock, prop, bomb, thruster, delivery;
    Ref wanted; /* the resource that the delivery takes */
    int32_t power;
} Shift;

static const ActionDef *def_of(const Shift *shift, Ref action)
{
    return DEF(shift->view->rules, actions, action);
}

static const KindDef *kind_placed(const World *view, Effects effects)
{
    const Effect *place = effects_find(effects, "place");
    return place ? DEF(view->rules, pieces, place->subject) : NULL;
}

static void take_up(Shift *shift, Ref action)
{
    const World *view = shift->view;
    const ActionDef *def = def_of(shift, action);
    const KindDef *placed = kind_placed(view, def->effects);
    const Effect *dig = effects_find(def->effects, "dig");
    if (!def->points)
        return;
    if (dig) {
        Scope scope = scope_of_piece(view, shift->miner);
        shift->pick = action;
        shift->power = int_max(0, formula_value(dig->amount, &scope));
    } else if (effects_find(def->effects, "sound")) {
        shift->knock = action;
    } else if (placed && placed->holds) {
        shift->prop = action;
    } else if (placed && kind_blast(view, placed)) {
        shift->bomb = action;
    } else if (def->shape == SHAPE_RECOIL) {
        shift->thruster = action;
    } else if (effects_find(def->effects, "tally")) {
        shift->delivery = action;
        EACH_REF (resource, view->rules, resources)
            shift->wanted = def->cost.of[resource - 1] ? resource : shift->wanted;
    }
}

static Command use(const Shift *shift, Ref action, Hex tile)
{
    Command command = command_named("act");
    command.piece = shift->miner->id;
    command.subject = action;
    return command_needs_tile(shift->view, &command) ? command_aimed(command, tile) : command;
}

static bool try_command(const Shift *shift, Command command)
{
    if (advice_check(shift->view, shift->mind->seat, &command, NULL))
        return false;
    shift->mind->chosen = command;
    return true;
}

static bool try_action(const Shift *shift, Ref action, Hex tile)
{
    return action && try_command(shift, use(shift, action, tile));
}

static bool gives_wanted(const Shift *shift, const KindDef *kind)
{
    Ref action = kind ? kind->pickup.action : 0;
    const Effect *give = action ? effects_find(def_of(shift, action)->effects, "give") : NULL;
    return give && give->subject == shift->wanted;
}

static bool is_vein(const Shift *shift, Hex tile)
{
    const RockDef *rock = tile_rock(shift->view, tile);
    return rock && gives_wanted(shift, kind_placed(shift->view, rock->yields));
}

/* Something that the miner would pick up on this tile, or NULL. */
static const KindDef *loot_from(const Shift *shift, Hex tile)
{
    Scope scope = scope_of_piece(shift->view, shift->miner);
    EACH_PIECE (piece, shift->view) {
        const KindDef *kind = piece_kind(shift->view, piece);
        if (kind->pickup.action && hex_distance(piece->at, tile) <= kind->pickup.reach &&
            !hex_equal(tile, shift->miner->at) && formula_holds(kind->pickup.condition, &scope))
            return kind;
    }
    return NULL;
}

static bool has_loot(const void *shift, Hex tile)
{
    return loot_from(shift, tile) != NULL;
}

static bool has_ore(const void *shift, Hex tile)
{
    return is_vein(shift, tile) || gives_wanted(shift, loot_from(shift, tile));
}

static bool is_unseen(const void *shift, Hex tile)
{
    return !tile_terrain(((const Shift *)shift)->view, tile);
}

static bool is_safe(const void *shift, Hex tile)
{
    return !tile_is_in_peril(((const Shift *)shift)->view, tile);
}

static bool is_home(const void *context, Hex tile)
{
    const Shift *shift = context;
    return hex_equal(tile, shift->mind->colony->home);
}

/* Where the thruster would leave the miner unhurt, which is where it is if nowhere. */
static Hex landing(const Shift *shift, const Command *thrust, int32_t *points)
{
    Preview preview = {0};
    Hex end = shift->miner->at;
    if (!advice_preview(shift->view, shift->mind->seat, thrust, &preview, NULL) &&
        !preview.hits.count) {
        EACH_ITEM (MarkedTile, marked, preview.marks)
            end = marked->mark == MARK_PATH ? marked->tile : end;
    }
    *points = preview.points;
    preview_free(&preview);
    return end;
}

/* Uses the thruster if that saves more of the way than its points would buy on foot. */
static bool try_thrust(const Shift *shift, const Digger *digger, TunnelGoal *goal, Tunnel way)
{
    const Piece *miner = shift->miner;
    int32_t direction = hex_direction(miner->at, way.first), best = 0, points;
    for (int32_t tiles = 1; tiles <= def_of(shift, shift->thruster)->range; tiles++) {
        Hex tile = hex_step(miner->at, direction, tiles);
        Command thrust = use(shift, shift->thruster, tile);
        if (!hex_equal(landing(shift, &thrust, &points), tile) || !is_safe(shift, tile) ||
            is_unseen(shift, tile))
            continue;
        Tunnel rest = tunnel_find(digger, tile, goal, shift);
        int32_t gain = way.cost - rest.cost - points * miner->speed;
        if (rest.found && gain > best && try_command(shift, thrust))
            best = gain;
    }
    return best > 0;
}

/* Gives whether such a goal is within `most`. The miner may still lack the points to set out. */
static bool head_for(const Shift *shift, TunnelGoal *goal, int32_t most, Ref purpose)
{
    const Piece *miner = shift->miner;
    Digger digger = {shift->view, miner, shift->power, goal == is_safe};
    Tunnel way = tunnel_find(&digger, miner->at, goal, shift);
    if (!way.found || way.cost > most)
        return false;
    shift->mind->purpose = purpose;
    if (tile_rock(shift->view, way.first)) {
        try_action(shift, shift->pick, way.first);
    } else if (!shift->thruster || !try_thrust(shift, &digger, goal, way)) {
        Walker walker = walker_of(shift->view, miner);
        Route route;
        int32_t points;
        Command move = command_aimed(command_named("move"), way.first);
        move.piece = miner->id;
        route_find(shift->view, &walker, miner->at, way.first, 0, &route);
        if (route.arrives && travel_foresee(miner, &route, &points) == route.count)
            try_command(shift, move);
    }
    return true;
}

static bool try_prop(const Shift *shift)
{
    Hex best = {0};
    int32_t most = 0;
    for (int32_t i = 0; shift->prop && i < hex_area(1); i++) {
        Hex tile = hex_spiral(shift->miner->at, i);
        Command command = use(shift, shift->prop, tile);
        int32_t saved = 0;
        for (int32_t j = 0; j < hex_area(1); j++)
            saved += tile_get(shift->view, LAYER_CRACKS, hex_spiral(tile, j)) == ROOF_FALLING;
        if (saved > most && command_is_legal(shift->view, shift->mind->seat, &command)) {
            most = saved;
            best = tile;
        }
    }
    return most > 1 && try_action(shift, shift->prop, best);
}

static int32_t count_around(const Shift *shift, Hex centre, int32_t radius, TunnelGoal *counts)
{
    int32_t count = 0;
    for (int32_t i = 0; i < hex_area(radius); i++) {
        Hex tile = hex_spiral(centre, i);
        count += extent_holds(shift->view->state.extent, tile) && counts(shift, tile);
    }
    return count;
}

static bool is_untouched_vein(const void *shift, Hex tile)
{
    return is_vein(shift, tile) && is_safe(shift, tile);
}

static bool try_bomb(const Shift *shift)
{
    int32_t range = shift->bomb ? def_of(shift, shift->bomb)->range : 0;
    for (int32_t i = 1; i < hex_area(range); i++) {
        Hex tile = hex_spiral(shift->miner->at, i);
        if (count_around(shift, tile, 1, is_untouched_vein) >= VEINS_WORTH_A_BOMB &&
            try_action(shift, shift->bomb, tile))
            return true;
    }
    return false;
}

static bool try_knock(const Shift *shift)
{
    return shift->knock &&
           count_around(shift, shift->miner->at, def_of(shift, shift->knock)->radius, is_unseen) >=
               UNSEEN_WORTH_A_KNOCK &&
           try_action(shift, shift->knock, shift->miner->at);
}

static bool try_delivery(const Shift *shift)
{
    for (int32_t i = 1; i < hex_area(1); i++) {
        if (try_action(shift, shift->delivery, hex_spiral(shift->miner->at, i)))
            return true;
    }
    return false;
}

static bool can_deliver_from(const void *context, Hex tile)
{
    const Shift *shift = context;
    const ActionDef *def = def_of(shift, shift->delivery);
    for (int32_t side = 0; !solid_at(shift->view, tile) && side < HEX_DIRECTIONS; side++) {
        Scope scope = action_scope(shift->view, shift->miner, hex_step(tile, side, 1));
        scope.from = tile;
        if (!action_check_aim(&scope, def, NULL))
            return true;
    }
    return false;
}

/* It has all that it can carry, or the team has all that is still needed. */
static bool is_laden(const Shift *shift)
{
    const World *view = shift->view;
    const Seat *colony = shift->mind->colony;
    int64_t lacking = 0;
    EACH_ROW (Objective, objective, &view->state) {
        if (!DEF(view->rules, objectives, objective->def)->optional)
            lacking += objective->goal - objective->progress;
    }
    EACH_SEAT (seat, view)
        lacking -= view->seats[seat]->stock[shift->wanted - 1];
    int32_t load = colony->stock[shift->wanted - 1];
    return load && (load >= colony->cap[shift->wanted - 1] || lacking <= 0);
}

static void work(const Shift *shift)
{
    if (try_prop(shift) ||
        (!is_safe(shift, shift->miner->at) && head_for(shift, is_safe, MAX_AMOUNT, 0)) ||
        mind_try(shift->mind, command_named("act")) || try_delivery(shift))
        return;
    if (is_laden(shift)) {
        if (!head_for(shift, can_deliver_from, MAX_AMOUNT, shift->delivery))
            head_for(shift, is_home, MAX_AMOUNT, shift->delivery);
        return;
    }
    if (!head_for(shift, has_loot, DETOUR, 0) && !try_bomb(shift) && !try_knock(shift) &&
        !head_for(shift, has_ore, MAX_AMOUNT, shift->pick))
        head_for(shift, is_unseen, MAX_AMOUNT, shift->knock);
}

bool advise_miner(Mind *mind)
{
    const World *view = mind->view;
    if (view->scenario->builds.count)
        return false;
    const Command rest = command_named("end_turn");
    bool mines = false;
    EACH_OWNED (piece, view, mind->seat) {
        Shift shift = {mind, view, piece};
        EACH_ITEM (Ref, action, piece_kind(view, piece)->actions)
            take_up(&shift, *action);
        if (!shift.power || !shift.wanted || !travel_is_possible(view, piece))
            continue;
        mines = true;
        mind->chosen = rest;
        if (travel_budget(piece))
            work(&shift);
        if (mind->chosen.type != rest.type)
            break;
    }
    return mines;
}
