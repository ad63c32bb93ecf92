/* Writing a response, with libuv, to a second descriptor of the request's socket. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "net/http.h"
#include "protocol/json.h"

enum { DRAIN_MS = 5 * 1000 };

static void append_text(Buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text));
}

void http_add_header(Exchange *exchange, const char *name, const char *value)
{
    const char *const parts[] = {name, ": ", value, "\r\n"};
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        append_text(&exchange->headers, parts[i]);
}

static void on_closed(uv_handle_t *stream)
{
    exchange_release(stream->data);
}

void response_close(Exchange *exchange)
{
    if (!exchange->stream.data)
        return;
    exchange->net->response_count--;
    uv_close((uv_handle_t *)&exchange->stream, on_closed);
}

static void lend_bin(uv_handle_t *stream UNUSED, size_t size UNUSED, uv_buf_t *room)
{
    static char bin[64 * 1024];
    *room = uv_buf_init(bin, sizeof bin);
}

static void on_drained(uv_stream_t *stream, ssize_t size, const uv_buf_t *room UNUSED)
{
    if (size < 0)
        peer_doom(((Exchange *)stream->data)->peer);
}

/* The client closes first. Were we to, with some of its request unread, the connection would be
 * reset and it could lose the response. */
static void on_written(uv_write_t *write, int status)
{
    Exchange *exchange = write->handle->data;
    Peer *peer = exchange->peer;
    if (!peer)
        return;
    peer_allow_ms(peer, DRAIN_MS);
    if (status != 0 || shutdown(lws_get_socket_fd(peer->socket), SHUT_WR) != 0 ||
        uv_read_start(write->handle, lend_bin, on_drained) != 0)
        peer_doom(peer);
}

static bool send_parts(Exchange *exchange, Bytes body)
{
    int descriptor = fcntl(lws_get_socket_fd(exchange->peer->socket), F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        return false;
    CHECK(uv_tcp_init(exchange->net->loop, &exchange->stream) == 0);
    exchange->stream.data = exchange;
    exchange->references++;
    exchange->net->response_count++;
    if (uv_tcp_open(&exchange->stream, descriptor) != 0) {
        (void)close(descriptor);
        return false;
    }
    const uv_buf_t parts[] = {{(char *)exchange->headers.data, exchange->headers.size},
                              {(char *)body.data, body.size}};
    return uv_write(&exchange->write, (uv_stream_t *)&exchange->stream, parts, body.size ? 2 : 1,
                    on_written) == 0;
}

void http_respond(Exchange *exchange, int status, const char *type, Bytes body)
{
    http_stop_reading(exchange);
    Buffer added = exchange->headers;
    exchange->headers = (Buffer){0};
    char text[64];
    (void)snprintf(text, sizeof text, "HTTP/1.1 %d %s\r\n", status, http_status_phrase(status));
    append_text(&exchange->headers, text);
    (void)snprintf(text, sizeof text, "%zu", body.size);
    http_add_header(exchange, "content-length", text);
    http_add_header(exchange, "content-type", type);
    http_add_header(exchange, "x-content-type-options", "nosniff");
    http_add_header(exchange, "cache-control", "no-cache");
    http_add_header(exchange, "connection", "close");
    buffer_append(&exchange->headers, added.data, added.size);
    append_text(&exchange->headers, "\r\n");
    buffer_free(&added);

    bool has_body = !exchange->wants_head_only && status != HTTP_STATUS_NOT_MODIFIED;
    peer_allow_ms(exchange->peer, BODY_MS);
    if (!send_parts(exchange, has_body ? body : (Bytes){0}))
        peer_doom(exchange->peer);
}

void http_respond_json(Exchange *exchange, int status, Bytes encoded)
{
    json_from_wire(encoded, &exchange->own_body);
    append_text(&exchange->own_body, "\n");
    http_respond(exchange, status, "application/json", buffer_bytes(&exchange->own_body));
}

void http_give_json(void *exchange, Answer answer)
{
    if (http_take_answer(exchange, answer))
        http_respond_json(exchange, answer.created ? 201 : 200, answer.body);
}

void http_refuse(Exchange *exchange, const Fault *fault)
{
    if (fault->code == ERR_BAD_METHOD)
        http_add_header(exchange, "allow", exchange->route->posts ? "POST" : "GET, HEAD");
    if (fault->code == ERR_RATE_LIMITED || fault->code == ERR_BUSY)
        http_add_header(exchange, "retry-after", "1");
    Buffer body = {0};
    put_map(&body, 2);
    put_text_at(&body, "code", err_code(fault->code));
    put_text_at(&body, "message", fault->message);
    http_respond_json(exchange, http_status_of(fault->code), buffer_bytes(&body));
    buffer_free(&body);
}
