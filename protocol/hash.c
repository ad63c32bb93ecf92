#include "protocol/hash.h"

#include <sodium.h>
#include <string.h>

Hash hash_prefixed(const char *prefix, Bytes bytes)
{
    Hash hash;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, HASH_BYTES);
    crypto_generichash_update(&state, (const uint8_t *)prefix, strlen(prefix));
    crypto_generichash_update(&state, bytes.data, bytes.size);
    crypto_generichash_final(&state, hash.bytes, HASH_BYTES);
    return hash;
}

Hash hash_of(Bytes bytes)
{
    return hash_prefixed("", bytes);
}

bool hash_equal(const Hash *a, const Hash *b)
{
    return memcmp(a->bytes, b->bytes, HASH_BYTES) == 0;
}

Bytes hash_bytes(const Hash *hash)
{
    return (Bytes){hash->bytes, HASH_BYTES};
}

HashHex hash_hex(const Hash *hash)
{
    HashHex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, hash->bytes, HASH_BYTES);
    return hex;
}

bool hash_parse(Bytes text, Hash *out)
{
    return text.size == (size_t)2 * HASH_BYTES &&
           sodium_hex2bin(out->bytes, HASH_BYTES, (const char *)text.data, text.size, NULL, NULL,
                          NULL) == 0;
}
