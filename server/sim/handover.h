/* What passes between the games of a campaign (docs/campaign.md). Each handover is a command of the
 * host's that holds all that it needs, so every game can be played again from its own journal.
 *
 * A command's bundle is appended to `bytes`, which must be empty and outlive the command. */
#ifndef SKEP_SIM_HANDOVER_H
#define SKEP_SIM_HANDOVER_H

#include "sim/sim.h"

/* The number of the mission that a hub waits for, from 1. It is 0 if there is none. */
int32_t handover_awaited(const Sim *hub);

/* That mission's setup, and its first command. Both stay the same for as long as the hub waits. */
Setup handover_setup(const Sim *hub);
Command handover_arrival(const Sim *hub, Buffer *bytes);

/* The command that brings a finished mission home. Its hub takes it once. */
Command handover_outcome(const Sim *mission, Buffer *bytes);

/* Whether a hub can take up these rules now, and its setup under them. It cannot if they lack its
 * scenario, nor in the middle of a mission or a conversation. */
bool handover_can_adopt(const Sim *hub, const Rules *rules, Setup *setup);
/* The command that makes a new game of the hub's scenario, under any pack, go on from this one. */
Command handover_adoption(const Sim *hub, Buffer *bytes);

/* What a list of slots shows of a hub. The ids belong to its rules, and are empty for none. */
typedef struct Milestones {
    int32_t quests_done;
    const char *away, *ending;
} Milestones;
Milestones handover_milestones(const Sim *hub);

#endif
