/* Loading a save as a new match:
 *
 *     fetch it, or take the upload -> open (worker) -> find the pack -> replay (worker) -> store */
#include <stdlib.h>

#include "host/match.h"
#include "host/messages.h"
#include "host/save_file.h"
#include "host/shelf.h"

enum { MAX_LOADING = 2, MAX_UPLOADED_BYTES = 128 * 1024 * 1024 };

typedef struct Loading {
    Host *host;
    Request *request;
    Save save;
    Bytes file; /* the save's, or the session's upload, which stays put until this is answered */
    Document document;
    Hash pack_hash;
    const Pack *pack;
    Sim *sim;
    Journal journal;
    MatchRecord record;
    Resumption resumption;
    StoreCall call;
    Fault fault;
} Loading;

Err on_upload(Request *request, Fault *fault)
{
    Session *session = request->session;
    Bytes part;
    int32_t at;
    TRY(request_int(request, "at", 0, INT32_MAX, &at, fault));
    if (!wire_bin(request_get(request, "part"), &part))
        return fault_set(fault, ERR_MALFORMED, "upload needs \"part\", as a bin.");
    if (at == 0)
        session_drop_upload(session);
    if ((size_t)at != session->upload.size)
        return fault_set(fault, ERR_MALFORMED, "The next part is at %zu.", session->upload.size);
    if (session->upload.size + part.size > MAX_RUN_BYTES)
        return fault_set(fault, ERR_TOO_LARGE, "A save or a run may be at most %d MiB.",
                         MAX_RUN_BYTES >> 20);
    if (session->host->uploaded_bytes + part.size > MAX_UPLOADED_BYTES)
        return fault_set(fault, ERR_BUSY,
                         "%d MiB of files are being uploaded. Try again in a moment.",
                         MAX_UPLOADED_BYTES >> 20);
    buffer_append(&session->upload, part.data, part.size);
    session->host->uploaded_bytes += part.size;
    request_accept(request);
    return ERR_NONE;
}

static void finish(Loading *loading, const Fault *fault)
{
    session_drop_upload(loading->request->session);
    if (fault->code)
        request_refuse(loading->request, fault);
    else
        record_answer_created(&loading->record, loading->request);
    loading->host->saves_loading--;
    buffer_free(&loading->resumption.progress.snapshot);
    terms_free(&loading->record.terms);
    journal_free(&loading->journal);
    sim_free(loading->sim);
    wire_free(&loading->document);
    save_free(&loading->save);
    free(loading);
}

static void on_stored(void *context)
{
    Loading *loading = context;
    finish(loading, &loading->call.fault);
}

static void on_replayed(void *context)
{
    Loading *loading = context;
    if (loading->fault.code) {
        finish(loading, &loading->fault);
        return;
    }
    const Setup *setup = sim_setup(loading->sim);
    MatchRecord *record = &loading->record;
    *record = record_new(loading->request->session, loading->pack, KIND_CASUAL, setup, true);
    record->customs = (Customs){.has_lobby = setup->seat_count > 1, .has_spectators = true};
    record->tempo.turn = sim_turn(loading->sim);
    record->inherited = loading->journal.entries.count;
    Resumption *resumption = &loading->resumption;
    *resumption = (Resumption){record,
                               {record->id, &loading->journal, 0, record->tempo,
                                .snapshot = resumption->progress.snapshot}};
    host_store(loading->host, &loading->call,
               (StoreCall){STORE_RESUME_MATCH, .resumption = resumption, on_stored, loading});
}

static void replay(void *context)
{
    Loading *loading = context;
    if (!save_file_play(&loading->document, loading->pack, &loading->sim, &loading->journal,
                        &loading->fault))
        sim_save(loading->sim, &loading->resumption.progress.snapshot);
}

static void on_pack(void *context, const Pack *pack, const Fault *fault)
{
    Loading *loading = context;
    loading->pack = pack;
    if (pack)
        host_work(loading->host, (Job){replay, on_replayed, loading});
    else
        finish(loading, fault);
}

static void on_opened(void *context)
{
    Loading *loading = context;
    if (loading->fault.code)
        finish(loading, &loading->fault);
    else
        shelf_fetch(loading->host, &loading->pack_hash, on_pack, loading);
}

static void open_file(void *context)
{
    Loading *loading = context;
    save_file_open(loading->file, &loading->document, &loading->pack_hash, &loading->fault);
}

static void on_fetched(void *context)
{
    Loading *loading = context;
    loading->file = buffer_bytes(&loading->save.file);
    if (loading->call.fault.code)
        finish(loading, &loading->call.fault);
    else
        host_work(loading->host, (Job){open_file, on_opened, loading});
}

Err on_load(Request *request, Fault *fault)
{
    Host *host = request->session->host;
    bool is_kept_here = request_has(request, "save");
    Save save = {0};
    if (is_kept_here)
        TRY(request_save(request, &save, fault));
    if (host->saves_loading == MAX_LOADING)
        return fault_set(fault, ERR_BUSY, "%d saves are being loaded. Try again in a moment.",
                         MAX_LOADING);
    host->saves_loading++;
    Loading *loading = memory_new(1, sizeof *loading);
    *loading = (Loading){host, request, save, buffer_bytes(&request->session->upload)};
    if (is_kept_here)
        host_store(host, &loading->call,
                   (StoreCall){STORE_LOAD_SAVE, .save = &loading->save, on_fetched, loading});
    else
        host_work(host, (Job){open_file, on_opened, loading});
    return ERR_NONE;
}
