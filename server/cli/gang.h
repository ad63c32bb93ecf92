/* The threads behind the sim's parallel-for.
 *
 * They are not libuv's workers, so a match that runs on one of those never waits for another. The
 * caller works too, and if the gang is busy with another match it does its whole loop alone. So no
 * loop waits for anything but its own tasks. The threads start when they are first needed. */
#ifndef SKEP_CLI_GANG_H
#define SKEP_CLI_GANG_H

#include "sim/kernel/parallel.h"

enum { MAX_GANG_THREADS = 16, GANG_OF_ALL_CORES = 0 };

typedef struct Gang Gang;

/* `threads` counts the caller's own. */
Gang *gang_new(int32_t threads);
/* No loop may be running. */
void gang_free(Gang *gang);
/* Any number of threads may use it at once. */
Parallel gang_parallel(Gang *gang);

#endif
