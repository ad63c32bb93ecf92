/* Identities and signatures (Ed25519). Each kind of signature has a prefix of its own, so that one
 * made for a login can never pass as one for a run. Call sodium_init first: program_main does. */
#ifndef SKEP_PROTOCOL_KEYS_H
#define SKEP_PROTOCOL_KEYS_H

#include "protocol/error.h"
#include "protocol/hash.h"

enum { KEY_BYTES = 32, SIGNATURE_BYTES = 64, NONCE_BYTES = 32, FINGERPRINT_DIGITS = 12 };

typedef struct PublicKey {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct Signature {
    uint8_t bytes[SIGNATURE_BYTES];
} Signature;

typedef struct Nonce {
    uint8_t bytes[NONCE_BYTES];
} Nonce;

typedef struct Identity {
    PublicKey key;
    uint8_t secret[2 * KEY_BYTES]; /* the seed, and then the key again */
} Identity;

Identity identity_generate(void);
Identity identity_from_seed(const uint8_t seed[KEY_BYTES]);

/* A key file holds the seed as 64 hex digits. Either case is read, with any blank space around it,
 * and in UTF-8 or UTF-16 with a byte order mark. */
Err identity_parse(Bytes text, Identity *identity, Fault *fault);
Err identity_load(const char *path, Identity *identity, Fault *fault);
/* Never overwrites: refuses with ERR_EXISTS. */
Err identity_save(const char *path, const Identity *identity, Fault *fault);

bool key_equal(const PublicKey *a, const PublicKey *b);
Bytes key_bytes(const PublicKey *key);
HashHex key_hex(const PublicKey *key);
/* Takes exactly 64 hex digits, in either case. */
bool key_parse(Bytes text, PublicKey *key);
/* The first digits of its hex, which stand for a key that has no name. */
HashHex key_fingerprint(const PublicKey *key);
Bytes signature_bytes(const Signature *signature);

/* `host` is the host[:port] that the client dialled. */
Signature auth_sign(const Identity *identity, const Nonce *nonce, Bytes host);
bool auth_is_signed(const PublicKey *key, const Nonce *nonce, Bytes host,
                    const Signature *signature);

/* `digest` is the hash of the run's body. */
Signature run_sign(const Identity *identity, const Hash *digest);
bool run_is_signed(const PublicKey *key, const Hash *digest, const Signature *signature);

Signature receipt_sign(const Identity *identity, Bytes body);
bool receipt_is_signed(const PublicKey *key, Bytes body, const Signature *signature);

#endif
