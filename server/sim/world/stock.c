#include "sim/world/stock.h"

#include "protocol/reason.h"

static bool pays(const World *world, int32_t seat)
{
    return seat != NO_SEAT && !world->scenario->sandbox;
}

static bool falls_short(const Seat *seat, const Amounts *cost)
{
    int32_t any = 0;
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        any |= seat->stock[i] < cost->of[i];
    return any;
}

Err stock_check(const World *world, int32_t seat, const Amounts *cost, Fault *fault)
{
    if (!pays(world, seat) || !falls_short(world->seats[seat], cost))
        return ERR_NONE;
    for (int32_t i = 0; i < world->rules->resources.count; i++) {
        if (world->seats[seat]->stock[i] < cost->of[i])
            return fault_because_of(fault, REASON_SHORT_OF, FILL_NUMBER(cost->of[i]),
                                    FILL_ENTRY(resources, world->rules->resources.items[i].id),
                                    FILL_NUMBER(world->seats[seat]->stock[i]));
    }
    return ERR_NONE;
}

void stock_pay(World *world, int32_t seat, const Amounts *cost)
{
    if (!amounts_any(cost))
        return;
    EACH_REF (resource, world->rules, resources)
        stock_change(world, seat, resource, -cost->of[resource - 1]);
}

void stock_refund(World *world, int32_t seat, const Amounts *paid)
{
    for (int32_t i = 0; pays(world, seat) && i < MAX_RESOURCES; i++) {
        Seat *row = EDIT(Seat, world, world->seats[seat]);
        row->stock[i] = int_min(row->stock[i] + paid->of[i], MAX_AMOUNT);
    }
}

int32_t stock_change(World *world, int32_t seat, Ref resource, int32_t amount)
{
    if (!pays(world, seat) || !amount)
        return seat == NO_SEAT ? 0 : amount;
    Seat *row = EDIT(Seat, world, world->seats[seat]);
    int32_t before = row->stock[resource - 1];
    row->stock[resource - 1] =
        int_clamp((int64_t)before + amount, 0, int_max(before, row->cap[resource - 1]));
    return row->stock[resource - 1] - before;
}

bool team_has_found(const World *world, int32_t team, Ref topic)
{
    world_burn(world, world->state.tables[TABLE_FINDING].rows.count);
    SCAN_ROWS (Finding, finding, &world->state) {
        if (finding->topic == topic && id_owner(finding->id) == team)
            return true;
    }
    return false;
}

Err topic_check_known(const World *world, int32_t team, Ref topic, Fault *fault)
{
    if (!topic || !team_is_players(team) || world->scenario->sandbox ||
        team_has_found(world, team, topic))
        return ERR_NONE;
    return fault_because_of(fault, REASON_NEEDS_TOPIC,
                            FILL_ENTRY(topics, DEF(world->rules, topics, topic)->id));
}
