/* Answering in a conversation. A bot cannot read, so it takes the first option, which is how a
 * writer gives the plain way through. If that goes round and round, it tries the others. */
#include "bot/mind.h"
#include "sim/world/conversation.h"

/* After so many answers it leaves the conversation be, and plays on. */
enum { MOST_ANSWERS = 2 * MAX_DIALOGUE_STEPS };

/* Mixed well, so that no round of choices falls into step with it. */
static uint32_t whim(int32_t answers)
{
    uint32_t mixed = (uint32_t)answers * 0x9e3779b1U;
    return ((mixed ^ mixed >> 15) * 0x85ebca6bU) >> 16;
}

bool advise_talk(Mind *mind)
{
    const Conversation *conversation = conversation_of(mind->view, mind->seat);
    if (!conversation || conversation->answers >= MOST_ANSWERS)
        return false;
    int32_t options[MAX_CHOICE_OPTIONS] = {0};
    uint32_t count = 0;
    for (int32_t option = 1; option <= MAX_CHOICE_OPTIONS; option++) {
        if (conversation_offers(conversation, option))
            options[count++] = option;
    }
    int32_t steps = DEF(mind->view->rules, dialogues, conversation->def)->steps.count;
    Command command = command_named("answer");
    command.amount =
        options[count && conversation->answers > steps ? whim(conversation->answers) % count : 0];
    return mind_try(mind, command);
}
