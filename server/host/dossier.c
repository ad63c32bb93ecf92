#include "host/dossier.h"

#include "host/shelf.h"

Err run_id_read(Bytes text, Hash *id, Fault *fault)
{
    if (hash_parse(text, id))
        return ERR_NONE;
    return fault_set(fault, ERR_NOT_FOUND, "A run's id is 64 hex digits.");
}

Err stored_run_check(const Host *host, StoreCall *call)
{
    TRY(call->fault.code);
    return host_seals(host, call->run->closes_ms) ? fault_plain(&call->fault, ERR_SEALED)
                                                  : ERR_NONE;
}

static void give_up(Dossier *dossier, const Fault *fault)
{
    dossier->fault = *fault;
    dossier->job.done(dossier->job.context);
}

static void on_pack(void *context, const Pack *pack, const Fault *fault)
{
    Dossier *dossier = context;
    dossier->pack = pack;
    if (pack)
        host_work(dossier->host, dossier->job);
    else
        give_up(dossier, fault);
}

static void on_checked(void *context)
{
    Dossier *dossier = context;
    if (dossier->fault.code)
        dossier->job.done(dossier->job.context);
    else
        shelf_fetch(dossier->host, &dossier->body.facts.pack, on_pack, dossier);
}

static void check(void *context)
{
    Dossier *dossier = context;
    RunFile *file = &dossier->file;
    Fault *fault = &dossier->fault;
    if (run_file_read(dossier->bytes, file, fault) ||
        run_body_read(file->body, &dossier->body, fault) ||
        run_check_seals(file, &dossier->body.facts, fault))
        return;
    dossier->stored.id = hash_of(file->body);
    if (file->receipt.size)
        receipt_read(file->receipt, &dossier->receipt, fault);
}

static void on_fetched(void *context)
{
    Dossier *dossier = context;
    StoreCall *call = &dossier->call;
    dossier->bytes = buffer_bytes(&dossier->stored.file);
    if (dossier->breaks_seal ? call->fault.code : stored_run_check(dossier->host, call))
        give_up(dossier, &call->fault);
    else
        host_work(dossier->host, (Job){check, on_checked, dossier});
}

static void start(void *context)
{
    Dossier *dossier = context;
    if (dossier->bytes.size)
        host_work(dossier->host, (Job){check, on_checked, dossier});
    else
        host_store(dossier->host, &dossier->call,
                   (StoreCall){STORE_LOAD_RUN, .run = &dossier->stored, on_fetched, dossier});
}

void dossier_open(Dossier *dossier)
{
    dossier->ticket = (Ticket){start, dossier};
    lane_enter(dossier->lane, &dossier->ticket);
}

void dossier_close(Dossier *dossier)
{
    run_body_free(&dossier->body);
    stored_run_free(&dossier->stored);
    lane_leave(dossier->lane);
}
