#include "net/rates.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = 1, MINUTE = 60 };

/* With no burst, there is no limit. */
typedef struct Limit {
    int32_t burst, count, period_s;
} Limit;

static const struct {
    const char *what;
    Limit by[SPENDER_COUNT];
} rates[RATE_COUNT] = {
    [RATE_MESSAGE] = {"messages",
                      {{2000, 200, SECOND}, {4000, 400, SECOND}, {20000, 2000, SECOND}}},
    [RATE_PREVIEW] = {"menus and previews", {{0}, {500, 100, SECOND}, {5000, 1000, SECOND}}},
    [RATE_LOOKUP] = {"requests", {{0}, {250, 25, SECOND}, {500, 50, SECOND}}},
    [RATE_RECORD] = {"new matches and runs", {{0}, {50, 30, MINUTE}, {100, 2, SECOND}}},
    [RATE_RESTART] = {"restarts", {{0}, {60, 4, SECOND}, {240, 16, SECOND}}},
    [RATE_REPLAY] = {"replays and ghosts", {{0}, {60, 1, SECOND}, {240, 4, SECOND}}},
    [RATE_CHAT] = {"chat, pings and lobby changes", {{0}, {30, 2, SECOND}, {300, 20, SECOND}}},
    [RATE_HANDSHAKE] = {"TLS handshakes", {{0}, {0}, {500, 50, SECOND}}},
    [RATE_REGISTER] = {"new players", {{0}, {0}, {200, 10, MINUTE}}},
};

Err bucket_spend(Bucket *bucket, Rate rate, Spender spender, uint64_t now_ms, Fault *fault)
{
    static const char *const spenders[SPENDER_COUNT] = {"connection", "key", "address"};
    Limit limit = rates[rate].by[spender];
    if (!limit.burst)
        return ERR_NONE;
    uint64_t now_us = now_ms * 1000, token_us = (uint64_t)(1000000 * limit.period_s / limit.count);
    uint64_t full_at_us = (bucket->full_at_us > now_us ? bucket->full_at_us : now_us) + token_us;
    if (full_at_us - now_us > (uint64_t)limit.burst * token_us)
        return fault_set(
            fault, ERR_RATE_LIMITED,
            "The limit on %s from one %s is %d at once, and then %d a %s. Wait a moment.",
            rates[rate].what, spenders[spender], limit.burst, limit.count,
            limit.period_s == SECOND ? "second" : "minute");
    bucket->full_at_us = full_at_us;
    return ERR_NONE;
}

static int compare_addresses(const void *a, const void *b)
{
    return memcmp(a, b, sizeof((Origin *)0)->address);
}

static Origin *find_or_add(Origins *origins, const Origin *wanted)
{
    void *const *node = tfind(wanted, &origins->tree, compare_addresses);
    if (node)
        return *node;
    Origin *origin = memory_copy(wanted, sizeof *wanted);
    CHECK(tsearch(origin, &origins->tree, compare_addresses));
    LIST_INSERT_HEAD(&origins->all, origin, link);
    return origin;
}

Origin *origins_get(Origins *origins, const IpAddress *address)
{
    Origin wanted = {0};
    memcpy(wanted.address, address->bytes, ip_is_version_4(address) ? 16 : 8);
    return find_or_add(origins, &wanted);
}

Origin *origins_get_key(Origins *origins, const PublicKey *key)
{
    Origin wanted = {0};
    memcpy(wanted.address, key->bytes, sizeof wanted.address);
    return find_or_add(origins, &wanted);
}

void origins_sweep(Origins *origins, uint64_t now_ms)
{
    for (Origin *origin = LIST_FIRST(&origins->all), *next; origin; origin = next) {
        next = LIST_NEXT(origin, link);
        bool in_use = origin->sockets > 0;
        for (Rate rate = 0; rate < RATE_COUNT; rate++)
            in_use = in_use || origin->buckets[rate].full_at_us / 1000 > now_ms;
        if (in_use)
            continue;
        tdelete(origin, &origins->tree, compare_addresses);
        LIST_REMOVE(origin, link);
        free(origin);
    }
}
