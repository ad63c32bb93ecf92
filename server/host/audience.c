/* The connections in a match. A seat belongs to a key, and to one connection at a time. */
#include <string.h>

#include "host/match.h"
#include "host/messages.h"

static void detach(Match *match, Session *session)
{
    session->match = NULL;
    LIST_REMOVE(session, audience_link);
    match->roster_is_stale = true;
    match_wake(match);
}

void audience_leave(Session *session)
{
    Match *match = session->match;
    if (!match)
        return;
    if (session->seat == NO_SEAT) {
        match->spectator_count--;
    } else {
        match->sessions[session->seat] = NULL;
        match->left_at[session->seat] = host_uptime(match->host);
    }
    detach(match, session);
}

Err on_leave(Request *request, Fault *fault UNUSED)
{
    audience_leave(request->session);
    session_drop_viewing(request->session);
    request_accept(request);
    return ERR_NONE;
}

void audience_enter(Match *match, Session *session, int32_t seat, int32_t team)
{
    audience_leave(session);
    session_drop_viewing(session);
    if (seat == NO_SEAT) {
        match->spectator_count++;
    } else {
        if (match->sessions[seat])
            session_close(match->sessions[seat], CLOSE_REPLACED,
                          "The same key has joined this match on another connection.");
        match->sessions[seat] = session;
    }
    session->match = match;
    session->seat = seat;
    session->team = team;
    session->feed = FEED_NONE;
    session->heard = 0;
    LIST_INSERT_HEAD(&match->audience, session, audience_link);
    match->roster_is_stale = match->clock_is_stale = true;
}

static void expel(Match *match, Session *session, const MatchId *next)
{
    Packet *packet = packet_new();
    put_map(&packet->buffer, next ? 3 : 2);
    put_text_at(&packet->buffer, "t", "removed");
    put_text_at(&packet->buffer, "match", match->id.text);
    if (next)
        put_text_at(&packet->buffer, "next", next->text);
    session_send(session, packet);
    packet_release(packet);
    match->spectator_count -= session->seat == NO_SEAT;
    detach(match, session);
}

/* A spectator must still hold a good invite, and must not have come by a seat in the meantime. */
static bool may_go_on_watching(const Match *match, const Session *session)
{
    const MatchRecord *record = &match->saved.record;
    const PublicKey *key = &session->player.key;
    if (seat_of(record, key) != NO_SEAT)
        return record->ended_ms || setup_team_count(&match->setup) == 1;
    return record_admit(record, key, bytes_of(session->invite.text), NULL) == ERR_NONE;
}

void audience_reseat(Match *match)
{
    const MatchRecord *record = &match->saved.record;
    memset(match->sessions, 0, sizeof match->sessions);
    for (Session *session = LIST_FIRST(&match->audience), *next; session; session = next) {
        next = LIST_NEXT(session, audience_link);
        int32_t seat = seat_of(record, &session->player.key);
        if (session->seat == NO_SEAT ? !may_go_on_watching(match, session) : seat == NO_SEAT) {
            expel(match, session, NULL);
        } else if (session->seat == NO_SEAT) {
            session->team = int_min(session->team, setup_team_count(&match->setup) - 1);
        } else {
            match->sessions[seat] = session;
            session->seat = seat;
            session->team = record->terms.teams[seat];
        }
    }
    match->roster_is_stale = match->clock_is_stale = true;
}

void audience_dismiss(Match *match, const MatchId *next)
{
    memset(match->sessions, 0, sizeof match->sessions);
    while (!LIST_EMPTY(&match->audience))
        expel(match, LIST_FIRST(&match->audience), next);
}
