#include "client/core/match.h"

#include <string.h>
#include <uv.h>

#include "client/core/phrase.h"
#include "protocol/run.h"

static void refuse(const Match *match, const Fault *refusal)
{
    match->listener.on_refusal(match->listener.context, refusal);
}

static void on_command_reply(void *owner, const Value *answer, const Fault *refusal)
{
    Match *match = owner;
    /* In both of these cases, joining again tells what became of the command. */
    if (!answer && !refusal)
        return;
    if (refusal && refusal->code == ERR_STORE_UNSURE) {
        connection_drop(match->client->connection, refusal->message);
        return;
    }
    buffer_free(&match->command);
    if (refusal)
        refuse(match, refusal);
    else
        match->seq++;
}

static void send_command(Match *match)
{
    if (match->command.size == 0 || !match_is_online(match))
        return;
    Batch fields = {0};
    put_int_at(batch_next(&fields), "seq", match->seq + 1);
    put_int_at(batch_next(&fields), "turn", match->command_turn);
    put_text(batch_next(&fields), "cmd");
    put_raw(&fields.bytes, buffer_bytes(&match->command));
    client_request(match->client, "cmd", &fields, on_command_reply, match);
}

static void on_joined(void *owner, const Value *answer, const Fault *refusal)
{
    Match *match = owner;
    if (refusal && err_may_pass(refusal->code))
        connection_drop(match->client->connection, refusal->message);
    else if (refusal)
        match->failure = *refusal;
    if (!answer)
        return;
    kept_set(&match->seating, answer);
    if (match->seed_proof == SEED_NOT_DRAWN &&
        wire_fixed(wire_get(answer, "commitment"), match->commitment.bytes, HASH_BYTES))
        match->seed_proof = SEED_SEALED;
    match->seat = value_int(answer, "seat");
    match->team = value_int(answer, "team");
    match->joined_on = match->asked_on;
    int32_t accepted = value_int(answer, "seq");
    if (accepted > match->seq)
        buffer_free(&match->command);
    match->seq = accepted;
    send_command(match);
}

static bool is_own_key(const Match *match, const Value *value)
{
    PublicKey key;
    return wire_fixed(value, key.bytes, KEY_BYTES) && key_equal(&key, &match->client->identity.key);
}

/* Seats and teams change until the match starts. */
static void take_roster(Match *match, const Value *roster)
{
    kept_set(&match->roster, roster);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Value *player = wire_at(wire_get(roster, "seats"), seat);
        if (is_own_key(match, wire_get(player, "key"))) {
            match->seat = seat;
            match->team = value_int(player, "team");
        }
    }
}

static void take_over(Match *match, const Value *over)
{
    kept_set(&match->over, over);
    Bytes bytes;
    if (match->seed_proof == SEED_NOT_DRAWN || !wire_bin(wire_get(over, "body"), &bytes))
        return;
    RunBody body;
    bool is_read = run_body_read(bytes, &body, NULL) == ERR_NONE;
    Hash shown = seed_commitment(body.facts.seed);
    match->seed_proof =
        is_read && hash_equal(&shown, &match->commitment) ? SEED_PROVEN : SEED_SWAPPED;
    run_body_free(&body);
}

static void on_push(void *owner, const Value *message)
{
    Match *match = owner;
    const Value *type = wire_get(message, "t");
    /* Until the join is answered, what comes is left over from another match. */
    if (!match_is_online(match))
        return;
    Fault fault;
    if (value_is(type, "roster")) {
        take_roster(match, message);
    } else if (value_is(type, "clock")) {
        kept_set(&match->clock, message);
        match->clock_heard_ms = uv_hrtime() / 1000000;
    } else if (value_is(type, "removed")) {
        fault_format(&match->failure, ERR_NOT_JOINED, "%s", say("room.removed").text);
    } else if (value_is(type, "over")) {
        take_over(match, message);
    } else if (value_is(type, "snapshot") || value_is(type, "delta")) {
        if (mirror_apply(&match->mirror, message, &fault))
            connection_drop(match->client->connection, fault.message);
        else
            match->listener.on_view(match->listener.context, message);
    }
}

void match_enter(Match *match, Client *client, const char *id, MatchListener listener)
{
    *match = (Match){.id = line_format("%s", id), .client = client, .listener = listener};
    char *mark = strstr(match->id.text, INVITE_MARK);
    if (mark) {
        match->invite = line_format("%s", mark + strlen(INVITE_MARK));
        *mark = '\0';
    }
    client_listen(client, on_push, match);
}

void match_leave(Match *match)
{
    if (match->client->state == CLIENT_READY && match->asked_on == match->client->sign_ins)
        client_request(match->client, "leave", NULL, NULL, NULL);
    client_forget(match->client, match);
    kept_set(&match->seating, NULL);
    kept_set(&match->roster, NULL);
    kept_set(&match->clock, NULL);
    kept_set(&match->over, NULL);
    kept_set(&match->receipt, NULL);
    mirror_free(&match->mirror);
    buffer_free(&match->command);
}

void match_poll(Match *match)
{
    Client *client = match->client;
    if (client->state != CLIENT_READY || match->asked_on == client->sign_ins)
        return;
    match->asked_on = client->sign_ins;
    match->failure = (Fault){0};
    Batch fields = {0};
    put_text_at(batch_next(&fields), "match", match->id.text);
    if (*match->invite.text)
        put_text_at(batch_next(&fields), "invite", match->invite.text);
    client_request(client, "join", &fields, on_joined, match);
}

bool match_is_online(const Match *match)
{
    return match->client->state == CLIENT_READY && match->joined_on == match->client->sign_ins;
}

bool match_is_waiting(const Match *match)
{
    return match->command.size > 0 || match->submitting;
}

bool match_time_left(const Match *match, int64_t *left_ms)
{
    const Value *clock = kept_value(&match->clock);
    int64_t phase_ms, bank_ms = 0;
    if (!value_flag(clock, "running") ||
        !wire_int(wire_get(clock, "phase_ms"), 0, INT64_MAX / 2, &phase_ms))
        return false;
    wire_int(wire_at(wire_get(clock, "bank_ms"), match->seat), 0, INT64_MAX / 2, &bank_ms);
    int64_t spent_ms = (int64_t)(uv_hrtime() / 1000000 - match->clock_heard_ms);
    *left_ms = int64_max(phase_ms + bank_ms - spent_ms, 0);
    return true;
}

const Value *match_own_player(const Match *match)
{
    return wire_at(wire_get(kept_value(&match->roster), "seats"), match->seat);
}

bool match_is_owned(const Match *match)
{
    return is_own_key(match, wire_get(kept_value(&match->roster), "owner"));
}

static void on_lobby_reply(void *owner, const Value *answer, const Fault *refusal)
{
    if (!answer && refusal)
        refuse(owner, refusal);
}

void match_set_ready(Match *match, bool ready)
{
    Batch fields = {0};
    put_bool_at(batch_next(&fields), "on", ready);
    client_request(match->client, "ready", &fields, on_lobby_reply, match);
}

void match_start(Match *match)
{
    client_request(match->client, "start", NULL, on_lobby_reply, match);
}

Err match_command(Match *match, Bytes command, Fault *fault)
{
    const Game *game = table_first(&match->mirror.state.tables[TABLE_GAME]);
    if (!match->mirror.ready || !game)
        return fault_plain(fault, ERR_NOT_JOINED);
    if (match_is_waiting(match))
        return fault_say(fault, ERR_BUSY, say("sdl.link.waiting"));
    put_raw(&match->command, command);
    match->command_turn = game->turn;
    send_command(match);
    return ERR_NONE;
}

static void on_submitted(void *owner, const Value *answer, const Fault *refusal)
{
    Fault lost;
    fault_format(&lost, ERR_IO, "%s", say("sdl.link.submitAgain").text);
    Match *match = owner;
    match->submitting = false;
    kept_set(&match->receipt, answer);
    if (!answer)
        refuse(match, refusal ? refusal : &lost);
}

Err match_submit(Match *match, Fault *fault)
{
    const Value *over = kept_value(&match->over);
    Hash digest;
    if (!wire_fixed(wire_get(over, "digest"), digest.bytes, HASH_BYTES))
        return fault_plain(fault, ERR_NOT_OVER);
    Bytes body;
    Hash actual = wire_bin(wire_get(over, "body"), &body) ? hash_of(body) : digest;
    if (!hash_equal(&actual, &digest))
        return fault_say(fault, ERR_BAD_RUN, say("error.digest"));
    if (match->seed_proof == SEED_SWAPPED)
        return fault_say(fault, ERR_BAD_RUN, say("proof.swapped"));
    if (!match_is_online(match) || match_is_waiting(match))
        return fault_say(fault, ERR_BUSY, say("error.offline"));

    Signature signature = run_sign(&match->client->identity, &digest);
    Batch fields = {0};
    put_text_at(batch_next(&fields), "match", match->id.text);
    put_bin_at(batch_next(&fields), "sig", signature_bytes(&signature));
    client_request(match->client, "submit", &fields, on_submitted, match);
    match->submitting = true;
    return ERR_NONE;
}
