/* The rig's players: what they send, and the checks on all that they are sent. */
#include "tests/unit/server/rig.h"

/* Starts a request, to which the caller adds `pairs` pairs. */
static Buffer begin(const Link *link, const char *type, size_t pairs)
{
    Buffer out = {0};
    put_map(&out, 2 + pairs);
    put_text_at(&out, "t", type);
    put_int_at(&out, "id", link->sent.count);
    return out;
}

static int32_t finish(Link *link, Buffer out, int32_t seq)
{
    ARRAY_PUSH(link->sent, (Sent){seq});
    host_receive(link->session, buffer_bytes(&out));
    buffer_free(&out);
    return link->sent.count - 1;
}

int32_t send_auth(Link *link)
{
    Signature signature = auth_sign(&link->identity, &link->nonce, bytes_of("rig"));
    Buffer out = begin(link, "auth", 4);
    put_bin_at(&out, "key", key_bytes(&link->identity.key));
    put_text_at(&out, "name", "Player");
    put_text_at(&out, "host", "rig");
    put_bin_at(&out, "sig", signature_bytes(&signature));
    return finish(link, out, 0);
}

int32_t send_create(Link *link, const char *seed, int32_t seats)
{
    Buffer out = begin(link, "create", 4);
    put_text_at(&out, "scenario", "first-wave");
    put_text_at(&out, "kind", "set-seed");
    put_text_at(&out, "seed", seed);
    put_int_at(&out, "seats", seats);
    return finish(link, out, 0);
}

int32_t send_join(Link *link)
{
    Buffer out = begin(link, "join", 1);
    put_text_at(&out, "match", link->rig->match.text);
    return finish(link, out, 0);
}

int32_t send_command(Link *link, int32_t seq, const Command *command)
{
    Buffer out = begin(link, "cmd", 2);
    put_int_at(&out, "seq", seq);
    put_text(&out, "cmd");
    command_write(pack_rules(link->rig->pack), command, &out);
    return finish(link, out, seq);
}

int32_t send_menu(Link *link)
{
    return finish(link, begin(link, "menu", 0), 0);
}

int32_t send_submit(Link *link)
{
    Signature signature = run_sign(&link->identity, &link->digest);
    Buffer out = begin(link, "submit", 2);
    put_text_at(&out, "match", link->rig->match.text);
    put_bin_at(&out, "sig", signature_bytes(&signature));
    return finish(link, out, 0);
}

bool link_is_waiting(const Link *link)
{
    return !link->sent.items[link->sent.count - 1].is_answered;
}

static Err err_of(const Value *message)
{
    Bytes code;
    if (!wire_text(wire_get(message, "code"), &code))
        return ERR_NONE;
    Err err = ERR_COUNT - 1;
    while (err > ERR_NONE && !bytes_are(code, err_code(err)))
        err--;
    assert_int_not_equal(err, ERR_NONE);
    return err;
}

static void check_menu(const Link *link, const Value *offers)
{
    Buffer expected = {0}, encoded[2] = {0};
    sim_menu(link->rig->committed, link->seat, 0, 0, &expected);
    Parsed menu = parse_wire(expected);
    put_value(&encoded[0], wire_get(&menu.document.root, "offers"));
    put_value(&encoded[1], offers);
    assert_true(bytes_equal(buffer_bytes(&encoded[0]), buffer_bytes(&encoded[1])));
    buffer_free(&encoded[0]);
    buffer_free(&encoded[1]);
    parsed_free(&menu);
}

static void take_reply(Link *link, const Value *message)
{
    int32_t id = 0;
    assert_true(wire_int32(wire_get(message, "re"), 0, link->sent.count - 1, &id));
    Sent *sent = &link->sent.items[id];
    assert_false(sent->is_answered);
    sent->is_answered = true;
    sent->err = err_of(message);
    /* Only a request for which there is no room jumps the queue. */
    assert_true(id == 0 || sent[-1].is_answered || sent->err == ERR_BUSY);

    if (wire_int32(wire_get(message, "seat"), 0, MAX_SEATS - 1, &link->seat)) {
        link->is_joined = wire_int32(wire_get(message, "seq"), 0, INT32_MAX, &link->acknowledged);
        assert_int_equal(link->acknowledged, link->rig->committed_seq[link->seat]);
    }
    if (sent->seq && !sent->err) {
        assert_in_range(sent->seq, 1, link->rig->committed_seq[link->seat]);
        link->acknowledged = int_max(link->acknowledged, sent->seq);
    }
    if (wire_get(message, "offers"))
        check_menu(link, wire_get(message, "offers"));
    wire_int32(wire_get(message, "rank"), 1, INT32_MAX, &link->rank);
}

static void take_view(Link *link, const Value *message)
{
    assert_ok(mirror_apply(&link->mirror, message, &fault));
    Hash shown = state_hash(&link->mirror.state);
    bool is_committed = false;
    EACH_ITEM (Hash, view, link->rig->committed_views)
        is_committed = is_committed || hash_equal(view, &shown);
    assert_true(is_committed);
}

void link_take(void *context, Packet *packet)
{
    Link *link = context;
    assert_true(link->messages++ == 0 || (link->session && !link->close_code));
    Document document;
    assert_ok(wire_decode(packet_bytes(packet), WIRE_SERVER_LIMITS, &document, &fault));
    const Value *message = &document.root;
    Bytes type = {0};
    assert_true(wire_text(wire_get(message, "t"), &type));
    if (bytes_are(type, "hello")) {
        assert_true(wire_fixed(wire_get(message, "nonce"), link->nonce.bytes, NONCE_BYTES));
    } else if (bytes_are(type, "snapshot") || bytes_are(type, "delta")) {
        link->snapshots += bytes_are(type, "snapshot");
        take_view(link, message);
    } else if (bytes_are(type, "over")) {
        assert_true(sim_is_over(link->rig->committed));
        link->is_over = wire_fixed(wire_get(message, "digest"), link->digest.bytes, HASH_BYTES);
    } else if (!bytes_are(type, "roster") && !bytes_are(type, "clock")) {
        take_reply(link, message);
    }
    wire_free(&document);
}
