/* The lists that admins read. All but that of the connections are the store's. */
#include <stdlib.h>
#include <string.h>

#include "host/match.h"
#include "host/messages.h"

typedef struct Reading {
    Request *request;
    StoreCall call;
    Register listed;
} Reading;

static void answer(Request *request, const Fault *fault, Register *listed)
{
    Batch pairs = {0};
    put_text(batch_next(&pairs), "rows");
    put_batch_array(&pairs.bytes, &listed->rows);
    put_int_or_nil_at(batch_next(&pairs), "next",
                      listed->has_more ? listed->after + (int64_t)listed->rows.count : 0);
    request_conclude(request, fault, &pairs);
    buffer_free(&listed->rows.bytes);
}

static void on_read(void *context)
{
    Reading *reading = context;
    answer(reading->request, &reading->call.fault, &reading->listed);
    free(reading);
}

static bool mentions(const Session *session, const char *search)
{
    return strcasestr(session->player.name.text, search) ||
           strcasestr(key_hex(&session->player.key).text, search) ||
           strcasestr(ip_text(&session->address).text, search);
}

/* This is the one place that shows an address. None is ever stored. */
static void list_connections(const Host *host, Register *listed)
{
    Buffer search = {0};
    buffer_print(&search, "%.*s%c", (int)listed->search.size,
                 listed->search.size ? (const char *)listed->search.data : "", '\0');
    int32_t found = 0;
    for (const Session *at = LIST_FIRST(&host->sessions); at; at = LIST_NEXT(at, host_link)) {
        if (!at->authenticated || !at->link || !mentions(at, (const char *)search.data) ||
            found++ < listed->after)
            continue;
        listed->has_more = listed->rows.count == MAX_REGISTER_PAGE;
        if (listed->has_more)
            break;
        Buffer *out = batch_next(&listed->rows);
        put_map(out, 4);
        put_bin_at(out, "key", key_bytes(&at->player.key));
        put_text_at(out, "address", ip_text(&at->address).text);
        put_text_or_nil_at(out, "match", at->match ? at->match->id.text : "");
        put_text_at(out, "name", at->player.name.text);
    }
    buffer_free(&search);
}

Err on_register(Request *request, Fault *fault)
{
    static const char *const names[REGISTER_COUNT] = {"players", "matches", "reports",
                                                      "bans",    "invites", "audit"};
    Host *host = request->session->host;
    Register listed = {0};
    Bytes name;
    TRY(request_text(request, "of", &name, fault));
    if (request_has(request, "search"))
        TRY(request_line(request, "search", &listed.search, fault));
    if (request_has(request, "after"))
        TRY(request_int(request, "after", 0, INT32_MAX / 2, &listed.after, fault));
    if (bytes_are(name, "connections")) {
        list_connections(host, &listed);
        answer(request, &(Fault){ERR_NONE}, &listed);
        return ERR_NONE;
    }
    while (listed.kind < REGISTER_COUNT && !bytes_are(name, names[listed.kind]))
        listed.kind++;
    if (listed.kind == REGISTER_COUNT)
        return fault_set(fault, ERR_NOT_FOUND, "There is no list called \"%.*s\".",
                         BYTES_ARG(name));
    Reading *reading = memory_copy(&(Reading){request, .listed = listed}, sizeof(Reading));
    host_store(host, &reading->call,
               (StoreCall){STORE_READ_REGISTER, .listed = &reading->listed, on_read, reading});
    return ERR_NONE;
}
