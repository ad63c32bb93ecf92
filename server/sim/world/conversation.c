#include "sim/world/conversation.h"

const Conversation *conversation_of(const World *world, int32_t seat)
{
    EACH_ROW (Conversation, conversation, &world->state) {
        if (conversation->seat == seat)
            return conversation;
    }
    return NULL;
}

const BeatDef *dialogue_step(const DialogueDef *dialogue, int32_t index)
{
    return index >= 0 && index < dialogue->steps.count ? &dialogue->steps.items[index] : NULL;
}

int32_t dialogue_choice_size(const DialogueDef *dialogue, int32_t first)
{
    int32_t end = first;
    while (end < dialogue->steps.count && dialogue->steps.items[end].beat == BEAT_OPTION)
        end++;
    return end - first;
}
