/* What the net's own files share: the net, and each of its sockets. */
#ifndef SKEP_NET_PEER_H
#define SKEP_NET_PEER_H

#include <libwebsockets.h>

#include "host/metrics.h"
#include "net/net.h"
#include "net/rates.h"
#include "net/site.h"

#define SUBPROTOCOL "skep.v1"

/* To send a request's headers, or to log in. */
enum { GREETING_MS = 10 * 1000 };
enum { MAX_HEADER_BYTES = 16384 };

typedef struct Exchange Exchange;
typedef struct Peer Peer;

/* A port that is listened on. */
typedef struct Door {
    Net *net;
    Listener listener;
    struct lws_vhost *vhost; /* NULL if the door is not in use */
    uv_poll_t acceptor;      /* its `data` is NULL unless it is open */
} Door;

struct Net {
    uv_loop_t *loop;
    Host *host;
    NetConfig config;
    Site site;
    Buffer policy; /* the Content-Security-Policy, with its NUL */
    struct lws_context *context;
    Door public_door, monitor_door;
    uv_timer_t sweeper, reaper;

    LIST_HEAD(, Peer) peers;
    Peer *unswept; /* where the sweep goes on, or NULL between sweeps */
    LIST_HEAD(, Peer) doomed;
    LIST_HEAD(, Peer) unflushed; /* those that have been sent something since net_flush */
    Buffer frames;               /* those being written, to one peer at a time */
    int32_t peer_count, max_peers, descriptors;
    int32_t response_count; /* each takes a descriptor besides its peer's */
    Origins origins, keys;
    Origin monitors, proxied; /* the second has sockets whose client is not known yet */
    Outcomes admissions, responses;
    size_t upload_bytes; /* of all the request bodies in memory */
    uint64_t stop_by_ms; /* 0 until net_stop */
};

typedef struct Outgoing {
    Packet *packet;
    STAILQ_ENTRY(Outgoing) link;
} Outgoing;

/* A socket, from accept to close. It speaks HTTP, and may then become a WebSocket. */
struct Peer {
    Net *net;
    struct lws *socket;
    Origin *origin;
    IpAddress address;    /* the client's */
    uint64_t deadline_ms; /* at which it is closed or pinged; 0 for never */
    bool doomed, killed;
    LIST_ENTRY(Peer) link, doomed_link;

    Exchange *exchange; /* the HTTP request under way */

    Session *session;
    Bucket messages;
    Buffer incoming; /* the pieces so far of a message */
    STAILQ_HEAD(, Outgoing) outgoing;
    bool owes_pong, is_unflushed;
    LIST_ENTRY(Peer) unflushed_link;
    size_t backlog_bytes, largest_bytes;
    int32_t close_code; /* 0 until it is closing */
    const char *close_reason;
};

/* door.c. One that is not in use, or is closed, ignores these. */
void door_open(Door *door);
/* Accepts again, if it stopped for want of descriptors. */
void door_resume(Door *door);
void door_close(Door *door);
/* Once a request's headers are in: a proxy's socket becomes its client's, if that has room. */
Err door_find_client(Peer *peer, Fault *fault);

/* status.c */
int http_status_of(Err err);
const char *http_status_phrase(int status);

/* net.c */
void peer_new(Net *net, struct lws *socket, Origin *origin, const IpAddress *address);
bool peer_is_monitor(const Peer *peer);
void peer_allow_ms(Peer *peer, uint64_t time_ms);
/* `key` may be NULL. */
Err peer_spend(Peer *peer, const PublicKey *key, Rate rate, Fault *fault);
/* Closes it from the loop, which is the one place from which the close code gets through. */
void peer_doom(Peer *peer);

/* The two halves of libwebsockets' callback. They give -1 to close the socket. */
int http_on_event(Peer *peer, enum lws_callback_reasons reason, void *data, size_t size);
int websocket_on_event(Peer *peer, enum lws_callback_reasons reason, void *data, size_t size);

/* Each lets go of all that its half holds, and may be called twice. */
void http_detach(Peer *peer);
void websocket_detach(Peer *peer);

/* Closes once what is queued has been sent. `reason` is a string constant. */
void websocket_close(Peer *peer, int32_t code, const char *reason);
void websocket_expire(Peer *peer);

#endif
