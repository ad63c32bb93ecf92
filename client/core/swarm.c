#include "client/core/swarm.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "client/core/link.h"
#include "protocol/wire.h"

enum { SPARE_DESCRIPTORS = 64 };

struct Socket {
    Swarm *swarm;
    void *owner;
    struct lws *open; /* NULL before it is, and once it is lost */
    bool is_lost;
    Buffer received; /* the pieces of a message so far */
};

struct Swarm {
    Link link;
    SwarmListener listener;
    Socket *sockets;
    int32_t socket_count, most_sockets;
    Buffer outgoing;
};

static void lose(Socket *socket, const char *cause)
{
    if (socket->is_lost)
        return;
    Fault why = {ERR_IO, "The server closed a connection."};
    if (!socket->open)
        link_unreachable(&socket->swarm->link, cause, &why);
    socket->open = NULL;
    socket->is_lost = true;
    socket->swarm->listener.on_lost(socket->owner, &why);
}

static int receive_piece(Socket *socket, struct lws *open, Bytes piece)
{
    if (socket->received.size + piece.size > WIRE_SERVER_LIMITS.bytes)
        return -1;
    buffer_append(&socket->received, piece.data, piece.size);
    if (lws_is_final_fragment(open) && lws_remaining_packet_payload(open) == 0) {
        socket->swarm->listener.on_message(socket->owner, buffer_bytes(&socket->received));
        buffer_free(&socket->received);
    }
    return 0;
}

static int on_event(struct lws *open, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        ((Socket *)user)->open = open;
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive_piece(user, open, (Bytes){in, size});
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        lose(user, in);
        return 0;
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP: /* before the upgrade */
    case LWS_CALLBACK_CLIENT_CLOSED:
        lose(user, NULL);
        return 0;
    default:
        return 0;
    }
}

/* libwebsockets sizes its tables by the limit that it finds, so this comes first. */
static Err allow_descriptors(rlim_t count, Fault *fault)
{
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    limit.rlim_cur = count;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return ERR_NONE;
    return fault_set(fault, ERR_TOO_LARGE, "That takes %llu open files, and ulimit -Hn is %llu.",
                     (unsigned long long)count, (unsigned long long)limit.rlim_max);
}

Err swarm_new(const Address *address, int32_t most_sockets, SwarmListener listener, Swarm **swarm,
              Fault *fault)
{
    TRY(allow_descriptors((rlim_t)most_sockets + SPARE_DESCRIPTORS, fault));
    Swarm *made = memory_new(1, sizeof *made);
    Err err = link_open(&made->link, address, on_event, made, fault);
    if (err) {
        free(made);
        return err;
    }
    made->link.is_crowded = true;
    made->listener = listener;
    made->sockets = memory_new((size_t)most_sockets, sizeof(Socket));
    made->most_sockets = most_sockets;
    *swarm = made;
    return ERR_NONE;
}

void swarm_free(Swarm *swarm)
{
    for (int32_t i = 0; i < swarm->socket_count; i++)
        swarm->sockets[i].is_lost = true;
    link_close(&swarm->link);
    for (int32_t i = 0; i < swarm->socket_count; i++)
        buffer_free(&swarm->sockets[i].received);
    buffer_free(&swarm->outgoing);
    free(swarm->sockets);
    free(swarm);
}

Socket *swarm_dial(Swarm *swarm, void *owner)
{
    CHECK(swarm->socket_count < swarm->most_sockets);
    Socket *socket = &swarm->sockets[swarm->socket_count++];
    *socket = (Socket){swarm, owner};
    if (!link_dial(&swarm->link, NULL, "/ws", socket))
        lose(socket, NULL);
    return socket;
}

/* What the socket does not take at once, libwebsockets keeps and sends later. A write that fails
 * is followed by the socket's loss. */
void swarm_send(Socket *socket, Bytes message)
{
    static const uint8_t header[LWS_PRE];
    if (!socket->open)
        return;
    Buffer *padded = &socket->swarm->outgoing;
    padded->size = 0;
    buffer_append(padded, header, sizeof header);
    buffer_append(padded, message.data, message.size);
    lws_write(socket->open, padded->data + LWS_PRE, message.size, LWS_WRITE_BINARY);
}

static void on_served(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void swarm_serve(Swarm *swarm)
{
    uv_timer_start(&swarm->link.timer, on_served, 1, 0);
    uv_run(&swarm->link.loop, UV_RUN_DEFAULT);
}

int64_t swarm_now_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}
