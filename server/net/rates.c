#include "net/rates.h"

#include <netinet/in.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    uint64_t per_second, burst;
    const char *what;
} rates[RATE_COUNT] = {
    [RATE_MESSAGE] = {200, 2000, "messages from one connection"},
    [RATE_LOOKUP] = {50, 500, "requests from one address"},
    [RATE_RECORD] = {2, 100, "new matches and runs from one address"},
    [RATE_CHAT] = {10, 100, "chat, pings and lobby changes from one address"},
};

Err bucket_spend(Bucket *bucket, Rate rate, uint64_t now_ms, Fault *fault)
{
    uint64_t token_ms = 1000 / rates[rate].per_second;
    uint64_t full_at_ms = (bucket->full_at_ms > now_ms ? bucket->full_at_ms : now_ms) + token_ms;
    if (full_at_ms - now_ms > rates[rate].burst * token_ms)
        return fault_set(fault, ERR_RATE_LIMITED,
                         "The limit on %s is %d at once, and then %d a second. Wait a moment.",
                         rates[rate].what, (int)rates[rate].burst, (int)rates[rate].per_second);
    bucket->full_at_ms = full_at_ms;
    return ERR_NONE;
}

static int compare_addresses(const void *a, const void *b)
{
    return memcmp(a, b, sizeof((Origin *)0)->address);
}

/* An IPv4 address takes the form in which a dual-stack socket would report it. */
static void read_address(const struct sockaddr_storage *address, uint8_t *out)
{
    if (address->ss_family == AF_INET) {
        out[10] = out[11] = 0xff;
        memcpy(out + 12, &((const struct sockaddr_in *)address)->sin_addr, 4);
    } else {
        const struct in6_addr *wide = &((const struct sockaddr_in6 *)address)->sin6_addr;
        memcpy(out, wide, IN6_IS_ADDR_V4MAPPED(wide) ? 16 : 8);
    }
}

Origin *origins_get(Origins *origins, const struct sockaddr_storage *address)
{
    Origin wanted = {0};
    read_address(address, wanted.address);
    void *const *node = tfind(&wanted, &origins->tree, compare_addresses);
    if (node)
        return *node;
    Origin *origin = memory_copy(&wanted, sizeof wanted);
    CHECK(tsearch(origin, &origins->tree, compare_addresses));
    LIST_INSERT_HEAD(&origins->all, origin, link);
    return origin;
}

void origins_sweep(Origins *origins, uint64_t now_ms)
{
    for (Origin *origin = LIST_FIRST(&origins->all), *next; origin; origin = next) {
        next = LIST_NEXT(origin, link);
        bool in_use = origin->sockets > 0;
        for (Rate rate = 0; rate < RATE_COUNT; rate++)
            in_use = in_use || origin->buckets[rate].full_at_ms > now_ms;
        if (in_use)
            continue;
        tdelete(origin, &origins->tree, compare_addresses);
        LIST_REMOVE(origin, link);
        free(origin);
    }
}
