/* The listening socket. It is ours and not libwebsockets', which does not say why it cannot bind,
 * has no limits by address, and spins when the process runs out of descriptors. */
#ifndef SKEP_NET_LISTENER_H
#define SKEP_NET_LISTENER_H

#include "host/range.h"
#include "net/authority.h"
#include "protocol/error.h"

typedef struct Listener {
    int descriptor; /* non-blocking, and -1 when it is closed */
    bool is_secure;
    /* At which this machine can reach it, with the port that it was given if it asked for 0. */
    char url[MAX_HOST_BYTES + 32];
} Listener;

/* An empty host stands for every IPv4 interface. */
Err listener_open(const Authority *address, bool is_secure, Listener *listener, Fault *fault);
void listener_close(Listener *listener);
/* Gives a non-blocking descriptor, or -1 with errno set. */
int listener_accept(const Listener *listener, IpAddress *from);
/* What this machine dials to reach a listener on `host`. */
const char *listener_own_host(const char *host);
/* For one that is on every interface: the URL at which others on the local network reach it. */
Err listener_lan_url(const Listener *listener, char *url, size_t size, Fault *fault);

#endif
