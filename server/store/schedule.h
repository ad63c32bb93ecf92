/* Backups at a set interval, of which the newest few are kept. */
#ifndef SKEP_STORE_SCHEDULE_H
#define SKEP_STORE_SCHEDULE_H

#include <stdatomic.h>
#include <uv.h>

#include "protocol/file.h"

/* Its owner sets the first four, and zeroes the rest. */
typedef struct Schedule {
    const char *data;
    FilePath folder;
    int64_t interval_s; /* 0 for never */
    int32_t keep;

    int64_t last_s, failed_s, failures;
    bool is_busy;
    atomic_bool is_stopped;
    uv_work_t work;
    FilePath target;
    int64_t started_s;
    Fault fault;
} Schedule;

/* Learns from the folder when the last was made, so that restarts neither add nor skip any. */
void schedule_start(Schedule *schedule);
/* Starts one on a worker, if it is due. */
void schedule_tick(Schedule *schedule, uv_loop_t *loop);
/* One that is under way is given up. It holds the loop until then. */
void schedule_stop(Schedule *schedule);
void schedule_put_metrics(const Schedule *schedule, Buffer *out);

#endif
