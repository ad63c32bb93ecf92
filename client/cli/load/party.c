#include "client/cli/load/party.h"

#include <string.h>

#include "client/core/client.h"

/* A player has at most one request under way, so its `id` need only say which sort it is. */
typedef enum Ask { ASK_AUTH, ASK_CREATE, ASK_JOIN, ASK_CMD, ASK_COUNT } Ask;
enum { DUE_ANSWER = 1, DUE_SNAPSHOT = 2, DUE_CLOCK = 4 };

#define EACH_PLAYER(player, party)                                                            \
    for (Player *player = (party)->players; player < (party)->players + (party)->plan->seats; \
         player++)

void party_fail(Party *party, const Fault *why)
{
    if (party->stage != STAGE_FAILED && party->tally->failures++ == 0)
        party->tally->first_failure = *why;
    party->stage = STAGE_FAILED;
}

/* Frees `fields`. `more` is what the player waits for besides the answer. */
static void ask(Player *player, Ask what, Batch *fields, uint32_t more)
{
    static const char *const types[ASK_COUNT] = {"auth", "create", "join", "cmd"};
    put_text_at(batch_next(fields), "t", types[what]);
    put_int_at(batch_next(fields), "id", what);
    Buffer message = {0};
    put_batch_map(&message, fields);
    swarm_send(player->socket, buffer_bytes(&message));
    buffer_free(&message);
    buffer_free(&fields->bytes);
    player->due |= DUE_ANSWER | more;
}

static Err sign_in(Player *player, const Value *hello, Fault *fault)
{
    Nonce nonce;
    if (!wire_fixed(wire_get(hello, "nonce"), nonce.bytes, NONCE_BYTES))
        return fault_set(fault, ERR_MALFORMED, "The server's hello has no nonce.");
    Identity identity = identity_generate();
    Name name = {0};
    memcpy(name.text, key_hex(&identity.key).text, 2 * (size_t)FINGERPRINT_DIGITS);
    Batch fields = client_credentials(&player->party->plan->address, &identity, &name, &nonce);
    ask(player, ASK_AUTH, &fields, 0);
    return ERR_NONE;
}

static void create(Party *party)
{
    const Plan *plan = party->plan;
    Batch fields = {0};
    put_text_at(batch_next(&fields), "scenario", plan->scenario);
    put_text_at(batch_next(&fields), "kind", "casual");
    put_int_at(batch_next(&fields), "seats", plan->seats);
    if (plan->seed)
        put_text_at(batch_next(&fields), "seed", plan->seed);
    party->stage = STAGE_JOINING;
    party->given = 0;
    EACH_PLAYER (player, party)
        player->has_heard_ending = false;
    ask(party->players, ASK_CREATE, &fields, 0);
}

static void join(Party *party)
{
    EACH_PLAYER (player, party) {
        Batch fields = {0};
        put_text_at(batch_next(&fields), "match", party->match.text);
        ask(player, ASK_JOIN, &fields, DUE_SNAPSHOT | DUE_CLOCK);
    }
}

/* The awaited seats take turns. */
static Player *next_player(Party *party)
{
    for (int32_t tried = 0; tried < party->plan->seats; tried++) {
        party->last_player = (party->last_player + 1) % party->plan->seats;
        if (party->awaited >> party->players[party->last_player].seat & 1)
            break;
    }
    return &party->players[party->last_player];
}

/* The end of a turn is followed by a `clock`, which says who is next. */
static void give_command(Party *party)
{
    const Plan *plan = party->plan;
    int32_t past_opening = party->given++ - plan->opening.count;
    const Value *command =
        kept_value(past_opening < 0 ? &plan->opening.items[party->given - 1]
                                    : &plan->cycle.items[past_opening % plan->cycle.count]);
    Player *player = next_player(party);
    Batch fields = {0};
    put_int_at(batch_next(&fields), "seq", ++player->seq);
    put_text(batch_next(&fields), "cmd");
    put_value(&fields.bytes, command);
    ask(player, ASK_CMD, &fields, value_is(wire_get(command, "do"), "end_turn") ? DUE_CLOCK : 0);
}

/* Takes the next step, if nobody waits for anything. */
static void go_on(Party *party)
{
    bool has_ended = false, is_waiting = false;
    EACH_PLAYER (player, party)
        has_ended = has_ended || player->has_heard_ending;
    EACH_PLAYER (player, party)
        is_waiting = is_waiting || player->due || player->has_heard_ending != has_ended;
    if (is_waiting && has_ended && party->stage == STAGE_READY)
        party->stage = STAGE_JOINING;
    if (is_waiting)
        return;
    party->tally->counts.matches_ended += has_ended;
    if (party->stage == STAGE_AUDITING) {
        party->stage = STAGE_AUDITED;
    } else if (party->stage == STAGE_SIGNING_IN || has_ended) {
        create(party);
    } else if (party->given < party->plan->opening.count) {
        give_command(party);
    } else if (party->head_start) {
        party->head_start--;
        give_command(party);
    } else if (party->stage == STAGE_JOINING || party->stage == STAGE_ASKING) {
        party->ready_us = party->stage == STAGE_ASKING ? party->tally->heard_us : 0;
        party->stage = STAGE_READY;
    }
}

static Err take_seat(Player *player, const Value *answer, Fault *fault)
{
    int32_t seq = value_int(answer, "seq");
    if (player->party->stage == STAGE_AUDITING && seq != player->seq)
        return fault_set(fault, ERR_SEQ_GAP,
                         "A seat had %d commands accepted, and the server has %d.", player->seq,
                         seq);
    player->seat = int_clamp(value_int(answer, "seat"), 0, MAX_SEATS - 1);
    player->seq = seq;
    return ERR_NONE;
}

static Err take_answer(Player *player, const Value *answer, Fault *fault)
{
    Party *party = player->party;
    player->due &= ~(uint32_t)DUE_ANSWER;
    switch (value_int(answer, "re")) {
    case ASK_CREATE:
        party->match = line_at(answer, "match");
        join(party);
        return ERR_NONE;
    case ASK_JOIN:
        return take_seat(player, answer, fault);
    case ASK_CMD:
        if (party->stage == STAGE_ASKING)
            tally_command(party->tally, party->tally->heard_us - party->asked_us);
        return ERR_NONE;
    default:
        return ERR_NONE;
    }
}

/* A snapshot that the player has asked for anew must be of the last delta. */
static Err take_view(Player *player, const Value *message, bool is_delta, Fault *fault)
{
    int64_t n = -1, expected = player->n + is_delta;
    wire_int(wire_get(message, "n"), 0, INT32_MAX, &n);
    if (n != expected && (is_delta || player->party->stage != STAGE_JOINING))
        return fault_set(fault, ERR_MALFORMED, "An update was lost: number %lld followed %lld.",
                         (long long)n, (long long)player->n);
    player->n = n;
    return ERR_NONE;
}

/* Only one that follows the answer is sure to be up to date. */
static void take_clock(Player *player, const Value *clock)
{
    if ((player->due & (DUE_ANSWER | DUE_CLOCK)) != DUE_CLOCK)
        return;
    player->due &= ~(uint32_t)DUE_CLOCK;
    const Value *seats = wire_get(clock, "awaited");
    player->party->awaited = 0;
    for (size_t i = 0; i < wire_length(seats); i++) {
        int32_t seat;
        if (wire_int32(wire_at(seats, i), 0, MAX_SEATS - 1, &seat))
            player->party->awaited |= 1U << seat;
    }
}

static Err take(Player *player, const Value *message, size_t size, Fault *fault)
{
    const Value *type = wire_get(message, "t");
    Counts *counts = &player->party->tally->counts;
    if (value_is(type, "delta")) {
        counts->updates++;
        counts->update_bytes += (int64_t)size;
        return take_view(player, message, true, fault);
    }
    if (value_is(type, "snapshot")) {
        player->due &= ~(uint32_t)DUE_SNAPSHOT;
        return take_view(player, message, false, fault);
    }
    if (value_is(type, "ok"))
        return take_answer(player, message, fault);
    if (value_is(type, "error"))
        return value_refusal(message, fault);
    if (value_is(type, "hello"))
        return sign_in(player, message, fault);
    if (value_is(type, "clock"))
        take_clock(player, message);
    if (value_is(type, "over"))
        player->has_heard_ending = true;
    return ERR_NONE;
}

static void on_message(void *owner, Bytes message)
{
    Player *player = owner;
    Party *party = player->party;
    if (party->stage == STAGE_FAILED)
        return;
    party->tally->heard_us = swarm_now_us();
    Document document;
    Fault fault;
    if (wire_decode(message, WIRE_SERVER_LIMITS, &document, &fault) ||
        take(player, &document.root, message.size, &fault))
        party_fail(party, &fault);
    else if (party->stage != STAGE_AUDITED)
        go_on(party);
    wire_free(&document);
}

static void on_lost(void *owner, const Fault *why)
{
    party_fail(((Player *)owner)->party, why);
}

const SwarmListener party_listener = {on_message, on_lost};

void party_gather(Party *party, int32_t head_start, const Plan *plan, Tally *tally, Swarm *swarm)
{
    *party = (Party){STAGE_SIGNING_IN, .plan = plan, .tally = tally, .head_start = head_start};
    EACH_PLAYER (player, party) {
        *player = (Player){party, .due = DUE_ANSWER};
        player->socket = swarm_dial(swarm, player);
    }
}

/* A command that was held up by the last one is timed from when it was due, or a server that stalls
 * would be asked less and look the better for it. */
void party_play(Party *party)
{
    int64_t now_us = swarm_now_us();
    party->asked_us = party->ready_us > party->due_us ? party->due_us : now_us;
    int64_t period_us = 1000000 / party->plan->rate;
    /* A new match does not make up for the time that it took to begin. */
    int64_t missed = party->ready_us ? 0 : (now_us - party->due_us) / period_us;
    party->due_us += (1 + missed) * period_us;
    party->stage = STAGE_ASKING;
    give_command(party);
}

void party_audit(Party *party)
{
    party->stage = STAGE_AUDITING;
    join(party);
}
