/* HOST[:PORT], as it is dialled, listened on and listed. */
#ifndef SKEP_NET_AUTHORITY_H
#define SKEP_NET_AUTHORITY_H

#include "protocol/base.h"

enum { MAX_HOST_BYTES = 253, NO_PORT = -1 };

typedef struct Authority {
    /* In lower case, with no brackets and no final dot. It may be empty. */
    char host[MAX_HOST_BYTES + 1];
    int32_t port;
} Authority;

/* An IPv6 address is in brackets, and a name is ASCII letters, digits, '-', '_' and '.'. */
bool authority_parse(Bytes text, Authority *authority);

#endif
