/* How much one address may ask for. An IPv6 address counts as its /64, which is one household. */
#ifndef SKEP_NET_RATES_H
#define SKEP_NET_RATES_H

#include <sys/socket.h>

#include "host/ports.h"

enum { MAX_SOCKETS_PER_ADDRESS = 256 };

/* A token bucket, kept as the time at which it will be full again. Full when zeroed. */
typedef struct Bucket {
    uint64_t full_at_ms;
} Bucket;

/* Takes a token, or refuses with ERR_RATE_LIMITED and takes nothing. */
Err bucket_spend(Bucket *bucket, Rate rate, uint64_t now_ms, Fault *fault);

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
Origin *origins_get(Origins *origins, const struct sockaddr_storage *address);
void origins_sweep(Origins *origins, uint64_t now_ms);

#endif
