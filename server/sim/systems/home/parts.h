/* What the systems of a hub's post, kitchen, altar and toys share. */
#ifndef SKEP_SIM_SYSTEMS_HOME_PARTS_H
#define SKEP_SIM_SYSTEMS_HOME_PARTS_H

#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/campaign.h"

static inline void home_raise(World *world, EventType type, Ref subject, int32_t amount)
{
    event_raise(world, event_of_seat(type, world->seats[CAMPAIGN_SEAT]), subject, amount);
}

static inline void home_apply(World *world, Effects effects)
{
    Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
    effects_apply_at(world, &scope, effects);
}

/* Whether this dawn is the one at which a crew lands. */
static inline bool mission_is_beginning(const World *world)
{
    return world->scenario->role == ROLE_MISSION && world->game->turn == 1;
}

#endif
