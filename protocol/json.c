#include "protocol/json.h"

#include <jansson.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *hex_of(Bytes bytes)
{
    size_t size = 2 * bytes.size + 1;
    char *digits = memory_new(size, 1);
    json_t *json = json_string(sodium_bin2hex(digits, size, bytes.data, bytes.size));
    free(digits);
    return json;
}

/* msgpack-c may give NULL for an empty string, which jansson takes for a failure. */
static const char *chars_of(Bytes text)
{
    return text.size ? (const char *)text.data : "";
}

static json_t *json_of(const Value *value)
{
    Bytes bytes;
    int64_t number;
    bool truth;
    if (wire_text(value, &bytes))
        return json_stringn(chars_of(bytes), bytes.size);
    if (wire_bin(value, &bytes))
        return hex_of(bytes);
    if (wire_int(value, INT64_MIN, INT64_MAX, &number))
        return json_integer(number);
    if (wire_bool(value, &truth))
        return json_boolean(truth);
    if (wire_is_array(value)) {
        json_t *array = json_array();
        for (size_t i = 0; i < wire_length(value); i++)
            json_array_append_new(array, json_of(wire_at(value, i)));
        return array;
    }
    if (wire_is_map(value)) {
        json_t *object = json_object();
        for (size_t i = 0; i < wire_pairs(value); i++) {
            Bytes key = wire_key(value, i);
            json_object_setn_new(object, chars_of(key), key.size, json_of(wire_value(value, i)));
        }
        return object;
    }
    bool is_real = value->type == MSGPACK_OBJECT_FLOAT64 || value->type == MSGPACK_OBJECT_FLOAT32;
    json_t *real = is_real ? json_real(value->via.f64) : NULL;
    return real ? real : json_null();
}

static int append(const char *data, size_t size, void *buffer)
{
    buffer_append(buffer, data, size);
    return 0;
}

void json_from_value(const Value *value, Buffer *out)
{
    json_t *json = json_of(value);
    CHECK(json_dump_callback(json, append, out, JSON_COMPACT | JSON_ENCODE_ANY) == 0);
    json_decref(json);
}

void json_from_wire(Bytes encoded, Buffer *out)
{
    Document document;
    CHECK(wire_decode(encoded, WIRE_SERVER_LIMITS, &document, NULL) == ERR_NONE);
    json_from_value(&document.root, out);
    wire_free(&document);
}

void json_print(Bytes encoded)
{
    Buffer text = {0};
    json_from_wire(encoded, &text);
    printf("%.*s\n", BYTES_ARG(buffer_bytes(&text)));
    buffer_free(&text);
}

static void put_json(Buffer *out, json_t *json)
{
    if (json_is_object(json)) {
        put_map(out, json_object_size(json));
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            put_text(out, json_object_iter_key(at));
            put_json(out, json_object_iter_value(at));
        }
    } else if (json_is_array(json)) {
        put_array(out, json_array_size(json));
        for (size_t i = 0; i < json_array_size(json); i++)
            put_json(out, json_array_get(json, i));
    } else if (json_is_string(json)) {
        put_text(out, json_string_value(json));
    } else if (json_is_integer(json)) {
        put_int(out, json_integer_value(json));
    } else if (json_is_real(json)) {
        put_value(out, &(Value){MSGPACK_OBJECT_FLOAT64, {.f64 = json_real_value(json)}});
    } else if (json_is_boolean(json)) {
        put_bool(out, json_is_true(json));
    } else {
        put_nil(out);
    }
}

Err json_to_wire(Bytes text, Buffer *out, Fault *fault)
{
    if (text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0)
        text = (Bytes){text.data + 3, text.size - 3};
    json_error_t error;
    json_t *json =
        json_loadb(chars_of(text), text.size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (!json)
        return fault_set(fault, ERR_MALFORMED, "That is not JSON: %s, at line %d, column %d.",
                         error.text, error.line, error.column);
    put_json(out, json);
    json_decref(json);
    return ERR_NONE;
}
