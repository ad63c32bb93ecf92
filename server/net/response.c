/* Writing a response, while libuv watches a second descriptor of the request's socket. */
#include <errno.h>
#include <fcntl.h>
#include <openssl/err.h>
#include <string.h>
#include <unistd.h>

#include "net/http.h"
#include "protocol/json.h"
#include "protocol/reason.h"

enum { DRAIN_MS = 5 * 1000, DRAIN_BYTES = 256 * 1024 };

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

static void on_closed(uv_handle_t *watch)
{
    exchange_release(watch->data);
}

void response_close(Exchange *exchange)
{
    if (!exchange->watch.data)
        return;
    exchange->net->response_count--;
    uv_close((uv_handle_t *)&exchange->watch, on_closed);
    (void)close(exchange->descriptor);
}

/* Gives how many bytes the socket took, which is 0 if it is full, or -1 if it has failed. */
static ssize_t send_some(const Peer *peer, Bytes bytes, bool more_follows)
{
    SSL *secure = lws_get_ssl(peer->socket);
    if (!secure) {
        ssize_t size = send(lws_get_socket_fd(peer->socket), bytes.data, bytes.size,
                            MSG_NOSIGNAL | (more_follows ? MSG_MORE : 0));
        return size < 0 && errno == EAGAIN ? 0 : size;
    }
    size_t size;
    ERR_clear_error();
    if (SSL_write_ex(secure, bytes.data, bytes.size, &size) == 1)
        return (ssize_t)size;
    return SSL_get_error(secure, 0) == SSL_ERROR_WANT_WRITE ? 0 : -1;
}

/* Nothing has been written to the socket yet, so it has room for this. */
void http_continue(Exchange *exchange)
{
    (void)send_some(exchange->peer, bytes_of("HTTP/1.1 100 Continue\r\n\r\n"), false);
}

static void give_up(Exchange *exchange)
{
    uv_poll_stop(&exchange->watch);
    peer_doom(exchange->peer);
}

static void on_drainable(uv_poll_t *watch, int status, int events UNUSED)
{
    Exchange *exchange = watch->data;
    ssize_t size = recv(exchange->descriptor, NULL, DRAIN_BYTES, MSG_TRUNC);
    if (status < 0 || size == 0 || (size < 0 && errno != EAGAIN))
        give_up(exchange);
}

/* The client closes first. Were we to, with some of its request unread, the connection would be
 * reset and it could lose the response. */
static void finish(Exchange *exchange)
{
    SSL *secure = lws_get_ssl(exchange->peer->socket);
    if (secure)
        (void)SSL_shutdown(secure);
    (void)shutdown(exchange->descriptor, SHUT_WR);
    peer_allow_ms(exchange->peer, DRAIN_MS);
    uv_poll_start(&exchange->watch, UV_READABLE, on_drainable);
}

static void on_writable(uv_poll_t *watch, int status, int events UNUSED)
{
    Exchange *exchange = watch->data;
    Bytes *head = &exchange->unsent[0], *body = &exchange->unsent[1];
    while (head->size || body->size) {
        Bytes *part = head->size ? head : body;
        ssize_t size =
            status < 0 ? -1 : send_some(exchange->peer, *part, part == head && body->size);
        if (size < 0)
            give_up(exchange);
        if (size <= 0)
            return;
        *part = (Bytes){part->data + size, part->size - (size_t)size};
    }
    finish(exchange);
}

static bool start_sending(Exchange *exchange, Bytes body)
{
    exchange->descriptor = fcntl(lws_get_socket_fd(exchange->peer->socket), F_DUPFD_CLOEXEC, 0);
    if (exchange->descriptor < 0)
        return false;
    if (uv_poll_init_socket(exchange->net->loop, &exchange->watch, exchange->descriptor) != 0) {
        (void)close(exchange->descriptor);
        return false;
    }
    exchange->watch.data = exchange;
    exchange->references++;
    exchange->net->response_count++;
    exchange->unsent[0] = buffer_bytes(&exchange->headers);
    exchange->unsent[1] = body;
    uv_poll_start(&exchange->watch, UV_WRITABLE, on_writable);
    on_writable(&exchange->watch, 0, UV_WRITABLE);
    return true;
}

void http_respond(Exchange *exchange, int status, const char *type, Bytes body)
{
    http_stop_reading(exchange);
    if (!peer_is_monitor(exchange->peer))
        exchange->net->responses.counts[exchange->outcome]++;
    Buffer added = exchange->headers;
    exchange->headers = (Buffer){0};
    char text[64];
    (void)snprintf(text, sizeof text, "HTTP/1.1 %d %s\r\n", status, http_status_phrase(status));
    append_text(&exchange->headers, text);
    (void)snprintf(text, sizeof text, "%zu", body.size);
    http_add_header(exchange, "content-length", text);
    http_add_header(exchange, "content-type", type);
    http_add_header(exchange, "x-content-type-options", "nosniff");
    http_add_header(exchange, "content-security-policy", (const char *)exchange->net->policy.data);
    http_add_header(exchange, "referrer-policy", "no-referrer");
    http_add_header(exchange, "cache-control", "no-cache");
    http_add_header(exchange, "connection", "close");
    buffer_append(&exchange->headers, added.data, added.size);
    append_text(&exchange->headers, "\r\n");
    buffer_free(&added);

    bool has_body = !exchange->wants_head_only && status != HTTP_STATUS_NOT_MODIFIED;
    peer_allow_ms(exchange->peer, BODY_MS);
    if (!start_sending(exchange, has_body ? body : (Bytes){0}))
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
    exchange->outcome = fault->code;
    if (fault->code == ERR_BAD_METHOD)
        http_add_header(exchange, "allow", exchange->route->posts ? "POST" : "GET, HEAD");
    if (fault->code == ERR_RATE_LIMITED || fault->code == ERR_BUSY)
        http_add_header(exchange, "retry-after", "1");
    Buffer body = {0};
    fault_write(fault, 0, &body);
    http_respond_json(exchange, http_status_of(fault->code), buffer_bytes(&body));
    buffer_free(&body);
}
