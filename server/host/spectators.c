/* Watching. A contest's spectator could tell one team what another sees, so it is shown the past.
 */
#include "host/log.h"
#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"
#include "protocol/reason.h"

enum { MAX_SPECTATORS = 64, DELAY_TURNS = 2, MAX_TRAILED_AT_ONCE = 64 };

bool spectators_are_delayed(const Match *match)
{
    return !match->saved.record.ended_ms && setup_team_count(&match->setup) > 1;
}

/* The turn whose beginning they may see. It is less than 1 at first. */
static int32_t turn_shown(const Match *match)
{
    return match->saved.record.tempo.turn - DELAY_TURNS;
}

bool trail_is_caught_up(const Match *match)
{
    return match->trail.sim && sim_turn(match->trail.sim) >= turn_shown(match);
}

/* A little at a time, so that the players do not wait for a spectator who has come late. */
static void advance_trail(void *context)
{
    Match *match = context;
    Trail *trail = &match->trail;
    if (!trail->sim)
        trail->sim = sim_new(&match->setup);
    match->fault.code = ERR_NONE;
    for (int32_t count = 0; count < MAX_TRAILED_AT_ONCE && !trail_is_caught_up(match); count++) {
        if (trail->played == match->saved.journal.entries.count)
            fault_format(&match->fault, ERR_BAD_RUN, "Its journal stops short.");
        if (match->fault.code ||
            replay_entry(trail->sim, &match->saved.journal, trail->played++, &match->fault))
            return;
        match_hold_deltas(match, trail->sim, trail->n, NULL);
    }
    sim_rest(trail->sim);
}

static void on_trailed(void *context)
{
    Match *match = context;
    match_release_deltas(match, 0, NULL, FEED_DELAYED);
    match->held.count = 0;
    match->trail.is_broken = match->fault.code != ERR_NONE;
    if (match->trail.is_broken)
        log_error("Match %s cannot be shown to spectators. %s", match->id.text,
                  match->fault.message);
    match_resume(match);
}

static void reveal(void *context)
{
    Match *match = context;
    Buffer *out = &match->reply->buffer;
    sim_write_revealed(match->sim, 0, 2, out);
    put_text_at(out, "t", "snapshot");
    put_int_at(out, "n", match->n[0]);
}

static void on_revealed(void *context)
{
    Match *match = context;
    match->revealed = match->reply;
    match_resume(match);
}

bool spectators_prepare(Match *match)
{
    bool wants_all = false;
    EACH_SESSION (session, match)
        wants_all = wants_all || session->team == EVERY_TEAM;
    if (wants_all && !match->revealed) {
        match->busy = true;
        match->reply = packet_new();
        host_work(match->host, (Job){reveal, on_revealed, match});
    } else if (match->spectator_count && spectators_are_delayed(match) && turn_shown(match) >= 1 &&
               !trail_is_caught_up(match) && !match->trail.is_broken) {
        match->busy = true;
        host_work(match->host, (Job){advance_trail, on_trailed, match});
    }
    return match->busy;
}

static Err read_team(const Match *match, const Request *request, int32_t *team, Fault *fault)
{
    Bytes word;
    *team = 0;
    if (wire_text(request_get(request, "team"), &word) && bytes_are(word, "all")) {
        *team = EVERY_TEAM;
        return match->saved.record.ended_ms ? ERR_NONE : fault_plain(fault, ERR_NOT_OVER);
    }
    if (!request_has(request, "team"))
        return ERR_NONE;
    return request_int(request, "team", 0, setup_team_count(&match->setup) - 1, team, fault);
}

static Err check_spectator(const Match *match, const Session *session, Bytes shown, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    if (host_seals(match->host, record->closes_ms))
        return fault_because(fault, REASON_DAILY_WATCHED);
    if (seat_of(record, &session->player.key) == NO_SEAT)
        TRY(record_admit(record, &session->player.key, shown, fault));
    else if (spectators_are_delayed(match))
        return fault_because(fault, REASON_OWN_CONTEST);
    if (!record->ended_ms && !record->customs.has_spectators)
        return fault_plain(fault, ERR_NO_SPECTATORS);
    bool is_watching = session->match == match && session->seat == NO_SEAT;
    if (!is_watching && match->spectator_count == MAX_SPECTATORS)
        return fault_because_of(fault, REASON_SPECTATORS_FULL, FILL_NUMBER(MAX_SPECTATORS));
    return ERR_NONE;
}

Err on_watch(Match *match, Request *request, Fault *fault)
{
    const Invite *invite = &match->saved.record.invite;
    Session *session = request->session;
    Bytes shown = {0};
    int32_t team;
    if (request_has(request, "invite"))
        TRY(request_text(request, "invite", &shown, fault));
    TRY(check_spectator(match, session, shown, fault));
    TRY(read_team(match, request, &team, fault));
    audience_enter(match, session, NO_SEAT, team);
    session->invite = *invite;
    Batch pairs = {0};
    put_int_at(batch_next(&pairs), "delay", spectators_are_delayed(match) ? DELAY_TURNS : 0);
    match_welcome(match, request, &pairs);
    return ERR_NONE;
}
