/* MessagePack, on msgpack-c: a decoder that is safe for untrusted bytes, look-ups, and a writer. */
#ifndef SKEP_PROTOCOL_WIRE_H
#define SKEP_PROTOCOL_WIRE_H

#include <msgpack.h>

#include "protocol/error.h"

typedef msgpack_object Value;

/* Decoded values. Their strings point into the input, which must outlive them. */
typedef struct Document {
    Value root;
    msgpack_zone *zone;
} Document;

typedef struct WireLimits {
    size_t bytes;
    size_t values; /* each costs sizeof(Value) once decoded */
    int32_t depth; /* at most WIRE_MAX_DEPTH */
} WireLimits;

enum { WIRE_MAX_DEPTH = 30 };
#define WIRE_CLIENT_LIMITS ((WireLimits){MAX_MESSAGE_BYTES, MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH})
/* For what a server made: its snapshots, deltas and catalogues. */
#define WIRE_SERVER_LIMITS ((WireLimits){(size_t)256 << 20, (size_t)16 << 20, WIRE_MAX_DEPTH})

/* Decodes exactly one value. Refuses trailing bytes, invalid UTF-8, and keys that repeat or are
 * not text, and allocates nothing until it has seen that all that is declared is there.
 * wire_free is safe on a zeroed or refused document. */
Err wire_decode(Bytes bytes, WireLimits limits, Document *document, Fault *fault);
void wire_free(Document *document);
/* Whether encoded bytes that begin with this one are a map. */
bool wire_starts_map(uint8_t first);

/* All of these take NULL, or a value of another type, and then give NULL, 0 or false. */
const Value *wire_get(const Value *map, const char *key);
const Value *wire_at(const Value *array, size_t index);
size_t wire_length(const Value *array);
bool wire_is_map(const Value *value);
bool wire_is_array(const Value *value);
bool wire_is_absent(const Value *value); /* NULL or nil */
bool wire_int(const Value *value, int64_t least, int64_t most, int64_t *out);
bool wire_int32(const Value *value, int32_t least, int32_t most, int32_t *out);
bool wire_bool(const Value *value, bool *out);
bool wire_text(const Value *value, Bytes *out);
bool wire_bin(const Value *value, Bytes *out);
/* Copies a `bin` of exactly `size` bytes. */
bool wire_fixed(const Value *value, uint8_t *out, size_t size);

/* The entries of a map, in the order in which they were written. */
size_t wire_pairs(const Value *map);
Bytes wire_key(const Value *map, size_t index);
const Value *wire_value(const Value *map, size_t index);

/* Writing. A map's header is followed by `pairs` keys and values, an array's by `count` values. */
void put_map(Buffer *out, size_t pairs);
void put_array(Buffer *out, size_t count);
void put_nil(Buffer *out);
void put_bool(Buffer *out, bool value);
void put_int(Buffer *out, int64_t value);
/* A whole array. */
void put_ints(Buffer *out, const int64_t *numbers, int32_t count);
void put_text(Buffer *out, const char *text);
void put_string(Buffer *out, Bytes text);
void put_bin(Buffer *out, Bytes bytes);
void put_value(Buffer *out, const Value *value);
/* Bytes that are MessagePack already. */
void put_raw(Buffer *out, Bytes encoded);

/* A key and its value. */
void put_int_at(Buffer *out, const char *key, int64_t value);
void put_bool_at(Buffer *out, const char *key, bool value);
void put_text_at(Buffer *out, const char *key, const char *text);
void put_string_at(Buffer *out, const char *key, Bytes text);
/* These two write nil for 0, and for empty text. */
void put_int_or_nil_at(Buffer *out, const char *key, int64_t value);
void put_text_or_nil_at(Buffer *out, const char *key, const char *text);
void put_bin_at(Buffer *out, const char *key, Bytes bytes);

/* The items of an array, or the pairs of a map, whose number is not known until the end. */
typedef struct Batch {
    Buffer bytes;
    size_t count;
} Batch;

/* Counts one more item, and gives the buffer to write it to. */
static inline Buffer *batch_next(Batch *batch)
{
    batch->count++;
    return &batch->bytes;
}

void batch_clear(Batch *batch);
void put_batch_array(Buffer *out, const Batch *batch);
void put_batch_map(Buffer *out, const Batch *batch);

#endif
