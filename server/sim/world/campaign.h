/* What any system may ask about the campaign that a game is part of. A hub and its missions have
 * one seat, and share these tables: a mission has a copy of the hub's rows. */
#ifndef SKEP_SIM_WORLD_CAMPAIGN_H
#define SKEP_SIM_WORLD_CAMPAIGN_H

#include "sim/kernel/world.h"

enum { CAMPAIGN_SEAT = 0, CAMPAIGN_TEAM = 0 };

static inline bool world_is_hub(const World *world)
{
    return world->scenario->role == ROLE_HUB;
}

/* Whether this is the hub that an entry names. */
static inline bool world_is_hub_of(const World *world, Ref hub)
{
    return world->setup.scenario == hub;
}

/* These give NULL where there is no such row, as in any game that is no part of a campaign. */
const Campaign *campaign_row(const World *world);
const Quest *campaign_quest(const World *world, Ref quest);
const Member *campaign_member(const World *world, Ref crew);

/* How often a quest has been won. */
int32_t campaign_wins(const World *world, Ref quest);
/* Refuses unless the game is a hub. */
Err campaign_check_hub(const World *world, Fault *fault);
/* Refuses an action that the piece's side has given up in a bargain. */
Err campaign_check_forsworn(const World *world, const Piece *actor, Ref action, Fault *fault);
/* Whether this is the hub that an entry names, and the entry's `if` holds in it. */
bool campaign_offers(const World *world, Ref hub, const Formula *condition);
/* Whether a quest can use a landing, leaving aside the landing's condition. */
bool quest_lands_at(const Rules *rules, const QuestDef *quest, Ref landing);

#endif
