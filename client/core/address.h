/* Where a server is. */
#ifndef SKEP_CLIENT_CORE_ADDRESS_H
#define SKEP_CLIENT_CORE_ADDRESS_H

#include "protocol/error.h"

#define DEFAULT_SERVER_URL "http://127.0.0.1:7537"

/* What follows a server's URL, and comes before a match's id, in an invitation to that match. */
#define INVITATION_MARK "#match="
/* Follows the id of a private match, and leads its invite. */
#define INVITE_MARK "&invite="

enum { MAX_ADDRESS_HOST = 253 };

typedef struct Address {
    bool secure;
    int32_t port;
    char host[MAX_ADDRESS_HOST + 1];      /* in lower case; an IPv6 address has no brackets */
    char authority[MAX_ADDRESS_HOST + 9]; /* host[:port], as it is dialled and signed */
} Address;

/* Takes an http, https, ws or wss URL, whose path is ignored, or a bare host[:port]. A bare host
 * has Skep's own port, and a URL its scheme's. */
Err address_parse(const char *url, Address *address, Fault *fault);

#endif
