#include "sim/world/campaign.h"

#include "protocol/reason.h"
#include "sim/kernel/formula.h"

const Campaign *campaign_row(const World *world)
{
    return table_first(&world->state.tables[TABLE_CAMPAIGN]);
}

const Quest *campaign_quest(const World *world, Ref quest)
{
    EACH_ROW (Quest, row, &world->state) {
        world_burn(world, 1);
        if (row->def == quest)
            return row;
    }
    return NULL;
}

const Member *campaign_member(const World *world, Ref crew)
{
    EACH_ROW (Member, row, &world->state) {
        world_burn(world, 1);
        if (row->def == crew)
            return row;
    }
    return NULL;
}

int32_t campaign_wins(const World *world, Ref quest)
{
    const Quest *row = campaign_quest(world, quest);
    return row ? row->wins : 0;
}

Err campaign_check_hub(const World *world, Fault *fault)
{
    if (!world_is_hub(world))
        return fault_set(fault, ERR_NOT_ALLOWED, "That can be done only in a campaign's hub.");
    return ERR_NONE;
}

Err campaign_check_forsworn(const World *world, const Piece *actor, Ref action, Fault *fault)
{
    EACH_ROW (Pact, pact, &world->state) {
        const BargainDef *bargain = DEF(world->rules, bargains, pact->def);
        world_burn(world, 1);
        if (actor->team == CAMPAIGN_TEAM && refs_hold(bargain->forbids, action))
            return fault_because_of(fault, REASON_FORSWORN, FILL_ENTRY(bargains, bargain->id));
    }
    return ERR_NONE;
}

bool campaign_offers(const World *world, Ref hub, const Formula *condition)
{
    if (!world_burn(world, 1) || !world_is_hub_of(world, hub))
        return false;
    Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
    return formula_holds(condition, &scope);
}

bool quest_lands_at(const Rules *rules, const QuestDef *quest, Ref landing)
{
    return DEF(rules, landings, landing)->island == quest->island &&
           (!quest->landings.count || refs_hold(quest->landings, landing));
}
