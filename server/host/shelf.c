#include "host/shelf.h"

#include <stdlib.h>

typedef struct Shelved {
    const Pack *pack;
    Pack *owned;                             /* the same, unless it is the installed one */
    Buffer catalogues[1 + MAX_TRANSLATIONS]; /* by language; empty until asked for */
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

static Shelved *find(const Host *host, const Hash *hash)
{
    Shelved *item = SLIST_FIRST(&host->shelf);
    while (item && !hash_equal(hash, pack_hash(item->pack)))
        item = SLIST_NEXT(item, link);
    return item;
}

static Shelved *add(Host *host, const Pack *pack)
{
    Shelved *item = memory_copy(&(Shelved){pack}, sizeof(Shelved));
    SLIST_INSERT_HEAD(&host->shelf, item, link);
    return item;
}

void shelf_init(Host *host)
{
    add(host, host->pack);
}

Bytes shelf_catalogue(const Host *host, const Pack *pack, Language language)
{
    Buffer *catalogue = &find(host, pack_hash(pack))->catalogues[language];
    if (!catalogue->size)
        pack_write_catalogue(pack, host->pack, language, catalogue);
    return buffer_bytes(catalogue);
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
    Shelved *item = find(host, &fetch->record.hash);
    if (fetch->pack && item) {
        pack_free(fetch->pack);
    } else if (fetch->pack) {
        item = add(host, fetch->pack);
        item->owned = fetch->pack;
    }
    fetch->take(fetch->context, item ? item->pack : NULL, &fetch->call.fault);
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
    const Shelved *item = find(host, hash);
    if (item) {
        take(context, item->pack, NULL);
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
        if (item->owned)
            pack_free(item->owned);
        for (int32_t i = 0; i < COUNT_OF(item->catalogues); i++)
            buffer_free(&item->catalogues[i]);
        free(item);
    }
}
