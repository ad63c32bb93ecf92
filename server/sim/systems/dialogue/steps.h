/* Running a dialogue's steps. Conditions are weighed here, on the world, and a view gets only the
 * line that was reached and the options that passed. */
#ifndef SKEP_SIM_SYSTEMS_DIALOGUE_STEPS_H
#define SKEP_SIM_SYSTEMS_DIALOGUE_STEPS_H

#include "sim/kernel/formula.h"

/* The speaker itself, or the one that it stands for. 0 if nobody is there. `lot` picks among
 * several. */
Ref speaker_present(const Scope *scope, Ref speaker, int32_t lot);

/* Has the seat's conversation run on, once the events that are waiting have been heard. */
void conversation_resume(World *world, int32_t seat);
/* Runs it until it waits for the player, raises a signal or ends. */
void conversation_run(World *world, Conversation *conversation);
/* Takes an option that is on offer, or with 0 goes on from a line. */
void conversation_answer(World *world, Conversation *conversation, int32_t option);
/* Which options of the choice at this step would be offered now, as a Conversation holds them. */
int32_t conversation_options(const World *world, const Conversation *conversation, int32_t first);

#endif
