#include "client/core/value.h"

#include "client/core/line.h"

int32_t value_int(const Value *map, const char *key)
{
    int32_t number;
    return wire_int32(wire_get(map, key), INT32_MIN, INT32_MAX, &number) ? number : 0;
}

bool value_flag(const Value *map, const char *key)
{
    bool flag;
    return wire_bool(wire_get(map, key), &flag) && flag;
}

bool value_is(const Value *value, const char *text)
{
    Bytes bytes;
    return wire_text(value, &bytes) && bytes_are(bytes, text);
}

const Value *value_with_id(const Value *array, const char *id)
{
    for (size_t i = 0; i < wire_length(array); i++) {
        if (value_is(wire_get(wire_at(array, i), "id"), id))
            return wire_at(array, i);
    }
    return NULL;
}

Err value_refusal(const Value *refusal, Fault *fault)
{
    Err code = ERR_UNSUPPORTED;
    for (Err err = ERR_NONE + 1; err < ERR_COUNT; err++) {
        if (value_is(wire_get(refusal, "code"), err_code(err)))
            code = err;
    }
    Line message = line_at(refusal, "message");
    return fault_set(fault, code, "%s", *message.text ? message.text : err_sentence(code));
}

bool err_may_pass(Err err)
{
    return err == ERR_BUSY || err == ERR_RATE_LIMITED || err == ERR_STORE_FAILED ||
           err == ERR_STORE_UNSURE || err == ERR_MOVED;
}

void kept_take(Kept *kept, Buffer *bytes)
{
    Kept made = {*bytes};
    *bytes = (Buffer){0};
    if (made.bytes.size > 0 &&
        wire_decode(buffer_bytes(&made.bytes), WIRE_SERVER_LIMITS, &made.document, NULL))
        buffer_free(&made.bytes);
    wire_free(&kept->document);
    buffer_free(&kept->bytes);
    *kept = made;
}

void kept_set(Kept *kept, const Value *value)
{
    Buffer bytes = {0};
    if (value)
        put_value(&bytes, value);
    kept_take(kept, &bytes);
}

const Value *kept_value(const Kept *kept)
{
    return kept->bytes.size > 0 ? &kept->document.root : NULL;
}
