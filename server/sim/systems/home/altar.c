/* The altar. A bargain is struck once, for good. Its row goes on every mission, where the triggers
 * system runs its triggers, and world/action.h refuses what it forbids. */
#include "sim/systems/home/parts.h"

static bool is_struck(const World *world, Ref bargain)
{
    EACH_ROW (Pact, pact, &world->state) {
        world_burn(world, 1);
        if (pact->def == bargain)
            return true;
    }
    return false;
}

static Err bargain_check(const World *view, int32_t seat UNUSED, const Command *command,
                         Fault *fault)
{
    const BargainDef *def = DEF(view->rules, bargains, command->subject);
    TRY(campaign_check_hub(view, fault));
    if (is_struck(view, command->subject))
        return fault_because(fault, REASON_BARGAIN_STRUCK);
    if (!campaign_offers(view, def->hub, def->condition))
        return fault_because(fault, REASON_BARGAIN_SHUT);
    return ERR_NONE;
}

static void strike(World *world, int32_t seat UNUSED, const Command *command)
{
    Pact *pact = ADD(Pact, world, CAMPAIGN_TEAM);
    if (!pact)
        return;
    pact->def = command->subject;
    home_apply(world, DEF(world->rules, bargains, command->subject)->effects);
    home_raise(world, EVENT_BARGAINED, command->subject, 0);
}

static void bargain_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_REF (bargain, view->rules, bargains) {
        blank.subject = bargain;
        offer_if_legal(view, seat, blank, menu);
    }
}

static const CommandType commands[] = {
    {"bargain",
     {{"bargain", SLOT_SUBJECT, SECTION_BARGAINS}},
     .check = bargain_check,
     .apply = strike,
     .offer = bargain_offer},
};

static void outfit(World *world)
{
    if (!mission_is_beginning(world))
        return;
    EACH_ROW (Pact, pact, &world->state)
        home_apply(world, DEF(world->rules, bargains, pact->def)->outfit);
}

FUNCTION(struck)
{
    return is_struck(scope->world, arguments[0]);
}

static const Function functions[] = {
    {"struck", struck, 1, SECTION_BARGAINS, .doc = "Whether the bargain has been struck."},
};

const System altar_system = {
    .name = "altar",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_DAWN] = outfit},
};
