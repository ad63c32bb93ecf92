#include "sim/world/action.h"

#include "protocol/reason.h"
#include "sim/kernel/dice.h"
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

static int32_t slot_of(const World *world, const Piece *actor, Ref action)
{
    Refs actions = piece_kind(world, actor)->actions;
    for (int32_t slot = 0; slot < actions.count; slot++) {
        if (actions.items[slot] == action)
            return slot;
    }
    return -1;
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
    TRY(action_check_cooldown(actor->cooldown[slot], fault));
    if (actor->points < def->points)
        return fault_plain(fault, ERR_NO_POINTS);
    if (actor->ammo < def->ammo)
        return fault_plain(fault, ERR_NO_AMMO);
    return stock_check(world, actor->seat, &def->cost, fault);
}

static Knower knower_in(const Scope *scope)
{
    return (Knower){scope->team, scope->self};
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
    return ERR_NONE;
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
    return ERR_NONE;
}

static int32_t hit_chance(const ActionDef *def, const Piece *actor, const Piece *target)
{
    return def->sure || !actor ? 100 : int_clamp(actor->accuracy - target->evasion, 0, 100);
}

void action_forecast(const Scope *scope, const ActionDef *def, Hits *hits)
{
    Area area;
    action_area(scope, knower_in(scope), def, &area);
    Impact impact = {*scope, def};
    impact.scope.at = area.end;
    hits->count = area.targets.count;
    for (int32_t i = 0; i < hits->count; i++) {
        impact.scope.target = area.targets.items[i];
        hits->items[i] =
            (Hit){impact.scope.target, hit_chance(def, scope->self, impact.scope.target)};
        effects_forecast(&impact, def->effects, &hits->items[i]);
    }
}

static void preview_collision(const Hit *thrown, Preview *preview)
{
    for (int32_t i = 0; i < preview->hits.count; i++) {
        Hit *hit = &preview->hits.items[i];
        if (hit->piece == thrown->obstacle) {
            hit->least =
                int_min(hit->least + (thrown->chance == 100 ? thrown->collision : 0), MAX_AMOUNT);
            hit->most = int_min(hit->most + thrown->collision, MAX_AMOUNT);
            return;
        }
    }
    ARRAY_PUSH(preview->hits,
               (Hit){thrown->obstacle, thrown->chance, thrown->collision, thrown->collision});
}

void action_preview(const Scope *scope, const ActionDef *def, Preview *preview)
{
    if (action_check_aim(scope, def, NULL)) {
        preview_mark(preview, MARK_BAD, scope->at);
        return;
    }
    Area area;
    action_area(scope, knower_in(scope), def, &area);
    EACH_ITEM (Hex, tile, area.tiles)
        preview_mark(preview, MARK_AREA, *tile);
    Hits hits;
    action_forecast(scope, def, &hits);
    EACH_ITEM (Hit, hit, hits) {
        if (hit->touched)
            ARRAY_PUSH(preview->hits, *hit);
    }
    EACH_ITEM (Hit, hit, hits) {
        if (hit->obstacle && hit->collision)
            preview_collision(hit, preview);
    }
}

/* Leaves in the area only the targets that were hit. */
static void roll_to_hit(World *world, const Impact *impact, Area *area)
{
    const Scope *scope = &impact->scope;
    int32_t kept = 0;
    for (int32_t i = 0; i < area->targets.count; i++) {
        const Piece *target = area->targets.items[i];
        Roll roll = {"hit", scope->from, target->at, impact->roll_count};
        if (dice_roll(world, roll, 100) < hit_chance(impact->action, scope->self, target)) {
            area->targets.items[kept++] = target;
        } else {
            Event event = event_of_piece(EVENT_MISSED, target);
            event.other = scope->self;
            event_raise(world, event, 0, 0);
        }
    }
    area->targets.count = kept;
}

void action_perform(World *world, const Scope *scope, Ref action, int32_t depth)
{
    if (depth > MAX_EFFECT_DEPTH || !world_burn(world, 1))
        return;
    const ActionDef *def = DEF(world->rules, actions, action);
    Area area;
    action_area(scope, ALL_KNOWING, def, &area);
    Impact impact = {*scope, def, .roll_count = -action, .depth = depth};
    impact.scope.at = area.end;
    if (piece_stands(scope->self))
        impact.roll_count = EDIT(Piece, world, scope->self)->deeds++;

    /* A bolt that ends in the dark is reported where it was aimed, or it would find what hides. */
    bool shown = !team_is_players(scope->team) || fog_is_lit(world, scope->team, area.end);
    Event event = {
        EVENT_ACTED, shown ? area.end : scope->at, scope->from, scope->self, NULL, scope->team,
        scope->seat};
    event_raise(world, event, action, 0);
    roll_to_hit(world, &impact, &area);
    impact.tiles = (Hexes){area.tiles.items, area.tiles.count};
    impact.targets = (Pieces){area.targets.items, area.targets.count};
    effects_apply(world, &impact, def->effects);
}

void action_use(World *world, const Piece *actor, Ref action, Hex tile)
{
    const ActionDef *def = DEF(world->rules, actions, action);
    Piece *edited = EDIT(Piece, world, actor);
    edited->points -= def->points;
    edited->ammo -= def->ammo;
    edited->cooldown[slot_of(world, actor, action)] = def->cooldown;
    stock_pay(world, actor->seat, &def->cost);
    if (def->shape == SHAPE_SELF)
        tile = actor->at;
    if (!hex_equal(tile, actor->at))
        piece_turn(world, actor, hex_direction(actor->at, tile));
    Scope scope = action_scope(world, actor, tile);
    action_perform(world, &scope, action, 0);
    events_settle(world);
}
