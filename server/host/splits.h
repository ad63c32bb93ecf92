/* Splits: the objectives that a team has met, in the order in which it met them. */
#ifndef SKEP_HOST_SPLITS_H
#define SKEP_HOST_SPLITS_H

#include "host/journal.h"
#include "sim/sim.h"

enum { MAX_SPLITS = 32 };

typedef struct Split {
    const char *objective; /* its id, which the pack owns */
    int32_t turn;
    int32_t entry; /* of the journal: the command that ended that turn */
} Split;

typedef struct Splits {
    Split items[MAX_SPLITS];
    int32_t count;
} Splits;

/* The journal is that of the sim. */
Splits splits_of(const Sim *sim, int32_t team, const Journal *journal);
/* The milliseconds from the start to a split. */
int64_t split_time_ms(const Split *split, const Journal *journal, int64_t started_ms);
/* An array of {objective, turn, time_ms}. With 0 for `started_ms`, each time is nil. */
void splits_write(const Splits *splits, const Journal *journal, int64_t started_ms, Buffer *out);

#endif
