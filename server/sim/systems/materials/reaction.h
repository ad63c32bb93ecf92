/* Reactions: the only way, besides an effect or a lifetime, in which matter comes or goes. */
#ifndef SKEP_SIM_SYSTEMS_MATERIALS_REACTION_H
#define SKEP_SIM_SYSTEMS_MATERIALS_REACTION_H

#include "sim/world/matter.h"

typedef struct Reacted {
    Hex tile;
    Ref reaction;
    int32_t times;
} Reacted;
typedef ARRAY_OF(Reacted) Reactions;

/* Runs some reactions for one round, in the order of their ids, and adds those that ran and are
 * announced to the list. False if none ran. It reads only the world's rules and its air. */
bool reactions_run(const World *world, ReactionSet set, Hex tile, Column *column,
                   Reactions *announced);
void reaction_announce(World *world, const Reacted *reacted);

#endif
