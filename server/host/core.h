/* What the host's own files share. Nothing outside this folder includes it. */
#ifndef SKEP_HOST_CORE_H
#define SKEP_HOST_CORE_H

#include "host/host.h"
#include "host/lane.h"
#include "host/metrics.h"
#include "host/node.h"

/* A session or a match that has something to do. They wake each other through the host's queue
 * and never call each other's loops, so none of those is ever entered twice. */
typedef struct Actor {
    void (*act)(void *owner);
    void *owner;
    bool awake;
    STAILQ_ENTRY(Actor) link;
} Actor;

struct Host {
    Ports ports;
    HostConfig config;
    const Pack *pack;
    STAILQ_HEAD(, Actor) awake;
    LIST_HEAD(, Session) sessions;

    void *matches; /* a tsearch tree, by id */
    LIST_HEAD(, Match) all;
    int32_t match_count, idle_count;
    TAILQ_HEAD(, Match) idle; /* those that nobody is playing, the longest idle first */

    Node node;
    bool is_stopping;
    int64_t steady_start_ms;
    int64_t next_tick, next_sweep; /* in uptime */
    bool is_sweeping;
    Sweep sweep;
    StoreCall sweep_call;

    SLIST_HEAD(, Shelved) shelf;

    Lane verifying, showing, stepping;
    TAILQ_HEAD(, Viewing) viewings; /* the replays at rest, the longest unused first */
    int32_t viewing_count;

    int32_t saves_loading;
    size_t uploaded_bytes; /* of all the sessions' save files */

    Histogram command_times, verify_times;
    Outcomes answers, verdicts;
};

void host_wake(Host *host, Actor *actor);
int64_t host_now_ms(const Host *host);
int64_t host_steady_us(const Host *host);
/* The milliseconds for which this server has run, over all its starts. It is never 0. */
int64_t host_uptime(const Host *host);
/* The same, as all nodes count it, to within a beat. Unlike host_uptime it may leap ahead. */
int64_t host_shared_uptime(const Host *host);
/* Whether a daily that closes at that time is still sealed. False for 0. */
bool host_seals(const Host *host, int64_t closes_ms);
/* When today's dailies close. */
int64_t host_midnight_ms(const Host *host);
bool host_has_admin(const Host *host, const PublicKey *key);
void host_draw(const Host *host, uint8_t *bytes, size_t size);
/* Fills `text` with random hex digits, at most 64, and a NUL. */
void host_draw_hex(const Host *host, char *text, size_t size);
void host_work(const Host *host, Job job);
/* Copies `call` to `slot`, which must stay put until it is done, and submits that. Its time is
 * now, unless it has one. */
void host_store(const Host *host, StoreCall *slot, StoreCall call);

/* sweep.c: wakes what the time has made due. */
void host_tick(Host *host);

/* Gives the fault if there is one, and otherwise the body. Frees the body. */
void asker_answer(Asker asker, const Fault *fault, Buffer *body);

#endif
