/* The host as one of several nodes: it renews its lease, and takes in what the others have done. */
#ifndef SKEP_HOST_NODE_H
#define SKEP_HOST_NODE_H

#include "host/host.h"

typedef struct Node {
    int64_t number;                 /* on the store's list, or 0 */
    int64_t beat_began, sure_until; /* in uptime */
    bool is_cut_off;                /* its last beat failed */
    int64_t uptime_lead;            /* by which the longest running node is ahead of this one */
    bool is_calling;
    ARRAY_OF(Lease) released; /* since the last beat began */
    Heartbeat beat;
    StoreCall call;
    int32_t count; /* of all nodes, at the last beat */
    int64_t lapses, fenced_writes;
} Node;

/* Renews the lease if that is due, or gives it up once a host that is stopping has nothing left to
 * write. True if it has called the store. */
bool node_advance(Host *host);
/* Whether its lease may have run out, so that nothing in its memory can be trusted until a beat. */
bool node_is_in_doubt(const Host *host);
/* Lets any node have a match that has left this one's memory. */
void node_release(Host *host, const Lease *lease);
void node_put_metrics(const Node *node, Buffer *out);
void node_free(Node *node);

#endif
