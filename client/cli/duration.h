/* Lengths of time, as people type them. */
#ifndef SKEP_CLIENT_CLI_DURATION_H
#define SKEP_CLIENT_CLI_DURATION_H

#include "protocol/base.h"

/* Reads such as "90m", "1h30m" or "2 weeks, 3 days", of 1 minute to 100 years. A month is 30 days
 * and a year 365. "forever" gives 0. */
bool duration_read(const char *text, int32_t *minutes);

#endif
