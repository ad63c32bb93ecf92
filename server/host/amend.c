/* Changing a match's record: change it in memory, commit it whole, and only then tell anyone. */
#include <stdlib.h>

#include "host/log.h"
#include "host/match.h"

static void drop_rematch(Match *match)
{
    if (match->rematch)
        terms_free(&match->rematch->terms);
    free(match->rematch);
    match->rematch = NULL;
}

static void on_amended(void *context)
{
    Match *match = context;
    drop_rematch(match);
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
    if (record_is_running(&match->saved.record))
        timer_settle(match, true);
    match->amendment = (Amendment){&match->saved.record, match->rematch};
    host_store(match->host, &match->call,
               (StoreCall){STORE_AMEND, .amendment = &match->amendment, on_amended, match});
}

static void on_built(void *context)
{
    Match *match = context;
    if (!match->fault.code) {
        commit(match);
        return;
    }
    log_line("Match %s cannot be started. %s", match->id.text, match->fault.message);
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
        record->started_ms = host_now_ms(match->host);
    if (record->started_ms && !match->sim)
        host_work(match->host, (Job){match_build, on_built, match});
    else
        commit(match);
}
