#include "net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Gives a descriptor, or -1 with errno set. Accepted sockets inherit TCP_NODELAY. */
static int listen_at(const struct addrinfo *address)
{
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    const int on = 1;
    if (setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
        bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(descriptor, SOMAXCONN) == 0)
        return descriptor;
    int cause = errno;
    (void)close(descriptor);
    errno = cause;
    return -1;
}

static void write_url(const char *host, Listener *listener)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[8];
    CHECK(getsockname(listener->descriptor, (struct sockaddr *)&bound, &size) == 0);
    CHECK(getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port,
                      NI_NUMERICSERV) == 0);
    if (strcmp(host, "0.0.0.0") == 0)
        host = "127.0.0.1";
    else if (strcmp(host, "::") == 0)
        host = "::1";
    (void)snprintf(listener->url, sizeof listener->url,
                   strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

Err listener_open(const Authority *address, Listener *listener, Fault *fault)
{
    const char *host = address->host[0] ? address->host : "0.0.0.0";
    char port[12];
    (void)snprintf(port, sizeof port, "%d", address->port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM}, *found;
    int status = getaddrinfo(host, port, &hints, &found);
    if (status != 0)
        return fault_set(fault, ERR_IO, "Cannot listen on %s: %s.", host, gai_strerror(status));

    /* A name with both kinds of address, such as localhost, is served on its IPv4 one. */
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    listener->descriptor = listen_at(chosen);
    int cause = errno;
    freeaddrinfo(found);
    if (listener->descriptor < 0)
        return fault_set(fault, ERR_IO, "Cannot listen on port %s of %s: %s.%s", port, host,
                         strerror(cause),
                         cause == EADDRINUSE ? " Stop what is using it, or choose another with "
                                               "--listen HOST:PORT."
                                             : "");
    write_url(host, listener);
    return ERR_NONE;
}
