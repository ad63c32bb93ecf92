#include "host/node.h"

#include <stdlib.h>

#include "host/edicts.h"
#include "host/log.h"
#include "host/match.h"

/* The others have struck it off, so they may have its matches, and it may have missed a ban. Its
 * players log in again, and each match is claimed again before it is used. */
static void start_afresh(Host *host)
{
    log_error("This node's lease ran out, so its players are asked to connect again.");
    host->node.lapses++;
    host->node.number = host->node.beat.listed_as;
    sessions_close(host, CLOSE_MOVED, "This node was out of touch. Connect again.");
    matches_wake(host);
}

static void on_beaten(void *context)
{
    Host *host = context;
    Node *node = &host->node;
    Heartbeat *beat = &node->beat;
    node->is_calling = false;
    /* A match that stays claimed is merely played here the next time. */
    beat->released.count = 0;
    if (node_is_in_doubt(host))
        matches_wake(host);
    node->is_cut_off = node->call.fault.code != ERR_NONE;
    if (node->is_cut_off)
        return;
    node->sure_until = node->beat_began + LEASE_MS;
    if (beat->listed_as != node->number)
        start_afresh(host);
    if (beat->url_is_shared && beat->listed_as != beat->node)
        log_error("Another node gives players the address %s. Each needs its own public-url.",
                  beat->url);
    node->count = beat->node_count;
    node->uptime_lead += int64_max(0, beat->latest_uptime - host_shared_uptime(host));
    beat->obeyed.count = 0;
    EACH_ITEM (Edict, edict, beat->edicts) {
        edict_enforce(host, edict, NULL);
        ARRAY_PUSH(beat->obeyed, edict->number);
    }
}

static void renew(Host *host)
{
    Node *node = &host->node;
    Heartbeat *beat = &node->beat;
    node->beat_began = host_uptime(host);
    beat->node = node->number;
    beat->url = host->config.node_url;
    beat->uptime = host_shared_uptime(host);
    EACH_ITEM (Lease, lease, node->released)
        ARRAY_PUSH(beat->released, *lease);
    node->released.count = 0;
    host_store(host, &node->call, (StoreCall){STORE_BEAT, .beat = beat, on_beaten, host});
}

/* If it fails, the lease runs out by itself. */
static void on_retired(void *context)
{
    Node *node = context;
    node->is_calling = false;
    node->number = 0;
    if (!node->call.fault.code)
        log_line("Its matches are handed over.");
}

static bool has_busy_match(const Host *host)
{
    const Match *match = LIST_FIRST(&host->all);
    while (match && !match->busy)
        match = LIST_NEXT(match, link);
    return match != NULL;
}

bool node_advance(Host *host)
{
    Node *node = &host->node;
    if (!node->number || node->is_calling)
        return false;
    if (host->is_stopping && !has_busy_match(host))
        host_store(host, &node->call,
                   (StoreCall){STORE_RETIRE, .node = &node->number, on_retired, node});
    else if (host_uptime(host) >= node->beat_began + BEAT_MS - HOST_TICK_MS / 2)
        renew(host);
    else
        return false;
    node->is_calling = true;
    return true;
}

bool node_is_in_doubt(const Host *host)
{
    return host->node.number && !host->is_stopping && host_uptime(host) >= host->node.sure_until;
}

void node_release(Host *host, const Lease *lease)
{
    if (lease->epoch && lease->node == host->node.number)
        ARRAY_PUSH(host->node.released, *lease);
}

void node_put_metrics(const Node *node, Buffer *out)
{
    metrics_gauge(out, "nodes", "Nodes that serve this store, as this one last heard.",
                  node->count);
    metrics_counter(out, "lease_lapses_total", "Times that the others gave this node up for dead.",
                    node->lapses);
    metrics_counter(out, "fenced_writes_total", "Writes to a match that this node no longer had.",
                    node->fenced_writes);
}

void node_free(Node *node)
{
    free(node->released.items);
    beat_free(&node->beat);
}
