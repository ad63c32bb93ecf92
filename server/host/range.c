#include "host/range.h"

#include <arpa/inet.h>
#include <string.h>

#include "protocol/text.h"

enum { VERSION_4_AT = 12 };

static const IpAddress version_4 = {{[10] = 0xff, 0xff}};

bool ip_parse(Bytes text, IpAddress *address)
{
    IpText copy = {0};
    if (text.size == 0 || text.size >= sizeof copy.text || memchr(text.data, 0, text.size))
        return false;
    memcpy(copy.text, text.data, text.size);
    *address = version_4;
    return inet_pton(AF_INET, copy.text, address->bytes + VERSION_4_AT) == 1 ||
           inet_pton(AF_INET6, copy.text, address->bytes) == 1;
}

bool ip_is_version_4(const IpAddress *address)
{
    return memcmp(address->bytes, version_4.bytes, VERSION_4_AT) == 0;
}

Bytes ip_bytes(const IpAddress *address)
{
    return (Bytes){address->bytes, sizeof address->bytes};
}

IpText ip_text(const IpAddress *address)
{
    IpText text;
    bool is_short = ip_is_version_4(address);
    CHECK(inet_ntop(is_short ? AF_INET : AF_INET6, address->bytes + (is_short ? VERSION_4_AT : 0),
                    text.text, sizeof text.text));
    return text;
}

bool ip_range_parse(Bytes text, IpRange *range)
{
    const uint8_t *slash = text.size ? memchr(text.data, '/', text.size) : NULL;
    Bytes address = {text.data, slash ? (size_t)(slash - text.data) : text.size};
    if (!ip_parse(address, &range->first))
        return false;
    int32_t width = memchr(address.data, ':', address.size) ? 128 : 32, fixed = width;
    if (slash && !text_to_int((Bytes){slash + 1, text.size - address.size - 1}, 0, width, &fixed))
        return false;
    range->last = range->first;
    for (int32_t bit = 128 - width + fixed; bit < 128; bit++) {
        uint8_t mask = (uint8_t)(0x80 >> bit % 8);
        range->first.bytes[bit / 8] &= (uint8_t)~mask;
        range->last.bytes[bit / 8] |= mask;
    }
    return true;
}

bool ip_range_holds(const IpRange *range, const IpAddress *address)
{
    return bytes_compare(ip_bytes(&range->first), ip_bytes(address)) <= 0 &&
           bytes_compare(ip_bytes(address), ip_bytes(&range->last)) <= 0;
}
