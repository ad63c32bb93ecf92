/* The host's workers, on libuv's threads.
 *
 * Most jobs cost less than it does to wake a thread and warm its caches. So jobs are handed over
 * together, and one thread does them all and then reports once. A job that turns out to be long
 * holds the others up for a few milliseconds at most, since more threads are then called in. */
#ifndef SKEP_CLI_CREW_H
#define SKEP_CLI_CREW_H

#include <uv.h>

#include "host/ports.h"

typedef struct Crew Crew;

/* Before anything has been given to libuv's threads. All of these are for the loop's own thread. */
Crew *crew_start(uv_loop_t *loop);
/* The jobs that it is given are held until crew_release. */
Workers crew_workers(Crew *crew);
int32_t crew_held(const Crew *crew);
void crew_release(Crew *crew);
/* Whether a job that was released has yet to report. */
bool crew_is_busy(const Crew *crew);
/* Only once it has no job. It is freed as the loop runs on. */
void crew_stop(Crew *crew);

#endif
