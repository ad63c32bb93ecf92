/* What the nodes of one server ask of the store that they share. storage.h has the calls.
 *
 * A node is on the store's list for as long as it renews its lease, and a match belongs to the node
 * that last claimed it for as long as that is on the list. Each claim raises the match's epoch, and
 * a write that names an older one is refused with ERR_MOVED. So the lease decides only how soon a
 * match is taken over, and no clock decides what is written.
 *
 * A store that only one process can open lists nobody: its node is 0, and has every match. */
#ifndef SKEP_HOST_LEASES_H
#define SKEP_HOST_LEASES_H

#include "host/subjects.h"

enum { LEASE_MS = 5000, BEAT_MS = 1000, MAX_NODE_URL_BYTES = 300, MAX_EDICTS_AT_ONCE = 64 };

typedef struct Lease {
    MatchId match;
    int64_t node, epoch;
} Lease;

typedef struct Claim {
    Lease lease;                            /* whose epoch the store gives */
    char owner_url[MAX_NODE_URL_BYTES + 1]; /* with ERR_MOVED */
} Claim;

/* A change to the store that each node must also make to the sessions and matches in its memory. */
typedef struct Edict {
    char act[16];
    bool is_for_range;
    Player player;
    IpRange range;
    MatchId hub;
    Reason words;
    int64_t until_ms;
    int64_t number; /* of one node's copy */
} Edict;

typedef struct Heartbeat {
    int64_t node; /* 0 for one that is starting */
    const char *url;
    int64_t uptime;
    ARRAY_OF(Lease) released;
    ARRAY_OF(int64_t) obeyed; /* the numbers of edicts that it need not be given again */

    /* What the store gives. */
    int64_t listed_as;     /* a new number, if the node was not on the list */
    int64_t latest_uptime; /* of any node */
    int32_t node_count;
    bool url_is_shared; /* with another node, by mistake */
    ARRAY_OF(Edict) edicts;
} Heartbeat;

void beat_free(Heartbeat *beat);

#endif
