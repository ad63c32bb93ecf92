/* Reading a request, which libwebsockets parses.
 *
 * A connection carries one request, and libwebsockets is shown nothing past its end: version 4.1
 * never returns from a request with a body that was sent right behind another, and spins while such
 * bytes wait. It will not write to a socket that it may not read, so response.c does that. */
#include "net/http.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

enum {
    MAX_UPLOAD_BYTES = 16 * MAX_RUN_BYTES,
    MAX_UPLOAD_BYTES_PER_ADDRESS = 4 * MAX_RUN_BYTES,
};

void exchange_release(Exchange *exchange)
{
    if (--exchange->references > 0)
        return;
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
    response_close(exchange);
    exchange_release(exchange);
}

void http_stop_reading(Exchange *exchange)
{
    if (!exchange->is_reading)
        return;
    exchange->is_reading = false;
    lws_rx_flow_control(exchange->peer->socket, LWS_RXFLOW_REASON_APPLIES_DISABLE |
                                                    LWS_RXFLOW_REASON_USER_BOOL |
                                                    LWS_RXFLOW_REASON_FLAG_PROCESS_NOW);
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

Asker http_asker(Exchange *exchange, void (*give)(void *exchange, Answer answer))
{
    http_stop_reading(exchange);
    exchange->references++;
    exchange->peer->deadline_ms = 0;
    return (Asker){give, exchange};
}

bool http_take_answer(Exchange *exchange, Answer answer)
{
    bool is_wanted = exchange->peer != NULL;
    if (is_wanted && answer.fault)
        http_refuse(exchange, answer.fault);
    exchange_release(exchange);
    return is_wanted && !answer.fault;
}

const char *http_rest_of_path(const Exchange *exchange)
{
    return exchange->url + strlen(exchange->route->path);
}

const char *http_value_in(const char *field, const char *name)
{
    size_t size = strlen(name);
    return strncmp(field, name, size) == 0 && field[size] == '=' ? field + size + 1 : NULL;
}

Bytes http_field(const Exchange *exchange, const char *name)
{
    for (int32_t i = exchange->field_count - 1; i >= 0; i--) {
        const char *value = http_value_in(exchange->fields[i], name);
        if (value)
            return bytes_of(value);
    }
    return (Bytes){0};
}

/* A page of this server may have a name that is not allowed. The login then says so, and how to
 * allow it. */
Err http_check_origin(const Exchange *exchange, Fault *fault)
{
    if (!has_header(exchange, WSI_TOKEN_ORIGIN))
        return ERR_NONE;
    HeaderText origin = http_header(exchange, WSI_TOKEN_ORIGIN);
    const char *site = strstr(origin.text, "://");
    if (site && (strcasecmp(site + 3, http_header(exchange, WSI_TOKEN_HOST).text) == 0 ||
                 hosts_check(exchange->net->config.hosts, bytes_of(site + 3), NULL) == ERR_NONE))
        return ERR_NONE;
    return fault_plain(fault, ERR_BAD_ORIGIN);
}

static Err read_url(Exchange *exchange, Bytes path, Fault *fault)
{
    struct lws *socket = exchange->peer->socket;
    /* libwebsockets takes %0A for the end of the line, and would give us half of the URL. */
    if (!has_header(exchange, WSI_TOKEN_HTTP))
        return fault_set(fault, ERR_MALFORMED, "A URL cannot hold a line break.");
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
    if (has_header(exchange, WSI_TOKEN_HTTP_EXPECT))
        http_continue(exchange);
    return ERR_NONE;
}

static Exchange *exchange_new(Peer *peer)
{
    Exchange *exchange = peer->exchange = memory_new(1, sizeof *exchange);
    exchange->net = peer->net;
    exchange->peer = peer;
    exchange->references = 1;
    exchange->is_reading = true;
    exchange->wants_head_only = has_header(exchange, WSI_TOKEN_HEAD_URI);
    return exchange;
}

static Err start(Exchange *exchange, Bytes path, Fault *fault)
{
    if (exchange->net->stop_by_ms)
        return fault_set(fault, ERR_BUSY, "The server is stopping.");
    TRY(door_find_client(exchange->peer, fault));
    TRY(read_url(exchange, path, fault));
    const Route *route = exchange->route = routes_match(exchange->peer, exchange->url);
    TRY(peer_spend(exchange->peer, NULL, route ? route->rate : RATE_LOOKUP, fault));
    if (!route)
        return fault_plain(fault, ERR_NOT_FOUND);
    if (route->posts ? !has_header(exchange, WSI_TOKEN_POST_URI)
                     : !has_header(exchange, WSI_TOKEN_GET_URI) && !exchange->wants_head_only)
        return fault_set(fault, ERR_BAD_METHOD, "That address takes only %s.",
                         route->posts ? "POST" : "GET");
    if (route->posts) {
        TRY(http_check_origin(exchange, fault));
        return expect_body(exchange, fault);
    }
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

static bool names_subprotocol(HeaderText offered)
{
    char *rest = offered.text;
    for (const char *name; (name = strsep(&rest, ", \t"));) {
        if (strcmp(name, SUBPROTOCOL) == 0)
            return true;
    }
    return false;
}

/* libwebsockets lets us allow an upgrade or hang up. But it reads the header again afterwards, and
 * serves a request whose upgrade it does not know as plain HTTP. That is what h2c should get, and
 * it lets the routes explain a refusal. Any other upgrade it has refused already. */
static int on_upgrade(Peer *peer, char *wanted)
{
    bool is_websocket = strcasecmp(wanted, "websocket") == 0;
    if (!is_websocket && strcasecmp(wanted, "h2c") != 0)
        return -1;
    const Exchange *exchange = exchange_new(peer);
    bool allowed = is_websocket && !peer->net->stop_by_ms && !peer_is_monitor(peer) &&
                   strcmp(http_header(exchange, WSI_TOKEN_GET_URI).text, "/ws") == 0 &&
                   names_subprotocol(http_header(exchange, WSI_TOKEN_PROTOCOL)) &&
                   http_check_origin(exchange, NULL) == ERR_NONE &&
                   door_find_client(peer, NULL) == ERR_NONE &&
                   peer_spend(peer, NULL, RATE_LOOKUP, NULL) == ERR_NONE;
    if (!allowed)
        wanted[0] = '\0';
    http_detach(peer);
    return 0;
}

static int on_request(Peer *peer, Bytes path)
{
    Exchange *exchange = exchange_new(peer);
    Fault fault;
    if (start(exchange, path, &fault))
        http_refuse(exchange, &fault);
    return 0;
}

static void stop_if_watching(uv_handle_t *handle, void *socket)
{
    int descriptor;
    if (handle->type == UV_POLL && uv_fileno(handle, &descriptor) == 0 &&
        descriptor == lws_get_socket_fd(socket))
        uv_poll_stop((uv_poll_t *)handle);
}

/* Told to stop while it holds bytes, as it does with a body, libwebsockets watches for room to
 * write and then ignores that, at every turn of the loop. It has no call to undo this. */
static void stop_its_watch(Peer *peer)
{
    uv_walk(peer->net->loop, stop_if_watching, peer->socket);
}

int http_on_event(Peer *peer, enum lws_callback_reasons reason, void *data, size_t size)
{
    Exchange *exchange = peer->exchange;
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE)
        return exchange ? -1 : on_upgrade(peer, data);
    if (reason == LWS_CALLBACK_HTTP)
        return exchange ? -1 : on_request(peer, (Bytes){data, size});
    if (!exchange || !exchange->is_reading)
        return 0;
    if (reason == LWS_CALLBACK_HTTP_BODY)
        on_body(exchange, data, size);
    else
        exchange->route->serve(exchange);
    if (!exchange->is_reading)
        stop_its_watch(peer);
    return 0;
}
