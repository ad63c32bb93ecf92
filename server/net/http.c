/* Reading requests and writing responses. libwebsockets parses the headers. */
#include "net/http.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/json.h"
#include "protocol/text.h"

enum {
    BODY_MS = 60 * 1000, /* to send a request's body, or to read a response */
    DRAIN_MS = 5 * 1000,
    CHUNK_BYTES = 32 * 1024,
    MAX_UPLOAD_BYTES = 16 * MAX_RUN_BYTES,
    MAX_UPLOAD_BYTES_PER_ADDRESS = 4 * MAX_RUN_BYTES,
};

static void exchange_free(Exchange *exchange)
{
    exchange->net->upload_bytes -= exchange->request_body.size;
    buffer_free(&exchange->request_body);
    buffer_free(&exchange->headers);
    buffer_free(&exchange->own_body);
    free(exchange);
}

void http_detach(Peer *peer)
{
    Exchange *exchange = peer->exchange;
    if (!exchange)
        return;
    peer->origin->upload_bytes -= exchange->request_body.size;
    peer->exchange = NULL;
    exchange->peer = NULL;
    if (exchange->stage != STAGE_ASKING)
        exchange_free(exchange);
}

HeaderText http_header(const Exchange *exchange, enum lws_token_indexes header)
{
    HeaderText value;
    if (lws_hdr_copy(exchange->peer->socket, value.text, sizeof value.text, header) <= 0)
        value.text[0] = '\0';
    return value;
}

static bool has_header(const Exchange *exchange, enum lws_token_indexes header)
{
    return lws_hdr_total_length(exchange->peer->socket, header) > 0;
}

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

void http_respond(Exchange *exchange, int status, const char *type, Bytes body)
{
    char text[64];
    (void)snprintf(text, sizeof text, "HTTP/1.1 %d %s\r\n", status, http_status_phrase(status));
    append_text(&exchange->headers, text);
    (void)snprintf(text, sizeof text, "%zu", body.size);
    http_add_header(exchange, "content-length", text);
    http_add_header(exchange, "content-type", type);
    http_add_header(exchange, "x-content-type-options", "nosniff");
    http_add_header(exchange, "cache-control", "no-cache");
    if (exchange->has_unread_body)
        http_add_header(exchange, "connection", "close");
    bool has_body = !exchange->wants_head_only && status != HTTP_STATUS_NOT_MODIFIED;
    exchange->body = has_body ? body : (Bytes){0};
    exchange->stage = STAGE_WRITING;
    peer_allow_ms(exchange->peer, BODY_MS);
    lws_callback_on_writable(exchange->peer->socket);
}

void http_respond_json(Exchange *exchange, int status, Bytes encoded)
{
    json_from_wire(encoded, &exchange->own_body);
    append_text(&exchange->own_body, "\n");
    http_respond(exchange, status, "application/json", buffer_bytes(&exchange->own_body));
}

void http_refuse(Exchange *exchange, const Fault *fault)
{
    Buffer body = {0};
    put_map(&body, 2);
    put_text_at(&body, "code", err_code(fault->code));
    put_text_at(&body, "message", fault->message);
    http_respond_json(exchange, http_status_of(fault->code), buffer_bytes(&body));
    buffer_free(&body);
    if (fault->code == ERR_BAD_METHOD)
        http_add_header(exchange, "allow", exchange->route->posts ? "POST" : "GET, HEAD");
    if (fault->code == ERR_RATE_LIMITED || fault->code == ERR_BUSY)
        http_add_header(exchange, "retry-after", "1");
}

Asker http_asker(Exchange *exchange, void (*give)(void *exchange, Answer answer))
{
    exchange->stage = STAGE_ASKING;
    exchange->peer->deadline_ms = 0;
    return (Asker){give, exchange};
}

bool http_take_answer(Exchange *exchange, Answer answer)
{
    if (!exchange->peer) {
        exchange_free(exchange);
        return false;
    }
    if (answer.fault)
        http_refuse(exchange, answer.fault);
    return !answer.fault;
}

static Err read_url(Exchange *exchange, Bytes path, Fault *fault)
{
    struct lws *socket = exchange->peer->socket;
    size_t query_size = (size_t)lws_hdr_total_length(socket, WSI_TOKEN_HTTP_URI_ARGS);
    if (path.size + query_size + 2 > MAX_URL_BYTES ||
        lws_hdr_fragment_length(socket, WSI_TOKEN_HTTP_URI_ARGS, MAX_QUERY_FIELDS))
        return fault_set(fault, ERR_TOO_LARGE, "A URL has at most %d bytes and %d query fields.",
                         MAX_URL_BYTES, MAX_QUERY_FIELDS);
    memcpy(exchange->url, path.data, path.size);
    for (size_t used = path.size + 1; exchange->field_count < MAX_QUERY_FIELDS;) {
        char *field = exchange->url + used;
        int size = lws_hdr_copy_fragment(socket, field, (int)(MAX_URL_BYTES - used),
                                         WSI_TOKEN_HTTP_URI_ARGS, exchange->field_count);
        if (size < 0)
            break;
        exchange->fields[exchange->field_count++] = field;
        used += (size_t)size + 1;
    }
    return ERR_NONE;
}

static Err expect_body(Exchange *exchange, Fault *fault)
{
    HeaderText length = http_header(exchange, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    if (has_header(exchange, WSI_TOKEN_HTTP_TRANSFER_ENCODING) || !length.text[0] ||
        length.text[strspn(length.text, "0123456789")])
        return fault_plain(fault, ERR_LENGTH_REQUIRED);
    int32_t size;
    if (!text_to_int(bytes_of(length.text), 0, MAX_RUN_BYTES, &size))
        return fault_set(fault, ERR_TOO_LARGE, "A run file may be at most %d MiB.",
                         MAX_RUN_BYTES >> 20);
    if (size == 0)
        return fault_set(fault, ERR_MALFORMED, "The body is empty, and should be a run file.");
    peer_allow_ms(exchange->peer, BODY_MS);
    if (has_header(exchange, WSI_TOKEN_HTTP_EXPECT)) {
        append_text(&exchange->headers, "HTTP/1.1 100 Continue\r\n\r\n");
        lws_callback_on_writable(exchange->peer->socket);
    }
    return ERR_NONE;
}

static Exchange *exchange_new(Peer *peer)
{
    http_detach(peer);
    Exchange *exchange = peer->exchange = memory_new(1, sizeof *exchange);
    exchange->net = peer->net;
    exchange->peer = peer;
    exchange->wants_head_only = has_header(exchange, WSI_TOKEN_HEAD_URI);
    HeaderText length = http_header(exchange, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    /* libwebsockets waits for the body of any method but these two, even with no length given. */
    bool reads = exchange->wants_head_only || has_header(exchange, WSI_TOKEN_GET_URI);
    exchange->has_unread_body = !reads || length.text[strspn(length.text, "0")] ||
                                has_header(exchange, WSI_TOKEN_HTTP_TRANSFER_ENCODING);
    return exchange;
}

static Err start(Exchange *exchange, Bytes path, Fault *fault)
{
    if (exchange->net->stop_by_ms)
        return fault_set(fault, ERR_BUSY, "The server is stopping.");
    TRY(read_url(exchange, path, fault));
    const Route *route = exchange->route = route_find(exchange->net, exchange->url);
    TRY(peer_spend(exchange->peer, route ? route->rate : RATE_LOOKUP, fault));
    if (!route)
        return fault_plain(fault, ERR_NOT_FOUND);
    if (route->posts ? !has_header(exchange, WSI_TOKEN_POST_URI)
                     : !has_header(exchange, WSI_TOKEN_GET_URI) && !exchange->wants_head_only)
        return fault_set(fault, ERR_BAD_METHOD, "That address takes only %s.",
                         route->posts ? "POST" : "GET");
    if (route->posts)
        return expect_body(exchange, fault);
    route->serve(exchange);
    return ERR_NONE;
}

static void on_body(Exchange *exchange, const void *data, size_t size)
{
    Net *net = exchange->net;
    Origin *origin = exchange->peer->origin;
    if (net->upload_bytes + size > MAX_UPLOAD_BYTES ||
        (origin->upload_bytes + size > MAX_UPLOAD_BYTES_PER_ADDRESS &&
         !net->config.no_rate_limit)) {
        Fault fault;
        fault_format(&fault, ERR_BUSY,
                     "Uploads under way may total %d MiB, and %d MiB from one address. Try again "
                     "in a moment.",
                     MAX_UPLOAD_BYTES >> 20, MAX_UPLOAD_BYTES_PER_ADDRESS >> 20);
        http_refuse(exchange, &fault);
        return;
    }
    buffer_append(&exchange->request_body, data, size);
    net->upload_bytes += size;
    origin->upload_bytes += size;
}

static bool write_bytes(struct lws *socket, Bytes bytes)
{
    uint8_t frame[LWS_PRE + CHUNK_BYTES];
    CHECK(bytes.size <= CHUNK_BYTES);
    memcpy(frame + LWS_PRE, bytes.data, bytes.size);
    return lws_write(socket, frame + LWS_PRE, bytes.size, LWS_WRITE_HTTP) >= 0;
}

static int on_writable(Exchange *exchange)
{
    Peer *peer = exchange->peer;
    Bytes next = {exchange->body.data,
                  exchange->body.size < CHUNK_BYTES ? exchange->body.size : CHUNK_BYTES};
    if (exchange->headers.size) {
        if (exchange->stage == STAGE_WRITING)
            append_text(&exchange->headers, "\r\n");
        next = buffer_bytes(&exchange->headers);
        exchange->headers.size = 0;
    } else if (next.size) {
        exchange->body = (Bytes){next.data + next.size, exchange->body.size - next.size};
    }
    if (next.size) {
        lws_callback_on_writable(peer->socket);
        return write_bytes(peer->socket, next) ? 0 : -1;
    }
    if (exchange->stage != STAGE_WRITING)
        return 0;
    if (exchange->has_unread_body) {
        /* Closing now would reset the connection, and the client could lose the response. */
        exchange->stage = STAGE_DRAINING;
        peer_allow_ms(peer, DRAIN_MS);
        (void)shutdown(lws_get_socket_fd(peer->socket), SHUT_WR);
        return 0;
    }
    http_detach(peer);
    peer_allow_ms(peer, GREETING_MS);
    return lws_http_transaction_completed(peer->socket) ? -1 : 0;
}

/* libwebsockets lets us allow an upgrade or hang up. But it reads the header again afterwards, and
 * serves a request whose upgrade it does not know as plain HTTP. That is what h2c should get, and
 * it lets the routes explain a refusal. */
static void on_upgrade(Peer *peer, char *wanted)
{
    const Exchange *exchange = exchange_new(peer);
    bool allowed = strcasecmp(wanted, "websocket") == 0 && !peer->net->stop_by_ms &&
                   strcmp(http_header(exchange, WSI_TOKEN_GET_URI).text, "/ws") == 0 &&
                   strstr(http_header(exchange, WSI_TOKEN_PROTOCOL).text, SUBPROTOCOL) &&
                   peer_spend(peer, RATE_LOOKUP, NULL) == ERR_NONE;
    if (!allowed)
        wanted[0] = '\0';
    http_detach(peer);
}

int http_on_event(Peer *peer, enum lws_callback_reasons reason, void *data, size_t size)
{
    Exchange *exchange = peer->exchange;
    Fault fault;
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) {
        on_upgrade(peer, data);
    } else if (reason == LWS_CALLBACK_HTTP) {
        exchange = exchange_new(peer);
        if (start(exchange, (Bytes){data, size}, &fault))
            http_refuse(exchange, &fault);
    } else if (exchange && reason == LWS_CALLBACK_HTTP_WRITEABLE) {
        return on_writable(exchange);
    } else if (exchange && exchange->stage == STAGE_READING && reason == LWS_CALLBACK_HTTP_BODY) {
        on_body(exchange, data, size);
    } else if (exchange && exchange->stage == STAGE_READING) {
        exchange->has_unread_body = false;
        exchange->route->serve(exchange);
    }
    return 0;
}
