/* Whether to believe a server's certificate: it must be in date, be for the host that was dialled,
 * and lead to one of the system's authorities, or to one in $SSL_CERT_FILE or $SSL_CERT_DIR.
 * Private to client/core. */
#ifndef SKEP_CLIENT_CORE_TRUST_H
#define SKEP_CLIENT_CORE_TRUST_H

#include <openssl/ssl.h>

#include "client/core/line.h"

typedef struct Trust {
    SSL_CTX *context;
    Line objection; /* to the last certificate, as part of a sentence; or empty */
} Trust;

/* It must not move while it is open. trust_close is needed even after a refusal. */
Err trust_open(Trust *trust, const char *host, Fault *fault);
/* For the connections that follow. */
bool trust_expect(const Trust *trust, const char *host);
void trust_close(Trust *trust);

#endif
