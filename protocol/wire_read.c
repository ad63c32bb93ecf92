#include "protocol/wire.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"

enum { FEW_KEYS = 16 };

/* What follows a value's first byte. */
typedef struct Header {
    uint8_t length_bytes; /* the width of a length */
    uint8_t fixed_bytes;  /* payload that is there whatever the length */
    uint8_t children;     /* values for each unit of length; 0 if it counts bytes */
    uint32_t length;      /* where the first byte holds it */
} Header;

static Header header_of(uint8_t first)
{
    static const Header wide[0x20] = {
        [0x04] = {1},       [0x05] = {2},       [0x06] = {4},       [0x07] = {1, 1},
        [0x08] = {2, 1},    [0x09] = {4, 1},    [0x0a] = {0, 4},    [0x0b] = {0, 8},
        [0x0c] = {0, 1},    [0x0d] = {0, 2},    [0x0e] = {0, 4},    [0x0f] = {0, 8},
        [0x10] = {0, 1},    [0x11] = {0, 2},    [0x12] = {0, 4},    [0x13] = {0, 8},
        [0x14] = {0, 2},    [0x15] = {0, 3},    [0x16] = {0, 5},    [0x17] = {0, 9},
        [0x18] = {0, 17},   [0x19] = {1},       [0x1a] = {2},       [0x1b] = {4},
        [0x1c] = {2, 0, 1}, [0x1d] = {4, 0, 1}, [0x1e] = {2, 0, 2}, [0x1f] = {4, 0, 2},
    };
    if (first < 0x80 || first >= 0xe0)
        return (Header){0};
    if (first < 0xa0)
        return (Header){.children = first < 0x90 ? 2 : 1, .length = first & 0x0fU};
    if (first < 0xc0)
        return (Header){.length = first & 0x1fU};
    return wide[first - 0xc0];
}

bool wire_starts_map(uint8_t first)
{
    return header_of(first).children == 2;
}

static Err cut_off(Fault *fault)
{
    return fault_set(fault, ERR_MALFORMED, "The data is cut off in the middle of a value.");
}

/* msgpack-c reserves memory for whatever count is declared, so the counts are checked first. */
static Err measure(Bytes bytes, WireLimits limits, Fault *fault)
{
    uint64_t owed[WIRE_MAX_DEPTH + 1] = {1};
    int32_t depth = 0;
    size_t at = 0;
    for (size_t values = 1; depth >= 0; values++) {
        if (values > limits.values)
            return fault_set(fault, ERR_TOO_LARGE, "The data holds more than %zu values.",
                             limits.values);
        if (at == bytes.size)
            return cut_off(fault);
        Header header = header_of(bytes.data[at++]);
        if (header.length_bytes > bytes.size - at)
            return cut_off(fault);
        uint64_t length = header.length;
        for (int i = 0; i < header.length_bytes; i++)
            length = length << 8 | bytes.data[at++];
        uint64_t payload = header.fixed_bytes + (header.children ? 0 : length);
        if (payload + length * header.children > bytes.size - at)
            return cut_off(fault);
        at += payload;
        owed[depth]--;
        if (header.children) {
            if (depth == limits.depth)
                return fault_set(fault, ERR_TOO_LARGE, "The data is nested more than %d deep.",
                                 limits.depth);
            owed[++depth] = length * header.children;
        }
        while (depth >= 0 && owed[depth] == 0)
            depth--;
    }
    if (at != bytes.size)
        return fault_set(fault, ERR_MALFORMED, "%zu stray bytes follow the data.", bytes.size - at);
    return ERR_NONE;
}

static int compare_keys(const void *a, const void *b)
{
    return bytes_compare(*(const Bytes *)a, *(const Bytes *)b);
}

/* The first pair that has the key, or the count of pairs. */
static size_t find_key(const Value *map, Bytes key)
{
    size_t at = 0, count = wire_pairs(map);
    for (; at < count; at++) {
        const msgpack_object_str *own = &map->via.map.ptr[at].key.via.str;
        if (own->size == key.size && (!key.size || memcmp(own->ptr, key.data, key.size) == 0))
            break;
    }
    return at;
}

static bool repeats_among_few(const Value *map, Bytes *repeated)
{
    for (size_t i = 1; i < wire_pairs(map); i++) {
        *repeated = wire_key(map, i);
        if (find_key(map, *repeated) < i)
            return true;
    }
    return false;
}

static bool repeats_among_many(const Value *map, Bytes *repeated)
{
    size_t count = wire_pairs(map);
    Bytes *keys = memory_new(count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = wire_key(map, i);
    qsort(keys, count, sizeof *keys, compare_keys);
    size_t at = 1;
    while (at < count && !bytes_equal(keys[at - 1], keys[at]))
        at++;
    *repeated = keys[at - 1];
    free(keys);
    return at < count;
}

static Err check_contents(const Value *value, Fault *fault)
{
    Bytes text;
    if (wire_text(value, &text) && !text_is_utf8(text))
        return fault_set(fault, ERR_MALFORMED, "A string is not valid UTF-8.");
    for (size_t i = 0; i < wire_length(value); i++)
        TRY(check_contents(wire_at(value, i), fault));
    for (size_t i = 0; i < wire_pairs(value); i++) {
        const Value *key = &value->via.map.ptr[i].key;
        if (key->type != MSGPACK_OBJECT_STR)
            return fault_set(fault, ERR_MALFORMED, "A map has a key that is not a string.");
        TRY(check_contents(key, fault));
        TRY(check_contents(wire_value(value, i), fault));
    }
    if ((wire_pairs(value) <= FEW_KEYS ? repeats_among_few : repeats_among_many)(value, &text))
        return fault_set(fault, ERR_MALFORMED, "The key \"%.*s\" is given twice.", BYTES_ARG(text));
    return ERR_NONE;
}

Err wire_decode(Bytes bytes, WireLimits limits, Document *document, Fault *fault)
{
    CHECK(limits.depth <= WIRE_MAX_DEPTH);
    *document = (Document){0};
    if (bytes.size > limits.bytes)
        return fault_set(fault, ERR_TOO_LARGE, "The data is %zu bytes long, and the limit is %zu.",
                         bytes.size, limits.bytes);
    TRY(measure(bytes, limits, fault));

    document->zone = msgpack_zone_new(512); /* which malloc serves from its quickest lists */
    CHECK(document->zone);
    size_t used = 0;
    Err err = msgpack_unpack((const char *)bytes.data, bytes.size, &used, document->zone,
                             &document->root) == MSGPACK_UNPACK_SUCCESS
                  ? check_contents(&document->root, fault)
                  : fault_set(fault, ERR_MALFORMED, "The data is not MessagePack.");
    if (err)
        wire_free(document);
    return err;
}

void wire_free(Document *document)
{
    if (document->zone)
        msgpack_zone_free(document->zone);
    *document = (Document){0};
}

static bool is(const Value *value, msgpack_object_type type)
{
    return value && value->type == type;
}

bool wire_is_map(const Value *value)
{
    return is(value, MSGPACK_OBJECT_MAP);
}

bool wire_is_array(const Value *value)
{
    return is(value, MSGPACK_OBJECT_ARRAY);
}

bool wire_is_absent(const Value *value)
{
    return !value || value->type == MSGPACK_OBJECT_NIL;
}

size_t wire_pairs(const Value *map)
{
    return wire_is_map(map) ? map->via.map.size : 0;
}

Bytes wire_key(const Value *map, size_t index)
{
    CHECK(index < wire_pairs(map));
    const msgpack_object_str *key = &map->via.map.ptr[index].key.via.str;
    return (Bytes){(const uint8_t *)key->ptr, key->size};
}

const Value *wire_value(const Value *map, size_t index)
{
    CHECK(index < wire_pairs(map));
    return &map->via.map.ptr[index].val;
}

const Value *wire_get(const Value *map, const char *key)
{
    size_t at = find_key(map, bytes_of(key));
    return at < wire_pairs(map) ? wire_value(map, at) : NULL;
}

size_t wire_length(const Value *array)
{
    return wire_is_array(array) ? array->via.array.size : 0;
}

const Value *wire_at(const Value *array, size_t index)
{
    return index < wire_length(array) ? &array->via.array.ptr[index] : NULL;
}

bool wire_int(const Value *value, int64_t least, int64_t most, int64_t *out)
{
    bool fits = is(value, MSGPACK_OBJECT_NEGATIVE_INTEGER) ||
                (is(value, MSGPACK_OBJECT_POSITIVE_INTEGER) && value->via.u64 <= INT64_MAX);
    if (!fits || value->via.i64 < least || value->via.i64 > most)
        return false;
    *out = value->via.i64;
    return true;
}

bool wire_int32(const Value *value, int32_t least, int32_t most, int32_t *out)
{
    int64_t wide;
    if (!wire_int(value, least, most, &wide))
        return false;
    *out = (int32_t)wide;
    return true;
}

bool wire_bool(const Value *value, bool *out)
{
    if (!is(value, MSGPACK_OBJECT_BOOLEAN))
        return false;
    *out = value->via.boolean;
    return true;
}

bool wire_text(const Value *value, Bytes *out)
{
    if (!is(value, MSGPACK_OBJECT_STR))
        return false;
    *out = (Bytes){(const uint8_t *)value->via.str.ptr, value->via.str.size};
    return true;
}

bool wire_bin(const Value *value, Bytes *out)
{
    if (!is(value, MSGPACK_OBJECT_BIN))
        return false;
    *out = (Bytes){(const uint8_t *)value->via.bin.ptr, value->via.bin.size};
    return true;
}

bool wire_fixed(const Value *value, uint8_t *out, size_t size)
{
    Bytes bytes;
    if (!wire_bin(value, &bytes) || bytes.size != size)
        return false;
    memcpy(out, bytes.data, size);
    return true;
}
