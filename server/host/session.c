#include "host/session.h"

#include <stdlib.h>
#include <string.h>

#include "host/match.h"
#include "host/messages.h"
#include "protocol/reason.h"
#include "protocol/text.h"

enum { PROTOCOL_VERSION = 1, MAX_HELD_REQUESTS = 2048, MAX_HELD_BYTES = 256 * 1024 };
/* A client that asks after one such silence, and leaves after a second, has left a dead node by
 * the time that another may take its match. */
enum { PATIENCE_MS = LEASE_MS / 2 };

void session_send(const Session *session, Packet *packet)
{
    if (session->link)
        session->transport->send(session->link, packet);
}

Err session_spend(const Session *session, Rate rate, Fault *fault)
{
    const PublicKey *key = session->authenticated ? &session->player.key : NULL;
    return session->transport->spend(session->link, key, rate, fault);
}

Err session_check_voice(const Session *session, Fault *fault)
{
    if (host_now_ms(session->host) >= session->muted_until_ms)
        return ERR_NONE;
    return fault_set(fault, ERR_MUTED, "An admin has muted you%s.",
                     term_text(session->muted_until_ms).text);
}

void session_drop_upload(Session *session)
{
    session->host->uploaded_bytes -= session->upload.size;
    buffer_free(&session->upload);
}

static void send_and_release(const Session *session, Packet *packet)
{
    session_send(session, packet);
    packet_release(packet);
}

/* `id` is NULL for a message that had none. The caller adds `pairs` pairs. */
static Packet *error_packet(Host *host, const int64_t *id, const Fault *fault, size_t pairs)
{
    host->answers.counts[fault->code]++;
    Packet *packet = packet_new();
    Buffer *out = &packet->buffer;
    fault_write(fault, 2 + pairs, out);
    put_text_at(out, "t", "error");
    put_text(out, "re");
    if (id)
        put_int(out, *id);
    else
        put_nil(out);
    return packet;
}

Request *requests_pop(RequestQueue *queue)
{
    Request *first = STAILQ_FIRST(queue);
    STAILQ_REMOVE_HEAD(queue, link);
    return first;
}

void requests_put_back(RequestQueue *queue, RequestQueue *taken)
{
    STAILQ_CONCAT(taken, queue);
    STAILQ_CONCAT(queue, taken);
}

const Value *request_get(const Request *request, const char *key)
{
    return wire_get(&request->document.root, key);
}

Err request_text(const Request *request, const char *key, Bytes *out, Fault *fault)
{
    if (wire_text(request_get(request, key), out))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "%s needs \"%s\", as text.", request->type->name, key);
}

Err request_fixed(const Request *request, const char *key, uint8_t *out, size_t size, Fault *fault)
{
    if (wire_fixed(request_get(request, key), out, size))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "%s needs \"%s\", as a bin of %zu bytes.",
                     request->type->name, key, size);
}

Err request_int(const Request *request, const char *key, int32_t least, int32_t most, int32_t *out,
                Fault *fault)
{
    if (wire_int32(request_get(request, key), least, most, out))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "%s needs \"%s\", as a number from %d to %d.",
                     request->type->name, key, least, most);
}

Err request_bool(const Request *request, const char *key, bool *out, Fault *fault)
{
    if (wire_bool(request_get(request, key), out))
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "%s needs \"%s\", as true or false.",
                     request->type->name, key);
}

Err request_keys(const Request *request, PublicKey *out, int32_t most, int32_t *count, Fault *fault)
{
    const Value *list = request_get(request, "keys");
    bool fits = wire_is_array(list) && wire_length(list) <= (size_t)most;
    for (*count = 0; fits && (size_t)*count < wire_length(list); ++*count)
        fits = wire_fixed(wire_at(list, (size_t)*count), out[*count].bytes, KEY_BYTES);
    if (fits)
        return ERR_NONE;
    return fault_set(fault, ERR_MALFORMED, "%s needs \"keys\", a list of at most %d.",
                     request->type->name, most);
}

Err request_line(const Request *request, const char *key, Bytes *out, Fault *fault)
{
    TRY(request_text(request, key, out, fault));
    if (text_is_one_line(*out, MAX_CHAT_POINTS))
        return ERR_NONE;
    return fault_because_of(fault, REASON_LINE_LENGTH, FILL_NUMBER(MAX_CHAT_POINTS));
}

Err request_flag(const Request *request, const char *key, bool *out, Fault *fault)
{
    return request_has(request, key) ? request_bool(request, key, out, fault) : ERR_NONE;
}

bool request_has(const Request *request, const char *key)
{
    return !wire_is_absent(request_get(request, key));
}

void request_put_reply(const Request *request, Buffer *out)
{
    put_text_at(out, "t", "ok");
    put_int_at(out, "re", request->id);
}

Packet *request_reply(const Request *request, size_t pairs)
{
    Packet *packet = packet_new();
    put_map(&packet->buffer, REPLY_PAIRS + pairs);
    request_put_reply(request, &packet->buffer);
    return packet;
}

static void request_free(Request *request)
{
    request->session->held--;
    request->session->held_bytes -= request->size;
    wire_free(&request->document);
    free(request);
}

static void answer(Request *request, Packet *reply)
{
    Session *session = request->session;
    if (request->type && request->type->in_match == on_cmd)
        histogram_add(&session->host->command_times,
                      host_steady_us(session->host) - request->arrived_us);
    send_and_release(session, reply);
    request_free(request);
    session->active--;
    host_wake(session->host, &session->actor);
}

void request_finish(Request *request, Packet *reply)
{
    request->session->host->answers.counts[ERR_NONE]++;
    answer(request, reply);
}

void request_accept(Request *request)
{
    request_finish(request, request_reply(request, 0));
}

void request_finish_with(Request *request, Batch *pairs)
{
    Packet *reply = request_reply(request, pairs->count);
    put_raw(&reply->buffer, buffer_bytes(&pairs->bytes));
    buffer_free(&pairs->bytes);
    request_finish(request, reply);
}

void request_refuse(Request *request, const Fault *fault)
{
    answer(request, error_packet(request->session->host, &request->id, fault, 0));
}

void request_redirect(Request *request, const char *url)
{
    Fault fault;
    fault_format(&fault, ERR_MOVED, "That match is on another node, at %s.", url);
    Packet *packet = error_packet(request->session->host, &request->id, &fault, 1);
    put_text_at(&packet->buffer, "url", url);
    answer(request, packet);
}

void request_conclude(Request *request, const Fault *fault, Batch *pairs)
{
    Batch none = {0};
    pairs = pairs ? pairs : &none;
    if (fault->code)
        request_refuse(request, fault);
    else
        request_finish_with(request, pairs);
    buffer_free(&pairs->bytes);
}

void request_fail(Request *request, const Fault *fault)
{
    Fault unsure;
    fault_format(&unsure, ERR_STORE_UNSURE, "%s", err_sentence(ERR_STORE_UNSURE));
    request_refuse(request, request->in_doubt ? &unsure : fault);
}

static Err start(Request *request, Fault *fault)
{
    Session *session = request->session;
    const MessageType *type = request->type;
    if (!session->authenticated && type != message_type_find(bytes_of("auth")))
        return fault_plain(fault, ERR_NOT_AUTHENTICATED);
    if (!type) {
        Bytes name;
        if (!wire_text(request_get(request, "t"), &name))
            return fault_set(fault, ERR_MALFORMED, "A message needs its type in \"t\", as text.");
        return fault_set(fault, ERR_UNKNOWN_MESSAGE, "There is no message called \"%.*s\".",
                         BYTES_ARG(name));
    }
    if (type->is_for_admins && !host_has_admin(session->host, &session->player.key))
        return fault_plain(fault, ERR_NOT_ADMIN);
    if (type->rate != RATE_MESSAGE)
        TRY(session_spend(session, type->rate, fault));
    return type->start(request, fault);
}

static void act(void *owner)
{
    Session *session = owner;
    while (!STAILQ_EMPTY(&session->waiting)) {
        Request *request = STAILQ_FIRST(&session->waiting);
        bool plays = request->type && request->type->plays && session->match;
        if (session->link && session->active && (session->exclusive || !plays))
            break;
        STAILQ_REMOVE_HEAD(&session->waiting, link);
        if (!session->link) {
            request_free(request);
            continue;
        }
        session->active++;
        session->exclusive = !plays;
        Fault fault;
        if (start(request, &fault))
            request_refuse(request, &fault);
    }
    if (session->disconnected && !session->active && !session->actor.awake) {
        LIST_REMOVE(session, host_link);
        session_drop_upload(session);
        session_drop_viewing(session);
        free(session->muted.items);
        free(session);
    }
}

Session *host_connect(Host *host, const Transport *transport, void *link, IpAddress address)
{
    Session *session = memory_new(1, sizeof *session);
    *session = (Session){host, {act, session}, transport, link, .address = address};
    STAILQ_INIT(&session->waiting);
    LIST_INSERT_HEAD(&host->sessions, session, host_link);
    host_draw(host, session->nonce.bytes, NONCE_BYTES);

    Packet *hello = packet_new();
    Buffer *out = &hello->buffer;
    put_map(out, host->node.number || host->config.url ? 7 : 6);
    put_text_at(out, "t", "hello");
    put_string_at(out, "build", host->config.build);
    put_text_at(out, "registration", registration_name(host->config.registration));
    /* An invitation to one node's address would last only as long as that node. */
    if (host->node.number)
        put_int_at(out, "patience_ms", PATIENCE_MS);
    else if (host->config.url)
        put_text_at(out, "url", host->config.url);
    put_int_at(out, "protocol", PROTOCOL_VERSION);
    put_bin_at(out, "key", key_bytes(&host->config.identity.key));
    put_bin_at(out, "nonce", (Bytes){session->nonce.bytes, NONCE_BYTES});
    send_and_release(session, hello);
    return session;
}

static Err decode(Request *request, Fault *fault)
{
    TRY(wire_decode((Bytes){request->bytes, request->size}, WIRE_CLIENT_LIMITS, &request->document,
                    fault));
    if (!wire_int(request_get(request, "id"), INT64_MIN, INT64_MAX, &request->id))
        return fault_set(fault, ERR_MALFORMED, "A request is a map with an integer \"id\".");
    Bytes name;
    if (wire_text(request_get(request, "t"), &name))
        request->type = message_type_find(name);
    return ERR_NONE;
}

static Err admit(const Session *session, Fault *fault)
{
    TRY(session_spend(session, RATE_MESSAGE, fault));
    if (session->held > MAX_HELD_REQUESTS || session->held_bytes > MAX_HELD_BYTES)
        return fault_set(fault, ERR_BUSY,
                         "At most %d requests, or %d KiB of them, may wait for their answers.",
                         MAX_HELD_REQUESTS, MAX_HELD_BYTES / 1024);
    return ERR_NONE;
}

void host_receive(Session *session, Bytes message)
{
    if (!session->link)
        return;
    Request *request = memory_new(1, sizeof *request + message.size);
    request->session = session;
    request->arrived_us = host_steady_us(session->host);
    request->size = message.size;
    if (message.size)
        memcpy(request->bytes, message.data, message.size);
    session->held++;
    session->held_bytes += message.size;

    Fault fault;
    bool has_id = decode(request, &fault) == ERR_NONE;
    if (admit(session, &fault) || !has_id) {
        send_and_release(session,
                         error_packet(session->host, has_id ? &request->id : NULL, &fault, 0));
        request_free(request);
        return;
    }
    if (request->type && request->type->is_prompt) {
        send_and_release(session, request_reply(request, 0));
        request_free(request);
        return;
    }
    STAILQ_INSERT_TAIL(&session->waiting, request, link);
    host_wake(session->host, &session->actor);
}

static void fall_silent(Session *session)
{
    session->link = NULL;
    audience_leave(session);
    host_wake(session->host, &session->actor);
}

void session_close(Session *session, int32_t code, const char *reason)
{
    session->transport->close(session->link, code, reason);
    fall_silent(session);
}

void sessions_close(Host *host, int32_t code, const char *reason)
{
    for (Session *at = LIST_FIRST(&host->sessions); at; at = LIST_NEXT(at, host_link)) {
        if (at->link)
            session_close(at, code, reason);
    }
}

void host_disconnect(Session *session)
{
    session->disconnected = true;
    fall_silent(session);
}

bool host_is_authenticated(const Session *session)
{
    return session->authenticated;
}
