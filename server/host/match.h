/* A match in memory: a copy of what the store holds, with the players who are connected to it.
 *
 * Its requests wait in one inbox, and it does one slow thing at a time: load, seat a player, answer
 * a query, or apply and commit some commands. While it is `busy` with that, the inbox waits and a
 * worker may own `sim` and `saved`. It is ahead of the store only while it is busy, so whatever is
 * sent describes a state that is on disk. No rule runs on the host's own thread. */
#ifndef SKEP_HOST_MATCH_H
#define SKEP_HOST_MATCH_H

#include "host/session.h"
#include "sim/sim.h"

/* A delta that waits for the commit of the command that caused it. */
typedef struct HeldDelta {
    const Request *cause;
    int32_t team;
    Packet *packet;
} HeldDelta;

struct Match {
    MatchId id; /* first, since it is the tree's key */
    Host *host;
    Actor actor;
    RequestQueue inbox;
    bool busy;

    /* What loading gives. `sim` is NULL before that, and after a failed write. */
    SavedMatch saved;
    const Pack *pack;
    Sim *sim;
    int32_t seq[MAX_SEATS];
    Buffer body; /* the run's, once the match is over */
    Hash digest;

    Session *sessions[MAX_SEATS];
    int64_t n[MAX_TEAMS]; /* the number of each view's last delta */
    bool roster_is_stale;

    /* For whatever keeps it busy. */
    RequestQueue staged;  /* the requests that it is busy with */
    RequestQueue offered; /* commands that the worker has not taken */
    ARRAY_OF(HeldDelta) held;
    Packet *reply;
    StoreCall call;
    Seating seating;
    Progress progress;
    Fault fault;

    bool idle;
    int64_t idle_since_ms;
    TAILQ_ENTRY(Match) idle_link;
};

/* match.c */
void match_wake(Match *match);
/* Makes it busy with the request. */
void match_stage(Match *match, Request *request);
/* Ends what kept it busy. */
void match_resume(Match *match);
/* After a failed write: answers or requeues what was staged, and forgets the state in memory. */
void match_roll_back(Match *match, const Fault *fault);
void match_unload(Match *match);
/* Frees the matches that have been idle for too long by `now_ms`, or are too many. */
void matches_evict(Host *host, int64_t now_ms);

/* load.c */
void match_load(Match *match);
/* Writes `body` and `digest`, on a worker. */
void match_seal(Match *match);

/* seats.c */
int32_t seat_of(const MatchRecord *record, const PublicKey *key);
/* Stops the session playing its match, if it has one. The key keeps its seat. */
void seat_vacate(Session *session);

/* notices.c: what is sent unasked. */
void match_put_commitment(const MatchRecord *record, Buffer *out);
void match_send_roster(Match *match);
/* A snapshot, and `over` if it is. */
void match_send_view(const Match *match, int32_t seat);
void match_send_over(const Match *match, int32_t seat);

#endif
