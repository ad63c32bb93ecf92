#include "client/core/client.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/core/phrase.h"
#include "client/core/refusal.h"
#include "protocol/text.h"

enum { PROTOCOL_VERSION = 1, CLOSE_REPLACED = 4001, CLOSE_KICKED = 4002 };
/* A node that freezes costs a few silences by itself. After those the link may just be slow, and
 * the patience doubles each time. */
enum { FREE_LAPSES = 3, LEAST_PATIENCE_MS = 500, LONGEST_PATIENCE_MS = 15000 };

static void send_request(Client *client, const char *type, Batch *fields, Reply *on_reply,
                         void *owner)
{
    Batch pairs = fields ? *fields : (Batch){0};
    put_text_at(batch_next(&pairs), "t", type);
    put_int_at(batch_next(&pairs), "id", ++client->last_id);
    Buffer message = {0};
    put_batch_map(&message, &pairs);
    connection_send(client->connection, buffer_bytes(&message));
    buffer_free(&message);
    buffer_free(&pairs.bytes);
    if (on_reply)
        ARRAY_PUSH(client->requests, (Request){client->last_id, on_reply, owner});
}

static Request take_request(Client *client, int32_t index)
{
    Request *items = client->requests.items;
    Request request = items[index];
    memmove(items + index, items + index + 1, (--client->requests.count - index) * sizeof *items);
    return request;
}

static void stop(Client *client, const Fault *why)
{
    client->state = CLIENT_STOPPED;
    client->trouble = *why;
    connection_stop(client->connection);
}

static void stop_because(Client *client, Err err, const char *phrase)
{
    Fault why;
    fault_format(&why, err, "%s", say(phrase).text);
    stop(client, &why);
}

static void on_signed_in(void *owner, const Value *answer, const Fault *refusal)
{
    Client *client = owner;
    Bytes name;
    if (answer) {
        if (wire_text(wire_get(answer, "name"), &name) && name_read(name, &client->name, NULL))
            client->name = (Name){"?"};
        client->state = CLIENT_READY;
        client->trouble = (Fault){0};
        client->sign_ins++;
        connection_trust(client->connection);
    } else if (refusal && err_may_pass(refusal->code)) {
        connection_drop(client->connection, refusal->message);
    } else if (refusal) {
        stop(client, refusal);
    }
}

Batch client_credentials(const Address *address, const Identity *identity, const Name *name,
                         const Nonce *nonce)
{
    Signature signature = auth_sign(identity, nonce, bytes_of(address->authority));
    Batch fields = {0};
    put_bin_at(batch_next(&fields), "key", key_bytes(&identity->key));
    put_text_at(batch_next(&fields), "name", name->text);
    put_text_at(batch_next(&fields), "host", address->authority);
    put_bin_at(batch_next(&fields), "sig", signature_bytes(&signature));
    return fields;
}

static void sign_in(Client *client, const Value *hello)
{
    Nonce nonce;
    if (value_int(hello, "protocol") != PROTOCOL_VERSION ||
        !wire_fixed(wire_get(hello, "nonce"), nonce.bytes, NONCE_BYTES)) {
        stop_because(client, ERR_UNSUPPORTED, "sdl.link.version");
        return;
    }
    client->patience_ms = 0;
    wire_int32(wire_get(hello, "patience_ms"), LEAST_PATIENCE_MS, LONGEST_PATIENCE_MS,
               &client->patience_ms);
    Batch fields = client_credentials(connection_address(client->connection), &client->identity,
                                      &client->name, &nonce);
    if (*client->invite.text)
        put_text_at(batch_next(&fields), "invite", client->invite.text);
    send_request(client, "auth", &fields, on_signed_in, client);
}

static void follow(Client *client, const Value *reply, Fault *refusal)
{
    Line url = line_at(reply, "url");
    Address node;
    if (address_parse(url.text, &node, NULL) || node.secure != client->address.secure) {
        (void)fault_say(refusal, ERR_BAD_HOST, SAY("sdl.link.badNode", with_line("address", url)));
        return;
    }
    client->state = CLIENT_DIALLING;
    connection_move(client->connection, &node);
}

static void take_reply(Client *client, const Value *reply, bool accepted)
{
    Fault refusal = {0};
    if (!accepted) {
        value_refusal(reply, &refusal);
        Line text = refusal_text(reply, client->catalogue);
        if (*text.text)
            fault_format(&refusal, refusal.code, "%s", text.text);
    }
    if (refusal.code == ERR_MOVED)
        follow(client, reply, &refusal);
    int64_t id;
    if (!wire_int(wire_get(reply, "re"), 0, INT64_MAX, &id)) {
        connection_drop(client->connection,
                        accepted ? say("sdl.link.garbled").text : refusal.message);
        return;
    }
    for (int32_t i = 0; i < client->requests.count; i++) {
        if (client->requests.items[i].id == id) {
            Request request = take_request(client, i);
            request.on_reply(request.owner, accepted ? reply : NULL, accepted ? NULL : &refusal);
            return;
        }
    }
}

static void take_notice(Client *client, const Value *message)
{
    const Value *kind = wire_get(message, "kind");
    Notice *notice = &client->notice;
    if (!*line_at(message, "text").text)
        return;
    Buffer text = {0};
    notice_write(message, &text);
    (void)snprintf(notice->text, sizeof notice->text, "%.*s", BYTES_ARG(buffer_bytes(&text)));
    buffer_free(&text);
    text_make_plain(notice->text);
    if (value_is(kind, "kick") || value_is(kind, "ban") || value_is(kind, "erase")) {
        fault_format(&client->dismissal, value_is(kind, "ban") ? ERR_BANNED : ERR_IO, "%s",
                     notice->text);
        return;
    }
    notice->number++;
    Bytes name;
    if (value_is(kind, "rename") && wire_text(wire_get(message, "name"), &name) &&
        name_read(name, &client->name, NULL))
        client->name = (Name){"?"};
}

static void on_message(void *context, Bytes bytes)
{
    Client *client = context;
    client->changed = true;
    Document document;
    Fault fault;
    if (wire_decode(bytes, WIRE_SERVER_LIMITS, &document, &fault)) {
        connection_drop(client->connection, fault.message);
        return;
    }
    const Value *message = &document.root;
    const Value *type = wire_get(message, "t");
    if (value_is(type, "hello") && client->state == CLIENT_DIALLING)
        sign_in(client, message);
    else if (value_is(type, "ok") || value_is(type, "error"))
        take_reply(client, message, value_is(type, "ok"));
    else if (value_is(type, "notice"))
        take_notice(client, message);
    else if (client->on_push)
        client->on_push(client->push_owner, message);
    wire_free(&document);
}

static void on_lost(void *context, int32_t code, const char *why)
{
    Client *client = context;
    client->changed = true;
    client->state = CLIENT_DIALLING;
    fault_format(&client->trouble, *why ? ERR_IO : ERR_NONE, "%s", why);
    if (code == CLOSE_REPLACED)
        stop_because(client, ERR_IO, "sdl.link.replaced");
    /* A proxy may lose the close code, so the notice alone is enough. */
    else if (client->dismissal.code)
        stop(client, &client->dismissal);
    else if (code == CLOSE_KICKED)
        stop_because(client, ERR_IO, "sdl.link.kicked");
    while (client->requests.count > 0) {
        Request request = take_request(client, 0);
        request.on_reply(request.owner, NULL, NULL);
    }
}

Err client_new(const Address *address, const Identity *identity, const Name *name, Client **client,
               Fault *fault)
{
    Client *made = memory_new(1, sizeof *made);
    *made = (Client){.name = *name, .address = *address, .identity = *identity};
    ConnectionListener listener = {made, on_message, on_lost};
    Err err = connection_new(address, listener, &made->connection, fault);
    if (err)
        client_free(made);
    else
        *client = made;
    return err;
}

void client_free(Client *client)
{
    if (!client)
        return;
    connection_free(client->connection);
    free(client->requests.items);
    sodium_memzero(client, sizeof *client);
    free(client);
}

void client_offer_invite(Client *client, const char *code)
{
    code += strspn(code, " ");
    client->invite = line_format("%.*s", (int)strcspn(code, " \r\n"), code);
}

static void on_echo(void *owner, const Value *answer, const Fault *refusal UNUSED)
{
    if (answer)
        ((Client *)owner)->lapses = 0;
}

/* The socket of a node that has frozen, or lost its power, looks open. */
static void await_sign_of_life(Client *client)
{
    int64_t silence_ms = connection_silence_ms(client->connection);
    int32_t doublings = int_clamp(client->lapses - FREE_LAPSES, 0, 8);
    int32_t patience_ms = int_min(client->patience_ms << doublings, LONGEST_PATIENCE_MS);
    if (silence_ms < client->probed_at_ms)
        client->probed_at_ms = 0;
    if (!patience_ms || silence_ms < client->probed_at_ms + patience_ms)
        return;
    if (!client->probed_at_ms && connection_is_open(client->connection)) {
        client->probed_at_ms = silence_ms;
        send_request(client, "echo", NULL, on_echo, client);
    } else {
        client->lapses++;
        connection_drop(client->connection, say("sdl.link.lost").text);
    }
}

bool client_poll(Client *client)
{
    client->changed = false;
    connection_poll(client->connection);
    await_sign_of_life(client);
    return client->changed;
}

void client_request(Client *client, const char *type, Batch *fields, Reply *on_reply, void *owner)
{
    CHECK(client->state == CLIENT_READY);
    send_request(client, type, fields, on_reply, owner);
}

void client_listen(Client *client, Push *on_push, void *owner)
{
    client->on_push = on_push;
    client->push_owner = owner;
}

void client_name_by(Client *client, const Value *catalogue)
{
    client->catalogue = catalogue;
}

void client_forget(Client *client, const void *owner)
{
    if (client->push_owner == owner)
        client_listen(client, NULL, NULL);
    for (int32_t i = client->requests.count - 1; i >= 0; i--) {
        if (client->requests.items[i].owner == owner)
            take_request(client, i);
    }
}
