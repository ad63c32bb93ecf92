#include "protocol/wire.h"

static int append(void *buffer, const char *data, size_t size)
{
    buffer_append(buffer, data, size);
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

void put_int(Buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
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

void put_value(Buffer *out, const Value *value)
{
    msgpack_pack_object(PACKER(out), *value);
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

Buffer *batch_next(Batch *batch)
{
    batch->count++;
    return &batch->bytes;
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
