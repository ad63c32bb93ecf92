/* How long the loop lets jobs gather before it hands them over.
 *
 * A commit, and the waking of each thread on the way to it, cost as much for one command as for a
 * dozen. So a crowded server takes commands in batches, at most a frame apart. One that has few
 * matches or few commands takes each at once. */
#ifndef SKEP_CLI_PACE_H
#define SKEP_CLI_PACE_H

#include "protocol/base.h"

enum {
    PACE_CROWD_MATCHES = 32,
    PACE_WORTHY_JOBS = 20, /* a batch waits for no more */
    PACE_LEAST_JOBS = 3,   /* and not at all, if the longest wait would bring fewer */
    PACE_LONGEST_US = 16000,
    PACE_SAMPLE_US = 100 * 1000,
};

/* It starts zeroed. */
typedef struct Pace {
    int64_t due_us; /* until then, jobs gather */
    int64_t gathering_us;
    int64_t sample_began_us, sample_jobs;
} Pace;

/* Notes a batch of at least one job, and sets when the next is due. */
void pace_note_batch(Pace *pace, int32_t jobs, int32_t active_matches, int64_t now_us);

#endif
