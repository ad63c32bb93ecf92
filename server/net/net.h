/* The only sockets: HTTP and WebSocket on one port, served by libwebsockets on a libuv loop. */
#ifndef SKEP_NET_NET_H
#define SKEP_NET_NET_H

#include <uv.h>

#include "host/host.h"
#include "net/hosts.h"
#include "net/listener.h"

typedef struct Net Net;

typedef struct NetConfig {
    Listener listener;  /* the net takes it over, even if it cannot start */
    const Hosts *hosts; /* must outlive the net */
    EmbeddedFiles site; /* index.html and the rest; NAME.gz is the gzipped form of NAME */
    bool no_rate_limit; /* lifts the rates, and the cap on an address's connections */
} NetConfig;

/* `*net` is set even after a refusal. It then needs net_free, and not net_stop. */
Err net_start(uv_loop_t *loop, Host *host, const NetConfig *config, Net **net, Fault *fault);

/* Stops listening and closes every connection. Within two seconds it holds the loop no longer. */
void net_stop(Net *net);
/* Once the loop has run dry. */
void net_free(Net *net);

#endif
