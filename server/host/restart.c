/* Starting over: a new match takes this one's place. It has a new id, so that a command meant for
 * the old one can never land in it. */
#include "host/match.h"
#include "host/messages.h"
#include "protocol/reason.h"

/* To copy more than this costs as much as to load a save. */
enum { MAX_LIGHT_COMMANDS = 2000 };

/* A win stays, to be signed. */
static bool stays(const Match *match, const Session *session)
{
    return sim_result(match->sim, session->team).outcome == OUTCOME_WON;
}

static Err check_restart(const Match *match, const Session *session, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    if (record->closes_ms)
        return fault_plain(fault, ERR_DAILY_USED);
    if (!record->started_ms)
        return fault_plain(fault, ERR_NOT_STARTED);
    if (record_people(record) != seat_bit(session->seat))
        return fault_because(fault, REASON_RESTART_ALONE);
    if (record->inherited > MAX_LIGHT_COMMANDS || stays(match, session))
        return session_spend(session, RATE_RECORD, fault);
    return ERR_NONE;
}

static MatchRecord successor_of(const Match *match, const Session *session)
{
    const MatchRecord *last = &match->saved.record;
    MatchRecord next = record_successor(match, session);
    next.invite = last->invite;
    next.inherited = last->inherited;
    for (int32_t seat = 0; seat < next.terms.seat_count; seat++)
        next.holders[seat].since = last->inherited;
    return next;
}

static void on_restarted(void *context)
{
    Match *match = context;
    if (match->call.fault.code) {
        match_drop_rematch(match);
        match_roll_back(match, &match->call.fault);
        return;
    }
    Request *request = requests_pop(&match->staged);
    audience_leave(request->session);
    record_answer_created(match->rematch, request);
    audience_dismiss(match, &match->rematch->id);
    match_drop_rematch(match);
    match_unload(match);
    match_resume(match);
}

Err on_restart(Match *match, Request *request, Fault *fault)
{
    const Session *session = request->session;
    TRY(check_restart(match, session, fault));
    MatchRecord next = successor_of(match, session);
    match->rematch = memory_copy(&next, sizeof next);
    match->inheritance = journal_prefix(&match->saved.journal, next.inherited);
    match->resumption = (Resumption){match->rematch,
                                     {next.id, &match->inheritance, 0, next.tempo},
                                     stays(match, session) ? NULL : &match->id};
    match_stage(match, request);
    match_write(match, (StoreCall){STORE_RESUME_MATCH, .resumption = &match->resumption,
                                   on_restarted, match});
    return ERR_NONE;
}
