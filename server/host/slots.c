/* A key's campaigns: what can be begun, and the list, start and deletion of its slots. A slot is
 * its hub, which is a private match that no lobby lists. */
#include <stdlib.h>

#include "host/edicts.h"
#include "host/match.h"
#include "host/messages.h"
#include "protocol/reason.h"

typedef struct Asking {
    Request *request;
    StoreCall call;
    MatchList list;
    MatchRecord record;
} Asking;

static void put_slot(const MatchRecord *record, Buffer *out)
{
    put_map(out, 8);
    put_text_at(out, "match", record->id.text);
    put_string_at(out, "scenario", buffer_bytes(&record->terms.scenario));
    put_int_at(out, "day", record->tempo.turn);
    put_int_at(out, "quests", record->saga.quests_done);
    put_text_or_nil_at(out, "ending", record->saga.ending.text);
    put_text_or_nil_at(out, "away", record->saga.away.text);
    put_int_at(out, "started", record->started_ms);
    put_bool_at(out, "over", record->ended_ms != 0);
}

static void on_listed(void *context)
{
    Asking *asking = context;
    Request *request = asking->request;
    if (asking->call.fault.code) {
        request_refuse(request, &asking->call.fault);
    } else {
        Packet *reply = request_reply(request, 3);
        Buffer *out = &reply->buffer;
        put_int_at(out, "most", MAX_SLOTS);
        put_text(out, "campaigns");
        pack_write_campaigns(request->session->host->pack, request_language(request), out);
        put_text(out, "slots");
        put_array(out, (size_t)asking->list.matches.count);
        EACH_ITEM (MatchRecord, record, asking->list.matches)
            put_slot(record, out);
        request_finish(request, reply);
    }
    match_list_free(&asking->list);
    free(asking);
}

Err on_campaigns(Request *request, Fault *fault)
{
    TRY(request_check_language(request, fault));
    Asking *asking =
        memory_copy(&(Asking){request, .list.key = request->session->player.key}, sizeof(Asking));
    host_store(request->session->host, &asking->call,
               (StoreCall){STORE_LIST_CAMPAIGNS, .list = &asking->list, on_listed, asking});
    return ERR_NONE;
}

MatchRecord record_in_campaign(const Session *owner, const Pack *pack, const Setup *setup)
{
    MatchRecord record = record_new(owner, pack, KIND_CASUAL, setup, true);
    record.seed_is_secret = true;
    record.holders[0].player = owner->player;
    record.started_ms = host_now_ms(owner->host);
    record.tempo.awaited = seat_bit(0);
    record.saga.hub = record.id;
    return record;
}

static void on_begun(void *context)
{
    Asking *asking = context;
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "match", asking->record.id.text);
    request_conclude(asking->request, &asking->call.fault, &pairs);
    terms_free(&asking->record.terms);
    free(asking);
}

Err on_begin(Request *request, Fault *fault)
{
    Host *host = request->session->host;
    Bytes scenario, seed;
    Setup setup;
    TRY(request_text(request, "scenario", &scenario, fault));
    TRY(setup_init(&setup, pack_rules(host->pack), scenario, fault));
    if (!setup_is_hub(&setup))
        return fault_set(fault, ERR_NO_SUCH_SCENARIO, "%s is no campaign's hub.",
                         setup_scenario_id(&setup));
    TRY(setup_options(&setup, request_get(request, "options"), fault));
    host_draw_hex(host, setup.seed, sizeof(HashHex));
    if (request_has(request, "seed")) {
        TRY(request_text(request, "seed", &seed, fault));
        TRY(setup_seed(&setup, seed, fault));
    }
    Asking *asking = memory_new(1, sizeof *asking);
    asking->request = request;
    asking->record = record_in_campaign(request->session, host->pack, &setup);
    host_store(host, &asking->call,
               (StoreCall){STORE_BEGIN_CAMPAIGN, .record = &asking->record, on_begun, asking});
    return ERR_NONE;
}

Err match_check_own_hub(const Match *match, const Request *request, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    if (!record_is_hub(record) || !record_is_owned_by(record, &request->session->player.key))
        return fault_set(fault, ERR_NO_SUCH_MATCH, "You have no such campaign.");
    return ERR_NONE;
}

/* The hub is busy for as long as one of these lasts. */
typedef struct Deletion {
    Match *hub;
    Edict edict;
} Deletion;

static void on_deleted(void *context)
{
    Deletion *deletion = context;
    Match *hub = deletion->hub;
    if (hub->call.fault.code) {
        match_roll_back(hub, &hub->call.fault);
    } else {
        request_accept(requests_pop(&hub->staged));
        match_resume(hub);
        edict_enforce(hub->host, &deletion->edict, NULL);
    }
    free(deletion);
}

Err on_abandon(Match *match, Request *request, Fault *fault)
{
    TRY(match_check_own_hub(match, request, fault));
    match_stage(match, request);
    Deletion *deletion = memory_copy(&(Deletion){match, edict_of("abandon")}, sizeof(Deletion));
    deletion->edict.hub = match->id;
    match_write(match, (StoreCall){STORE_DROP_MATCH, .match = &match->id, on_deleted, deletion,
                                   .edict = &deletion->edict});
    return ERR_NONE;
}
