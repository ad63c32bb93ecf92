/* The certificate that the server shows, which can be replaced while it runs. */
#ifndef SKEP_NET_TLS_H
#define SKEP_NET_TLS_H

#include <openssl/types.h>

#include "protocol/error.h"

/* Empty when zeroed. */
typedef struct Tls {
    SSL_CTX *holder; /* of the certificate, its chain and its key; it makes no connections */
    int64_t expires_s;
} Tls;

/* Both files are PEM. After a refusal it holds what it held before. */
Err tls_load(Tls *tls, const char *certificate_path, const char *key_path, Fault *fault);
void tls_free(Tls *tls);

/* Each handshake of `context` then shows what `tls` holds at that time. */
void tls_supply(Tls *tls, SSL_CTX *context);

#endif
