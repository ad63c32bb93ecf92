#include "cli/machine.h"

#include <malloc.h>
#include <sodium.h>
#include <sys/statvfs.h>
#include <uv.h>

#include "host/metrics.h"

int64_t machine_time_ms(void)
{
    uv_timeval64_t now;
    CHECK(uv_gettimeofday(&now) == 0);
    return now.tv_sec * 1000 + now.tv_usec / 1000;
}

int64_t machine_steady_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}

static int64_t read_clock(void *context UNUSED)
{
    return machine_time_ms();
}

static int64_t read_steady_clock(void *context UNUSED)
{
    return machine_steady_us();
}

static void draw_bytes(void *context UNUSED, uint8_t *bytes, size_t size)
{
    randombytes_buf(bytes, size);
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

void machine_return_memory(Workers workers)
{
    workers.run(workers.context, (Job){trim_arenas, on_trimmed});
}

Ports machine_ports(Workers workers, Storage storage)
{
    return (Ports){{read_clock, read_steady_clock}, {draw_bytes}, workers, storage};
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
