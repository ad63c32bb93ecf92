/* Who is let in: accepting sockets, the caps on them, and finding the client behind a proxy. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/log.h"
#include "net/peer.h"
#include "protocol/text.h"

enum { ACCEPTS_AT_ONCE = 64, MAX_MONITORS = 8 };

static bool is_proxy(const Net *net, const IpAddress *address)
{
    EACH_ITEM (IpRange, range, *net->config.proxies) {
        if (ip_range_holds(range, address))
            return true;
    }
    return false;
}

static Err check_share(const Net *net, const Origin *origin, Fault *fault)
{
    if (origin->sockets >= net->config.max_per_address && !net->config.no_rate_limit)
        return fault_set(fault, ERR_RATE_LIMITED,
                         "Your address's limit of %d connections is reached.",
                         net->config.max_per_address);
    return ERR_NONE;
}

/* Monitors have descriptors set aside, so that a server which is full can still say so. */
static Err find_room(Door *door, const IpAddress *address, Origin **origin, Fault *fault)
{
    Net *net = door->net;
    if (door == &net->monitor_door) {
        *origin = &net->monitors;
        if (net->monitors.sockets < MAX_MONITORS)
            return ERR_NONE;
        return fault_set(fault, ERR_BUSY, "This port's limit of %d connections is reached.",
                         MAX_MONITORS);
    }
    int32_t open = net->peer_count - net->monitors.sockets;
    if (open >= net->max_peers || open + net->response_count >= net->descriptors) {
        log_error("A connection was refused: %d are open, and %s allows no more.", open,
                  open >= net->config.max_connections ? "max-connections" : "`ulimit -n`");
        return fault_set(fault, ERR_BUSY, "The server's limit of %d connections is reached.",
                         net->max_peers);
    }
    if (is_proxy(net, address)) {
        *origin = &net->proxied;
        return ERR_NONE;
    }
    *origin = origins_get(&net->origins, address);
    TRY(check_share(net, *origin, fault));
    if (!door->listener.is_secure || net->config.no_rate_limit)
        return ERR_NONE;
    return bucket_spend(&(*origin)->buckets[RATE_HANDSHAKE], RATE_HANDSHAKE, SPENDER_ADDRESS,
                        uv_now(net->loop), fault);
}

/* The answer is short enough for an empty socket to take, and is not waited for. */
static void turn_away(int descriptor, const Fault *fault)
{
    char body[sizeof fault->message + 64], text[sizeof body + 256];
    int status = http_status_of(fault->code);
    int size = snprintf(body, sizeof body, "{\"code\":\"%s\",\"message\":\"%s\"}\n",
                        err_code(fault->code), fault->message);
    size = snprintf(text, sizeof text,
                    "HTTP/1.1 %d %s\r\ncontent-length: %d\r\ncontent-type: application/json\r\n"
                    "retry-after: 1\r\nconnection: close\r\n\r\n%s",
                    status, http_status_phrase(status), size, body);
    (void)send(descriptor, text, (size_t)size, MSG_NOSIGNAL);
    /* Closing on bytes that are unread would reset the connection, and lose the answer. */
    (void)recv(descriptor, NULL, MAX_HEADER_BYTES, MSG_TRUNC);
}

static void admit(Door *door, int descriptor, const IpAddress *address)
{
    Net *net = door->net;
    Origin *origin = NULL;
    Fault fault;
    Err err = find_room(door, address, &origin, &fault);
    if (door == &net->public_door)
        net->admissions.counts[err]++;
    if (err) {
        /* Over TLS an answer would take a handshake, which is the work that is being refused. */
        if (!door->listener.is_secure)
            turn_away(descriptor, &fault);
        (void)close(descriptor);
        return;
    }
    struct lws *socket = lws_adopt_socket_vhost(door->vhost, descriptor);
    if (socket)
        peer_new(net, socket, origin, address);
}

static void on_acceptable(uv_poll_t *acceptor, int status UNUSED, int events UNUSED)
{
    Door *door = acceptor->data;
    for (int32_t i = 0; i < ACCEPTS_AT_ONCE; i++) {
        IpAddress address;
        int descriptor = listener_accept(&door->listener, &address);
        if (descriptor >= 0) {
            admit(door, descriptor, &address);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != ECONNABORTED) {
            log_error("Cannot accept a connection: %s.", strerror(errno));
            uv_poll_stop(acceptor); /* until door_resume */
            return;
        }
    }
}

void door_open(Door *door)
{
    if (!door->vhost)
        return;
    CHECK(uv_poll_init_socket(door->net->loop, &door->acceptor, door->listener.descriptor) == 0);
    door->acceptor.data = door;
    door_resume(door);
}

void door_resume(Door *door)
{
    if (door->acceptor.data && !uv_is_active((uv_handle_t *)&door->acceptor))
        uv_poll_start(&door->acceptor, UV_READABLE, on_acceptable);
}

void door_close(Door *door)
{
    if (door->acceptor.data)
        uv_close((uv_handle_t *)&door->acceptor, NULL);
    door->acceptor.data = NULL;
    listener_close(&door->listener);
}

/* Some proxies add the port. */
static bool parse_hop(Bytes hop, IpAddress *address)
{
    Authority authority;
    return ip_parse(hop, address) ||
           (authority_parse(hop, &authority) && ip_parse(bytes_of(authority.host), address));
}

/* Each proxy appends the address that it saw, and the client may have written anything before
 * that. So the last entry that is not one of our proxies is the only one to believe. */
static Err read_forwarded(const Peer *peer, IpAddress *client, Fault *fault)
{
    char header[MAX_HEADER_BYTES + 1];
    int size = lws_hdr_copy(peer->socket, header, sizeof header, WSI_TOKEN_X_FORWARDED_FOR);
    const char *hops = size > 0 ? header : NULL;
    bool is_known = size >= 0, is_first = true;
    for (Bytes hop; text_next_entry(&hops, &hop); is_first = false) {
        IpAddress address = {0};
        bool is_address = parse_hop(hop, &address);
        if (is_first || !is_address || !is_proxy(peer->net, &address)) {
            is_known = is_address;
            *client = address;
        }
    }
    if (!is_known)
        return fault_set(fault, ERR_MALFORMED,
                         "The proxy's X-Forwarded-For does not end with the client's address.");
    return ERR_NONE;
}

Err door_find_client(Peer *peer, Fault *fault)
{
    Net *net = peer->net;
    if (peer->origin != &net->proxied)
        return ERR_NONE;
    IpAddress client = peer->address;
    TRY(read_forwarded(peer, &client, fault));
    Origin *origin = origins_get(&net->origins, &client);
    TRY(check_share(net, origin, fault));
    net->proxied.sockets--;
    origin->sockets++;
    peer->origin = origin;
    peer->address = client;
    return ERR_NONE;
}
