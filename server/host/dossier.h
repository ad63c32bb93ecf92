/* Opening a run file for some work on it, such as to verify or to show it:
 *
 *     wait in a lane -> fetch it -> check its seals (worker) -> find its pack -> the job
 *
 * If a step fails, the job's `work` is skipped and its `done` finds the fault. */
#ifndef SKEP_HOST_DOSSIER_H
#define SKEP_HOST_DOSSIER_H

#include "host/core.h"

typedef struct Dossier {
    /* These are given. With no `bytes`, the file is the stored run that `stored.id` names. */
    Host *host;
    Lane *lane;
    Job job;
    Bytes bytes;
    bool breaks_seal; /* none of a daily will reach a client */
    StoredRun stored;

    RunFile file;
    RunBody body;
    Receipt receipt; /* zeroed if it has none */
    const Pack *pack;
    Fault fault; /* the job may set it too */

    Ticket ticket;
    StoreCall call;
} Dossier;

/* The dossier stays put until it is closed, which is no earlier than its job's `done`. */
void dossier_open(Dossier *dossier);
void dossier_close(Dossier *dossier);

/* The fault of a finished STORE_LOAD_RUN, or else ERR_SEALED if no client may have the run yet. */
Err stored_run_check(const Host *host, StoreCall *call);
Err run_id_read(Bytes text, Hash *id, Fault *fault);

#endif
