/* Taking in a signed run, from a match or from an upload. Both go the same way:
 *
 *     open its dossier -> replay (worker) -> sign a receipt -> store */
#include <stdlib.h>

#include "host/dossier.h"
#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"

/* Uploads stop being taken first, which leaves room for those who played here. */
enum { MAX_WAITING_FOR_UPLOAD = 32, MAX_WAITING_FOR_SUBMIT = 256 };

typedef struct Intake {
    Dossier dossier;
    Request *request; /* of a `submit`; otherwise it is an upload, with an asker */
    Asker asker;
    MatchId match;
    IpAddress sender;
    int64_t arrived_us;
    Buffer file, times, receipt;
    Verdict verdict;
    RunEntry entry;
    StoreCall call;
} Intake;

static void answer(const Intake *intake, const Fault *fault)
{
    const RunOutcome *outcome = &intake->entry.outcome;
    Batch pairs = {0};
    Buffer body = {0};
    put_text_at(batch_next(&pairs), "run", hash_hex(&outcome->id).text);
    put_int_or_nil_at(batch_next(&pairs), "rank", outcome->rank);
    put_bool_at(batch_next(&pairs), "best", outcome->is_best);
    put_batch_map(&body, &pairs);
    if (intake->request)
        request_conclude(intake->request, fault, &pairs);
    else
        intake->asker.give(intake->asker.context, (Answer){fault->code ? fault : NULL,
                                                           buffer_bytes(&body), outcome->is_new});
    buffer_free(&pairs.bytes);
    buffer_free(&body);
}

static void finish(Intake *intake, const Fault *fault)
{
    Host *host = intake->dossier.host;
    host->verdicts.counts[fault->code]++;
    histogram_add(&host->verify_times, host_steady_us(host) - intake->arrived_us);
    answer(intake, fault);
    dossier_close(&intake->dossier);
    verdict_free(&intake->verdict);
    for (int32_t i = 0; i < MAX_SEATS; i++)
        buffer_free(&intake->entry.credits[i].splits);
    buffer_free(&intake->file);
    buffer_free(&intake->times);
    buffer_free(&intake->receipt);
    free(intake);
}

static void on_entered(void *context)
{
    Intake *intake = context;
    finish(intake, &intake->call.fault);
}

static void on_replayed(void *context)
{
    Intake *intake = context;
    Dossier *dossier = &intake->dossier;
    if (dossier->fault.code) {
        finish(intake, &dossier->fault);
        return;
    }
    const Identity *notary = &dossier->host->config.identity;
    RunFile *file = &dossier->file;
    receipt_write(&intake->entry.receipt, &intake->receipt);
    file->receipt = buffer_bytes(&intake->receipt);
    file->notary = (Signer){notary->key, receipt_sign(notary, file->receipt)};
    host_store(dossier->host, &intake->call,
               (StoreCall){STORE_ENTER_RUN, .entry = &intake->entry, on_entered, intake});
}

static void draw_up_entry(Intake *intake)
{
    const Dossier *dossier = &intake->dossier;
    Verdict *verdict = &intake->verdict;
    RunEntry *entry = &intake->entry;
    entry->id = entry->receipt.run = dossier->stored.id;
    entry->terms = &verdict->terms;
    entry->file = &dossier->file;
    entry->match = intake->request ? &intake->match : NULL;
    entry->times = buffer_bytes(&intake->times);
    entry->is_won = verdict->is_won;
    entry->ranked = verdict->ranked;
    entry->moves = verdict->moves;
    journal_read_times(&verdict->journal, entry->receipt.started_ms, entry->times);
    for (int32_t i = 0; i < dossier->file.signer_count; i++) {
        Credit *credit = &entry->credits[i];
        credit->seat = run_seat_of(&dossier->body.facts, &dossier->file.signers[i].key);
        credit->result = verdict->results[credit->seat];
        splits_write(&verdict->splits[verdict->setup.teams[credit->seat]], &verdict->journal,
                     entry->receipt.started_ms, &credit->splits);
    }
}

static void replay(void *context)
{
    Intake *intake = context;
    Dossier *dossier = &intake->dossier;
    RunKind kind = dossier->body.facts.kind;
    if (!intake->request && kind != KIND_SET_SEED)
        fault_format(&dossier->fault, ERR_BAD_KIND,
                     "Only set-seed runs can be uploaded, and this one is %s.", kind_name(kind));
    else if (!replay_verify(&dossier->body, dossier->pack, dossier->host->ports.parallel,
                            &intake->verdict, &dossier->fault))
        draw_up_entry(intake);
}

static void begin(Host *host, Intake *intake, Bytes file)
{
    intake->entry.receipt.received_ms = host_now_ms(host);
    intake->entry.quota_bytes = host->config.quota_bytes;
    intake->arrived_us = host_steady_us(host);
    intake->dossier = (Dossier){host, &host->verifying, {replay, on_replayed, intake}, file};
    dossier_open(&intake->dossier);
}

void host_upload_run(Host *host, Bytes file, IpAddress sender, Asker asker)
{
    Fault fault;
    if (lane_check(&host->verifying, MAX_WAITING_FOR_UPLOAD, &fault)) {
        asker.give(asker.context, (Answer){&fault});
        return;
    }
    Intake *intake = memory_new(1, sizeof *intake);
    intake->asker = asker;
    intake->sender = sender;
    intake->entry.sender = &intake->sender;
    intake->entry.needs_names = host->config.registration != REGISTRATION_OPEN;
    begin(host, intake, file);
}

Err on_submit(Match *match, Request *request, Fault *fault)
{
    const MatchRecord *record = &match->saved.record;
    Signer signer = {request->session->player.key};
    TRY(request_fixed(request, "sig", signer.signature.bytes, SIGNATURE_BYTES, fault));
    if (seat_of(record, &signer.key) == NO_SEAT)
        return fault_plain(fault, ERR_NOT_SEATED);
    if (!record->ended_ms)
        return fault_plain(fault, ERR_NOT_OVER);
    TRY(lane_check(&match->host->verifying, MAX_WAITING_FOR_SUBMIT, fault));

    Intake *intake = memory_new(1, sizeof *intake);
    intake->request = request;
    intake->match = match->id;
    intake->entry.closes_ms = record->closes_ms;
    if (record_timed_from(record)) {
        intake->entry.receipt = (Receipt){.started_ms = record->started_ms, record->ended_ms};
        journal_write_times(&match->saved.journal, record->started_ms, &intake->times);
    }
    run_file_write(&(RunFile){buffer_bytes(&match->body), pack_bytes(match->pack), {signer}, 1},
                   &intake->file);
    begin(match->host, intake, buffer_bytes(&intake->file));
    return ERR_NONE;
}
