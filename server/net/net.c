/* Sockets, their deadlines, and libwebsockets' life on our loop. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "host/log.h"
#include "net/peer.h"

enum {
    MAX_DESCRIPTORS = 65536,
    SPARE_DESCRIPTORS = 64, /* for the database, the loop, the log and monitors */
    SWEEP_MS = 500,
    PEERS_A_STROKE = 256, /* so that the sweep of a crowd holds up nobody */
    STROKE_MS = 5,
    STOP_SWEEP_MS = 10,
    STOP_MS = 2000,
};

void peer_new(Net *net, struct lws *socket, Origin *origin, const IpAddress *address)
{
    Peer *peer = memory_copy(&(Peer){net, socket, origin, *address}, sizeof(Peer));
    STAILQ_INIT(&peer->outgoing);
    peer_allow_ms(peer, GREETING_MS);
    lws_set_opaque_user_data(socket, peer);
    LIST_INSERT_HEAD(&net->peers, peer, link);
    origin->sockets++;
    net->peer_count++;
}

bool peer_is_monitor(const Peer *peer)
{
    return peer->origin == &peer->net->monitors;
}

void peer_allow_ms(Peer *peer, uint64_t time_ms)
{
    peer->deadline_ms = uv_now(peer->net->loop) + time_ms;
}

/* The narrowest limit comes first, so that one who is past it spends nothing of the neighbours'. */
Err peer_spend(Peer *peer, const PublicKey *key, Rate rate, Fault *fault)
{
    Net *net = peer->net;
    uint64_t now_ms = uv_now(net->loop);
    if (net->config.no_rate_limit || peer_is_monitor(peer))
        return ERR_NONE;
    if (rate == RATE_MESSAGE)
        TRY(bucket_spend(&peer->messages, rate, SPENDER_CONNECTION, now_ms, fault));
    if (key)
        TRY(bucket_spend(&origins_get_key(&net->keys, key)->buckets[rate], rate, SPENDER_KEY,
                         now_ms, fault));
    return bucket_spend(&peer->origin->buckets[rate], rate, SPENDER_ADDRESS, now_ms, fault);
}

static void reap(uv_timer_t *timer)
{
    Net *net = timer->data;
    while (!LIST_EMPTY(&net->doomed)) {
        Peer *peer = LIST_FIRST(&net->doomed);
        LIST_REMOVE(peer, doomed_link);
        peer->killed = true;
        if (peer->close_code)
            lws_close_reason(peer->socket, (enum lws_close_status)peer->close_code,
                             (unsigned char *)peer->close_reason, strlen(peer->close_reason));
        websocket_detach(peer);
        http_detach(peer);
        lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    }
}

void peer_doom(Peer *peer)
{
    if (peer->doomed)
        return;
    peer->doomed = true;
    LIST_INSERT_HEAD(&peer->net->doomed, peer, doomed_link);
    uv_timer_start(&peer->net->reaper, reap, 0, 0);
}

/* libwebsockets has begun to close it, and must not be asked to again. */
static void peer_closed(Peer *peer)
{
    if (peer->doomed && !peer->killed)
        LIST_REMOVE(peer, doomed_link);
    peer->doomed = peer->killed = true;
    websocket_detach(peer);
    http_detach(peer);
}

static void peer_free(Peer *peer)
{
    peer_closed(peer);
    lws_set_opaque_user_data(peer->socket, NULL);
    if (peer->net->unswept == peer)
        peer->net->unswept = LIST_NEXT(peer, link);
    LIST_REMOVE(peer, link);
    peer->origin->sockets--;
    peer->net->peer_count--;
    free(peer);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size)
{
    if (reason == LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS) {
        const Net *net = lws_context_user(lws_get_context(socket));
        tls_supply(net->config.tls, user);
        return 0;
    }
    Peer *peer = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!peer)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_WSI_DESTROY:
        peer_free(peer);
        return 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
        peer_closed(peer);
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_RECEIVE_PONG:
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return peer->doomed ? 0 : websocket_on_event(peer, reason, data, size);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
    case LWS_CALLBACK_HTTP:
    case LWS_CALLBACK_HTTP_BODY:
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return peer->doomed ? -1 : http_on_event(peer, reason, data, size);
    default:
        return 0;
    }
}

static void close_down(Net *net)
{
    for (Peer *peer = LIST_FIRST(&net->peers); peer; peer = LIST_NEXT(peer, link))
        peer_closed(peer);
    door_close(&net->monitor_door);
    uv_close((uv_handle_t *)&net->sweeper, NULL);
    uv_close((uv_handle_t *)&net->reaper, NULL);
    lws_context_destroy(net->context);
}

static void sweep_peer(Peer *peer, uint64_t now_ms)
{
    bool is_late = peer->deadline_ms && now_ms >= peer->deadline_ms;
    if (is_late && peer->session)
        websocket_expire(peer);
    else if (is_late || (peer->net->stop_by_ms && !peer->session && !peer->exchange))
        peer_doom(peer);
}

static void sweep(uv_timer_t *timer)
{
    Net *net = timer->data;
    uint64_t now_ms = uv_now(net->loop);
    if (net->stop_by_ms && (net->peer_count == 0 || now_ms >= net->stop_by_ms)) {
        close_down(net);
        return;
    }
    Peer *peer = net->unswept ? net->unswept : LIST_FIRST(&net->peers);
    for (int32_t left = net->stop_by_ms ? INT32_MAX : PEERS_A_STROKE; peer && left; left--) {
        sweep_peer(peer, now_ms);
        peer = LIST_NEXT(peer, link);
    }
    net->unswept = peer;
    if (peer) {
        uv_timer_start(timer, sweep, STROKE_MS, SWEEP_MS);
        return;
    }
    origins_sweep(&net->origins, now_ms);
    origins_sweep(&net->keys, now_ms);
    door_resume(&net->public_door);
    door_resume(&net->monitor_door);
    /* On a quiet loop, libwebsockets does not notice its own time-outs unless it is woken. */
    lws_cancel_service(net->context);
}

/* libwebsockets sizes its tables by the limit that it finds, so this comes first. */
static int32_t raise_descriptor_limit(void)
{
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    limit.rlim_cur = limit.rlim_max < MAX_DESCRIPTORS ? limit.rlim_max : MAX_DESCRIPTORS;
    CHECK(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    return (int32_t)limit.rlim_cur;
}

static void on_library_log(int level UNUSED, const char *line)
{
    log_error("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

static bool create_vhost(Door *door, struct lws_context_creation_info info, const char *name)
{
    if (door->listener.descriptor < 0)
        return true;
    info.vhost_name = name;
    if (door->listener.is_secure)
        info.options |= LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
    else
        info.options &= ~(uint64_t)LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    door->vhost = lws_create_vhost(door->net->context, &info);
    return door->vhost != NULL;
}

static bool create_context(Net *net)
{
    static const struct lws_protocols protocols[] = {
        {SUBPROTOCOL, on_event, .rx_buffer_size = 1024, .tx_packet_size = 256 * 1024}, {0}};
    /* We ping, since the library would keep a timer for each socket in one sorted list. */
    static const lws_retry_bo_t no_pings = {0};
    lws_set_log_level(LLL_ERR, on_library_log);
    void *loops[] = {net->loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (net->config.tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .user = net,
        .alpn = "http/1.1",
        .foreign_loops = loops,
        .pcontext = &net->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .retry_and_idle_policy = &no_pings,
        .max_http_header_data = MAX_HEADER_BYTES,
        /* Our own deadlines come first. */
        .timeout_secs = 120,
        .timeout_secs_ah_idle = 120,
        .gid = -1,
        .uid = -1,
    };
    net->context = lws_create_context(&info);
    return net->context && create_vhost(&net->public_door, info, "public") &&
           create_vhost(&net->monitor_door, info, "monitor");
}

/* It is on every response, so that none can be made to run as a page with more rights. */
static void write_policy(const NetConfig *config, Buffer *out)
{
    buffer_print(out, "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                      "connect-src 'self'");
    if (config->has_nodes)
        hosts_write_sockets(config->hosts, out);
    buffer_print(out, "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'%c", '\0');
}

Err net_start(uv_loop_t *loop, Host *host, const NetConfig *config, Net **net, Fault *fault)
{
    Net *made = *net = memory_copy(&(Net){loop, host, *config}, sizeof(Net));
    made->public_door = (Door){made, config->listener};
    made->monitor_door = (Door){made, config->monitor_listener};
    made->descriptors = int_max(1, raise_descriptor_limit() - SPARE_DESCRIPTORS);
    made->max_peers = int_min(config->max_connections, made->descriptors);
    if (!create_context(made)) {
        door_close(&made->public_door);
        door_close(&made->monitor_door);
        if (made->context)
            lws_context_destroy(made->context);
        return fault_set(fault, ERR_IO,
                         "libwebsockets cannot start on libuv. Is the package "
                         "libwebsockets-evlib-uv installed?");
    }
    site_init(&made->site, config->site);
    write_policy(config, &made->policy);
    uv_timer_init(loop, &made->sweeper);
    uv_timer_init(loop, &made->reaper);
    made->sweeper.data = made->reaper.data = made;
    door_open(&made->public_door);
    door_open(&made->monitor_door);
    uv_timer_start(&made->sweeper, sweep, SWEEP_MS, SWEEP_MS);
    return ERR_NONE;
}

void net_put_metrics(const Net *net, Buffer *out)
{
    metrics_gauge(out, "connections", "Sockets open on the public port",
                  net->peer_count - net->monitors.sockets);
    metrics_gauge(out, "connections_limit", "The most that may be open", net->max_peers);
    metrics_outcomes(out, "connections_total", "Sockets accepted, or turned away",
                     &net->admissions);
    metrics_outcomes(out, "http_requests_total", "HTTP requests answered on the public port",
                     &net->responses);
    if (net->config.tls)
        metrics_gauge(out, "certificate_expiry_timestamp_seconds", "When the certificate expires",
                      net->config.tls->expires_s);
}

void net_stop(Net *net)
{
    net->stop_by_ms = uv_now(net->loop) + STOP_MS;
    door_close(&net->public_door);
    uv_timer_start(&net->sweeper, sweep, 0, STOP_SWEEP_MS);
}

void net_free(Net *net)
{
    /* On a loop that is not its own, libwebsockets finishes in a second call. */
    if (net->context)
        lws_context_destroy(net->context);
    CHECK(net->peer_count == 0);
    origins_sweep(&net->origins, UINT64_MAX);
    origins_sweep(&net->keys, UINT64_MAX);
    site_free(&net->site);
    buffer_free(&net->policy);
    buffer_free(&net->frames);
    free(net);
}
