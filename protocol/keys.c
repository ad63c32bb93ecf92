#include "protocol/keys.h"

#include <sodium.h>
#include <string.h>

#include "protocol/file.h"

enum { MAX_KEY_FILE_BYTES = 4096 };

static const char auth_prefix[] = "skep-auth-1";
static const char run_prefix[] = "skep-run-1";
static const char receipt_prefix[] = "skep-receipt-1";

Identity identity_generate(void)
{
    Identity identity;
    crypto_sign_keypair(identity.key.bytes, identity.secret);
    return identity;
}

Identity identity_from_seed(const uint8_t seed[KEY_BYTES])
{
    Identity identity;
    crypto_sign_seed_keypair(identity.key.bytes, identity.secret, seed);
    return identity;
}

static bool starts_with(Bytes text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

Err identity_parse(Bytes text, Identity *identity, Fault *fault)
{
    /* UTF-16 is what Windows PowerShell's `>` writes. Its digits are ASCII with NULs between. */
    bool wide = starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff");
    size_t at = wide ? 2 : starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    uint8_t digits[2 * KEY_BYTES];
    size_t count = 0;
    for (; at < text.size; at++) {
        uint8_t byte = text.data[at];
        if (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n' || (wide && byte == 0))
            continue;
        if (count < sizeof digits)
            digits[count] = byte;
        count++;
    }
    if (count != sizeof digits)
        return fault_set(fault, ERR_BAD_KEY, "A key is 64 hex digits, and this has %zu characters.",
                         count);
    Hash seed;
    if (!hash_parse((Bytes){digits, count}, &seed))
        return fault_set(fault, ERR_BAD_KEY, "A key is 64 hex digits, and some of these are not.");
    *identity = identity_from_seed(seed.bytes);
    return ERR_NONE;
}

Err identity_load(const char *path, Identity *identity, Fault *fault)
{
    Buffer text = {0};
    Err err = file_read(path, MAX_KEY_FILE_BYTES, &text, fault);
    Fault cause;
    if (!err && identity_parse(buffer_bytes(&text), identity, &cause))
        err = fault_set(fault, cause.code, "%s: %s", path, cause.message);
    buffer_free(&text);
    return err;
}

Err identity_save(const char *path, const Identity *identity, Fault *fault)
{
    char line[2 * KEY_BYTES + 1];
    sodium_bin2hex(line, sizeof line, identity->secret, KEY_BYTES);
    line[sizeof line - 1] = '\n';
    return file_create_private(path, (Bytes){(const uint8_t *)line, sizeof line}, fault);
}

bool key_equal(const PublicKey *a, const PublicKey *b)
{
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

Bytes key_bytes(const PublicKey *key)
{
    return (Bytes){key->bytes, KEY_BYTES};
}

HashHex key_hex(const PublicKey *key)
{
    HashHex hex;
    sodium_bin2hex(hex.text, sizeof hex.text, key->bytes, KEY_BYTES);
    return hex;
}

bool key_parse(Bytes text, PublicKey *key)
{
    Hash bytes;
    if (!hash_parse(text, &bytes))
        return false;
    memcpy(key->bytes, bytes.bytes, KEY_BYTES);
    return true;
}

HashHex key_fingerprint(const PublicKey *key)
{
    HashHex hex = key_hex(key);
    hex.text[FINGERPRINT_DIGITS] = '\0';
    return hex;
}

Bytes signature_bytes(const Signature *signature)
{
    return (Bytes){signature->bytes, SIGNATURE_BYTES};
}

static Buffer join(const char *prefix, Bytes first, Bytes second)
{
    Buffer message = {0};
    buffer_append(&message, prefix, strlen(prefix));
    buffer_append(&message, first.data, first.size);
    buffer_append(&message, second.data, second.size);
    return message;
}

/* Both of these free the message. */
static Signature sign(const Identity *identity, Buffer message)
{
    Signature signature;
    crypto_sign_detached(signature.bytes, NULL, message.data, message.size, identity->secret);
    buffer_free(&message);
    return signature;
}

static bool is_signed(const PublicKey *key, Buffer message, const Signature *signature)
{
    int status =
        crypto_sign_verify_detached(signature->bytes, message.data, message.size, key->bytes);
    buffer_free(&message);
    return status == 0;
}

Signature auth_sign(const Identity *identity, const Nonce *nonce, Bytes host)
{
    return sign(identity, join(auth_prefix, (Bytes){nonce->bytes, NONCE_BYTES}, host));
}

bool auth_is_signed(const PublicKey *key, const Nonce *nonce, Bytes host,
                    const Signature *signature)
{
    return is_signed(key, join(auth_prefix, (Bytes){nonce->bytes, NONCE_BYTES}, host), signature);
}

Signature run_sign(const Identity *identity, const Hash *digest)
{
    return sign(identity, join(run_prefix, hash_bytes(digest), (Bytes){0}));
}

bool run_is_signed(const PublicKey *key, const Hash *digest, const Signature *signature)
{
    return is_signed(key, join(run_prefix, hash_bytes(digest), (Bytes){0}), signature);
}

Signature receipt_sign(const Identity *identity, Bytes body)
{
    return sign(identity, join(receipt_prefix, body, (Bytes){0}));
}

bool receipt_is_signed(const PublicKey *key, Bytes body, const Signature *signature)
{
    return is_signed(key, join(receipt_prefix, body, (Bytes){0}), signature);
}
