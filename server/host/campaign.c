/* `continue`: brings a hub up to date, and names the match that its player should join.
 *
 *     the hub awaits a mission   that is not in the store      make it
 *                                that is still being played    name it
 *                                that has ended                collect it, and go on
 *     it awaits none             and a newer pack is installed take that up, and go on
 *                                otherwise                     name the hub
 *
 * Each step is one commit, and is chosen from what the store holds, so the server may stop between
 * any two. A mission's id follows from the hub's and its own number, so it cannot be made twice.
 * The commit that journals its outcome also deletes it, and the hub's rules refuse a second
 * outcome. */
#include <stdlib.h>
#include <string.h>

#include "host/log.h"
#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"
#include "sim/handover.h"

/* The hub is busy for as long as one of these lasts. */
typedef struct Visit {
    Match *hub;
    MatchId id;
    SavedMatch mission; /* as the store has it, or as it is to be made */
    bool is_damaged;
    Setup setup;
    Resumption resumption;
    Fault fault;
} Visit;

static MatchId mission_id(const MatchId *hub, int32_t number)
{
    Buffer text = {0};
    buffer_print(&text, "%s %d", hub->text, number);
    Hash hash = hash_prefixed("skep-mission-1", buffer_bytes(&text));
    buffer_free(&text);
    MatchId id = {0};
    memcpy(id.text, hash_hex(&hash).text, MATCH_ID_DIGITS);
    return id;
}

static void name_match(Request *request, const MatchId *id)
{
    Batch pairs = {0};
    put_text_at(batch_next(&pairs), "match", id->text);
    request_finish_with(request, &pairs);
}

static void visit_free(Visit *visit)
{
    progress_free(&visit->resumption.progress);
    saved_match_free(&visit->mission);
    free(visit);
}

/* The hub is as the store has it, whatever became of the call. */
static void finish(void *context)
{
    Visit *visit = context;
    Match *hub = visit->hub;
    if (hub->call.fault.code == ERR_MOVED) {
        visit_free(visit);
        match_roll_back(hub, &hub->call.fault);
        return;
    }
    Request *request = requests_pop(&hub->staged);
    if (hub->call.fault.code)
        request_refuse(request, &hub->call.fault);
    else
        name_match(request, &visit->id);
    visit_free(visit);
    match_resume(hub);
}

static void generate_mission(void *context)
{
    Visit *visit = context;
    Buffer kit = {0};
    visit->setup = handover_setup(visit->hub->sim);
    Command arrival = handover_arrival(visit->hub->sim, &kit);
    Sim *sim = sim_new(&visit->setup);
    if (!(visit->fault.code =
              replay_submit(sim, &visit->mission.journal, NO_SEAT, &arrival, &visit->fault))) {
        sim_save(sim, &visit->resumption.progress.snapshot);
        visit->resumption.progress.ends = sim_is_over(sim);
    }
    sim_free(sim);
    buffer_free(&kit);
}

static void store_mission(void *context)
{
    Visit *visit = context;
    Match *hub = visit->hub;
    if (visit->fault.code) {
        hub->call.fault = visit->fault;
        finish(visit);
        return;
    }
    MatchRecord *record = &visit->mission.record;
    *record = record_in_campaign(STAILQ_FIRST(&hub->staged)->session, hub->pack, &visit->setup);
    record->id = visit->id;
    record->saga.hub = hub->id;
    Resumption *resumption = &visit->resumption;
    resumption->record = record;
    resumption->replaces = visit->is_damaged ? &visit->id : NULL;
    resumption->progress.match = visit->id;
    resumption->progress.journal = &visit->mission.journal;
    resumption->progress.tempo = record->tempo;
    match_write(hub, (StoreCall){STORE_RESUME_MATCH, .resumption = resumption, finish, visit});
}

static void make_mission(Visit *visit)
{
    saved_match_free(&visit->mission);
    visit->mission = (SavedMatch){0};
    host_work(visit->hub->host, (Job){generate_mission, store_mission, visit});
}

/* A hub takes up no pack while it waits, so the mission has the same one. */
static void inspect_mission(void *context)
{
    Visit *visit = context;
    Match *hub = visit->hub;
    Sim *sim = NULL;
    visit->is_damaged =
        terms_setup(&visit->mission.record.terms, hub->pack, &visit->setup, &visit->fault) ||
        saved_match_restore(&visit->mission, &visit->setup, &sim, &visit->fault);
    if (!visit->is_damaged && sim_is_over(sim)) {
        Buffer bundle = {0};
        Command outcome = handover_outcome(sim, &bundle);
        visit->is_damaged = match_give(hub, &outcome, &visit->fault);
        buffer_free(&bundle);
    }
    sim_free(sim);
}

static void on_inspected(void *context)
{
    Visit *visit = context;
    Match *hub = visit->hub;
    if (visit->is_damaged) {
        log_error("Mission %s is begun again, as it is damaged. %s", visit->id.text,
                  visit->fault.message);
        make_mission(visit);
    } else if (handover_awaited(hub->sim)) {
        finish(visit);
    } else {
        hub->progress.collects = visit->id;
        visit_free(visit);
        match_commit(hub);
    }
}

static void on_read(void *context)
{
    Visit *visit = context;
    Match *hub = visit->hub;
    if (hub->call.fault.code == ERR_NO_SUCH_MATCH)
        make_mission(visit);
    else if (hub->call.fault.code)
        finish(visit);
    else
        host_work(hub->host, (Job){inspect_mission, on_inspected, visit});
}

static void visit_mission(Match *hub)
{
    Visit *visit = memory_new(1, sizeof *visit);
    visit->hub = hub;
    visit->id = visit->mission.record.id = mission_id(&hub->id, handover_awaited(hub->sim));
    host_store(hub->host, &hub->call,
               (StoreCall){STORE_LOAD_MATCH, .saved = &visit->mission, on_read, visit});
}

/* From here on the journal needs nothing that came before: neither the old pack nor its commands.
 */
static void adopt(void *context)
{
    Match *hub = context;
    Buffer bundle = {0};
    Command adoption = handover_adoption(hub->sim, &bundle);
    sim_free(hub->sim);
    hub->sim = sim_new(&hub->setup);
    hub->saved.record.saga.adopted_at = hub->saved.journal.entries.count;
    CHECK(match_give(hub, &adoption, NULL) == ERR_NONE);
    if (!hub->progress.snapshot.size)
        sim_save(hub->sim, &hub->progress.snapshot);
    buffer_free(&bundle);
}

/* Those who are in the hub have the old pack's catalogue, so they are asked to come in again. */
static void begin_adoption(Match *hub, const Setup *setup)
{
    Terms *terms = &hub->saved.record.terms;
    audience_dismiss(hub, &hub->id);
    hub->pack = hub->host->pack;
    hub->setup = *setup;
    terms_free(terms);
    *terms = terms_of(hub->pack, KIND_CASUAL, setup);
    host_work(hub->host, (Job){adopt, match_commit, hub});
}

Err on_continue(Match *hub, Request *request, Fault *fault)
{
    TRY(match_check_own_hub(hub, request, fault));
    const Pack *installed = hub->host->pack;
    Setup setup;
    if (handover_awaited(hub->sim)) {
        match_stage(hub, request);
        visit_mission(hub);
    } else if (!hash_equal(pack_hash(hub->pack), pack_hash(installed)) &&
               handover_can_adopt(hub->sim, pack_rules(installed), &setup)) {
        match_stage(hub, request);
        begin_adoption(hub, &setup);
    } else {
        name_match(request, &hub->id);
    }
    return ERR_NONE;
}
