/* A player's standing with a server: it signs in on each new socket, and pairs every request with
 * its reply. After ERR_MOVED it signs in at the node that was named, where the request should be
 * made again. Others read the struct, and only client.c writes it. */
#ifndef SKEP_CLIENT_CORE_CLIENT_H
#define SKEP_CLIENT_CORE_CLIENT_H

#include "client/core/connection.h"
#include "client/core/line.h"
#include "client/core/value.h"
#include "protocol/keys.h"
#include "protocol/name.h"

typedef enum ClientState {
    CLIENT_DIALLING,
    CLIENT_READY,
    CLIENT_STOPPED, /* it was turned away, replaced or kicked, and does not dial again */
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

/* The row of a program's flags for a server that registers players by invitation. */
#define INVITE_FLAG                                                                \
    {                                                                              \
        "invite", "CODE", "An invite code, if the server asks new players for one" \
    }

/* What an admin has said, or done to this player. It is safe to show. */
typedef struct Notice {
    int32_t number; /* rises with each, from 1 */
    char text[1400];
} Notice;

typedef struct Client {
    ClientState state;
    Fault trouble;    /* why it is not ready, once there is a reason */
    Name name;        /* the one that the server knows, once it has been ready */
    int32_t sign_ins; /* rises each time that it becomes ready */
    Notice notice;    /* the latest */
    Line invite;
    Address address;
    Identity identity;

    Connection *connection;
    const Value *catalogue; /* or NULL */
    Fault dismissal;        /* why the server has said that it will close the socket */
    int32_t patience_ms;    /* with a silence, if the server has other nodes to go to; or 0 */
    int32_t lapses;         /* of that, since the server last gave a sign of life when asked */
    int64_t probed_at_ms;   /* how long the silence was when it asked for one, or 0 */
    bool changed;
    int64_t last_id;
    ARRAY_OF(Request) requests;
    Push *on_push;
    void *push_owner;
} Client;

Err client_new(const Address *address, const Identity *identity, const Name *name, Client **client,
               Fault *fault);
void client_free(Client *client);
/* Gives a code to register with. Call it before the first poll. */
void client_offer_invite(Client *client, const char *code);

/* Does what is due without waiting, and tells whether anything came of it. Every callback runs
 * from here. */
bool client_poll(Client *client);

/* The client must be ready. `fields` holds the request's pairs besides `t` and `id`, and is freed.
 * It and `on_reply` may be NULL. */
void client_request(Client *client, const char *type, Batch *fields, Reply *on_reply, void *owner);
/* Names who gets the messages that are not replies. */
void client_listen(Client *client, Push *on_push, void *owner);
/* Refusals will name the pack's entries by this catalogue, which must last until NULL is given. */
void client_name_by(Client *client, const Value *catalogue);
/* No callback reaches that owner any more. */
void client_forget(Client *client, const void *owner);

/* The fields of an `auth`, for those who keep their own sockets. */
Batch client_credentials(const Address *address, const Identity *identity, const Name *name,
                         const Nonce *nonce);

#endif
