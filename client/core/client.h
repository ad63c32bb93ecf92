/* A player's standing with a server: it signs in on each new socket, and pairs every request with
 * its reply. Others read the struct, and only client.c writes it. */
#ifndef SKEP_CLIENT_CORE_CLIENT_H
#define SKEP_CLIENT_CORE_CLIENT_H

#include "client/core/connection.h"
#include "client/core/value.h"
#include "protocol/keys.h"
#include "protocol/name.h"

typedef enum ClientState {
    CLIENT_DIALLING,
    CLIENT_READY,
    CLIENT_STOPPED, /* it was turned away or replaced, and dialling again would not help */
} ClientState;

/* Gets the whole of an `ok`, or NULL and the refusal. `refusal` is NULL too if the socket was lost
 * first, and then the server may or may not have acted on the request. */
typedef void Reply(void *owner, const Value *answer, const Fault *refusal);
typedef void Push(void *owner, const Value *message);

typedef struct Request {
    int64_t id;
    Reply *on_reply;
    void *owner;
} Request;

typedef struct Client {
    ClientState state;
    Fault trouble;    /* why it is not ready, once there is a reason */
    Name name;        /* the one that the server knows, once it has been ready */
    int32_t sign_ins; /* rises each time that it becomes ready */
    Address address;
    Identity identity;

    Connection *connection;
    bool changed;
    int64_t last_id;
    ARRAY_OF(Request) requests;
    Push *on_push;
    void *push_owner;
} Client;

Err client_new(const Address *address, const Identity *identity, const Name *name, Client **client,
               Fault *fault);
void client_free(Client *client);

/* Does what is due without waiting, and tells whether anything came of it. Every callback runs
 * from here. */
bool client_poll(Client *client);

/* The client must be ready. `fields` holds the request's pairs besides `t` and `id`, and is freed.
 * It and `on_reply` may be NULL. */
void client_request(Client *client, const char *type, Batch *fields, Reply *on_reply, void *owner);
/* Names who gets the messages that are not replies. */
void client_listen(Client *client, Push *on_push, void *owner);
/* No callback reaches that owner any more. */
void client_forget(Client *client, const void *owner);

#endif
