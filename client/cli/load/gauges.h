/* What the server says of itself, on its metrics' port. */
#ifndef SKEP_CLIENT_CLI_LOAD_GAUGES_H
#define SKEP_CLIENT_CLI_LOAD_GAUGES_H

#include "client/core/address.h"

typedef struct Gauges {
    int64_t cpu_us, commit_us, commits; /* since it started */
    int64_t resident_bytes;
} Gauges;

Err gauges_read(const Address *address, Gauges *gauges, Fault *fault);

#endif
