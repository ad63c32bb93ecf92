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
           err == ERR_STORE_UNSURE;
}

void kept_set(Kept *kept, const Value *value)
{
    Kept made = {0};
    if (value) {
        put_value(&made.bytes, value);
        if (wire_decode(buffer_bytes(&made.bytes), WIRE_SERVER_LIMITS, &made.document, NULL))
            buffer_free(&made.bytes);
    }
    wire_free(&kept->document);
    buffer_free(&kept->bytes);
    *kept = made;
}

const Value *kept_value(const Kept *kept)
{
    return kept->bytes.size > 0 ? &kept->document.root : NULL;
}
