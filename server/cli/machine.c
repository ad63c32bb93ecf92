#include "cli/machine.h"

#include <malloc.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "host/metrics.h"

enum { SPARE_WORKERS = 6 };

int64_t machine_time_ms(void)
{
    uv_timeval64_t now;
    CHECK(uv_gettimeofday(&now) == 0);
    return now.tv_sec * 1000 + now.tv_usec / 1000;
}

static int64_t read_clock(void *context UNUSED)
{
    return machine_time_ms();
}

static int64_t read_steady_clock(void *context UNUSED)
{
    return (int64_t)(uv_hrtime() / 1000);
}

static void draw_bytes(void *context UNUSED, uint8_t *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

typedef struct Work {
    uv_work_t request; /* first, so that one is the other */
    Job job;
} Work;

static void on_work(uv_work_t *request)
{
    const Job *job = &((Work *)request)->job;
    job->work(job->context);
}

static void on_work_done(uv_work_t *request, int status UNUSED)
{
    Job job = ((Work *)request)->job;
    free(request);
    job.done(job.context);
}

/* One for each core, and some to spare so that replays and loads do not hold up commands. libuv
 * reads the number from the environment, where an operator's own comes first. */
static void size_workers(void)
{
    char count[24];
    (void)snprintf(count, sizeof count, "%ld", sysconf(_SC_NPROCESSORS_ONLN) + SPARE_WORKERS);
    CHECK(setenv("UV_THREADPOOL_SIZE", count, false) == 0);
}

static void run_job(void *loop, Job job)
{
    Work *work = memory_copy(&(Work){.job = job}, sizeof(Work));
    CHECK(uv_queue_work(loop, &work->request, on_work, on_work_done) == 0);
}

/* Each worker allocates from an arena of its own, and each arena would stay at the most that it
 * ever held. */
static void trim_arenas(void *context UNUSED)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void on_trimmed(void *context UNUSED)
{
}

void machine_return_memory(uv_loop_t *loop)
{
    run_job(loop, (Job){trim_arenas, on_trimmed});
}

Ports machine_ports(uv_loop_t *loop, Storage storage)
{
    size_workers();
    return (Ports){{read_clock, read_steady_clock}, {draw_bytes}, {run_job, loop}, storage};
}

void machine_put_metrics(const char *folder, Buffer *out)
{
    size_t resident;
    if (uv_resident_set_memory(&resident) == 0)
        metrics_gauge(out, "resident_memory_bytes", "The memory in use", (int64_t)resident);
    struct timespec used;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0)
        metrics_seconds(out, "cpu_seconds_total", "Processor time, of all threads",
                        used.tv_sec * 1000000 + used.tv_nsec / 1000);
    struct statvfs disk;
    if (!folder || statvfs(folder, &disk) != 0)
        return;
    metrics_gauge(out, "disk_free_bytes", "Room left on the data folder's disk",
                  (int64_t)(disk.f_bavail * disk.f_frsize));
    metrics_gauge(out, "disk_size_bytes", "The size of that disk",
                  (int64_t)(disk.f_blocks * disk.f_frsize));
}
