/* What a load's players have counted. */
#ifndef SKEP_CLIENT_CLI_LOAD_TALLY_H
#define SKEP_CLIENT_CLI_LOAD_TALLY_H

#include "protocol/error.h"

/* Times are kept to their first 8 bits, which is within a percent. */
enum { WAIT_BITS = 8, WAIT_BUCKETS = 32 << WAIT_BITS };

typedef struct Counts {
    int64_t commands, updates, update_bytes, matches_ended;
} Counts;

/* Empty when zeroed. */
typedef struct Tally {
    Counts counts;
    int64_t waits[WAIT_BUCKETS]; /* how many commands took how long */
    int32_t failures;            /* matches in which something was lost or refused */
    Fault first_failure;
    int64_t heard_us; /* when the last message came */
} Tally;

void tally_command(Tally *tally, int64_t wait_us);
/* The time within which that share of the commands was answered. */
int64_t tally_wait_us(const Tally *tally, int32_t percent);

#endif
