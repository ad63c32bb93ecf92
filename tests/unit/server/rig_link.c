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

int32_t send_json(Link *link, const char *type, const char *fields)
{
    Parsed parsed = parse_json(fields);
    const Value *map = &parsed.document.root;
    Buffer out = begin(link, type, wire_pairs(map));
    for (size_t i = 0; i < wire_pairs(map); i++) {
        put_string(&out, wire_key(map, i));
        put_value(&out, wire_value(map, i));
    }
    parsed_free(&parsed);
    return finish(link, out, 0);
}

int32_t send_auth(Link *link)
{
    Signature signature = auth_sign(&link->identity, &link->nonce, bytes_of("rig"));
    Buffer out = begin(link, "auth", 4);
    put_bin_at(&out, "key", key_bytes(&link->identity.key));
    put_text_at(&out, "name", key_fingerprint(&link->identity.key).text);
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
    if (!link->shadow)
        link->shadow = link->rig->shadow;
    memcpy(link->least_seq, link->shadow->seq, sizeof link->least_seq);
    Buffer out = begin(link, "join", 1);
    put_text_at(&out, "match", link->shadow->id.text);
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

int32_t send_end_turn(Link *link, int32_t seq)
{
    Command command = command_named("end_turn");
    return send_command(link, seq, &command);
}

int32_t send_menu(Link *link)
{
    return finish(link, begin(link, "menu", 0), 0);
}

int32_t send_submit(Link *link)
{
    Signature signature = run_sign(&link->identity, &link->digest);
    Buffer out = begin(link, "submit", 2);
    put_text_at(&out, "match", link->shadow->id.text);
    put_bin_at(&out, "sig", signature_bytes(&signature));
    return finish(link, out, 0);
}

bool link_is_waiting(const Link *link)
{
    return !link->sent.items[link->sent.count - 1].is_answered;
}

void assert_answer(const Link *link, int32_t id, Err err)
{
    assert_true(link->sent.items[id].is_answered);
    assert_string_equal(err_code(link->sent.items[id].err), err_code(err));
}

void assert_up_to_date(const Link *link)
{
    const Sim *sim = link->shadow->sim;
    const State *view = sim_view_state(sim, sim_setup(sim)->teams[link->seat]);
    assert_memory_equal(state_hash(&link->mirror.state).bytes, state_hash(view).bytes, HASH_BYTES);
}

static void keep(Parsed *kept, Bytes message)
{
    Buffer copy = {0};
    buffer_append(&copy, message.data, message.size);
    parsed_free(kept);
    *kept = parse_wire(copy);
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
    sim_menu(link->shadow->sim, link->seat, 0, 0, &expected);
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
        /* A node that froze before it could answer tells what was true when it was asked. */
        int32_t seq = link->shadow->seq[link->seat];
        assert_in_range(link->acknowledged,
                        link->rig->node_count > 1 ? link->least_seq[link->seat] : seq, seq);
    }
    Bytes url;
    if (wire_text(wire_get(message, "url"), &url))
        link->moved_to = &link->rig->nodes[url.data[0] - '0'];
    if (sent->seq && !sent->err) {
        assert_in_range(sent->seq, 1, link->shadow->seq[link->seat]);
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
    EACH_ITEM (Hash, view, link->shadow->views)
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
        assert_true(sim_is_over(link->shadow->sim));
        link->is_over = wire_fixed(wire_get(message, "digest"), link->digest.bytes, HASH_BYTES);
    } else if (bytes_are(type, "roster") || bytes_are(type, "clock")) {
        keep(bytes_are(type, "roster") ? &link->roster : &link->clock, packet_bytes(packet));
    } else {
        take_reply(link, message);
    }
    wire_free(&document);
}
