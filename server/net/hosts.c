#include "net/hosts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "host/range.h"
#include "protocol/text.h"

/* Adds nothing if the text is not a host. */
static bool add(Hosts *hosts, Bytes text)
{
    Authority authority;
    if (!authority_parse(text, &authority) || !authority.host[0])
        return false;
    ARRAY_PUSH(hosts->named, authority);
    return true;
}

static void add_own_names(Hosts *hosts)
{
    add(hosts, bytes_of("localhost"));
    char name[UV_MAXHOSTNAMESIZE], multicast[UV_MAXHOSTNAMESIZE + 8];
    if (uv_os_gethostname(name, &(size_t){sizeof name}) != 0)
        return;
    add(hosts, bytes_of(name));
    name[strcspn(name, ".")] = '\0';
    (void)snprintf(multicast, sizeof multicast, "%s.local", name);
    add(hosts, bytes_of(name));
    add(hosts, bytes_of(multicast));
}

static void add_own_addresses(Hosts *hosts)
{
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++) {
        Authority own = {.port = NO_PORT};
        if (uv_ip_name((struct sockaddr *)&interfaces[i].address, own.host, sizeof own.host) == 0)
            ARRAY_PUSH(hosts->named, own);
    }
    uv_free_interface_addresses(interfaces, count);
}

static Err add_list(Hosts *hosts, const char *list, Fault *fault)
{
    for (Bytes entry; text_next_entry(&list, &entry);) {
        if (!add(hosts, entry))
            return fault_set(fault, ERR_BAD_HOST,
                             "takes HOST[:PORT] entries in ASCII, such as "
                             "\"bees.example,[2001:db8::1]:7537\", and \"%.*s\" is not one.",
                             BYTES_ARG(entry));
    }
    if (hosts->named.count == 0)
        return fault_set(fault, ERR_BAD_HOST, "names no host.");
    return ERR_NONE;
}

static Err add_url(Hosts *hosts, const char *url, Fault *fault)
{
    bool is_web = strncasecmp(url, "http://", 7) == 0 || strncasecmp(url, "https://", 8) == 0;
    const char *start = is_web ? strstr(url, "//") + 2 : "";
    size_t size = strcspn(start, "/");
    if (!add(hosts, (Bytes){(const uint8_t *)start, size}) || strlen(start) > size + 1)
        return fault_set(fault, ERR_BAD_HOST,
                         "takes http://HOST[:PORT] or https://HOST[:PORT] with no "
                         "path, and \"%s\" is not that.",
                         url);
    hosts->named.items[hosts->named.count - 1].port = NO_PORT;
    return ERR_NONE;
}

Err hosts_init(Hosts *hosts, const char *list, const char *public_url, Fault *fault)
{
    *hosts = (Hosts){.allows_private = !list};
    if (list) {
        TRY(add_list(hosts, list, fault));
    } else {
        add_own_names(hosts);
        add_own_addresses(hosts);
    }
    return public_url ? add_url(hosts, public_url, fault) : ERR_NONE;
}

void hosts_free(Hosts *hosts)
{
    free(hosts->named.items);
}

void hosts_write_sockets(const Hosts *hosts, Buffer *out)
{
    EACH_ITEM (Authority, named, hosts->named) {
        if (strchr(named->host, ':'))
            continue;
        char port[12] = "*";
        if (named->port != NO_PORT)
            (void)snprintf(port, sizeof port, "%d", named->port);
        buffer_print(out, " ws://%s:%s wss://%s:%s", named->host, port, named->host, port);
    }
}

static bool is_private(const char *host)
{
    static const char *const ranges[] = {
        "0.0.0.0",        "127.0.0.0/8",   "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16",
        "169.254.0.0/16", "100.64.0.0/10", "::/127",     "fc00::/7",      "fe80::/10"};
    IpAddress address;
    if (!ip_parse(bytes_of(host), &address))
        return false;
    for (int32_t i = 0; i < COUNT_OF(ranges); i++) {
        IpRange range;
        CHECK(ip_range_parse(bytes_of(ranges[i]), &range));
        if (ip_range_holds(&range, &address))
            return true;
    }
    return false;
}

/* A client leaves out the port that its scheme implies. */
static bool ports_agree(int32_t listed, int32_t dialled)
{
    return listed == NO_PORT || listed == dialled ||
           (dialled == NO_PORT && (listed == 80 || listed == 443));
}

Err hosts_check(const Hosts *hosts, Bytes dialled, Fault *fault)
{
    Authority wanted;
    if (!authority_parse(dialled, &wanted) || !wanted.host[0])
        return fault_set(fault, ERR_BAD_HOST, "\"host\" must be the HOST[:PORT] that was dialled.");
    if (hosts->allows_private && is_private(wanted.host))
        return ERR_NONE;
    EACH_ITEM (Authority, allowed, hosts->named) {
        if (strcmp(allowed->host, wanted.host) == 0 && ports_agree(allowed->port, wanted.port))
            return ERR_NONE;
    }
    return fault_set(fault, ERR_BAD_HOST,
                     "This server does not take logins for that host name. Its operator can allow "
                     "it with --hosts %.*s",
                     BYTES_ARG(dialled));
}
