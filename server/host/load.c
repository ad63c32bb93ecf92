/* Waking a match: read it from the store, find its pack, and on a worker restore its snapshot or
 * generate its world, and play the rest of its journal. A first join, a restart, a return from
 * idleness and a roll-back all take this one path. */
#include <string.h>

#include "host/log.h"
#include "host/match.h"
#include "host/replay.h"
#include "host/shelf.h"

void match_seal(Match *match)
{
    const MatchRecord *record = &match->saved.record;
    PublicKey keys[MAX_SEATS];
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        keys[seat] = record->players[seat].key;
    replay_write_body(match->sim, &record->terms, keys, &match->saved.journal, &match->body);
    match->digest = hash_of(buffer_bytes(&match->body));
}

static void restore_snapshot(Match *match, const Setup *setup)
{
    SavedMatch *saved = &match->saved;
    Fault cause;
    if (saved->snapshot.size &&
        sim_load(setup, buffer_bytes(&saved->snapshot), &match->sim, &cause)) {
        log_line("Match %s is played again from its start, as its snapshot is damaged. %s",
                 match->id.text, cause.message);
        match->sim = NULL;
    }
    buffer_free(&saved->snapshot);
    if (!match->sim) {
        match->sim = sim_new(setup);
        saved->snapshot_at = 0;
    }
}

static void rebuild(void *context)
{
    Match *match = context;
    SavedMatch *saved = &match->saved;
    Setup setup;
    if (terms_setup(&saved->record.terms, match->pack, &setup, &match->fault))
        return;
    restore_snapshot(match, &setup);
    if (replay_journal(match->sim, &saved->journal, saved->snapshot_at, &match->fault))
        return;
    memset(match->seq, 0, sizeof match->seq);
    EACH_ITEM (JournalEntry, entry, saved->journal.entries)
        match->seq[entry->seat]++;
    if (sim_is_over(match->sim))
        match_seal(match);
}

/* Players stay connected, and their next request tries again. */
static void give_up(Match *match, const Fault *fault)
{
    while (!STAILQ_EMPTY(&match->inbox))
        request_fail(requests_pop(&match->inbox), fault);
    match_unload(match);
    match_resume(match);
}

static void on_rebuilt(void *context)
{
    Match *match = context;
    if (match->fault.code) {
        log_line("Match %s cannot be restored. %s", match->id.text, match->fault.message);
        fault_format(&match->fault, ERR_STORE_FAILED,
                     "The server's copy of that match is damaged.");
        give_up(match, &match->fault);
        return;
    }
    match_send_roster(match);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (match->sessions[seat])
            match_send_view(match, seat);
    }
    match_resume(match);
}

static void on_pack(void *context, const Pack *pack, const Fault *fault)
{
    Match *match = context;
    if (!pack) {
        give_up(match, fault);
        return;
    }
    match->pack = pack;
    match->fault.code = ERR_NONE;
    host_work(match->host, (Job){rebuild, on_rebuilt, match});
}

static void on_read(void *context)
{
    Match *match = context;
    if (match->call.fault.code)
        give_up(match, &match->call.fault);
    else
        shelf_fetch(match->host, &match->saved.record.terms.pack, on_pack, match);
}

void match_load(Match *match)
{
    match->busy = true;
    match->saved.record.id = match->id;
    host_store(match->host, &match->call,
               (StoreCall){STORE_LOAD_MATCH, .saved = &match->saved, on_read, match});
}
