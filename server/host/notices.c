/* What a match sends unasked. */
#include "host/match.h"

void put_commitment(const MatchRecord *record, Batch *out)
{
    Hash commitment = seed_commitment(buffer_bytes(&record->terms.seed));
    if (record->seed_is_secret)
        put_bin_at(batch_next(out), "commitment", hash_bytes(&commitment));
    if (record->closes_ms)
        put_int_at(batch_next(out), "closes", record->closes_ms);
}

/* A campaign's islands are visited again, so their seeds and maps are never given out. */
static bool keeps_secrets(const Match *match)
{
    return match->is_sealed || record_is_in_campaign(&match->saved.record);
}

void match_welcome(Match *match, Request *request, Batch *pairs)
{
    const MatchRecord *record = &match->saved.record;
    const Terms *terms = &record->terms;
    put_text_at(batch_next(pairs), "match", match->id.text);
    put_int_at(batch_next(pairs), "team", int_max(request->session->team, 0));
    put_string_at(batch_next(pairs), "scenario", buffer_bytes(&terms->scenario));
    put_text_at(batch_next(pairs), "kind", kind_name(terms->kind));
    put_bin_at(batch_next(pairs), "pack", hash_bytes(&terms->pack));
    put_text(batch_next(pairs), "options");
    put_raw(&pairs->bytes, buffer_bytes(&terms->options));
    put_int_at(batch_next(pairs), "inherited", record->inherited);
    daily_follow(match);
    if (record_is_in_campaign(record))
        put_text_at(batch_next(pairs), "hub", record->saga.hub.text);
    if (!record->seed_is_secret || (record->ended_ms && !keeps_secrets(match)))
        put_string_at(batch_next(pairs), "seed", buffer_bytes(&terms->seed));
    put_commitment(record, pairs);
    request_finish_with(request, pairs);
    match_tell(match);
}

static void put_seat(const Match *match, int32_t seat, Buffer *out)
{
    const MatchRecord *record = &match->saved.record;
    const Holder *holder = &record->holders[seat];
    if (holder_is_nobody(holder)) {
        put_nil(out);
        return;
    }
    bool is_bot = holder_is_bot(holder);
    put_map(out, 7);
    put_text_at(out, "name", holder_name(holder).text);
    if (is_bot)
        put_text_at(out, "bot", holder->bot);
    else
        put_bin_at(out, "key", key_bytes(&holder->player.key));
    put_int_at(out, "team", record->terms.teams[seat]);
    put_bool_at(out, "online", is_bot || match->sessions[seat]);
    put_bool_at(out, "ready", is_bot || holder->is_ready);
    put_bool_at(out, "stand_in", match->stood_in & seat_bit(seat));
    put_bool_at(out, "pause", holder->wants_pause);
}

static Packet *roster_packet(const Match *match, bool for_players)
{
    const MatchRecord *record = &match->saved.record;
    bool has_owner = !record->customs.is_quick, has_rematch = record->rematch.text[0];
    bool shows_invite = for_players && record->invite.text[0] && !record_is_in_campaign(record);
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    put_map(out, 7U + CUSTOMS_PAIRS + has_owner + has_rematch + shows_invite);
    put_text_at(out, "t", "roster");
    put_text_at(out, "match", match->id.text);
    put_bool_at(out, "started", record->started_ms != 0);
    put_bool_at(out, "ranked", match_is_ranked(match));
    put_int_at(out, "watching", match->spectator_count);
    record_put_customs(record, out);
    if (has_owner)
        put_bin_at(out, "owner", key_bytes(&record->owner));
    if (has_rematch)
        put_text_at(out, "rematch", record->rematch.text);
    if (shows_invite)
        put_text_at(out, "invite", record->invite.text);
    put_text(out, "teams");
    put_array(out, (size_t)record->terms.seat_count);
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++)
        put_int(out, record->terms.teams[seat]);
    put_text(out, "seats");
    put_array(out, (size_t)record->terms.seat_count);
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++)
        put_seat(match, seat, out);
    return packet;
}

static void send_roster(const Match *match)
{
    Packet *for_players = roster_packet(match, true), *for_others = roster_packet(match, false);
    EACH_SESSION (session, match)
        session_send(session, session->seat == NO_SEAT ? for_others : for_players);
    packet_release(for_players);
    packet_release(for_others);
}

static void send_clock(const Match *match)
{
    Packet *packet = timer_packet(match);
    EACH_SESSION (session, match)
        session_send(session, packet);
    packet_release(packet);
}

void match_send_over(const Match *match, const Session *session)
{
    Result result = sim_result(match->sim, int_max(session->team, 0));
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    const MatchRecord *record = &match->saved.record;
    int64_t started_ms = record_timed_from(record);
    put_map(out, keeps_secrets(match) ? 5 : 6);
    put_text_at(out, "t", "over");
    put_int_or_nil_at(
        out, "time_ms",
        started_ms ? receipt_time_ms(&(Receipt){.started_ms = started_ms, record->ended_ms}) : 0);
    put_text_at(out, "match", match->id.text);
    put_text(out, "result");
    result_write(&result, out);
    put_bin_at(out, "digest", hash_bytes(&match->digest));
    if (!keeps_secrets(match))
        put_bin_at(out, "body", buffer_bytes(&match->body));
    session_send(session, packet);
    packet_release(packet);
}

Packet *snapshot_packet(const Sim *sim, int32_t team, int64_t n)
{
    Packet *packet = packet_new();
    sim_write_snapshot(sim, team, 2, &packet->buffer);
    put_text_at(&packet->buffer, "t", "snapshot");
    put_int_at(&packet->buffer, "n", n);
    return packet;
}

Packet *delta_packet(const Delta *delta, int64_t n)
{
    Packet *packet = packet_new();
    delta_write(delta, 2, &packet->buffer);
    put_text_at(&packet->buffer, "t", "delta");
    put_int_at(&packet->buffer, "n", n);
    return packet;
}

static void send_snapshot(Session *session, const Sim *sim, const int64_t *n, Feed feed)
{
    Packet *packet = snapshot_packet(sim, session->team, n[session->team]);
    session_send(session, packet);
    packet_release(packet);
    session->feed = feed;
}

/* Does nothing if the view that it may have is not there yet. */
static void send_view(const Match *match, Session *session)
{
    bool watches = session->seat == NO_SEAT;
    if (!match->sim || (watches && !match->saved.record.started_ms))
        return;
    if (watches && spectators_are_delayed(match)) {
        if (trail_is_caught_up(match))
            send_snapshot(session, match->trail.sim, match->trail.n, FEED_DELAYED);
    } else if (session->team != EVERY_TEAM) {
        send_snapshot(session, match->sim, match->n, FEED_LIVE);
    } else if (match->revealed) {
        session_send(session, match->revealed);
        session->feed = FEED_LIVE;
    }
    if (session->feed == FEED_LIVE && sim_is_over(match->sim))
        match_send_over(match, session);
}

void match_tell(Match *match)
{
    daily_follow(match);
    timer_follow(match);
    if (match->roster_is_stale)
        send_roster(match);
    if (match->clock_is_stale && match->saved.record.started_ms)
        send_clock(match);
    match->roster_is_stale = match->clock_is_stale = false;
    EACH_SESSION (session, match) {
        chat_catch_up(match, session);
        if (session->feed == FEED_NONE)
            send_view(match, session);
    }
}

void match_hold_deltas(Match *match, const Sim *sim, int64_t *n, const Request *cause)
{
    for (int32_t team = 0; team < setup_team_count(sim_setup(sim)); team++) {
        const Delta *delta = sim_delta(sim, team);
        if (!delta_is_empty(delta))
            ARRAY_PUSH(match->held, (HeldDelta){cause, team, delta_packet(delta, ++n[team])});
    }
}

int32_t match_release_deltas(const Match *match, int32_t next, const Request *cause, Feed feed)
{
    for (; next < match->held.count && match->held.items[next].cause == cause; next++) {
        const HeldDelta *held = &match->held.items[next];
        EACH_SESSION (session, match) {
            if (session->feed == feed && session->team == held->team)
                session_send(session, held->packet);
        }
        packet_release(held->packet);
    }
    return next;
}
