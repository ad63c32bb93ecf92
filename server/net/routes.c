/* What each address gives. docs/protocol.md and docs/records.md describe them. */
#include <string.h>

#include "net/http.h"

static void serve_health(Exchange *exchange)
{
    http_respond(exchange, 200, "application/json", bytes_of("{\"alive\":true}\n"));
}

static void serve_ready(Exchange *exchange)
{
    host_ask_ready(exchange->net->host, http_asker(exchange, http_give_json));
}

static void serve_metrics(Exchange *exchange)
{
    const NetConfig *config = &exchange->net->config;
    config->put_metrics(config->context, &exchange->own_body);
    http_respond(exchange, 200, "text/plain; version=0.0.4; charset=utf-8",
                 buffer_bytes(&exchange->own_body));
}

static void serve_scenarios(Exchange *exchange)
{
    host_ask_scenarios(exchange->net->host, http_field(exchange, "language"),
                       http_asker(exchange, http_give_json));
}

static void serve_server(Exchange *exchange)
{
    host_ask_server(exchange->net->host, http_asker(exchange, http_give_json));
}

static void serve_player(Exchange *exchange)
{
    host_ask_player(exchange->net->host, bytes_of(http_rest_of_path(exchange)),
                    http_field(exchange, "after"), http_asker(exchange, http_give_json));
}

static void give_run(void *context, Answer answer)
{
    Exchange *exchange = context;
    if (!http_take_answer(exchange, answer))
        return;
    buffer_append(&exchange->own_body, answer.body.data, answer.body.size);
    /* The host found the run, so its id is hex digits. */
    char disposition[64];
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"%.12s.skeprun\"",
                   http_rest_of_path(exchange));
    http_add_header(exchange, "content-disposition", disposition);
    http_respond(exchange, 200, "application/octet-stream", buffer_bytes(&exchange->own_body));
}

static void serve_run(Exchange *exchange)
{
    const char *path = http_rest_of_path(exchange);
    Bytes id = {(const uint8_t *)path, strcspn(path, "/")};
    if (strcmp(path + id.size, "/about") == 0)
        host_ask_about_run(exchange->net->host, id, http_asker(exchange, http_give_json));
    else
        host_ask_run(exchange->net->host, bytes_of(path), http_asker(exchange, give_run));
}

static void serve_upload(Exchange *exchange)
{
    host_upload_run(exchange->net->host, buffer_bytes(&exchange->request_body),
                    exchange->peer->address, http_asker(exchange, http_give_json));
}

static void serve_page(Exchange *exchange)
{
    const Page *page = site_find(&exchange->net->site, exchange->url);
    bool gzips = page->gzipped.size &&
                 accepts_gzip(http_header(exchange, WSI_TOKEN_HTTP_ACCEPT_ENCODING).text);
    const char *tag = strchr(page->etag, '"');
    bool is_cached = strstr(http_header(exchange, WSI_TOKEN_HTTP_IF_NONE_MATCH).text, tag) != NULL;
    if (gzips)
        http_add_header(exchange, "content-encoding", "gzip");
    http_add_header(exchange, "etag", page->etag);
    http_add_header(exchange, "vary", "accept-encoding");
    http_respond(exchange, is_cached ? 304 : 200, page->type, gzips ? page->gzipped : page->plain);
}

/* A request for /ws that has not become a WebSocket. */
static void serve_plain_ws(Exchange *exchange)
{
    Fault fault;
    if (http_check_origin(exchange, &fault) == ERR_NONE)
        fault_format(&fault, ERR_UNSUPPORTED,
                     "/ws takes a WebSocket with the subprotocol " SUBPROTOCOL
                     ". A proxy in between must pass on the Upgrade header.");
    http_refuse(exchange, &fault);
}

static const Route *find_route(const Route *routes, int32_t count, const char *path)
{
    for (int32_t i = 0; i < count; i++) {
        size_t size = strlen(routes[i].path);
        if (strncmp(path, routes[i].path, size) == 0 && (path[size - 1] == '/' || !path[size]))
            return &routes[i];
    }
    return NULL;
}

const Route *routes_match(const Peer *peer, const char *path)
{
    static const Route for_monitors[] = {
        {"/healthz", false, RATE_MESSAGE, serve_health},
        {"/readyz", false, RATE_LOOKUP, serve_ready},
        {"/metrics", false, RATE_LOOKUP, serve_metrics},
    };
    static const Route routes[] = {
        {"/healthz", false, RATE_MESSAGE, serve_health},
        {"/readyz", false, RATE_LOOKUP, serve_ready},
        {"/api/scenarios", false, RATE_LOOKUP, serve_scenarios},
        {"/api/boards/", false, RATE_LOOKUP, serve_board},
        {"/api/history/", false, RATE_LOOKUP, serve_history},
        {"/api/splits/", false, RATE_LOOKUP, serve_splits},
        {"/api/players/", false, RATE_LOOKUP, serve_player},
        {"/api/server", false, RATE_LOOKUP, serve_server},
        {"/api/runs/", false, RATE_LOOKUP, serve_run},
        {"/api/runs", true, RATE_RECORD, serve_upload},
        {"/ws", false, RATE_LOOKUP, serve_plain_ws},
    };
    static const Route page = {"/", false, RATE_LOOKUP, serve_page};
    if (peer_is_monitor(peer))
        return find_route(for_monitors, COUNT_OF(for_monitors), path);
    const Route *route = find_route(routes, COUNT_OF(routes), path);
    return !route && site_find(&peer->net->site, path) ? &page : route;
}
