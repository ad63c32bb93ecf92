#include "client/core/query.h"

#include <uv.h>

enum { RETRY_MS = 1000 };

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static void on_reply(void *owner, const Value *answer, const Fault *refusal)
{
    Query *query = owner;
    query->waiting = false;
    if (query->superseded)
        return;
    if (!answer && (!refusal || err_may_pass(refusal->code))) {
        query_refresh(query, refusal ? RETRY_MS : 0);
        return;
    }
    kept_set(&query->answer, answer);
    query->refusal = refusal ? *refusal : (Fault){0};
}

void query_ask(Query *query, Client *client, const char *type, Batch *fields)
{
    Batch asked = fields ? *fields : (Batch){0};
    if (!query->client ||
        !bytes_equal(buffer_bytes(&asked.bytes), buffer_bytes(&query->fields.bytes))) {
        kept_set(&query->answer, NULL);
        query->refusal = (Fault){0};
        query->client = client;
        query->superseded = true;
        query_refresh(query, 0);
    }
    buffer_free(&query->fields.bytes);
    query->fields = asked;
    if (!query->due || query->waiting || client->state != CLIENT_READY ||
        now_ms() < query->not_before_ms)
        return;

    Batch copy = {.count = asked.count};
    put_raw(&copy.bytes, buffer_bytes(&asked.bytes));
    client_request(client, type, &copy, on_reply, query);
    query->waiting = true;
    query->due = query->superseded = false;
}

void query_refresh(Query *query, int32_t delay_ms)
{
    if (query->due && delay_ms > 0)
        return;
    query->due = true;
    query->not_before_ms = now_ms() + delay_ms;
}

void query_clear(Query *query)
{
    if (query->client)
        client_forget(query->client, query);
    kept_set(&query->answer, NULL);
    buffer_free(&query->fields.bytes);
    *query = (Query){0};
}

bool query_is_busy(const Query *query)
{
    return query->client && query->client->state == CLIENT_READY && (query->waiting || query->due);
}

const Value *query_get(const Query *query, const char *key)
{
    return wire_get(kept_value(&query->answer), key);
}
