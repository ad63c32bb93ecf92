/* The Trigger mechanism: on an event, if a condition holds, run effects. A scenario's triggers hear
 * every event. A kind's hear what befalls a piece of that kind, and what befalls everyone. In a
 * mission, those of each bargain that was struck hear every event too. */
#include "sim/kernel/system.h"
#include "sim/world/campaign.h"
#include "sim/world/piece.h"
#include "sim/world/tally.h"

/* In one command. A pack's check finds most loops, and this stops the rest. */
enum { MAX_TRIGGERS_FIRED = 10000 };

static bool may_fire(World *world, const Trigger *trigger, const Scope *scope)
{
    if (world->events.triggers_fired > MAX_TRIGGERS_FIRED ||
        !formula_holds(trigger->condition, scope))
        return false;
    if (++world->events.triggers_fired <= MAX_TRIGGERS_FIRED)
        return true;
    event_raise(world, event_of_game(EVENT_RUNAWAY), 0, 0);
    return false;
}

static bool has_fired(const World *world, Fired like)
{
    EACH_ROW (Fired, fired, &world->state) {
        if (world_burn(world, 1) && fired->trigger == like.trigger && fired->seat == like.seat)
            return true;
    }
    return false;
}

/* `key` tells apart those for whom a once-only trigger fires once each. */
static void fire_for(World *world, const Trigger *trigger, Scope scope, int32_t key)
{
    Fired like = {.trigger = (int32_t)(trigger - world->scenario->triggers.items), .seat = key};
    if ((trigger->once && has_fired(world, like)) || !may_fire(world, trigger, &scope))
        return;
    if (trigger->once) {
        Fired *fired = ADD(Fired, world, TEAM_NEUTRAL);
        fired->trigger = like.trigger;
        fired->seat = like.seat;
    }
    effects_apply_at(world, &scope, trigger->effects);
}

static void fire_scenario_trigger(World *world, const Trigger *trigger, const Event *event)
{
    Scope scope = {world,        event->team, event->seat, NULL,
                   event->piece, event,       event->from, event->at};
    if (trigger->each == FOR_EVENT)
        fire_for(world, trigger, scope, NO_SEAT);
    for (int32_t team = 0; trigger->each == FOR_TEAMS && team < world->team_count; team++) {
        scope.team = team;
        scope.seat = NO_SEAT;
        fire_for(world, trigger, scope, team);
    }
    if (trigger->each != FOR_SEATS)
        return;
    EACH_SEAT (seat, world) {
        scope.team = seat_team(world, seat);
        scope.seat = seat;
        if (!event->piece)
            scope.from = scope.at = world->seats[seat]->home;
        fire_for(world, trigger, scope, seat);
    }
}

static void fire_scenario_triggers(World *world, const Event *event)
{
    EACH_ITEM (Trigger, trigger, world->scenario->triggers) {
        if (trigger->on == event->type)
            fire_scenario_trigger(world, trigger, event);
    }
}

static void fire_kind_trigger(World *world, const Trigger *trigger, const Piece *piece,
                              const Event *event)
{
    Scope scope = scope_of_piece(world, piece);
    scope.event = event;
    if (may_fire(world, trigger, &scope))
        effects_apply_at(world, &scope, trigger->effects);
}

static ALWAYS_INLINE void fire_kind_triggers(World *world, const Piece *piece, const Event *event)
{
    Triggers triggers = piece_kind(world, piece)->triggers;
    EACH_ITEM (Trigger, trigger, triggers) {
        if (trigger->on == event->type && !piece->site)
            fire_kind_trigger(world, trigger, piece, event);
    }
}

static void fire_bargain_triggers(World *world, const Event *event)
{
    Scope scope = {world,        CAMPAIGN_TEAM, CAMPAIGN_SEAT, NULL,
                   event->piece, event,         event->from,   event->at};
    EACH_ROW (Pact, pact, &world->state) {
        Triggers triggers = DEF(world->rules, bargains, pact->def)->triggers;
        world_burn(world, triggers.count);
        EACH_ITEM (Trigger, trigger, triggers) {
            if (trigger->on == event->type && may_fire(world, trigger, &scope))
                effects_apply_at(world, &scope, trigger->effects);
        }
    }
}

static void hear(World *world, const Event *event)
{
    if (world->events.hushed)
        return;
    world_burn(world, world->scenario->triggers.count);
    if (world->scenario->hears[event->type])
        fire_scenario_triggers(world, event);
    if (world->scenario->role == ROLE_MISSION)
        fire_bargain_triggers(world, event);
    if (event->piece) {
        fire_kind_triggers(world, event->piece, event);
    } else if (event_info[event->type].audience == AUDIENCE_EVERYONE) {
        EACH_PIECE (piece, world)
            fire_kind_triggers(world, piece, event);
    }
}

static void add_to_tally(World *world, const Impact *impact, const Effect *effect)
{
    int32_t team = impact->scope.team;
    int64_t amount = effect_amount(impact, effect);
    tally_set(world, team, effect->subject, tally_get(world, team, effect->subject) + amount);
}

FUNCTION(tally_value)
{
    return tally_get(scope->world, scope->team, arguments[0]);
}

static const EffectType effects[] = {
    {"tally", ONCE, add_to_tally, TAKES_AMOUNT, "tally", SECTION_TALLIES,
     .doc = "Adds `amount` to one of the team's tallies."},
};

static const Function functions[] = {
    {"tally", tally_value, 1, SECTION_TALLIES, .doc = "The value of one of our team's tallies."},
};

const System triggers_system = {
    .name = "triggers",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .on_any = hear,
};
