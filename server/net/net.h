/* The only sockets: HTTP and WebSocket on one port, served by libwebsockets on a libuv loop. */
#ifndef SKEP_NET_NET_H
#define SKEP_NET_NET_H

#include <uv.h>

#include "host/host.h"
#include "net/hosts.h"
#include "net/listener.h"
#include "net/tls.h"

typedef struct Net Net;

typedef ARRAY_OF(IpRange) IpRanges;

/* The net takes over the listeners, even if it cannot start. What is pointed to must outlive it. */
typedef struct NetConfig {
    Listener listener;
    Listener monitor_listener; /* for /metrics; it may be a closed one */
    Tls *tls;                  /* NULL unless `listener` is secure */
    const Hosts *hosts;
    const IpRanges *proxies; /* whose X-Forwarded-For is believed */
    int32_t max_connections, max_per_address;
    void (*put_metrics)(void *context, Buffer *out); /* all that /metrics gives */
    void *context;
    EmbeddedFiles site; /* index.html and the rest; NAME.gz is the gzipped form of NAME */
    bool has_nodes;     /* so the page may open a WebSocket to any of `hosts` */
    bool no_rate_limit; /* lifts the rates, and the cap on an address's connections */
} NetConfig;

/* `*net` is set even after a refusal. It then needs net_free, and not net_stop. */
Err net_start(uv_loop_t *loop, Host *host, const NetConfig *config, Net **net, Fault *fault);

/* Writes what the host has sent. Call it before the loop sleeps. */
void net_flush(Net *net);

void net_put_metrics(const Net *net, Buffer *out);

/* Stops listening, and closes the connections that host_stop has not. Within two seconds it holds
 * the loop no longer. */
void net_stop(Net *net);
/* Once the loop has run dry. */
void net_free(Net *net);

#endif
