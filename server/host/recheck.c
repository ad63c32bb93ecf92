/* After a pack update: plays an earlier run under the installed pack, and puts it on that pack's
 * board too if it ends the same. A request does one run, so an admin's client sets the pace. */
#include <stdlib.h>

#include "host/dossier.h"
#include "host/messages.h"
#include "host/replay.h"

enum { MAX_WAITING_FOR_RECHECK = 32 };

typedef struct Recheck {
    Dossier dossier;
    Request *request;
    StoreCall call;
    Stranded stranded;
    Verdict then, now;
    Fault difference;
    Carriage carriage;
    Deed deed;
} Recheck;

static void finish(Recheck *recheck, const Fault *fault)
{
    Batch pairs = {0};
    put_int_or_nil_at(batch_next(&pairs), "next", recheck->stranded.arrival);
    if (recheck->dossier.host) {
        put_text_at(batch_next(&pairs), "run", hash_hex(&recheck->stranded.id).text);
        put_string_at(batch_next(&pairs), "scenario", recheck->dossier.body.facts.scenario);
        put_bool_at(batch_next(&pairs), "carried", !recheck->difference.code);
        put_text_or_nil_at(batch_next(&pairs), "reason", recheck->difference.message);
        dossier_close(&recheck->dossier);
    }
    request_conclude(recheck->request, fault, &pairs);
    verdict_free(&recheck->then);
    verdict_free(&recheck->now);
    free(recheck);
}

static void on_carried(void *context)
{
    Recheck *recheck = context;
    if (!recheck->call.fault.code)
        deed_log(&recheck->deed);
    finish(recheck, &recheck->call.fault);
}

static void on_compared(void *context)
{
    Recheck *recheck = context;
    const Dossier *dossier = &recheck->dossier;
    if (dossier->fault.code || recheck->difference.code) {
        finish(recheck, &dossier->fault);
        return;
    }
    recheck->carriage =
        (Carriage){recheck->stranded.arrival,
                   board_of(&recheck->now.terms, dossier->stored.closes_ms), recheck->now.moves};
    recheck->deed =
        deed_of(recheck->request, "carry", bytes_of(hash_hex(&recheck->stranded.id).text));
    host_store(dossier->host, &recheck->call,
               (StoreCall){STORE_CARRY_RUN, .carriage = &recheck->carriage, on_carried, recheck,
                           .deed = &recheck->deed});
}

static Err find_difference(Recheck *recheck, Fault *fault)
{
    const Dossier *dossier = &recheck->dossier;
    const RunBody *body = &dossier->body;
    TRY(replay_verify(body, dossier->pack, dossier->host->ports.parallel, &recheck->then, fault));
    TRY(replay_play(body, dossier->host->pack, dossier->host->ports.parallel, &recheck->now,
                    fault));
    for (int32_t seat = 0; seat < body->facts.seat_count; seat++) {
        const Result *then = &recheck->then.results[seat], *now = &recheck->now.results[seat];
        if (!result_equal(then, now))
            return fault_set(fault, ERR_BAD_RUN,
                             "It was %s in %d turns with %d points, and is now %s in %d with %d.",
                             outcome_words.items[then->outcome], then->turns, then->score,
                             outcome_words.items[now->outcome], now->turns, now->score);
    }
    return terms_check_board(&recheck->now.setup, body->facts.kind, fault);
}

static void compare(void *context)
{
    Recheck *recheck = context;
    find_difference(recheck, &recheck->difference);
}

static void on_found(void *context)
{
    Recheck *recheck = context;
    Host *host = recheck->request->session->host;
    if (recheck->call.deed && !recheck->call.fault.code)
        deed_log(&recheck->deed);
    if (recheck->call.fault.code || !recheck->stranded.arrival) {
        finish(recheck, &recheck->call.fault);
        return;
    }
    recheck->dossier = (Dossier){host,
                                 &host->verifying,
                                 {compare, on_compared, recheck},
                                 .breaks_seal = true,
                                 .stored.id = recheck->stranded.id};
    dossier_open(&recheck->dossier);
}

Err on_recheck(Request *request, Fault *fault)
{
    Host *host = request->session->host;
    Stranded stranded = {*pack_hash(host->pack)};
    if (request_has(request, "after"))
        TRY(request_int(request, "after", 0, INT32_MAX, &stranded.arrival, fault));
    TRY(lane_check(&host->verifying, MAX_WAITING_FOR_RECHECK, fault));
    Recheck *recheck = memory_new(1, sizeof *recheck);
    recheck->request = request;
    recheck->stranded = stranded;
    recheck->deed = deed_of(request, "recheck", bytes_of(hash_hex(&stranded.pack).text));
    host_store(host, &recheck->call,
               (StoreCall){STORE_FIND_STRANDED, .stranded = &recheck->stranded, on_found, recheck,
                           .deed = stranded.arrival ? NULL : &recheck->deed});
    return ERR_NONE;
}
