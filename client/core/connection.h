/* A WebSocket to a server, which is dialled again, after a pause that grows, whenever it is lost.
 * It moves whole binary messages, and knows nothing of what they say. */
#ifndef SKEP_CLIENT_CORE_CONNECTION_H
#define SKEP_CLIENT_CORE_CONNECTION_H

#include "client/core/address.h"

typedef struct Connection Connection;

/* Called from connection_poll alone. They may send, drop and stop, but not free. */
typedef struct ConnectionListener {
    void *context;
    void (*on_message)(void *context, Bytes message);
    /* An attempt failed, or an open socket was lost. `code` is the server's close code, or 0. */
    void (*on_lost)(void *context, int32_t code, const char *why);
} ConnectionListener;

Err connection_new(const Address *address, ConnectionListener listener, Connection **connection,
                   Fault *fault);
void connection_free(Connection *connection);

/* Does what is due, without waiting. */
void connection_poll(Connection *connection);

/* A message is lost with its socket, or at once if there is none. */
void connection_send(Connection *connection, Bytes message);

/* The socket has proved itself, so the next pause is the shortest again. */
void connection_trust(Connection *connection);
/* Closes the socket, which is then reported as lost for that reason. */
void connection_drop(Connection *connection, const char *why);
/* Closes the socket, reports it as lost with no reason, and at once dials another of the server's
 * nodes, which must be as secure. When that is lost in its turn, it goes back to the first address.
 */
void connection_move(Connection *connection, const Address *node);
/* Where it has dialled last. */
const Address *connection_address(const Connection *connection);
/* For how long nothing has come since it dialled, or 0 if it is not dialling or open. */
int64_t connection_silence_ms(const Connection *connection);
bool connection_is_open(const Connection *connection);
/* Closes the socket for good. Nothing more is reported. */
void connection_stop(Connection *connection);

#endif
