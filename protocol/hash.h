/* H, the one hash of the protocol: BLAKE2b with a 32-byte output. */
#ifndef SKEP_PROTOCOL_HASH_H
#define SKEP_PROTOCOL_HASH_H

#include "protocol/base.h"

enum { HASH_BYTES = 32 };

typedef struct Hash {
    uint8_t bytes[HASH_BYTES];
} Hash;

/* Lower-case hex. Returned by value, so that `hash_hex(&hash).text` can be an argument. */
typedef struct HashHex {
    char text[2 * HASH_BYTES + 1];
} HashHex;

Hash hash_of(Bytes bytes);
/* H(prefix + bytes) */
Hash hash_prefixed(const char *prefix, Bytes bytes);
bool hash_equal(const Hash *a, const Hash *b);
Bytes hash_bytes(const Hash *hash);
HashHex hash_hex(const Hash *hash);
/* Takes exactly 64 hex digits, in either case. */
bool hash_parse(Bytes text, Hash *out);

#endif
