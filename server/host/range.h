/* Internet addresses, and ranges of them. */
#ifndef SKEP_HOST_RANGE_H
#define SKEP_HOST_RANGE_H

#include "protocol/base.h"

/* An IPv4 one has the form in which a dual-stack socket would report it. */
typedef struct IpAddress {
    uint8_t bytes[16];
} IpAddress;

typedef struct IpRange {
    IpAddress first, last;
} IpRange;

typedef struct IpText {
    char text[56];
} IpText;

bool ip_parse(Bytes text, IpAddress *address);
bool ip_is_version_4(const IpAddress *address);
Bytes ip_bytes(const IpAddress *address);
IpText ip_text(const IpAddress *address);

/* One address, or one with a prefix, such as 192.0.2.0/24. */
bool ip_range_parse(Bytes text, IpRange *range);
bool ip_range_holds(const IpRange *range, const IpAddress *address);

#endif
