#include "sim/systems/materials/reaction.h"

/* How often it can run in full, so that it never takes without giving. */
static int32_t times_possible(const ReactionDef *def, const Column *column)
{
    int32_t times = def->rate;
    EACH_MATERIAL (material, def->taken) {
        int32_t depth = column->depth[material - 1];
        times = depth > def->thin ? 0 : int_min(times, depth / def->takes.of[material - 1]);
    }
    EACH_MATERIAL (material, def->given) {
        int32_t room = int_max(0, def->up_to - column->depth[material - 1]);
        times = int_min(times, room / def->gives.of[material - 1]);
    }
    return times;
}

bool reactions_run(const World *world, ReactionSet set, Hex tile, Column *column,
                   Reactions *announced)
{
    bool ran = false;
    for (; set; set &= set - 1) {
        Ref reaction = __builtin_ctzll(set) + 1;
        const ReactionDef *def = DEF(world->rules, reactions, reaction);
        if (def->taken & ~column->present)
            continue;
        int32_t degrees = column_degrees(world, column);
        int32_t times =
            degrees > def->above && degrees < def->below ? times_possible(def, column) : 0;
        if (!times)
            continue;
        EACH_MATERIAL (material, def->taken)
            column_add(column, material, -times * def->takes.of[material - 1]);
        EACH_MATERIAL (material, def->given)
            column_pour(world, column, material, times * def->gives.of[material - 1]);
        if (def->announced)
            ARRAY_PUSH(*announced, (Reacted){tile, reaction, times});
        ran = true;
    }
    return ran;
}

void reaction_announce(World *world, const Reacted *reacted)
{
    Event event = event_of_game(EVENT_REACTED);
    event.at = event.from = reacted->tile;
    if (world_burn(world, 0))
        event_raise(world, event, reacted->reaction, reacted->times);
}
