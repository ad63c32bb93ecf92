/* A WebSocket as a session's transport: whole messages in, and a bounded queue of them out.
 *
 * A write costs more than all else that a small message needs. So what is sent waits until the loop
 * is about to sleep, and then a peer's messages are framed here and leave in one write. */
#include <stdlib.h>

#include "net/peer.h"

enum {
    MAX_BACKLOG_BYTES = 4 * 1024 * 1024,
    WRITE_BYTES = 64 * 1024,
    FLUSH_MS = 2000,
    PING_MS = 30 * 1000
};

static void drop_first(Peer *peer)
{
    Outgoing *first = STAILQ_FIRST(&peer->outgoing);
    STAILQ_REMOVE_HEAD(&peer->outgoing, link);
    peer->backlog_bytes -= packet_bytes(first->packet).size;
    if (peer->backlog_bytes == 0)
        peer->largest_bytes = 0;
    packet_release(first->packet);
    free(first);
}

void websocket_close(Peer *peer, int32_t code, const char *reason)
{
    if (peer->close_code || peer->doomed)
        return;
    peer->close_code = code;
    peer->close_reason = reason;
    peer_allow_ms(peer, FLUSH_MS);
    lws_callback_on_writable(peer->socket);
}

static void send_packet(void *link, Packet *packet)
{
    Peer *peer = link;
    if (peer->close_code || peer->doomed)
        return;
    /* A join's snapshot and `over` may each be past the limit by themselves. */
    if (peer->backlog_bytes > MAX_BACKLOG_BYTES + peer->largest_bytes) {
        websocket_close(peer, LWS_CLOSE_STATUS_POLICY_VIOLATION,
                        "More than 4 MiB of messages are waiting to be read.");
        peer_doom(peer);
        return;
    }
    size_t size = packet_bytes(packet).size;
    peer->backlog_bytes += size;
    peer->largest_bytes = size > peer->largest_bytes ? size : peer->largest_bytes;
    if (!peer->is_unflushed)
        LIST_INSERT_HEAD(&peer->net->unflushed, peer, unflushed_link);
    peer->is_unflushed = true;
    Outgoing *outgoing = memory_copy(&(Outgoing){packet_retain(packet)}, sizeof(Outgoing));
    STAILQ_INSERT_TAIL(&peer->outgoing, outgoing, link);
}

static void close_link(void *link, int32_t code, const char *reason)
{
    websocket_close(link, code, reason);
}

static Err spend(void *link, const PublicKey *key, Rate rate, Fault *fault)
{
    return peer_spend(link, key, rate, fault);
}

static Err check_host(void *link, Bytes dialled, Fault *fault)
{
    return hosts_check(((const Peer *)link)->net->config.hosts, dialled, fault);
}

static const Transport transport = {send_packet, close_link, spend, check_host};

/* A server's binary frame, whole and unmasked: RFC 6455, section 5.2. */
static void append_frame(Buffer *out, Bytes message)
{
    size_t length_bytes = message.size < 126 ? 0 : message.size <= UINT16_MAX ? 2 : 8;
    uint8_t header[10] = {0x82, length_bytes == 8 ? 127 : length_bytes ? 126 : message.size};
    for (size_t i = 0; i < length_bytes; i++)
        header[1 + length_bytes - i] = (uint8_t)((uint64_t)message.size >> 8 * i);
    buffer_append(out, header, 2 + length_bytes);
    buffer_append(out, message.data, message.size);
}

/* What the socket does not take at once, libwebsockets copies and sends later. */
static bool write_some(Peer *peer)
{
    static const uint8_t headroom[LWS_PRE];
    Buffer *frames = &peer->net->frames;
    frames->size = 0;
    buffer_append(frames, headroom, LWS_PRE);
    while (!STAILQ_EMPTY(&peer->outgoing) && frames->size < WRITE_BYTES) {
        append_frame(frames, packet_bytes(STAILQ_FIRST(&peer->outgoing)->packet));
        drop_first(peer);
    }
    int written =
        lws_write(peer->socket, frames->data + LWS_PRE, frames->size - LWS_PRE, LWS_WRITE_RAW);
    if (frames->size > WRITE_BYTES)
        buffer_free(frames);
    return written >= 0;
}

/* False if the socket has failed. */
static bool flush(Peer *peer)
{
    while (!STAILQ_EMPTY(&peer->outgoing) && !lws_partial_buffered(peer->socket)) {
        if (!write_some(peer))
            return false;
    }
    if (!STAILQ_EMPTY(&peer->outgoing) || (peer->close_code && lws_partial_buffered(peer->socket)))
        lws_callback_on_writable(peer->socket);
    else if (peer->close_code)
        peer_doom(peer);
    return true;
}

static void unlist(Peer *peer)
{
    if (peer->is_unflushed)
        LIST_REMOVE(peer, unflushed_link);
    peer->is_unflushed = false;
}

void net_flush(Net *net)
{
    while (!LIST_EMPTY(&net->unflushed)) {
        Peer *peer = LIST_FIRST(&net->unflushed);
        unlist(peer);
        if (!peer->doomed && !flush(peer))
            peer_doom(peer);
    }
}

/* One who has spoken need not be pinged, which spares a crowd at play a write and a read each. */
static void on_message(Peer *peer, Bytes message)
{
    if (host_is_authenticated(peer->session)) {
        peer->owes_pong = false;
        peer_allow_ms(peer, PING_MS);
    }
    host_receive(peer->session, message);
}

static void on_piece(Peer *peer, const uint8_t *data, size_t size)
{
    if (!lws_frame_is_binary(peer->socket))
        websocket_close(peer, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE,
                        "Messages are MessagePack, in binary frames.");
    else if (peer->incoming.size + size + lws_remaining_packet_payload(peer->socket) >
             MAX_MESSAGE_BYTES)
        websocket_close(peer, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE,
                        "A message may be at most 64 KiB.");
    if (peer->close_code)
        return;
    bool is_last = lws_is_final_fragment(peer->socket);
    if (is_last && !peer->incoming.size) {
        on_message(peer, (Bytes){data, size});
        return;
    }
    buffer_append(&peer->incoming, data, size);
    if (is_last) {
        on_message(peer, buffer_bytes(&peer->incoming));
        buffer_free(&peer->incoming);
    }
}

int websocket_on_event(Peer *peer, enum lws_callback_reasons reason, void *data, size_t size)
{
    if (reason == LWS_CALLBACK_ESTABLISHED) {
        peer_allow_ms(peer, GREETING_MS);
        peer->session = host_connect(peer->net->host, &transport, peer, peer->address);
    } else if (reason == LWS_CALLBACK_RECEIVE) {
        on_piece(peer, data, size);
    } else if (reason == LWS_CALLBACK_RECEIVE_PONG) {
        peer->owes_pong = false;
    } else {
        return flush(peer) ? 0 : -1;
    }
    return 0;
}

/* It carries a byte, since libwebsockets does not tell of an empty pong. */
static void ping(Peer *peer)
{
    uint8_t frame[LWS_PRE + 3] = {[LWS_PRE] = 0x89, 1};
    peer->owes_pong = true;
    peer_allow_ms(peer, PING_MS);
    if (lws_write(peer->socket, frame + LWS_PRE, 3, LWS_WRITE_RAW) < 0)
        peer_doom(peer);
}

void websocket_expire(Peer *peer)
{
    if (peer->close_code || peer->owes_pong || peer->doomed)
        peer_doom(peer);
    else if (host_is_authenticated(peer->session))
        ping(peer);
    else
        websocket_close(peer, LWS_CLOSE_STATUS_POLICY_VIOLATION, "Send auth within 10 seconds.");
}

void websocket_detach(Peer *peer)
{
    if (peer->session)
        host_disconnect(peer->session);
    peer->session = NULL;
    unlist(peer);
    while (!STAILQ_EMPTY(&peer->outgoing))
        drop_first(peer);
    buffer_free(&peer->incoming);
}
