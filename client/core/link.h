/* libwebsockets on a libuv loop of its own, aimed at one server: what the WebSocket and the HTTP
 * client share. Private to client/core. */
#ifndef SKEP_CLIENT_CORE_LINK_H
#define SKEP_CLIENT_CORE_LINK_H

#include <libwebsockets.h>
#include <uv.h>

#include "client/core/address.h"
#include "client/core/trust.h"

enum { LINK_DIAL_MS = 10000 };

typedef struct Link {
    Address address;
    Trust trust;     /* if the address is secure */
    bool is_crowded; /* no socket pings, since the library keeps their timers in one sorted list */
    uv_loop_t loop;
    uv_timer_t timer; /* for the owner to use. Its `data` is the owner. */
    struct lws_context *context;
    struct lws_protocols protocols[2];
} Link;

/* A link must not move while it is open. */
Err link_open(Link *link, const Address *address, lws_callback_function *callback, void *owner,
              Fault *fault);
/* Closes every socket, which the callback may still hear of. */
void link_close(Link *link);

/* Chooses where the next dial goes. It must be as secure as the address that the link began with.
 */
void link_aim(Link *link, const Address *address);
/* Starts an HTTP request, or with NULL for `method` a WebSocket. The callback gets `user`, and may
 * be called before this returns. NULL means that the attempt has failed already. */
struct lws *link_dial(Link *link, const char *method, const char *path, void *user);

/* Words a failure to connect. `cause` is what libwebsockets said, and may be NULL. */
Err link_unreachable(const Link *link, const char *cause, Fault *fault);

#endif
