/* The passing of time: it rings the alarms of the matches in memory, and summons or expires those
 * in the store. */
#include "host/match.h"

enum { SWEEP_MS = 5000 };

static void on_dropped(void *context)
{
    match_resume(context);
}

/* It is busy meanwhile, so that a `join` finds it whole or not at all. */
static void expire(Match *match, const Lease *lease)
{
    if (match->is_loaded || match->busy || !STAILQ_EMPTY(&match->inbox) ||
        !LIST_EMPTY(&match->audience))
        return;
    match->busy = true;
    match->lease = *lease;
    match_write(match, (StoreCall){STORE_DROP_MATCH, .match = &match->id, on_dropped, match});
}

static void on_swept(void *context)
{
    Host *host = context;
    host->is_sweeping = false;
    if (host->sweep_call.fault.code || host->is_stopping)
        return;
    EACH_ITEM (MatchId, id, host->sweep.due) {
        Match *match = match_get(host, id);
        match->is_summoned = true;
        match_wake(match);
    }
    EACH_ITEM (Lease, lease, host->sweep.expired)
        expire(match_get(host, &lease->match), lease);
}

void host_tick(Host *host)
{
    int64_t now = host_uptime(host);
    if (host->is_stopping || now < host->next_tick)
        return;
    host->next_tick = now + HOST_TICK_MS / 2;
    for (Match *match = LIST_FIRST(&host->all); match; match = LIST_NEXT(match, link)) {
        if (match->alarm && now >= match->alarm) {
            match->alarm = 0;
            match_wake(match);
        }
    }
    if (host->is_sweeping || now < host->next_sweep)
        return;
    host->is_sweeping = true;
    host->next_sweep = now + SWEEP_MS;
    host->sweep.node = host->node.number;
    host->sweep.uptime = host_shared_uptime(host);
    host->sweep.keep_matches_ms = host->config.keep_matches_ms;
    host->sweep.keep_saves_ms = host->config.keep_saves_ms;
    host_store(host, &host->sweep_call,
               (StoreCall){STORE_SWEEP, .sweep = &host->sweep, on_swept, host});
}
