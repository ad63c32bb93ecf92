/* The host names that this server accepts logins for. A client signs the name that it dialled, so
 * a server that it visits by another name cannot pass its login on to this one. */
#ifndef SKEP_NET_HOSTS_H
#define SKEP_NET_HOSTS_H

#include "net/authority.h"
#include "protocol/error.h"

typedef struct Hosts {
    ARRAY_OF(Authority) named; /* one with no port stands for every port */
    bool allows_private;       /* loopback and private addresses */
} Hosts;

/* `list` is HOST[:PORT] entries with commas or spaces between. With NULL for it, the machine's own
 * names and addresses and all private ones are allowed. The host of `public_url`, which may be
 * NULL, is allowed either way. A refusal's message reads on from the setting's name. hosts_free is
 * needed even after one. */
Err hosts_init(Hosts *hosts, const char *list, const char *public_url, Fault *fault);
void hosts_free(Hosts *hosts);

/* Appends each of the named hosts as the sources of a Content-Security-Policy for its WebSocket.
 * That has no way to write an IPv6 address. */
void hosts_write_sockets(const Hosts *hosts, Buffer *out);

/* Refuses with ERR_BAD_HOST, and says how the operator can allow it. */
Err hosts_check(const Hosts *hosts, Bytes dialled, Fault *fault);

#endif
