#include "net/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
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

const char *listener_own_host(const char *host)
{
    if (!host[0] || strcmp(host, "0.0.0.0") == 0)
        return "127.0.0.1";
    return strcmp(host, "::") == 0 ? "::1" : host;
}

static const char *scheme_of(const Listener *listener)
{
    return listener->is_secure ? "https" : "http";
}

static void write_url(const char *host, Listener *listener)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[8];
    CHECK(getsockname(listener->descriptor, (struct sockaddr *)&bound, &size) == 0);
    CHECK(getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port,
                      NI_NUMERICSERV) == 0);
    host = listener_own_host(host);
    (void)snprintf(listener->url, sizeof listener->url,
                   strchr(host, ':') ? "%s://[%s]:%s" : "%s://%s:%s", scheme_of(listener), host,
                   port);
}

Err listener_open(const Authority *address, bool is_secure, Listener *listener, Fault *fault)
{
    *listener = (Listener){-1, is_secure};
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
        return fault_set(
            fault, ERR_IO, "Cannot listen on port %s of %s: %s.%s", port, host, strerror(cause),
            cause == EADDRINUSE
                ? " Stop what is using it, or choose another with --listen or --metrics-listen."
                : "");
    write_url(host, listener);
    return ERR_NONE;
}

void listener_close(Listener *listener)
{
    if (listener->descriptor >= 0)
        (void)close(listener->descriptor);
    listener->descriptor = -1;
}

int listener_accept(const Listener *listener, IpAddress *from)
{
    union {
        struct sockaddr any;
        struct sockaddr_in narrow;
        struct sockaddr_in6 wide;
    } address = {0};
    int descriptor = accept4(listener->descriptor, &address.any, &(socklen_t){sizeof address},
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
    *from = (IpAddress){{[10] = 0xff, [11] = 0xff}};
    if (address.any.sa_family == AF_INET)
        memcpy(from->bytes + 12, &address.narrow.sin_addr, 4);
    else
        memcpy(from->bytes, &address.wide.sin6_addr, 16);
    return descriptor;
}

/* 0 for one that is of no use. Homes mostly have 192.168, and containers' bridges 172.16. */
static int32_t merit_of(const struct ifaddrs *interface)
{
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET ||
        (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
        return 0;
    uint32_t address = ntohl(((const struct sockaddr_in *)interface->ifa_addr)->sin_addr.s_addr);
    if (address >> 16 == (192 << 8 | 168))
        return 3;
    return address >> 24 == 10 ? 2 : 1;
}

Err listener_lan_url(const Listener *listener, char *url, size_t size, Fault *fault)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return fault_set(fault, ERR_IO, "Cannot list the network interfaces: %s.", strerror(errno));
    int32_t best = 0;
    char host[INET_ADDRSTRLEN] = "";
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
        if (merit_of(at) <= best)
            continue;
        best = merit_of(at);
        inet_ntop(AF_INET, &((const struct sockaddr_in *)at->ifa_addr)->sin_addr, host,
                  sizeof host);
    }
    freeifaddrs(interfaces);
    if (!best)
        return fault_set(fault, ERR_IO, "--lan needs a network, and this machine is on none.");
    (void)snprintf(url, size, "%s://%s%s", scheme_of(listener), host, strrchr(listener->url, ':'));
    return ERR_NONE;
}
