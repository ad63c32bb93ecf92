/* All that the host knows of the world outside. A server fills these in with libuv, SQLite and
 * sockets, and a test with a seed. The host calls them from one thread, and none of them calls back
 * into the host before it has returned. */
#ifndef SKEP_HOST_PORTS_H
#define SKEP_HOST_PORTS_H

#include "host/packet.h"
#include "host/storage.h"
#include "sim/kernel/parallel.h"

typedef struct Clock {
    int64_t (*now_ms)(void *context); /* since 1970 */
    /* From any start. It is never set, and stands still while the machine sleeps. */
    int64_t (*steady_us)(void *context);
    void *context;
} Clock;

typedef struct Entropy {
    void (*fill)(void *context, uint8_t *bytes, size_t size);
    void *context;
} Entropy;

/* `work` runs on another thread, and then `done` on the host's. */
typedef struct Job {
    void (*work)(void *context);
    void (*done)(void *context);
    void *context;
} Job;

typedef struct Workers {
    void (*run)(void *context, Job job);
    void *context;
} Workers;

typedef struct Ports {
    Clock clock;
    Entropy entropy;
    Workers workers;
    Storage storage;
    Parallel parallel; /* which the workers call, unlike the rest. It may be zeroed. */
} Ports;

/* What a request is counted against. */
typedef enum Rate {
    RATE_MESSAGE,   /* every message */
    RATE_PREVIEW,   /* those that ask the rules a question */
    RATE_LOOKUP,    /* those that cost a query, a load or a long answer */
    RATE_RECORD,    /* those that add or copy a match, a save or a run */
    RATE_RESTART,   /* a new match in place of an old one */
    RATE_REPLAY,    /* those that have a whole run played again, to show it */
    RATE_CHAT,      /* those that other players see or hear, outside the game */
    RATE_REGISTER,  /* a new key's first login */
    RATE_HANDSHAKE, /* of TLS, which only the net spends */
    RATE_COUNT
} Rate;

enum { CLOSE_STOPPING = 1001, CLOSE_MOVED = 1012, CLOSE_REPLACED = 4001, CLOSE_KICKED = 4002 };

/* A session's connection. `link` is what host_connect was given. */
typedef struct Transport {
    /* Takes a reference of its own to the packet. */
    void (*send)(void *link, Packet *packet);
    /* Closes after what has been sent. `reason` is a string constant. */
    void (*close)(void *link, int32_t code, const char *reason);
    /* Counts one request, or refuses it. `key` is NULL before the login. */
    Err (*spend)(void *link, const PublicKey *key, Rate rate, Fault *fault);
    /* Refuses a login that was signed for some other server. */
    Err (*check_host)(void *link, Bytes dialled, Fault *fault);
} Transport;

#endif
