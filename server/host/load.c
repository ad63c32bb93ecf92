/* Waking a match: claim it, read it from the store, find its pack, and on a worker restore its
 * snapshot or generate its world, and play the rest of its journal. A first join, a restart, a
 * return from idleness and a roll-back all take this one path. */
#include <stdlib.h>
#include <string.h>

#include "host/log.h"
#include "host/match.h"
#include "host/replay.h"
#include "host/shelf.h"

RunKind match_run_kind(const Match *match)
{
    const MatchRecord *record = &match->saved.record;
    return match->bot_has_moved || record_bots(record) ? KIND_CASUAL : record->terms.kind;
}

bool match_is_ranked(const Match *match)
{
    return match_run_kind(match) != KIND_CASUAL && setup_is_ranked(&match->setup);
}

/* A run needs a different key in each seat. Nobody has the secret of a hash. */
static PublicKey key_for_bot(int32_t seat)
{
    PublicKey key;
    Hash hash = hash_prefixed("skep-bot-1", (Bytes){&(uint8_t){(uint8_t)seat}, 1});
    memcpy(key.bytes, hash.bytes, KEY_BYTES);
    return key;
}

void match_seal(Match *match)
{
    const MatchRecord *record = &match->saved.record;
    PublicKey keys[MAX_SEATS];
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Holder *holder = &record->holders[seat];
        keys[seat] = holder_is_bot(holder) ? key_for_bot(seat) : holder->player.key;
    }
    Terms terms = record->terms;
    terms.kind = match_run_kind(match);
    replay_write_body(match->sim, &terms, keys, &match->saved.journal, &match->body);
    match->digest = hash_of(buffer_bytes(&match->body));
}

static Sim *restore_snapshot(SavedMatch *saved, const Setup *setup)
{
    Sim *sim = NULL;
    Fault cause;
    if (saved->snapshot.size && sim_load(setup, buffer_bytes(&saved->snapshot), &sim, &cause))
        log_error("Match %s is played again from its start, as its snapshot is damaged. %s",
                  saved->record.id.text, cause.message);
    buffer_free(&saved->snapshot);
    if (sim)
        return sim;
    saved->snapshot_at = saved->record.saga.adopted_at;
    return sim_new(setup);
}

Err saved_match_restore(SavedMatch *saved, const Setup *setup, Sim **sim, Fault *fault)
{
    *sim = restore_snapshot(saved, setup);
    return replay_journal(*sim, &saved->journal, saved->snapshot_at, fault);
}

void match_build(void *context)
{
    Match *match = context;
    SavedMatch *saved = &match->saved;
    match->sim = restore_snapshot(saved, &match->setup);
    sim_set_parallel(match->sim, match->host->ports.parallel);
    match->fault.code =
        replay_journal(match->sim, &saved->journal, saved->snapshot_at, &match->fault);
    match_note_situation(match);
    if (!match->fault.code && sim_is_over(match->sim))
        match_seal(match);
}

static void count_commands(Match *match)
{
    const SavedMatch *saved = &match->saved;
    memset(match->seq, 0, sizeof match->seq);
    match->bot_has_moved = false;
    for (int32_t i = 0; i < saved->journal.entries.count; i++) {
        const JournalEntry *entry = &saved->journal.entries.items[i];
        if (entry->by_bot)
            match->bot_has_moved = true;
        else if (entry->seat != NO_SEAT && i >= saved->record.holders[entry->seat].since)
            match->seq[entry->seat]++;
    }
}

static void rebuild(void *context)
{
    Match *match = context;
    const MatchRecord *record = &match->saved.record;
    count_commands(match);
    if (!terms_setup(&record->terms, match->pack, &match->setup, &match->fault) &&
        !record_is_gathering(record))
        match_build(match);
}

/* Players stay connected, and their next request tries again. */
static void give_up(Match *match, const Fault *fault)
{
    while (!STAILQ_EMPTY(&match->inbox))
        request_fail(requests_pop(&match->inbox), fault);
    if (fault->code == ERR_NO_SUCH_MATCH)
        audience_dismiss(match, NULL);
    match_rest(match);
    match_unload(match);
    match_resume(match);
}

static void on_rebuilt(void *context)
{
    Match *match = context;
    if (match->fault.code) {
        log_error("Match %s cannot be restored. %s", match->id.text, match->fault.message);
        fault_format(&match->fault, ERR_STORE_FAILED,
                     "The server's copy of that match is damaged.");
        give_up(match, &match->fault);
        return;
    }
    match->is_loaded = true;
    match->is_sealed = host_seals(match->host, match->saved.record.closes_ms);
    timer_load(match);
    audience_reseat(match);
    EACH_SESSION (session, match)
        session->feed = FEED_NONE;
    match_tell(match);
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

/* Whoever was still here has missed what the other node did, and comes in again. */
static void send_on(Match *match, const char *url)
{
    while (!LIST_EMPTY(&match->audience))
        session_close(LIST_FIRST(&match->audience), CLOSE_MOVED,
                      "The match has moved to another node. Connect again.");
    while (!STAILQ_EMPTY(&match->inbox))
        request_redirect(requests_pop(&match->inbox), url);
    match_resume(match);
}

/* The match is busy for as long as one of these lasts. */
typedef struct Claiming {
    Match *match;
    Claim claim;
} Claiming;

static void on_claimed(void *context)
{
    Claiming *claiming = context;
    Match *match = claiming->match;
    if (match->call.fault.code == ERR_MOVED) {
        send_on(match, claiming->claim.owner_url);
    } else if (match->call.fault.code) {
        give_up(match, &match->call.fault);
    } else {
        match->lease = claiming->claim.lease;
        match->saved.record.id = match->id;
        host_store(match->host, &match->call,
                   (StoreCall){STORE_LOAD_MATCH, .saved = &match->saved, on_read, match});
    }
    free(claiming);
}

/* It is claimed even if it is this node's already. A write whose outcome was unknown is then either
 * in the journal that is read, or can never be made. */
void match_load(Match *match)
{
    match->busy = true;
    Claiming *claiming =
        memory_copy(&(Claiming){match, {{match->id, match->host->node.number}}}, sizeof(Claiming));
    host_store(match->host, &match->call,
               (StoreCall){STORE_CLAIM, .claim = &claiming->claim, on_claimed, claiming});
}
