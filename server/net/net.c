/* Accepting sockets, their deadlines, and libwebsockets' life on our loop. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "host/log.h"
#include "net/peer.h"

enum {
    MAX_DESCRIPTORS = 65536,
    SPARE_DESCRIPTORS = 64, /* for the database, the loop and the log */
    ACCEPTS_AT_ONCE = 64,
    MAX_HEADER_BYTES = 16384,
    SWEEP_MS = 500,
    STOP_SWEEP_MS = 10,
    STOP_MS = 2000,
};

void peer_allow_ms(Peer *peer, uint64_t time_ms)
{
    peer->deadline_ms = uv_now(peer->net->loop) + time_ms;
}

/* The narrowest limit comes first, so that one who is past it spends nothing of the neighbours'. */
Err peer_spend(Peer *peer, const PublicKey *key, Rate rate, Fault *fault)
{
    Net *net = peer->net;
    uint64_t now_ms = uv_now(net->loop);
    if (net->config.no_rate_limit)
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
    LIST_REMOVE(peer, link);
    peer->origin->sockets--;
    peer->net->peer_count--;
    free(peer);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user UNUSED,
                    void *data, size_t size)
{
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

/* The answer is short enough for an empty socket to take, and is not waited for. */
static void turn_away(int descriptor, const char *status, Err err, const char *whose, int32_t limit)
{
    char body[128], text[384];
    int size =
        snprintf(body, sizeof body,
                 "{\"code\":\"%s\",\"message\":\"%s limit of %d connections is reached.\"}\n",
                 err_code(err), whose, limit);
    size = snprintf(text, sizeof text,
                    "HTTP/1.1 %s\r\ncontent-length: %d\r\ncontent-type: application/json\r\n"
                    "connection: close\r\n\r\n%s",
                    status, size, body);
    (void)send(descriptor, text, (size_t)size, MSG_NOSIGNAL);
    /* Closing on bytes that are unread would reset the connection, and lose the answer. */
    (void)recv(descriptor, NULL, MAX_HEADER_BYTES, MSG_TRUNC);
    (void)close(descriptor);
}

static void adopt(Net *net, int descriptor, const IpAddress *address)
{
    if (net->peer_count + net->response_count >= net->max_peers) {
        log_error("A connection was refused: %d are open, and `ulimit -n` allows no more.",
                  net->peer_count);
        turn_away(descriptor, "503 Service Unavailable", ERR_BUSY, "The server's", net->max_peers);
        return;
    }
    Origin *origin = origins_get(&net->origins, address);
    if (origin->sockets >= MAX_SOCKETS_PER_ADDRESS && !net->config.no_rate_limit) {
        turn_away(descriptor, "429 Too Many Requests", ERR_RATE_LIMITED, "Your address's",
                  MAX_SOCKETS_PER_ADDRESS);
        return;
    }
    struct lws *socket = lws_adopt_socket_vhost(net->vhost, descriptor);
    if (!socket)
        return;
    Peer *peer = memory_copy(&(Peer){net, socket, origin, *address}, sizeof(Peer));
    STAILQ_INIT(&peer->outgoing);
    peer_allow_ms(peer, GREETING_MS);
    lws_set_opaque_user_data(socket, peer);
    LIST_INSERT_HEAD(&net->peers, peer, link);
    origin->sockets++;
    net->peer_count++;
}

static void on_acceptable(uv_poll_t *acceptor, int status UNUSED, int events UNUSED)
{
    Net *net = acceptor->data;
    for (int32_t i = 0; i < ACCEPTS_AT_ONCE; i++) {
        IpAddress address;
        int descriptor = listener_accept(&net->config.listener, &address);
        if (descriptor >= 0) {
            adopt(net, descriptor, &address);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != ECONNABORTED) {
            log_error("Cannot accept a connection: %s.", strerror(errno));
            uv_poll_stop(acceptor); /* until the next sweep */
            return;
        }
    }
}

static void close_down(Net *net)
{
    for (Peer *peer = LIST_FIRST(&net->peers); peer; peer = LIST_NEXT(peer, link))
        peer_closed(peer);
    uv_close((uv_handle_t *)&net->sweeper, NULL);
    uv_close((uv_handle_t *)&net->reaper, NULL);
    lws_context_destroy(net->context);
}

static void sweep(uv_timer_t *timer)
{
    Net *net = timer->data;
    uint64_t now_ms = uv_now(net->loop);
    if (net->stop_by_ms && (net->peer_count == 0 || now_ms >= net->stop_by_ms)) {
        close_down(net);
        return;
    }
    for (Peer *peer = LIST_FIRST(&net->peers); peer; peer = LIST_NEXT(peer, link)) {
        if (peer->session && peer->deadline_ms && now_ms >= peer->deadline_ms)
            websocket_expire(peer);
        else if ((peer->deadline_ms && now_ms >= peer->deadline_ms) ||
                 (net->stop_by_ms && !peer->session && !peer->exchange))
            peer_doom(peer);
    }
    origins_sweep(&net->origins, now_ms);
    origins_sweep(&net->keys, now_ms);
    if (!net->stop_by_ms && !uv_is_active((uv_handle_t *)&net->acceptor))
        uv_poll_start(&net->acceptor, UV_READABLE, on_acceptable);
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

static bool create_context(Net *net)
{
    static const struct lws_protocols protocols[] = {
        {SUBPROTOCOL, on_event, .rx_buffer_size = 1024, .tx_packet_size = 256 * 1024}, {0}};
    static const lws_retry_bo_t keep_alive = {.secs_since_valid_ping = 30,
                                              .secs_since_valid_hangup = 60};
    lws_set_log_level(LLL_ERR, on_library_log);
    void *loops[] = {net->loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .foreign_loops = loops,
        .pcontext = &net->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .retry_and_idle_policy = &keep_alive,
        .max_http_header_data = MAX_HEADER_BYTES,
        /* Our own deadlines come first. */
        .timeout_secs = 120,
        .timeout_secs_ah_idle = 120,
        .gid = -1,
        .uid = -1,
    };
    net->context = lws_create_context(&info);
    net->vhost = net->context ? lws_create_vhost(net->context, &info) : NULL;
    return net->vhost != NULL;
}

Err net_start(uv_loop_t *loop, Host *host, const NetConfig *config, Net **net, Fault *fault)
{
    Net *made = *net = memory_copy(&(Net){loop, host, *config}, sizeof(Net));
    made->max_peers = int_max(1, raise_descriptor_limit() - SPARE_DESCRIPTORS);
    if (!create_context(made)) {
        (void)close(config->listener.descriptor);
        if (made->context)
            lws_context_destroy(made->context);
        return fault_set(fault, ERR_IO,
                         "libwebsockets cannot start on libuv. Is the package "
                         "libwebsockets-evlib-uv installed?");
    }
    site_init(&made->site, config->site);
    CHECK(uv_poll_init_socket(loop, &made->acceptor, config->listener.descriptor) == 0);
    uv_timer_init(loop, &made->sweeper);
    uv_timer_init(loop, &made->reaper);
    made->acceptor.data = made->sweeper.data = made->reaper.data = made;
    uv_poll_start(&made->acceptor, UV_READABLE, on_acceptable);
    uv_timer_start(&made->sweeper, sweep, SWEEP_MS, SWEEP_MS);
    return ERR_NONE;
}

void net_stop(Net *net)
{
    net->stop_by_ms = uv_now(net->loop) + STOP_MS;
    uv_close((uv_handle_t *)&net->acceptor, NULL);
    (void)close(net->config.listener.descriptor);
    for (Peer *peer = LIST_FIRST(&net->peers); peer; peer = LIST_NEXT(peer, link)) {
        if (peer->session)
            websocket_close(peer, LWS_CLOSE_STATUS_GOINGAWAY, "The server is stopping.");
    }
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
    free(net);
}
