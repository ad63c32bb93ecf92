/* How a whole number was spread over many samples. It keeps a count for each different value, so
 * the order in which they are added makes no difference. Empty when zeroed. */
#ifndef SKEP_CLI_SPREAD_H
#define SKEP_CLI_SPREAD_H

#include "protocol/base.h"

typedef struct SpreadBin {
    int32_t value;
    int64_t count;
} SpreadBin;

typedef struct Spread {
    ARRAY_OF(SpreadBin) bins; /* by value */
    int64_t count;
} Spread;

void spread_add(Spread *spread, int32_t value);
/* The sample `percent` of the way from the least to the greatest. There must be one. */
int32_t spread_at(const Spread *spread, int32_t percent);
void spread_free(Spread *spread);

#endif
