/* Changing a match's record: change it in memory, commit it whole, and only then tell anyone. */
#include <stdlib.h>

#include "host/log.h"
#include "host/match.h"

void match_drop_rematch(Match *match)
{
    if (match->rematch)
        terms_free(&match->rematch->terms);
    free(match->rematch);
    match->rematch = NULL;
}

static void on_amended(void *context)
{
    Match *match = context;
    match_drop_rematch(match);
    if (match->call.fault.code) {
        match_roll_back(match, &match->call.fault);
        return;
    }
    audience_reseat(match);
    Request *request = STAILQ_EMPTY(&match->staged) ? NULL : requests_pop(&match->staged);
    if (request && match->sequel) {
        match->sequel(match, request);
    } else if (request) {
        match_tell(match);
        request_accept(request);
    }
    match_resume(match);
}

static void commit(Match *match)
{
    MatchRecord *record = &match->saved.record;
    /* The clock starts once the world is there, so that generating it costs a runner nothing. */
    if (match->is_starting)
        record->started_ms = host_now_ms(match->host);
    if (record_is_running(record))
        timer_settle(match, true);
    match->amendment =
        (Amendment){record, match->rematch, match->is_starting && match_is_attempt(match)};
    match->is_starting = false;
    match_write(match, (StoreCall){STORE_AMEND, .amendment = &match->amendment, on_amended, match});
}

static void on_built(void *context)
{
    Match *match = context;
    if (!match->fault.code) {
        commit(match);
        return;
    }
    match->is_starting = false;
    log_error("Match %s cannot be started. %s", match->id.text, match->fault.message);
    fault_format(&match->fault, ERR_STORE_FAILED, "The server's copy of that match is damaged.");
    match_roll_back(match, &match->fault);
}

void match_amend(Match *match, Request *request, Sequel *sequel)
{
    MatchRecord *record = &match->saved.record;
    match->busy = true;
    match->sequel = sequel;
    if (request)
        match_stage(match, request);
    if (!record->started_ms && !record->customs.has_lobby && !record_free_seats(record))
        match->is_starting = true;
    if (match->is_starting && !match->sim)
        host_work(match->host, (Job){match_build, on_built, match});
    else
        commit(match);
}
