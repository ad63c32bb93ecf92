#include "client/core/address.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_"
#define IPV6_CHARACTERS DIGITS "abcdefABCDEF:."

static const struct {
    const char *prefix;
    bool secure;
    int32_t port;
} schemes[] = {
    {"http://", false, 80}, {"https://", true, 443}, {"ws://", false, 80},
    {"wss://", true, 443},  {"", false, 7537},
};

/* Each of these reads its part, and gives what follows it, or NULL if the part is faulty. */

static const char *read_scheme(const char *text, Address *address)
{
    int32_t i = 0;
    while (strncasecmp(text, schemes[i].prefix, strlen(schemes[i].prefix)) != 0)
        i++;
    address->secure = schemes[i].secure;
    address->port = schemes[i].port;
    return text + strlen(schemes[i].prefix);
}

static const char *read_host(const char *text, Address *address)
{
    bool bracketed = *text == '[';
    text += bracketed;
    size_t size = strspn(text, bracketed ? IPV6_CHARACTERS : NAME_CHARACTERS);
    if (size == 0 || size > MAX_ADDRESS_HOST || (bracketed && text[size] != ']'))
        return NULL;
    for (size_t i = 0; i < size; i++)
        address->host[i] = (char)tolower((unsigned char)text[i]);
    return text + size + bracketed;
}

static const char *read_port(const char *text, Address *address)
{
    if (*text != ':')
        return text;
    size_t size = strspn(++text, DIGITS);
    long port = size > 0 ? strtol(text, NULL, 10) : 0;
    if (port < 1 || port > UINT16_MAX)
        return NULL;
    address->port = (int32_t)port;
    return text + size;
}

Err address_parse(const char *url, Address *address, Fault *fault)
{
    Address parsed = {0};
    const char *rest = read_host(read_scheme(url + strspn(url, " "), &parsed), &parsed);
    if (rest)
        rest = read_port(rest, &parsed);
    if (!rest || !strchr("/?#", rest[strspn(rest, " ")]))
        return fault_set(fault, ERR_MALFORMED, "\"%.120s\" is not a server's address, such as %s.",
                         url, DEFAULT_SERVER_URL);

    *address = parsed;
    int size = snprintf(address->authority, sizeof address->authority,
                        strchr(parsed.host, ':') ? "[%s]" : "%s", parsed.host);
    if (parsed.port != (parsed.secure ? 443 : 80))
        snprintf(address->authority + size, sizeof address->authority - size, ":%d", parsed.port);
    return ERR_NONE;
}
