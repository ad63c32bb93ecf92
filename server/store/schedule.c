#include "store/schedule.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "host/log.h"
#include "host/metrics.h"
#include "store/backup.h"

#define NAME_FORM "skep-%Y%m%dT%H%M%SZ.db"

enum { RETRY_S = 600, SPARE_BYTES = 16 * 1024 * 1024 };

typedef ARRAY_OF(int64_t) Times;

static FilePath path_of(const Schedule *schedule, int64_t time_s)
{
    char name[64];
    CHECK(strftime(name, sizeof name, NAME_FORM, gmtime_r(&(time_t){time_s}, &(struct tm){0})) > 0);
    return file_path("%s/%s", schedule->folder.text, name);
}

/* Gives the backups' times, oldest first, and removes the drafts that a crash has left. Files with
 * any other name are the operator's. */
static Times survey(const Schedule *schedule)
{
    Times times = {0};
    struct dirent **entries = NULL;
    int count = scandir(schedule->folder.text, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        struct tm when = {0};
        const char *rest = strptime(entries[i]->d_name, NAME_FORM, &when);
        if (rest && !rest[0])
            ARRAY_PUSH(times, timegm(&when));
        else if (rest && strncmp(rest, DRAFT_MARK, strlen(DRAFT_MARK)) == 0)
            (void)unlink(file_path("%s/%s", schedule->folder.text, entries[i]->d_name).text);
        free(entries[i]);
    }
    free((void *)entries);
    return times;
}

/* A copy that filled the disk would stop play until it had failed. */
static Err check_room(const Schedule *schedule, Fault *fault)
{
    struct stat source;
    struct statvfs disk;
    if (stat(file_path("%s/skep.db", schedule->data).text, &source) != 0 ||
        statvfs(schedule->folder.text, &disk) != 0)
        return fault_set(fault, ERR_IO, "Cannot tell whether there is room: %s.", strerror(errno));
    long long needed = source.st_size + SPARE_BYTES,
              room = (long long)disk.f_bavail * (long long)disk.f_frsize;
    if (room < needed)
        return fault_set(fault, ERR_IO, "It needs %lld MiB in %s, and %lld are free.", needed >> 20,
                         schedule->folder.text, room >> 20);
    return ERR_NONE;
}

static Err back_up(Schedule *schedule, Fault *fault)
{
    TRY(folder_create(schedule->folder.text, fault));
    TRY(check_room(schedule, fault));
    Times older = survey(schedule);
    Err err = backup_make(schedule->data, schedule->target.text, &schedule->is_stopped, fault);
    for (int32_t i = 0; !err && i <= older.count - schedule->keep; i++) {
        FilePath old = path_of(schedule, older.items[i]);
        if (unlink(old.text) != 0)
            log_error("Cannot remove %s: %s.", old.text, strerror(errno));
    }
    free(older.items);
    return err;
}

static void on_work(uv_work_t *work)
{
    Schedule *schedule = work->data;
    schedule->fault.code = back_up(schedule, &schedule->fault);
}

static void on_done(uv_work_t *work, int status UNUSED)
{
    Schedule *schedule = work->data;
    schedule->is_busy = false;
    if (!schedule->fault.code) {
        schedule->last_s = schedule->started_s;
        log_line("The database is backed up in %s.", schedule->target.text);
    } else if (!schedule->is_stopped) {
        schedule->failed_s = time(NULL);
        schedule->failures++;
        log_error("A backup failed, and is tried again in %d minutes. %s", RETRY_S / 60,
                  schedule->fault.message);
    }
}

void schedule_start(Schedule *schedule)
{
    Times times = survey(schedule);
    schedule->last_s = times.count ? times.items[times.count - 1] : 0;
    free(times.items);
}

/* A time far in the future came from a wrong clock, and must not put off every backup. */
void schedule_tick(Schedule *schedule, uv_loop_t *loop)
{
    int64_t now_s = time(NULL);
    if (!schedule->interval_s || schedule->is_busy || schedule->is_stopped ||
        llabs(now_s - schedule->last_s) < schedule->interval_s ||
        llabs(now_s - schedule->failed_s) < RETRY_S)
        return;
    schedule->is_busy = true;
    schedule->started_s = now_s;
    schedule->target = path_of(schedule, now_s);
    schedule->work.data = schedule;
    CHECK(uv_queue_work(loop, &schedule->work, on_work, on_done) == 0);
}

void schedule_stop(Schedule *schedule)
{
    schedule->is_stopped = true;
}

void schedule_put_metrics(const Schedule *schedule, Buffer *out)
{
    metrics_gauge(out, "backup_last_timestamp_seconds",
                  "When the last scheduled backup was made, or 0", schedule->last_s);
    metrics_gauge(out, "backup_interval_seconds", "How often one is due, or 0 for never",
                  schedule->interval_s);
    metrics_counter(out, "backup_failures_total", "Scheduled backups that failed",
                    schedule->failures);
}
