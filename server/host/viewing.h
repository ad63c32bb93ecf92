/* A replay that a session has open. The client sets the pace: each `step` or `seek` brings the
 * delta or the snapshot that a spectator would have had. */
#ifndef SKEP_HOST_VIEWING_H
#define SKEP_HOST_VIEWING_H

#include "host/replay.h"
#include "host/session.h"

enum { MAX_WAITING_TO_SHOW = 256 };

/* A saved state, from which a seek can go on. */
typedef struct Bookmark {
    int32_t step;
    Buffer state;
} Bookmark;

struct Viewing {
    Session *session;
    const Pack *pack;
    Verdict verdict;
    int64_t started_ms; /* from which the journal's times count, or 0 if it has none */
    bool may_rank;      /* it is the viewer's own solo set-seed run, from the store */

    Sim *sim;     /* NULL until the first `seek` */
    int32_t step; /* commands played */
    int32_t team;
    int64_t n;
    ARRAY_OF(Bookmark) bookmarks;
    size_t bookmark_bytes;

    /* For the request that has it. */
    Request *request;
    Lane *lane;
    Ticket ticket;
    Job job;
    int32_t goal;
    Packet *view;
    TAILQ_ENTRY(Viewing) link; /* while none has */
};

/* Refuses unless the request's session has a replay open, and there is room to work on it. */
Err viewing_check(const Request *request, const Lane *lane, Fault *fault);
/* Gives the replay to the request, and runs the job in its turn. */
void viewing_work(Request *request, Lane *lane, Job job);
/* For the job's `done`, or for what that starts. */
void viewing_rest(Viewing *viewing);

#endif
