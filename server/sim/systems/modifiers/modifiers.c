/* Modifiers as they come and go, and the health that they give or take each round. */
#include "sim/kernel/system.h"
#include "sim/world/harm.h"
#include "sim/world/prefab.h"
#include "sim/world/stats.h"

static void modify(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *target = impact->scope.target;
    modifier_add(world, target->team,
                 (Modifier){.def = effect->subject, .piece = target->id, .turns = effect->turns});
    event_raise(world, event_of_piece(EVENT_MODIFIED, target), effect->subject, 0);
}

static void modify_team(World *world, const Impact *impact, const Effect *effect)
{
    modifier_add(world, placement_on_side(&impact->scope, effect->side, 0).team,
                 (Modifier){.def = effect->subject, .turns = effect->turns});
}

static const EffectType effects[] = {
    {"modify", PER_PIECE, modify, TAKES_TURNS, "modifier", SECTION_MODIFIERS,
     .raises = EVENT_MODIFIED, .doc = "Puts the modifier on the piece for `turns`, or for ever."},
    {"modify_team", ONCE, modify_team, TAKES_TURNS | TAKES_SIDE, "modifier", SECTION_MODIFIERS,
     .doc = "The same, on all of a side's pieces that have one of the modifier's tags."},
};

static void tick(World *world)
{
    EACH_PIECE (piece, world) {
        if (piece->regen > 0 && !piece->site)
            harm_heal(world, piece, piece->regen);
        else
            harm_deal(world, piece, NULL, 0, -piece->regen);
    }
    EACH_ROW (Modifier, modifier, &world->state) {
        if (modifier->turns && --EDIT(Modifier, world, modifier)->turns == 0)
            modifier_remove(world, modifier);
    }
}

static void drop_with_bearer(World *world, const Event *event)
{
    EACH_ROW (Modifier, modifier, &world->state) {
        if (world_burn(world, 1) && modifier->piece == event->piece->id)
            REMOVE(Modifier, world, modifier);
    }
}

const System modifiers_system = {
    .name = "modifiers",
    .effects = SLICE(effects),
    .phase = {[PHASE_TIMERS] = tick},
    .on = {[EVENT_DIED] = drop_with_bearer, [EVENT_VANISHED] = drop_with_bearer},
};
