/* Reads the server's offers, whatever commands they are for. */
#include "client/sdl/play.h"

bool offer_asks(const Value *offer, const char *what)
{
    const Value *asks = wire_get(offer, "asks");
    for (size_t i = 0; i < wire_length(asks); i++) {
        if (value_is(wire_at(asks, i), what))
            return true;
    }
    return false;
}

bool offer_does(const Value *offer, const char *name)
{
    return value_is(wire_get(wire_get(offer, "cmd"), "do"), name);
}

bool offer_leads_to(const Value *offer, const Value *command)
{
    const Value *offered = wire_get(offer, "cmd");
    for (size_t i = 0; i < wire_pairs(offered); i++) {
        Line key = line_format("%.*s", BYTES_ARG(wire_key(offered, i)));
        const Value *value = wire_get(command, key.text);
        if (!offer_asks(offer, key.text) &&
            !(value && msgpack_object_equal(*value, *wire_value(offered, i))))
            return false;
    }
    return wire_pairs(offered) > 0;
}

const Value *offer_find(const Query *menu, const char *name)
{
    const Value *offers = query_get(menu, "offers");
    for (size_t i = 0; i < wire_length(offers); i++) {
        if (offer_does(wire_at(offers, i), name))
            return wire_at(offers, i);
    }
    return NULL;
}

void offer_with_tile(const Value *offer, Kept *made)
{
    Buffer bytes = {0};
    put_map(&bytes, 2);
    put_text(&bytes, "cmd");
    put_value(&bytes, wire_get(offer, "cmd"));
    put_text(&bytes, "asks");
    put_array(&bytes, 1);
    put_text(&bytes, "tile");
    kept_take(made, &bytes);
}

Entry offer_command(const Play *play, const Value *offer)
{
    return catalogue_find(&play->catalogue, "commands", line_at(wire_get(offer, "cmd"), "do").text);
}

Entry offer_subject(const Play *play, const Value *offer)
{
    const Value *subject = wire_get(offer, "subject");
    if (!wire_is_array(subject))
        return offer_command(play, offer);
    return catalogue_find(&play->catalogue, line_of(wire_at(subject, 0)).text,
                          line_of(wire_at(subject, 1)).text);
}

Line offer_label(const Play *play, const Value *offer)
{
    const Value *command = wire_get(offer, "cmd");
    const Piece *piece = piece_find(play, value_int(command, "piece"));
    if (offer_does(offer, "guard") && offer_asks(offer, "tile"))
        return say("offer.post");
    if (offer_does(offer, "record") && piece && piece->recording)
        return say("offer.recorded");

    Line label = offer_subject(play, offer).name;
    for (size_t i = 0; i < wire_pairs(command); i++) {
        Bytes key = wire_key(command, i);
        bool is_amount = !bytes_are(key, "piece") && !bytes_are(key, "task") &&
                         !bytes_are(key, "card") && !bytes_are(key, "seat") &&
                         !bytes_are(key, "rotation");
        int32_t number;
        if (is_amount && wire_int32(wire_value(command, i), 0, INT32_MAX, &number))
            line_join(&label, " · ", line_of(wire_value(command, i)).text);
    }
    int32_t seat;
    if (wire_int32(wire_get(command, "seat"), 0, MAX_SEATS - 1, &seat))
        return SAY("offer.for", with_line("name", label),
                   with_line("player", play_player_name(play, seat)));
    return label;
}

Line offer_price(const Play *play, const Value *offer)
{
    Line price = {0};
    const Value *cost = wire_get(offer, "cost");
    for (size_t i = 0; i < wire_pairs(cost); i++) {
        Line id = line_format("%.*s", BYTES_ARG(wire_key(cost, i)));
        line_join(&price, ", ", line_of(wire_value(cost, i)).text);
        line_join(&price, "\u00a0",
                  catalogue_find(&play->catalogue, "resources", id.text).name.text);
    }
    return price;
}

void offer_write(const Play *play, const Value *offer, const Hex *tile, const char *text,
                 Buffer *out)
{
    Batch pairs = {0};
    const Value *command = wire_get(offer, "cmd");
    for (size_t i = 0; i < wire_pairs(command); i++) {
        Line key = line_format("%.*s", BYTES_ARG(wire_key(command, i)));
        if (offer_asks(offer, key.text))
            continue;
        put_text(batch_next(&pairs), key.text);
        put_value(&pairs.bytes, wire_value(command, i));
    }
    if (tile && offer_asks(offer, "tile")) {
        put_text(batch_next(&pairs), "tile");
        put_array(&pairs.bytes, 2);
        put_int(&pairs.bytes, tile->q);
        put_int(&pairs.bytes, tile->r);
    }
    if (offer_asks(offer, "rotation"))
        put_int_at(batch_next(&pairs), "rotation", play->rotation);
    if (text && offer_asks(offer, "text"))
        put_text_at(batch_next(&pairs), "text", text);
    put_batch_map(out, &pairs);
    buffer_free(&pairs.bytes);
}

bool tile_read(const Value *array, size_t first, Hex *tile)
{
    return wire_int32(wire_at(array, first), -MAX_MAP_SIDE, 2 * MAX_MAP_SIDE, &tile->q) &&
           wire_int32(wire_at(array, first + 1), -MAX_MAP_SIDE, 2 * MAX_MAP_SIDE, &tile->r);
}
