/* Taking in a signed run, from a match or from an upload. Both go the same way:
 *
 *     wait -> open (worker) -> find the pack -> replay (worker) -> sign a receipt -> store
 *
 * Few are under way at once, so that replays can never take all the workers from the matches. */
#include <stdlib.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/replay.h"
#include "host/shelf.h"

/* Uploads stop being taken first, which leaves room for those who played here. */
enum { MAX_RUNNING = 2, MAX_WAITING_FOR_UPLOAD = 32, MAX_WAITING_FOR_SUBMIT = 256 };

typedef struct Intake {
    Host *host;
    Request *request; /* of a `submit`; otherwise it is an upload, with an asker */
    Asker asker;
    Bytes bytes;
    Buffer own_bytes;
    Receipt receipt;

    RunFile file;
    RunBody body;
    const Pack *pack;
    Verdict verdict;
    Buffer receipt_bytes;
    RunEntry entry;
    StoreCall call;
    Fault fault;
    STAILQ_ENTRY(Intake) link;
} Intake;

static void start_next(Host *host);

enum { OUTCOME_PAIRS = 3 };

static void put_outcome(const RunEntry *entry, Buffer *out)
{
    put_text_at(out, "run", hash_hex(&entry->outcome.id).text);
    put_text(out, "rank");
    if (entry->outcome.rank)
        put_int(out, entry->outcome.rank);
    else
        put_nil(out);
    put_bool_at(out, "best", entry->outcome.is_best);
}

static void answer(const Intake *intake, const Fault *fault)
{
    if (intake->request && fault->code) {
        request_refuse(intake->request, fault);
    } else if (intake->request) {
        Packet *reply = request_reply(intake->request, OUTCOME_PAIRS);
        put_outcome(&intake->entry, &reply->buffer);
        request_finish(intake->request, reply);
    } else {
        Buffer body = {0};
        put_map(&body, OUTCOME_PAIRS);
        put_outcome(&intake->entry, &body);
        intake->asker.give(intake->asker.context,
                           (Answer){fault->code ? fault : NULL, buffer_bytes(&body),
                                    intake->entry.outcome.is_new});
        buffer_free(&body);
    }
}

static void finish(Intake *intake, const Fault *fault)
{
    Host *host = intake->host;
    answer(intake, fault);
    run_body_free(&intake->body);
    terms_free(&intake->verdict.terms);
    buffer_free(&intake->receipt_bytes);
    buffer_free(&intake->own_bytes);
    free(intake);
    host->intakes_running--;
    start_next(host);
}

static void on_entered(void *context)
{
    Intake *intake = context;
    finish(intake, &intake->call.fault);
}

static void on_replayed(void *context)
{
    Intake *intake = context;
    if (intake->fault.code) {
        finish(intake, &intake->fault);
        return;
    }
    const Identity *notary = &intake->host->config.identity;
    const Verdict *verdict = &intake->verdict;
    RunFile *file = &intake->file;
    receipt_write(&intake->receipt, &intake->receipt_bytes);
    file->receipt = buffer_bytes(&intake->receipt_bytes);
    file->notary = (Signer){notary->key, receipt_sign(notary, file->receipt)};

    RunEntry *entry = &intake->entry;
    *entry = (RunEntry){.id = intake->receipt.run,
                        .terms = &verdict->terms,
                        .file = file,
                        .received_ms = intake->receipt.received_ms,
                        .ranked = verdict->ranked,
                        .board = terms_board(&verdict->terms),
                        .moves = verdict->moves};
    for (int32_t i = 0; i < file->signer_count; i++) {
        entry->seats[i] = run_seat_of(&intake->body.facts, &file->signers[i].key);
        entry->results[i] = verdict->results[entry->seats[i]];
    }
    host_store(intake->host, &intake->call,
               (StoreCall){STORE_ENTER_RUN, .entry = entry, on_entered, intake});
}

static void replay(void *context)
{
    Intake *intake = context;
    replay_verify(&intake->body, intake->pack, &intake->verdict, &intake->fault);
}

static void on_pack(void *context, const Pack *pack, const Fault *fault)
{
    Intake *intake = context;
    intake->pack = pack;
    if (pack)
        host_work(intake->host, (Job){replay, on_replayed, intake});
    else
        finish(intake, fault);
}

static void on_opened(void *context)
{
    Intake *intake = context;
    if (intake->fault.code)
        finish(intake, &intake->fault);
    else
        shelf_fetch(intake->host, &intake->body.facts.pack, on_pack, intake);
}

static void open_file(void *context)
{
    Intake *intake = context;
    Fault *fault = &intake->fault;
    if (run_file_read(intake->bytes, &intake->file, fault) ||
        run_body_read(intake->file.body, &intake->body, fault) ||
        run_check_seals(&intake->file, &intake->body.facts, fault))
        return;
    intake->receipt.run = hash_of(intake->file.body);
    RunKind kind = intake->body.facts.kind;
    if (!intake->request && kind != KIND_SET_SEED)
        fault_format(fault, ERR_BAD_KIND, "Only set-seed runs can be uploaded, and this one is %s.",
                     kind_name(kind));
}

static void start_next(Host *host)
{
    Intake *intake = STAILQ_FIRST(&host->intakes);
    if (!intake || host->intakes_running == MAX_RUNNING)
        return;
    STAILQ_REMOVE_HEAD(&host->intakes, link);
    host->intakes_waiting--;
    host->intakes_running++;
    host_work(host, (Job){open_file, on_opened, intake});
}

static Err check_room(const Host *host, int32_t limit, Fault *fault)
{
    if (host->intakes_waiting < limit)
        return ERR_NONE;
    return fault_set(fault, ERR_BUSY, "%d runs are waiting to be verified. Try again in a moment.",
                     host->intakes_waiting);
}

static void enqueue(const Intake *prepared)
{
    Host *host = prepared->host;
    Intake *intake = memory_copy(prepared, sizeof *prepared);
    intake->receipt.received_ms = host_now_ms(host);
    STAILQ_INSERT_TAIL(&host->intakes, intake, link);
    host->intakes_waiting++;
    start_next(host);
}

void host_upload_run(Host *host, Bytes file, Asker asker)
{
    Fault fault;
    if (check_room(host, MAX_WAITING_FOR_UPLOAD, &fault))
        asker.give(asker.context, (Answer){&fault});
    else
        enqueue(&(Intake){host, .asker = asker, .bytes = file});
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
    TRY(check_room(match->host, MAX_WAITING_FOR_SUBMIT, fault));

    Buffer file = {0};
    run_file_write(&(RunFile){buffer_bytes(&match->body), pack_bytes(match->pack), {signer}, 1},
                   &file);
    enqueue(&(Intake){match->host, request, .bytes = buffer_bytes(&file), .own_bytes = file,
                      .receipt = {.started_ms = record->started_ms, .ended_ms = record->ended_ms}});
    return ERR_NONE;
}
