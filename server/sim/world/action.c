#include "sim/world/action.h"

#include "protocol/reason.h"
#include "sim/kernel/dice.h"
#include "sim/world/campaign.h"
#include "sim/world/conduction.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"

Scope action_scope(const World *world, const Piece *actor, Hex tile)
{
    Scope scope = scope_of_piece(world, actor);
    scope.from = piece_nearest_tile(world, actor, tile);
    scope.at = tile;
    return scope;
}

int32_t action_range(const ActionDef *def, const Piece *actor)
{
    bool ranged = actor && def->range > 1;
    return ranged ? int_clamp(def->range + actor->range, 1, MAX_ACTION_RANGE) : def->range;
}

static int32_t recoil_tiles(const Scope *scope, const ActionDef *def, int32_t charge)
{
    int32_t most = action_range(def, scope->self), least = int_min(def->least, most);
    return def->charge ? least + (most - least) * charge / def->charge : most;
}

/* The fewest points that carry the actor as far as the tile. */
static int32_t recoil_charge(const Scope *scope, const ActionDef *def)
{
    int32_t charge = 0;
    while (charge < def->charge &&
           recoil_tiles(scope, def, charge) < hex_distance(scope->from, scope->at))
        charge++;
    return charge;
}

int32_t action_points(const Scope *scope, const ActionDef *def)
{
    return def->points + recoil_charge(scope, def);
}

static int32_t slot_of(const World *world, const Piece *actor, Ref action)
{
    Refs actions = piece_kind(world, actor)->actions;
    for (int32_t slot = 0; slot < actions.count; slot++) {
        if (actions.items[slot] == action)
            return slot;
    }
    return -1;
}

static int32_t action_facing(const Scope *scope, const ActionDef *def)
{
    const Piece *actor = scope->self;
    if (hex_equal(scope->at, actor->at))
        return actor->facing;
    int32_t about_face = def->shape == SHAPE_RECOIL ? HEX_DIRECTIONS / 2 : 0;
    return (hex_direction(actor->at, scope->at) + about_face) % HEX_DIRECTIONS;
}

Err action_check_cooldown(int32_t turns, Fault *fault)
{
    if (turns == 1)
        return fault_because(fault, REASON_READY_NEXT);
    return turns ? fault_because_of(fault, REASON_READY_IN, FILL_NUMBER(turns)) : ERR_NONE;
}

Err action_check_ready(const World *world, const Piece *actor, Ref action, Fault *fault)
{
    const ActionDef *def = DEF(world->rules, actions, action);
    int32_t slot = slot_of(world, actor, action);
    if (slot < 0)
        return fault_because_of(fault, REASON_LACKS_ACTION,
                                FILL_ENTRY(pieces, piece_kind(world, actor)->id),
                                FILL_ENTRY(actions, def->id));
    if (actor->site)
        return fault_because(fault, REASON_UNFINISHED);
    TRY(topic_check_known(world, actor->team, def->needs, fault));
    TRY(campaign_check_forsworn(world, actor, action, fault));
    TRY(action_check_cooldown(actor->cooldown[slot], fault));
    if (actor->points < def->points)
        return fault_plain(fault, ERR_NO_POINTS);
    if (actor->ammo < def->ammo)
        return fault_plain(fault, ERR_NO_AMMO);
    return stock_check(world, actor->seat, &def->cost, fault);
}

static Err check_recoil(const Scope *scope, const ActionDef *def, Fault *fault)
{
    Hex straight = hex_step(scope->from, hex_direction(scope->from, scope->at),
                            hex_distance(scope->from, scope->at));
    if (!hex_equal(straight, scope->at))
        return fault_because_of(fault, REASON_NOT_STRAIGHT, FILL_ENTRY(actions, def->id));
    if (scope->self->points < action_points(scope, def))
        return fault_because_of(fault, REASON_CHARGE_SHORT, FILL_NUMBER(action_points(scope, def)),
                                FILL_NUMBER(scope->self->points));
    return ERR_NONE;
}

static Err check_reach(const Scope *scope, const ActionDef *def, Fault *fault)
{
    int32_t distance = hex_distance(scope->from, scope->at), range = action_range(def, scope->self);
    bool needs_direction = action_needs_direction(def);
    if (distance > range)
        return fault_because_of(fault, REASON_TOO_FAR, FILL_NUMBER(distance),
                                FILL_ENTRY(actions, def->id), FILL_NUMBER(range));
    if (distance == 0 && needs_direction)
        return fault_because_of(fault, REASON_OWN_TILE, FILL_ENTRY(actions, def->id));
    if (!needs_direction && !def->lobbed &&
        !sight_is_clear(scope->world, knower_in(scope), scope->from, scope->at))
        return fault_plain(fault, ERR_NO_LINE_OF_SIGHT);
    return def->shape == SHAPE_RECOIL ? check_recoil(scope, def, fault) : ERR_NONE;
}

Err action_check_aim(const Scope *scope, const ActionDef *def, Fault *fault)
{
    const World *world = scope->world;
    if (def->shape == SHAPE_SELF)
        return ERR_NONE;
    if (scope->self)
        TRY(check_reach(scope, def, fault));
    bool must_see = team_is_players(scope->team) && (!scope->self || def->clear_ground);
    if (must_see && !fog_is_lit(world, scope->team, scope->at))
        return fault_plain(fault, ERR_TILE_UNSEEN);
    if (def->clear_ground && known_solid(world, knower_in(scope), scope->at))
        return fault_plain(fault, ERR_TILE_TAKEN);
    Scope aimed = *scope;
    aimed.target = known_solid(world, knower_in(scope), scope->at);
    if (!formula_holds(def->aim, &aimed))
        return fault_because_of(fault, REASON_NO_TARGET, FILL_ENTRY(actions, def->id));
    EACH_ITEM (Effect, effect, def->effects) {
        if (effect->type->check)
            TRY(effect->type->check(&aimed, effect, fault));
    }
    return ERR_NONE;
}

int32_t action_hit_chance(const ActionDef *def, const Piece *actor, const Piece *target)
{
    return def->sure || !actor ? 100 : int_clamp(actor->accuracy - target->evasion, 0, 100);
}

Impact action_impact(const Scope *scope, const ActionDef *def, const Area *area)
{
    Impact impact = {*scope,
                     def,
                     {area->tiles.items, area->tiles.count},
                     {area->targets.items, area->targets.count},
                     .flight = &area->flight};
    impact.facing = scope->self ? action_facing(scope, def) : 0;
    impact.scope.from = area->from;
    impact.scope.at = area->end;
    if (def->shape == SHAPE_RECOIL)
        impact.momentum = recoil_tiles(scope, def, recoil_charge(scope, def));
    return impact;
}

int32_t impact_facing(const Impact *impact, const Piece *piece)
{
    return impact->action && piece == impact->scope.self ? impact->facing : piece->facing;
}

int32_t impact_size(const Impact *impact)
{
    const Step *end = impact->flight ? course_end(impact->flight) : NULL;
    return end ? int_max(1, end->size) : 1;
}

void action_forecast(const Scope *scope, const ActionDef *def, Hits *hits)
{
    Area area;
    action_area(scope, knower_in(scope), def, &area);
    Impact impact = action_impact(scope, def, &area);
    hits->count = area.targets.count;
    for (int32_t i = 0; i < hits->count; i++) {
        const Piece *target = impact.scope.target = area.targets.items[i];
        hits->items[i] = (Hit){target, action_hit_chance(def, scope->self, target)};
        effects_forecast(&impact, def->effects, &hits->items[i]);
    }
    if (!action_is_conducted(scope->world->rules, def))
        return;
    Conduction conduction;
    conduction_find(&impact, knower_in(scope), &conduction);
    conduction_forecast(&impact, &conduction, hits);
}

/* Leaves in the area only the targets that were hit. */
static void roll_to_hit(World *world, const Impact *impact, Area *area)
{
    const Scope *scope = &impact->scope;
    int32_t kept = 0;
    for (int32_t i = 0; i < area->targets.count; i++) {
        const Piece *target = area->targets.items[i];
        Roll roll = {"hit", scope->from, target->at, impact->roll_count};
        if (dice_roll(world, roll, 100) < action_hit_chance(impact->action, scope->self, target)) {
            area->targets.items[kept++] = target;
        } else {
            Event event = event_of_piece(EVENT_MISSED, target);
            event.other = scope->self;
            event_raise(world, event, 0, 0);
        }
    }
    area->targets.count = kept;
}

/* A missile that ends in the dark is reported where it was aimed, or it would find what hides. For
 * the same reason, what it does beyond a portal is told only to those who see that. */
static void report(World *world, const Scope *scope, Ref action, const Area *area)
{
    Event event = {EVENT_ACTED, area->end,   scope->from, scope->self,
                   NULL,        scope->team, scope->seat};
    for (int32_t i = 0; i <= area->flight.count; i++) {
        const Step *step = i < area->flight.count ? &area->flight.items[i] : NULL;
        if (step && !step->in)
            continue;
        event.at = step ? step->in->at : area->end;
        if (team_is_players(event.team) && !fog_is_lit(world, event.team, event.at))
            event.at = scope->at;
        event_raise(world, event, action, 0);
        event = event_of_game(EVENT_FLEW);
        event.from = step ? step->out->at : area->end;
    }
}

void action_perform(World *world, const Scope *scope, Ref action, int32_t depth)
{
    if (depth > MAX_EFFECT_DEPTH || !world_burn(world, 1))
        return;
    const ActionDef *def = DEF(world->rules, actions, action);
    Area area;
    action_area(scope, ALL_KNOWING, def, &area);
    Impact impact = action_impact(scope, def, &area);
    impact.depth = depth;
    impact.roll_count = -action;
    if (piece_stands(scope->self))
        impact.roll_count = EDIT(Piece, world, scope->self)->deeds++;
    report(world, scope, action, &area);
    Conduction conduction;
    conduction_find(&impact, ALL_KNOWING, &conduction);
    roll_to_hit(world, &impact, &area);
    impact.targets.count = area.targets.count;
    effects_apply(world, &impact, def->effects);
    conduction_apply(world, &impact, &conduction);
}

void action_use(World *world, const Piece *actor, Ref action, Hex tile)
{
    const ActionDef *def = DEF(world->rules, actions, action);
    if (def->shape == SHAPE_SELF)
        tile = actor->at;
    Scope scope = action_scope(world, actor, tile);
    Piece *edited = EDIT(Piece, world, actor);
    edited->points -= action_points(&scope, def);
    edited->ammo -= def->ammo;
    edited->cooldown[slot_of(world, actor, action)] = def->cooldown;
    stock_pay(world, actor->seat, &def->cost);
    piece_turn(world, actor, action_facing(&scope, def));
    action_perform(world, &scope, action, 0);
    events_settle(world);
}
