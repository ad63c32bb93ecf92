/* Thousands of WebSockets to one server, on one loop. Unlike a Connection, one that is lost stays
 * lost. They move whole binary messages, and know nothing of what those say. */
#ifndef SKEP_CLIENT_CORE_SWARM_H
#define SKEP_CLIENT_CORE_SWARM_H

#include "client/core/address.h"

typedef struct Swarm Swarm;
typedef struct Socket Socket;

/* `owner` is what swarm_dial was given. */
typedef struct SwarmListener {
    void (*on_message)(void *owner, Bytes message);
    void (*on_lost)(void *owner, const Fault *why);
} SwarmListener;

/* Refuses if the process may not open `most_sockets`. */
Err swarm_new(const Address *address, int32_t most_sockets, SwarmListener listener, Swarm **swarm,
              Fault *fault);
/* Closes every socket, and reports none as lost. */
void swarm_free(Swarm *swarm);

/* The socket lasts as long as the swarm. It may be reported lost before this returns. */
Socket *swarm_dial(Swarm *swarm, void *owner);
/* Does nothing unless the socket is open. */
void swarm_send(Socket *socket, Bytes message);

/* Serves the sockets for a millisecond. */
void swarm_serve(Swarm *swarm);
/* From any start. */
int64_t swarm_now_us(void);

#endif
