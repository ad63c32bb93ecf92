#include "protocol/wire.h"

#include <string.h>

/* These numbers, which most are, stand for themselves in one byte. */
enum { LEAST_FIXINT = -32, MOST_FIXINT = 127 };

/* Once this is inlined, `size` is a constant, and a number takes a few instructions. */
static inline int append(void *context, const char *data, size_t size)
{
    Buffer *buffer = context;
    memcpy(buffer_room(buffer, size), data, size);
    buffer->size += size;
    return 0;
}

static inline int append_in_room(void *context, const char *data, size_t size)
{
    uint8_t **end = context;
    *end = (uint8_t *)memcpy(*end, data, size) + size;
    return 0;
}

#define PACKER(out) (&(msgpack_packer){out, append})

void put_map(Buffer *out, size_t pairs)
{
    msgpack_pack_map(PACKER(out), pairs);
}

void put_array(Buffer *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

void put_nil(Buffer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void put_bool(Buffer *out, bool value)
{
    (value ? msgpack_pack_true : msgpack_pack_false)(PACKER(out));
}

__attribute__((flatten)) void put_int(Buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

__attribute__((flatten)) void put_ints(Buffer *out, const int64_t *numbers, int32_t count)
{
    const size_t widest = 1 + sizeof *numbers;
    uint8_t *end = buffer_room(out, widest * (1 + (size_t)count));
    msgpack_pack_array(&(msgpack_packer){&end, append_in_room}, (size_t)count);
    for (const int64_t *number = numbers; number < numbers + count; number++) {
        if (*number >= LEAST_FIXINT && *number <= MOST_FIXINT)
            *end++ = (uint8_t)*number;
        else
            msgpack_pack_int64(&(msgpack_packer){&end, append_in_room}, *number);
    }
    out->size = (size_t)(end - out->data);
}

void put_string(Buffer *out, Bytes text)
{
    msgpack_pack_str(PACKER(out), text.size);
    put_raw(out, text);
}

void put_text(Buffer *out, const char *text)
{
    put_string(out, bytes_of(text));
}

void put_bin(Buffer *out, Bytes bytes)
{
    msgpack_pack_bin(PACKER(out), bytes.size);
    put_raw(out, bytes);
}

/* An empty string may come with no address. */
static int append_any(void *buffer, const char *data, size_t size)
{
    buffer_append(buffer, data, size);
    return 0;
}

void put_value(Buffer *out, const Value *value)
{
    msgpack_pack_object(&(msgpack_packer){out, append_any}, *value);
}

void put_raw(Buffer *out, Bytes encoded)
{
    buffer_append(out, encoded.data, encoded.size);
}

void put_int_at(Buffer *out, const char *key, int64_t value)
{
    put_text(out, key);
    put_int(out, value);
}

void put_bool_at(Buffer *out, const char *key, bool value)
{
    put_text(out, key);
    put_bool(out, value);
}

void put_text_at(Buffer *out, const char *key, const char *text)
{
    put_text(out, key);
    put_text(out, text);
}

void put_string_at(Buffer *out, const char *key, Bytes text)
{
    put_text(out, key);
    put_string(out, text);
}

void put_int_or_nil_at(Buffer *out, const char *key, int64_t value)
{
    put_text(out, key);
    if (value)
        put_int(out, value);
    else
        put_nil(out);
}

void put_text_or_nil_at(Buffer *out, const char *key, const char *text)
{
    put_text(out, key);
    if (text[0])
        put_text(out, text);
    else
        put_nil(out);
}

void put_bin_at(Buffer *out, const char *key, Bytes bytes)
{
    put_text(out, key);
    put_bin(out, bytes);
}

void batch_clear(Batch *batch)
{
    batch->count = 0;
    batch->bytes.size = 0;
}

void put_batch_array(Buffer *out, const Batch *batch)
{
    put_array(out, batch->count);
    put_raw(out, buffer_bytes(&batch->bytes));
}

void put_batch_map(Buffer *out, const Batch *batch)
{
    put_map(out, batch->count);
    put_raw(out, buffer_bytes(&batch->bytes));
}
