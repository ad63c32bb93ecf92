/* How much one connection, key or address may ask for. An IPv6 address counts as its /64, which is
 * one household. */
#ifndef SKEP_NET_RATES_H
#define SKEP_NET_RATES_H

#include "host/ports.h"
#include "host/range.h"

typedef enum Spender { SPENDER_CONNECTION, SPENDER_KEY, SPENDER_ADDRESS, SPENDER_COUNT } Spender;

/* A token bucket, kept as the time at which it will be full again. Full when zeroed. */
typedef struct Bucket {
    uint64_t full_at_us;
} Bucket;

/* Takes a token, or refuses with ERR_RATE_LIMITED and takes nothing. */
Err bucket_spend(Bucket *bucket, Rate rate, Spender spender, uint64_t now_ms, Fault *fault);

/* An address, or a key, which is known by its first bytes and has only buckets. */
typedef struct Origin {
    uint8_t address[16]; /* first, since it is the tree's key */
    int32_t sockets;
    size_t upload_bytes;
    Bucket buckets[RATE_COUNT];
    LIST_ENTRY(Origin) link;
} Origin;

/* Empty when zeroed. */
typedef struct Origins {
    void *tree;
    LIST_HEAD(, Origin) all;
} Origins;

/* Finds or adds one. It lasts while it has sockets, or a bucket that is not full. */
Origin *origins_get(Origins *origins, const IpAddress *address);
Origin *origins_get_key(Origins *origins, const PublicKey *key);
void origins_sweep(Origins *origins, uint64_t now_ms);

#endif
