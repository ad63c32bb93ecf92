/* What the campaign's systems share among themselves. */
#ifndef SKEP_SIM_SYSTEMS_CAMPAIGN_PARTS_H
#define SKEP_SIM_SYSTEMS_CAMPAIGN_PARTS_H

#include "sim/kernel/system.h"
#include "sim/world/campaign.h"

/* The quest that is planned, or is being played. NULL if there is none. */
static inline const QuestDef *planned_quest(const World *world)
{
    const Campaign *campaign = campaign_row(world);
    return campaign && campaign->quest ? DEF(world->rules, quests, campaign->quest) : NULL;
}

static inline void campaign_raise(World *world, EventType type, Ref subject, int32_t amount)
{
    event_raise(world, event_of_seat(type, world->seats[CAMPAIGN_SEAT]), subject, amount);
}

/* quests.c: these are for a hub. */
bool landing_is_offered(const World *world, Ref landing);
bool ending_is_offered(const World *world, Ref ending);

/* crew.c */
bool member_leads(const World *world, const Member *member);
/* Adds the rows of those who are there from the start, where they are missing. */
void crew_gather(World *world, Ref hub);
/* Chooses the leader, and the first of those who are ready and chosen, as far as there is room. */
void crew_fit(World *world);
/* Takes in who fell on a mission, and after a win who was found there. */
void crew_come_home(World *hub, const Value *members, bool has_won);

/* mission.c: whether a command's bundle can be read. */
Err bundle_check(const Command *command, Fault *fault);

#endif
