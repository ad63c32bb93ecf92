/* The one way in which the sim uses threads: a loop that its host may spread over several. */
#ifndef SKEP_SIM_KERNEL_PARALLEL_H
#define SKEP_SIM_KERNEL_PARALLEL_H

#include <stdint.h>

typedef void ParallelTask(void *context, int32_t index);

/* `run` calls the task once for each index below `count`, in any order and on any threads, and
 * returns when all are done. A task reads the world and writes only what belongs to its index, so
 * no result depends on how they were shared out. */
typedef struct Parallel {
    void (*run)(void *self, int32_t count, ParallelTask *task, void *context);
    void *self;
} Parallel;

#endif
