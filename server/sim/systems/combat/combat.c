/* Combat: the command that uses an action, and the effects that hurt, heal and shove. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/foresight.h"
#include "sim/world/harm.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"
#include "sim/world/tactics.h"
#include "sim/world/travel.h"

static const ActionDef *action_of(const World *world, const Command *command)
{
    return DEF(world->rules, actions, command->subject);
}

static bool act_is_aimed(const World *view, const Command *command)
{
    return action_of(view, command)->shape != SHAPE_SELF;
}

static Err act_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    const Piece *actor = command_piece(view, command);
    TRY(action_check_ready(view, actor, command->subject, fault));
    Scope scope = action_scope(view, actor, command->tile);
    return command->aimed ? action_check_aim(&scope, action_of(view, command), fault) : ERR_NONE;
}

static void act_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    action_use(world, command_piece(world, command), command->subject, command->tile);
}

static void act_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    menu_add_each(menu, blank, piece_kind(view, command_piece(view, &blank))->actions);
}

static void act_label(const World *view, const Command *command, Label *label)
{
    label->cost = action_of(view, command)->cost;
    label->points = action_of(view, command)->points;
}

static void act_preview(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    const Piece *actor = command_piece(view, command);
    const ActionDef *def = action_of(view, command);
    bool aimed = act_is_aimed(view, command);
    preview->points = def->points;
    if (aimed && !command->aimed) {
        int32_t reach = action_range(def, actor) + piece_girth(view, actor);
        preview_options(view, seat, command, actor->at, reach, preview);
        return;
    }
    Scope scope = action_scope(view, actor, aimed ? command->tile : actor->at);
    preview->points = action_points(&scope, def);
    action_preview(&scope, def, preview);
}

static bool act_suggest(const World *view, int32_t seat, Command *command)
{
    Strike best = {0};
    EACH_OWNED (piece, view, seat) {
        Strike strike = tactics_best_strike(view, piece, false);
        if (strike.worth > best.worth) {
            best = strike;
            command->piece = piece->id;
        }
    }
    command->subject = best.action;
    *command = command_aimed(*command, best.tile);
    return best.action;
}

static const CommandType commands[] = {
    {"act",
     {PIECE_ARGUMENT, {"action", SLOT_SUBJECT, SECTION_ACTIONS}, TILE_ARGUMENT},
     .check = act_check,
     .apply = act_apply,
     .offer = act_offer,
     .label = act_label,
     .preview = act_preview,
     .suggest = act_suggest,
     .is_aimed = act_is_aimed},
};

/* What the target loses to a blow of `amount + luck`: after size, power, distance and defences. */
static int32_t blow(const Impact *impact, const Effect *effect, int32_t luck)
{
    const Scope *scope = &impact->scope;
    int64_t power = 100 + (scope->self ? scope->self->power : 0), share = 100;
    if (impact->action)
        share = int_max(0, 100 - impact->action->falloff_percent *
                                     piece_distance(scope->world, scope->target, scope->at));
    int64_t amount =
        int_clamp((int64_t)(effect_amount(impact, effect) + luck) * impact_size(impact),
                  -MAX_AMOUNT, MAX_AMOUNT);
    int64_t damage = (amount * power * share + 5000) / 10000;
    return harm_past_defences(scope->target, effect->element, int_clamp(damage, 0, MAX_AMOUNT));
}

static void forecast_loss(Hit *hit, int32_t least, int32_t most)
{
    hit->least = int_clamp((int64_t)hit->least + least, -MAX_AMOUNT, MAX_AMOUNT);
    hit->most = int_clamp((int64_t)hit->most + most, -MAX_AMOUNT, MAX_AMOUNT);
}

static void forecast_damage(const Impact *impact, const Effect *effect, Hit *hit)
{
    forecast_loss(hit, blow(impact, effect, -effect->spread), blow(impact, effect, effect->spread));
}

static int32_t strike(World *world, const Impact *impact, const Effect *effect)
{
    const Scope *scope = &impact->scope;
    Roll roll = {"damage", scope->from, scope->target->at, impact->roll_count};
    int32_t luck = dice_roll(world, roll, 2 * effect->spread + 1) - effect->spread;
    return harm_deal(world, scope->target, scope->self, effect->element,
                     blow(impact, effect, luck));
}

static void damage(World *world, const Impact *impact, const Effect *effect)
{
    strike(world, impact, effect);
}

static void drain(World *world, const Impact *impact, const Effect *effect)
{
    stock_change(world, impact->scope.seat, effect->subject, strike(world, impact, effect));
}

static void heal(World *world, const Impact *impact, const Effect *effect)
{
    harm_heal(world, impact->scope.target, effect_amount(impact, effect));
}

static void forecast_heal(const Impact *impact, const Effect *effect, Hit *hit)
{
    int32_t amount = int_max(0, effect_amount(impact, effect));
    forecast_loss(hit, -amount, -amount);
}

static void warp(World *world, const Impact *impact, const Effect *effect UNUSED)
{
    const Piece *thrower = impact->scope.self, *target = impact->scope.target;
    harm_deal(world, target, thrower, 0, target->health);
    if (piece_stands(thrower) && travel_is_possible(world, thrower) && row_is_gone(target) &&
        kind_fits(world, piece_kind(world, thrower), target->at, 0))
        travel_put(world, thrower, target->at, thrower->facing, impact->depth);
}

static void forecast_warp(const Impact *impact, const Effect *effect UNUSED, Hit *hit)
{
    forecast_loss(hit, impact->scope.target->health, impact->scope.target->health);
}

/* A blast throws outwards from its centre, and anything else away from where it came from. */
static Fling shove(const Impact *impact, const Effect *effect)
{
    const Scope *scope = &impact->scope;
    const Piece *target = scope->target;
    bool outwards = impact->action && impact->action->radius && !hex_equal(scope->at, target->at);
    Hex origin = outwards ? scope->at : scope->from;
    int32_t tiles =
        int_min(effect_amount(impact, effect), MAX_ACTION_RANGE) - (piece_bulk(target) - 1);
    if (tiles <= 0 || hex_equal(origin, target->at) || !travel_is_possible(scope->world, target))
        return (Fling){0};
    Heading heading = heading_straight(hex_direction(origin, target->at));
    return (Fling){target, {heading, impact_facing(impact, target), tiles}, effect->collision};
}

/* What an earlier effect is sure to kill is not thrown. */
static void forecast_push(const Impact *impact, const Effect *effect, Hit *hit)
{
    Fling fling = shove(impact, effect);
    if (!fling.piece || hit->least >= fling.piece->health)
        return;
    Course course;
    travel_plot(impact->scope.world, knower_in(&impact->scope), &fling, &course);
    forecast_loss(hit, travel_toll(&fling, &course), travel_toll(&fling, &course));
}

static bool foresee_push(const Impact *impact, const Effect *effect, Foresight *foresight)
{
    Fling fling = shove(impact, effect);
    return foresee_fling(impact, &fling, foresight);
}

static void push(World *world, const Impact *impact, const Effect *effect)
{
    Fling fling = shove(impact, effect);
    travel_fling(world, impact, &fling);
}

static void reload(World *world, const Impact *impact, const Effect *effect)
{
    int32_t amount = effect_amount(impact, effect);
    Piece *piece = EDIT(Piece, world, impact->scope.target);
    piece->ammo = int_clamp((int64_t)piece->ammo + amount, 0, piece->max_ammo);
}

static void rouse(World *world, const Impact *impact, const Effect *effect)
{
    int32_t amount = effect_amount(impact, effect);
    Piece *piece = EDIT(Piece, world, impact->scope.target);
    piece->points = int_clamp((int64_t)piece->points + amount, 0, piece->max_points);
}

static void perform(World *world, const Impact *impact, const Effect *effect)
{
    action_perform(world, &impact->scope, effect->subject, impact->depth + 1);
}

static bool foresee_perform(const Impact *impact, const Effect *effect, Foresight *foresight)
{
    const ActionDef *def = DEF(impact->scope.world->rules, actions, effect->subject);
    foresee_action(&impact->scope, def, impact->depth + 1, foresight);
    return false;
}

enum { TAKES_BLOW = TAKES_AMOUNT | TAKES_ELEMENT | TAKES_SPREAD };

static const EffectType effects[] = {
    {"damage", PER_PIECE, damage, TAKES_BLOW, .forecast = forecast_damage, .raises = EVENT_HURT,
     .spends = true, .doc = "Deals `amount` of an element, give or take `spread`."},
    {"drain", PER_PIECE, drain, TAKES_BLOW, "resource", SECTION_RESOURCES, forecast_damage,
     EVENT_HURT, true, "The same, and the colony gains the health that was lost as a resource."},
    {"heal", PER_PIECE, heal, TAKES_AMOUNT, .forecast = forecast_heal, .raises = EVENT_HEALED,
     .doc = "Gives back `amount` health."},
    {"warp", PER_PIECE, warp, .forecast = forecast_warp, .raises = EVENT_DIED, .spends = true,
     .doc = "Kills the piece, and the actor takes its place."},
    {"push", PER_PIECE, push, TAKES_AMOUNT | TAKES_COLLISION, .forecast = forecast_push,
     .raises = EVENT_MOVED, .foresee = foresee_push,
     .doc = "Throws a unit `amount` tiles. Each tile that it is denied deals `collision` to it and "
            "to what stopped it."},
    {"reload", PER_PIECE, reload, TAKES_AMOUNT, .doc = "Gives back `amount` shots."},
    {"rouse", PER_PIECE, rouse, TAKES_AMOUNT, .doc = "Gives back `amount` action points."},
    {"act", ONCE, perform, 0, "action", SECTION_ACTIONS, .raises = EVENT_ACTED,
     .foresee = foresee_perform, .doc = "Carries out the action at the tile, for nothing."},
};

const System combat_system = {
    .name = "combat",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
};
