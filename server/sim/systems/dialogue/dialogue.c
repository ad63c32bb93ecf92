/* Dialogue: an effect begins a conversation with a seat, which answers a line at a time. The game
 * does not wait for it, so no clock, rival or absent player is held up. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/systems/dialogue/steps.h"
#include "sim/world/conversation.h"
#include "sim/world/piece.h"

static void begin(World *world, int32_t seat, Ref dialogue)
{
    int32_t count = 0;
    EACH_ROW (Conversation, other, &world->state) {
        world_burn(world, 1);
        if (other->seat == seat && other->opening == dialogue)
            return;
        count += other->seat == seat;
    }
    Conversation *conversation =
        count < MAX_CONVERSATIONS ? ADD(Conversation, world, seat_team(world, seat)) : NULL;
    if (!conversation)
        return;
    conversation->seat = seat;
    conversation->opening = conversation->def = dialogue;
    if (!count)
        conversation_resume(world, seat);
}

/* Where no seat is meant, a team's first speaks for it, since its seats share their variables. */
static void talk(World *world, const Impact *impact, const Effect *effect)
{
    const Scope *scope = &impact->scope;
    bool spoken_for[MAX_TEAMS] = {0};
    EACH_SEAT (seat, world) {
        int32_t team = seat_team(world, seat);
        bool meant = scope->seat != NO_SEAT ? seat == scope->seat
                                            : team == scope->team || !team_is_players(scope->team);
        if (meant && !spoken_for[team])
            begin(world, seat, effect->subject);
        spoken_for[team] |= meant;
    }
}

static void run_on(World *world, const Event *event)
{
    const Conversation *conversation = conversation_of(world, event->seat);
    if (conversation && !conversation->waiting)
        conversation_run(world, EDIT(Conversation, world, conversation));
}

/* Play goes on beside a choice, so what an option asks for may have been spent, or gained. */
static void weigh_options_again(World *world)
{
    EACH_SEAT (seat, world) {
        const Conversation *conversation = conversation_of(world, seat);
        if (!conversation || !conversation->offered)
            continue;
        int32_t offered = conversation_options(world, conversation, conversation->next);
        if (offered != conversation->offered)
            EDIT(Conversation, world, conversation)->offered = offered;
        if (!offered && !conversation->line)
            conversation_answer(world, EDIT(Conversation, world, conversation), 0);
    }
}

static Err answer_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const Conversation *conversation = conversation_of(view, seat);
    if (!conversation || !conversation->waiting)
        return fault_because(fault, REASON_NOBODY_TALKS);
    if (conversation->offered && !command->amount)
        return fault_because(fault, REASON_OPTION_NEEDED);
    if (command->amount && !conversation_offers(conversation, command->amount))
        return fault_because(fault, REASON_OPTION_WITHHELD);
    return ERR_NONE;
}

static void answer(World *world, int32_t seat, const Command *command)
{
    conversation_answer(world, EDIT(Conversation, world, conversation_of(world, seat)),
                        command->amount);
}

static void offer_answers(const World *view, int32_t seat, Command blank, Menu *menu)
{
    for (blank.amount = 0; blank.amount <= MAX_CHOICE_OPTIONS; blank.amount++)
        offer_if_legal(view, seat, blank, menu);
}

static bool event_names(const Scope *scope, EventType type, Ref subject)
{
    return scope->event && scope->event->type == type && scope->event->subject == subject;
}

FUNCTION(is_signal)
{
    return event_names(scope, EVENT_SIGNALLED, arguments[0]);
}

FUNCTION(is_dialogue)
{
    return event_names(scope, EVENT_TALKED, arguments[0]);
}

FUNCTION(present)
{
    return speaker_present(scope, arguments[0], 0) != 0;
}

FUNCTION(with_us)
{
    EACH_PIECE (piece, scope->world) {
        if (piece->kind == arguments[0] && piece->team == scope->team)
            return true;
    }
    return false;
}

static const CommandType commands[] = {
    {"answer",
     {{"option", SLOT_AMOUNT, .max = MAX_CHOICE_OPTIONS, .optional = true}},
     .any_time = true,
     .check = answer_check,
     .apply = answer,
     .offer = offer_answers},
};

static const EffectType effects[] = {
    {"talk", ONCE, talk, 0, "dialogue", SECTION_DIALOGUES,
     .doc = "Begins a conversation with the seat, or else with the team's first, or each team's."},
};

static const Function functions[] = {
    {"signal", is_signal, 1, SECTION_SIGNALS, .doc = "Whether `signalled` is of this signal."},
    {"dialogue", is_dialogue, 1, SECTION_DIALOGUES, .doc = "Whether `talked` is of this dialogue."},
    {"present", present, 1, SECTION_SPEAKERS, .doc = "Whether the speaker is there to speak."},
    {"with_us", with_us, 1, SECTION_PIECES, .doc = "Whether our team has a piece of that kind."},
};

const System dialogue_system = {
    .name = "dialogue",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_TIDY] = weigh_options_again},
    .on = {[EVENT_TALK_RESUMED] = run_on},
};
