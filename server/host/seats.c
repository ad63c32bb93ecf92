/* Joining and leaving. A seat belongs to a key for good, and to one connection at a time. */
#include "host/match.h"
#include "host/messages.h"

int32_t seat_of(const MatchRecord *record, const PublicKey *key)
{
    for (int32_t seat = 0; seat < record->taken; seat++) {
        if (key_equal(&record->players[seat].key, key))
            return seat;
    }
    return NO_SEAT;
}

void seat_vacate(Session *session)
{
    Match *match = session->match;
    if (!match)
        return;
    session->match = NULL;
    match->sessions[session->seat] = NULL;
    match->roster_is_stale = true;
    match_wake(match);
}

Err on_leave(Request *request, Fault *fault UNUSED)
{
    seat_vacate(request->session);
    request_finish(request, request_reply(request, 0));
    return ERR_NONE;
}

static Packet *welcome(const Match *match, const Request *request, int32_t seat)
{
    const MatchRecord *record = &match->saved.record;
    const Terms *terms = &record->terms;
    bool shows_seed = !record->seed_is_secret || record->ended_ms;
    Packet *reply = request_reply(request, 7U + shows_seed + record->seed_is_secret);
    Buffer *out = &reply->buffer;
    put_int_at(out, "seat", seat);
    put_int_at(out, "seq", match->seq[seat]);
    put_int_at(out, "team", terms->teams[seat]);
    put_text(out, "scenario");
    put_string(out, buffer_bytes(&terms->scenario));
    put_text_at(out, "kind", kind_name(terms->kind));
    put_bin_at(out, "pack", hash_bytes(&terms->pack));
    put_text(out, "options");
    put_raw(out, buffer_bytes(&terms->options));
    if (shows_seed) {
        put_text(out, "seed");
        put_string(out, buffer_bytes(&terms->seed));
    }
    if (record->seed_is_secret)
        match_put_commitment(record, out);
    return reply;
}

static void occupy(Match *match, Request *request, int32_t seat)
{
    Session *session = request->session;
    seat_vacate(session);
    if (match->sessions[seat])
        session_close(match->sessions[seat], CLOSE_REPLACED,
                      "The same key has joined this match on another connection.");
    match->sessions[seat] = session;
    session->match = match;
    session->seat = seat;
    request_finish(request, welcome(match, request, seat));
    match_send_roster(match);
    match_send_view(match, seat);
}

static void on_seated(void *context)
{
    Match *match = context;
    if (match->call.fault.code) {
        match_roll_back(match, &match->call.fault);
        return;
    }
    Request *request = requests_pop(&match->staged);
    MatchRecord *record = &match->saved.record;
    record->players[record->taken++] = request->session->player;
    if (match->seating.starts)
        record->started_ms = match->call.now_ms;
    match->roster_is_stale = true;
    /* The request goes round again, as that of a key that has its seat. */
    STAILQ_INSERT_HEAD(&match->inbox, request, link);
    match_resume(match);
}

Err on_join(Match *match, Request *request, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    const PublicKey *key = &request->session->player.key;
    int32_t seat = seat_of(record, key);
    if (seat != NO_SEAT) {
        occupy(match, request, seat);
        return ERR_NONE;
    }
    if (record->taken == record->terms.seat_count)
        return fault_plain(fault, ERR_MATCH_FULL);
    match_stage(match, request);
    match->seating = (Seating){match->id, record->taken, *key,
                               .starts = record->taken + 1 == record->terms.seat_count};
    host_store(match->host, &match->call,
               (StoreCall){STORE_TAKE_SEAT, .seating = &match->seating, on_seated, match});
    return ERR_NONE;
}
