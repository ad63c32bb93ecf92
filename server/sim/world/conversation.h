/* Reading the conversation that a seat is in, from the world or from a view. */
#ifndef SKEP_SIM_WORLD_CONVERSATION_H
#define SKEP_SIM_WORLD_CONVERSATION_H

#include "sim/kernel/world.h"

/* The oldest of the seat's, or NULL. The others wait for it. */
const Conversation *conversation_of(const World *world, int32_t seat);

/* NULL past the last. */
const BeatDef *dialogue_step(const DialogueDef *dialogue, int32_t index);
/* How many options follow each other from this step on. */
int32_t dialogue_choice_size(const DialogueDef *dialogue, int32_t first);

/* Options count from 1, in the order in which they were written. */
static inline bool conversation_offers(const Conversation *conversation, int32_t option)
{
    return option >= 1 && option <= MAX_CHOICE_OPTIONS &&
           (conversation->offered >> (option - 1) & 1);
}

#endif
