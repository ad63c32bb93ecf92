#include "client/core/connection.h"

#include <sodium.h>
#include <stdio.h>

#include "client/core/link.h"
#include "client/core/phrase.h"
#include "protocol/wire.h"

enum { FIRST_PAUSE_MS = 250, LAST_PAUSE_MS = 8000, MAX_UNSENT = 256, MAX_POLL_ROUNDS = 256 };

struct Connection {
    Link link;
    ConnectionListener listener;
    Address home, next; /* of the server, and of the next dial */
    bool is_moving;
    uint64_t heard_ms;
    struct lws *socket;
    bool dialled; /* an attempt has begun, and its end has not been reported */
    bool open, stopped;
    bool stirred; /* the library has called back since this was cleared */
    int32_t failures, close_code;
    Fault dropped;           /* why we are closing the socket ourselves */
    Buffer received;         /* the pieces of a message so far */
    ARRAY_OF(Buffer) unsent; /* each after LWS_PRE bytes, in which the library puts its header */
};

/* The pause after that many failures in a row, from 0. It is drawn from the upper half of a limit
 * that doubles, so that a restarted server's players do not all come back at once. */
static int32_t pause_ms(int32_t failures)
{
    int32_t most = int_min(FIRST_PAUSE_MS << int_min(failures, 16), LAST_PAUSE_MS);
    return most - (int32_t)randombytes_uniform(most / 2);
}

static void forget_messages(Connection *connection)
{
    buffer_free(&connection->received);
    while (connection->unsent.count > 0)
        buffer_free(&connection->unsent.items[--connection->unsent.count]);
}

static void on_pause_over(uv_timer_t *timer);

static void lose_socket(Connection *connection, const char *cause)
{
    if (!connection->dialled)
        return;
    Fault why = connection->dropped;
    if (why.code == ERR_NONE && connection->open)
        fault_format(&why, ERR_IO, "%s", say("sdl.link.lost").text);
    else if (why.code == ERR_NONE)
        link_unreachable(&connection->link, cause, &why);

    connection->socket = NULL;
    connection->dialled = connection->open = false;
    forget_messages(connection);
    if (connection->stopped)
        return;
    int32_t wait_ms = connection->is_moving ? 0 : pause_ms(connection->failures++);
    connection->is_moving = false;
    uv_timer_start(&connection->link.timer, on_pause_over, wait_ms, 0);
    connection->listener.on_lost(connection->listener.context, connection->close_code, why.message);
}

/* Runs from the timer, where no callback of the library is under way and it can close at once. */
static void on_give_up(uv_timer_t *timer)
{
    Connection *connection = timer->data;
    if (connection->dropped.code == ERR_NONE)
        link_unreachable(&connection->link, "timed out", &connection->dropped);
    if (connection->socket)
        lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    lose_socket(connection, NULL);
}

static void on_pause_over(uv_timer_t *timer)
{
    Connection *connection = timer->data;
    connection->dialled = true;
    connection->close_code = 0;
    connection->dropped = (Fault){0};
    connection->heard_ms = uv_now(timer->loop);
    link_aim(&connection->link, &connection->next);
    connection->next = connection->home;
    uv_timer_start(timer, on_give_up, LINK_DIAL_MS, 0);
    struct lws *socket = link_dial(&connection->link, NULL, "/ws", connection);
    if (!socket)
        lose_socket(connection, NULL);
    else if (connection->dialled)
        connection->socket = socket;
}

static void receive_piece(Connection *connection, struct lws *socket, Bytes piece)
{
    if (connection->received.size + piece.size > WIRE_SERVER_LIMITS.bytes)
        connection_drop(connection, say("sdl.link.tooLarge").text);
    if (connection->dropped.code != ERR_NONE || connection->stopped)
        return;
    buffer_append(&connection->received, piece.data, piece.size);
    if (!lws_is_final_fragment(socket) || lws_remaining_packet_payload(socket) > 0)
        return;
    connection->listener.on_message(connection->listener.context,
                                    buffer_bytes(&connection->received));
    connection->received.size = 0;
}

static int send_first(Connection *connection, struct lws *socket)
{
    if (connection->unsent.count == 0)
        return 0;
    Buffer *unsent = connection->unsent.items;
    int status =
        lws_write(socket, unsent->data + LWS_PRE, unsent->size - LWS_PRE, LWS_WRITE_BINARY);
    buffer_free(unsent);
    memmove(unsent, unsent + 1, --connection->unsent.count * sizeof *unsent);
    if (connection->unsent.count > 0)
        lws_callback_on_writable(socket);
    return status < 0 ? -1 : 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    Connection *connection = user;
    const uint8_t *bytes = in;
    /* With this reason, `user` is OpenSSL's own. */
    if (!connection || reason == LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION)
        return 0;
    connection->stirred = true;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        connection->open = true;
        connection->heard_ms = uv_now(&connection->link.loop);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        connection->heard_ms = uv_now(&connection->link.loop);
        receive_piece(connection, socket, (Bytes){bytes, size});
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return send_first(connection, socket);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        connection->close_code = size >= 2 ? bytes[0] << 8 | bytes[1] : 0;
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        lose_socket(connection, in);
        return 0;
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP: /* before the upgrade */
    case LWS_CALLBACK_CLIENT_CLOSED:
        lose_socket(connection, NULL);
        return 0;
    default:
        return 0;
    }
}

Err connection_new(const Address *address, ConnectionListener listener, Connection **connection,
                   Fault *fault)
{
    Connection *made = memory_new(1, sizeof *made);
    made->listener = listener;
    made->home = made->next = *address;
    Err err = link_open(&made->link, address, on_event, made, fault);
    if (err != ERR_NONE) {
        free(made);
        return err;
    }
    uv_timer_start(&made->link.timer, on_pause_over, 0, 0);
    *connection = made;
    return ERR_NONE;
}

void connection_free(Connection *connection)
{
    if (!connection)
        return;
    connection->stopped = true;
    link_close(&connection->link);
    forget_messages(connection);
    free(connection->unsent.items);
    free(connection);
}

void connection_poll(Connection *connection)
{
    /* Each round reads or writes only a few kilobytes. */
    connection->stirred = true;
    for (int32_t round = 0; connection->stirred && round < MAX_POLL_ROUNDS; round++) {
        connection->stirred = false;
        uv_run(&connection->link.loop, UV_RUN_NOWAIT);
    }
}

void connection_send(Connection *connection, Bytes message)
{
    if (connection->unsent.count == MAX_UNSENT)
        connection_drop(connection, say("sdl.link.stalled").text);
    if (!connection->open || connection->dropped.code != ERR_NONE)
        return;
    static const uint8_t header[LWS_PRE];
    Buffer padded = {0};
    buffer_append(&padded, header, sizeof header);
    buffer_append(&padded, message.data, message.size);
    ARRAY_PUSH(connection->unsent, padded);
    lws_callback_on_writable(connection->socket);
}

void connection_trust(Connection *connection)
{
    connection->failures = 0;
    if (connection->open && connection->dropped.code == ERR_NONE)
        uv_timer_stop(&connection->link.timer);
}

void connection_drop(Connection *connection, const char *why)
{
    if (!connection->dialled || connection->dropped.code != ERR_NONE)
        return;
    fault_format(&connection->dropped, ERR_IO, "%s", why);
    uv_timer_start(&connection->link.timer, on_give_up, 0, 0);
}

void connection_move(Connection *connection, const Address *node)
{
    connection->next = *node;
    connection->is_moving = true;
    connection_drop(connection, "");
}

const Address *connection_address(const Connection *connection)
{
    return &connection->link.address;
}

int64_t connection_silence_ms(const Connection *connection)
{
    bool is_listening = connection->dialled && connection->dropped.code == ERR_NONE;
    return is_listening ? (int64_t)(uv_now(&connection->link.loop) - connection->heard_ms) : 0;
}

bool connection_is_open(const Connection *connection)
{
    return connection->open;
}

void connection_stop(Connection *connection)
{
    connection->stopped = true;
    if (connection->dialled)
        connection_drop(connection, "");
    else
        uv_timer_stop(&connection->link.timer);
}
