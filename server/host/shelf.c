#include "host/shelf.h"

#include <stdlib.h>

typedef struct Shelved {
    Pack *pack;
    SLIST_ENTRY(Shelved) link;
} Shelved;

typedef struct Fetch {
    Host *host;
    PackTaker *take;
    void *context;
    StoreCall call;
    PackRecord record;
    Pack *pack;
} Fetch;

static const Pack *find(const Host *host, const Hash *hash)
{
    const Pack *found = hash_equal(hash, pack_hash(host->pack)) ? host->pack : NULL;
    for (Shelved *item = SLIST_FIRST(&host->shelf); item && !found; item = SLIST_NEXT(item, link))
        found = hash_equal(hash, pack_hash(item->pack)) ? item->pack : NULL;
    return found;
}

static void parse(void *context)
{
    Fetch *fetch = context;
    if (pack_from_bytes(buffer_bytes(&fetch->record.bytes), &fetch->pack, &fetch->call.fault))
        fetch->pack = NULL;
}

static void finish(void *context)
{
    Fetch *fetch = context;
    Host *host = fetch->host;
    /* Another fetch of the same pack may have finished first. */
    const Pack *pack = find(host, &fetch->record.hash);
    if (fetch->pack && pack) {
        pack_free(fetch->pack);
    } else if (fetch->pack) {
        Shelved *item = memory_new(1, sizeof *item);
        pack = item->pack = fetch->pack;
        SLIST_INSERT_HEAD(&host->shelf, item, link);
    }
    fetch->take(fetch->context, pack, &fetch->call.fault);
    buffer_free(&fetch->record.bytes);
    free(fetch);
}

static void on_loaded(void *context)
{
    Fetch *fetch = context;
    if (fetch->call.fault.code)
        finish(fetch);
    else
        host_work(fetch->host, (Job){parse, finish, fetch});
}

void shelf_fetch(Host *host, const Hash *hash, PackTaker *take, void *context)
{
    const Pack *pack = find(host, hash);
    if (pack) {
        take(context, pack, NULL);
        return;
    }
    Fetch *fetch = memory_new(1, sizeof *fetch);
    *fetch = (Fetch){host, take, context, .record.hash = *hash};
    host_store(host, &fetch->call,
               (StoreCall){STORE_LOAD_PACK, .pack = &fetch->record, on_loaded, fetch});
}

void shelf_free(Host *host)
{
    while (!SLIST_EMPTY(&host->shelf)) {
        Shelved *item = SLIST_FIRST(&host->shelf);
        SLIST_REMOVE_HEAD(&host->shelf, link);
        pack_free(item->pack);
        free(item);
    }
}
