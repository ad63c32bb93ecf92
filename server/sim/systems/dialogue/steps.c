#include "sim/systems/dialogue/steps.h"

#include "sim/world/conversation.h"
#include "sim/world/tally.h"

static const DialogueDef *dialogue_in(const World *world, const Conversation *conversation)
{
    return DEF(world->rules, dialogues, conversation->def);
}

Ref speaker_present(const Scope *scope, Ref speaker, int32_t lot)
{
    const SpeakerDef *def = DEF(scope->world->rules, speakers, speaker);
    if (!world_burn(scope->world, 1) || !formula_holds(def->condition, scope))
        return 0;
    Ref present[MAX_STAND_INS];
    int32_t count = 0;
    EACH_ITEM (Ref, member, def->any_of) {
        if (speaker_present(scope, *member, 0))
            present[count++] = *member;
    }
    return !def->any_of.count ? speaker : count ? present[lot % count] : 0;
}

/* The bit in Conversation.taken for an option that can be taken once, and 0 for any other. */
static int32_t once_bit(const World *world, const DialogueDef *dialogue, int32_t index)
{
    if (!dialogue->steps.items[index].once)
        return 0;
    int32_t earlier = 0;
    for (int32_t i = 0; i < index; i++)
        earlier += dialogue->steps.items[i].once;
    world_burn(world, index);
    return 1 << earlier;
}

int32_t conversation_options(const World *world, const Conversation *conversation, int32_t first)
{
    const DialogueDef *dialogue = dialogue_in(world, conversation);
    Scope scope = scope_of_seat(world, conversation->seat);
    int32_t offered = 0;
    int32_t count = int_min(dialogue_choice_size(dialogue, first), MAX_CHOICE_OPTIONS);
    for (int32_t i = 0; i < count; i++) {
        if (!(conversation->taken & once_bit(world, dialogue, first + i)) &&
            formula_holds(dialogue->steps.items[first + i].condition, &scope))
            offered |= 1 << i;
    }
    return offered;
}

/* The step after this one, if this one would neither show nor change anything. Otherwise -1. */
static int32_t pass_over(const World *world, const Conversation *conversation, int32_t index)
{
    const DialogueDef *dialogue = dialogue_in(world, conversation);
    const BeatDef *step = dialogue_step(dialogue, index);
    if (!step)
        return -1;
    if (step->beat == BEAT_OPTION)
        return conversation_options(world, conversation, index)
                   ? -1
                   : index + dialogue_choice_size(dialogue, index);
    Scope scope = scope_of_seat(world, conversation->seat);
    bool holds = formula_holds(step->condition, &scope);
    if (step->beat == BEAT_UNLESS)
        return holds ? index + 1 : step->to;
    if (!holds || (step->speaker && !speaker_present(&scope, step->speaker, 0)))
        return index + 1;
    return step->beat == BEAT_JUMP && !step->dialogue ? step->to : -1;
}

/* A line that leads straight to a choice is shown together with it. */
static void look_for_choice(const World *world, Conversation *conversation)
{
    int32_t index = conversation->next;
    for (int32_t count = 0; count < MAX_QUIET_STEPS && world_burn(world, 1); count++) {
        int32_t after = pass_over(world, conversation, index);
        if (after < 0)
            break;
        index = after;
    }
    conversation->offered = conversation_options(world, conversation, index);
    if (conversation->offered)
        conversation->next = index;
}

static void say(const World *world, Conversation *conversation, const BeatDef *step)
{
    Scope scope = scope_of_seat(world, conversation->seat);
    conversation->line = ++conversation->next;
    conversation->speaker =
        step->speaker ? speaker_present(&scope, step->speaker, conversation->opening) : 0;
    conversation->waiting = true;
    look_for_choice(world, conversation);
}

void conversation_resume(World *world, int32_t seat)
{
    event_raise(world, event_of_seat(EVENT_TALK_RESUMED, world->seats[seat]), 0, seat);
}

static void finish(World *world, const Conversation *conversation)
{
    int32_t seat = conversation->seat;
    event_raise(world, event_of_seat(EVENT_TALKED, world->seats[seat]), conversation->opening,
                seat);
    REMOVE(Conversation, world, conversation);
    if (conversation_of(world, seat))
        conversation_resume(world, seat);
}

/* Gives whether the next step can follow at once. */
static bool perform(World *world, Conversation *conversation, const BeatDef *step)
{
    Scope scope = scope_of_seat(world, conversation->seat);
    switch (step->beat) {
    case BEAT_SAY:
        say(world, conversation, step);
        return false;
    case BEAT_OPTION:
        conversation->offered = conversation_options(world, conversation, conversation->next);
        conversation->waiting = true;
        return false;
    case BEAT_SET:
        tally_set(world, scope.team, step->variable, formula_value(step->value, &scope));
        conversation->next++;
        return true;
    case BEAT_TRIGGER:
        /* It pauses, so that the next condition sees what the scenario's triggers did. */
        event_raise(world, event_of_seat(EVENT_SIGNALLED, world->seats[scope.seat]), step->signal,
                    scope.seat);
        conversation_resume(world, scope.seat);
        conversation->next++;
        return false;
    default:
        conversation->def = step->dialogue;
        conversation->next = conversation->line = conversation->speaker = conversation->taken = 0;
        return true;
    }
}

void conversation_run(World *world, Conversation *conversation)
{
    while (conversation->quiet < MAX_QUIET_STEPS) {
        conversation->quiet++;
        int32_t after = pass_over(world, conversation, conversation->next);
        const BeatDef *step = dialogue_step(dialogue_in(world, conversation), conversation->next);
        if (!step || !world_burn(world, 1)) {
            finish(world, conversation);
            return;
        }
        if (after >= 0)
            conversation->next = after;
        else if (!perform(world, conversation, step))
            return;
    }
    event_raise(world, event_of_game(EVENT_RUNAWAY), 0, 0);
    finish(world, conversation);
}

void conversation_answer(World *world, Conversation *conversation, int32_t option)
{
    const DialogueDef *dialogue = dialogue_in(world, conversation);
    int32_t index = conversation->next + option - 1;
    if (option && dialogue_step(dialogue, index)) {
        conversation->taken |= once_bit(world, dialogue, index);
        conversation->next = dialogue->steps.items[index].to;
        conversation->line = conversation->speaker = 0;
    }
    conversation->offered = conversation->quiet = 0;
    conversation->waiting = false;
    conversation->answers = int_min(conversation->answers + 1, MAX_AMOUNT);
    conversation_run(world, conversation);
}
