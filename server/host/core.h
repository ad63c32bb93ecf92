/* What the host's own files share. Nothing outside this folder includes it. */
#ifndef SKEP_HOST_CORE_H
#define SKEP_HOST_CORE_H

#include "host/host.h"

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
    Identity identity;
    const Pack *pack;
    STAILQ_HEAD(, Actor) awake;

    void *matches; /* a tsearch tree, by id */
    int32_t match_count, idle_count;
    TAILQ_HEAD(, Match) idle; /* those that nobody is playing, the longest idle first */

    SLIST_HEAD(, Shelved) shelf;

    STAILQ_HEAD(, Intake) intakes; /* runs that wait for their turn to be verified */
    int32_t intakes_waiting, intakes_running;
};

void host_wake(Host *host, Actor *actor);
int64_t host_now_ms(const Host *host);
void host_draw(const Host *host, uint8_t *bytes, size_t size);
void host_work(const Host *host, Job job);
/* Copies `call` to `slot`, which must stay put until it is done, and submits that. */
void host_store(const Host *host, StoreCall *slot, StoreCall call);

/* Gives the fault if there is one, and otherwise the body. Frees the body. */
void asker_answer(Asker asker, const Fault *fault, Buffer *body);

#endif
