#include "client/core/http.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "client/core/link.h"

enum {
    PIECE_BYTES = 16 * 1024,
    MAX_ANSWER_BYTES = 2 * MAX_RUN_BYTES,
    SILENCE_MS = 120000, /* long enough for a busy server to play an uploaded run again */
};

typedef struct Exchange {
    Link link;
    const Bytes *body; /* NULL for a GET */
    size_t sent;
    HttpAnswer *answer;
    bool connected, done;
    Fault fault;
} Exchange;

/* The first outcome stands: the library reports a closed socket after most of the others. */
static int finish(Exchange *exchange, const char *failure)
{
    if (!exchange->done && failure) {
        if (exchange->connected)
            fault_format(&exchange->fault, ERR_IO, "The server at %.100s did not answer (%s).",
                         exchange->link.address.authority, failure);
        else
            link_unreachable(&exchange->link, failure, &exchange->fault);
    }
    exchange->done = true;
    return -1;
}

static void on_silence(uv_timer_t *timer)
{
    finish(timer->data, "timed out");
}

static int add_headers(Exchange *exchange, struct lws *socket, uint8_t **at, size_t room)
{
    exchange->connected = true;
    uv_timer_start(&exchange->link.timer, on_silence, SILENCE_MS, 0);
    if (!exchange->body)
        return 0;
    static const char type[] = "application/octet-stream";
    uint8_t *end = *at + room;
    if (lws_add_http_header_content_length(socket, exchange->body->size, at, end) ||
        lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_CONTENT_TYPE, (const uint8_t *)type,
                                     sizeof type - 1, at, end))
        return finish(exchange, "the request is too long");
    lws_client_http_body_pending(socket, exchange->body->size > 0);
    lws_callback_on_writable(socket);
    return 0;
}

static int send_piece(Exchange *exchange, struct lws *socket)
{
    size_t left = exchange->body ? exchange->body->size - exchange->sent : 0;
    if (left == 0)
        return 0;
    uint8_t piece[LWS_PRE + PIECE_BYTES];
    bool last = left <= PIECE_BYTES;
    size_t size = last ? left : PIECE_BYTES;
    memcpy(piece + LWS_PRE, exchange->body->data + exchange->sent, size);
    exchange->sent += size;
    lws_client_http_body_pending(socket, !last);
    if (lws_write(socket, piece + LWS_PRE, size, last ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) < 0)
        return finish(exchange, "it closed the connection");
    if (!last)
        lws_callback_on_writable(socket);
    uv_timer_start(&exchange->link.timer, on_silence, SILENCE_MS, 0);
    return 0;
}

/* The library hands what it reads to LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ. */
static int read_piece(struct lws *socket)
{
    char piece[LWS_PRE + PIECE_BYTES];
    char *start = piece + LWS_PRE;
    int size = PIECE_BYTES;
    return lws_http_client_read(socket, &start, &size) < 0 ? -1 : 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    Exchange *exchange = user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_headers(exchange, socket, in, size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        return send_piece(exchange, socket);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        exchange->answer->status = (int32_t)lws_http_client_http_response(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_piece(socket);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        if (exchange->answer->body.size + size > MAX_ANSWER_BYTES)
            return finish(exchange, "it sent more than 16 MiB");
        buffer_append(&exchange->answer->body, in, size);
        return 0;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        finish(exchange, NULL);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        return finish(exchange, in ? in : "no connection");
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
        return finish(exchange, "it closed the connection");
    default:
        return 0;
    }
}

Err http_request(const Address *address, const char *path, const Bytes *body, HttpAnswer *answer,
                 Fault *fault)
{
    *answer = (HttpAnswer){0};
    Exchange exchange = {.body = body, .answer = answer};
    TRY(link_open(&exchange.link, address, on_event, &exchange, fault));
    uv_timer_start(&exchange.link.timer, on_silence, LINK_DIAL_MS, 0);
    if (!link_dial(&exchange.link, body ? "POST" : "GET", path, &exchange))
        finish(&exchange, "no connection");
    while (!exchange.done)
        uv_run(&exchange.link.loop, UV_RUN_ONCE);
    link_close(&exchange.link);

    if (exchange.fault.code == ERR_NONE)
        return ERR_NONE;
    buffer_free(&answer->body);
    return fault_set(fault, exchange.fault.code, "%s", exchange.fault.message);
}

void http_escape(Buffer *path, Bytes text)
{
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        char escaped[4];
        bool plain = isalnum(byte) || (byte && strchr("-._~", byte));
        buffer_append(path, escaped,
                      snprintf(escaped, sizeof escaped, plain ? "%c" : "%%%02X", byte));
    }
}
