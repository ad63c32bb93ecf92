#include "cli/gang.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include "protocol/base.h"

typedef struct Loop {
    ParallelTask *task;
    void *context;
    int32_t count;
    atomic_int next;
} Loop;

struct Gang {
    uv_thread_t helpers[MAX_GANG_THREADS];
    int32_t size;
    uv_mutex_t in_use; /* held for a whole loop, and guards `started` */
    int32_t started;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t called, idle;
    Loop *loop; /* NULL once it has no task left to hand out */
    int32_t working;
    bool disbanded;
};

static void work_on(Loop *loop)
{
    for (int32_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, index);
}

static void help(void *context)
{
    Gang *gang = context;
    uv_mutex_lock(&gang->lock);
    while (!gang->disbanded) {
        Loop *loop = gang->loop;
        if (!loop) {
            uv_cond_wait(&gang->called, &gang->lock);
            continue;
        }
        gang->working++;
        uv_mutex_unlock(&gang->lock);
        work_on(loop);
        uv_mutex_lock(&gang->lock);
        gang->loop = NULL;
        if (--gang->working == 0)
            uv_cond_signal(&gang->idle);
    }
    uv_mutex_unlock(&gang->lock);
}

static void run(void *self, int32_t count, ParallelTask *task, void *context)
{
    Gang *gang = self;
    Loop loop = {task, context, count};
    if (uv_mutex_trylock(&gang->in_use) != 0) {
        work_on(&loop);
        return;
    }
    /* If the system has no thread to spare, the loop only takes longer. */
    while (gang->started < gang->size - 1 &&
           uv_thread_create(&gang->helpers[gang->started], help, gang) == 0)
        gang->started++;

    uv_mutex_lock(&gang->lock);
    gang->loop = &loop;
    uv_cond_broadcast(&gang->called);
    uv_mutex_unlock(&gang->lock);
    work_on(&loop);
    uv_mutex_lock(&gang->lock);
    gang->loop = NULL;
    while (gang->working)
        uv_cond_wait(&gang->idle, &gang->lock);
    uv_mutex_unlock(&gang->lock);
    uv_mutex_unlock(&gang->in_use);
}

Gang *gang_new(int32_t threads)
{
    Gang *gang = memory_new(1, sizeof *gang);
    int64_t wanted = threads == GANG_OF_ALL_CORES ? sysconf(_SC_NPROCESSORS_ONLN) : threads;
    gang->size = int_clamp(wanted, 1, MAX_GANG_THREADS);
    CHECK(uv_mutex_init(&gang->in_use) == 0 && uv_mutex_init(&gang->lock) == 0);
    CHECK(uv_cond_init(&gang->called) == 0 && uv_cond_init(&gang->idle) == 0);
    return gang;
}

void gang_free(Gang *gang)
{
    uv_mutex_lock(&gang->lock);
    gang->disbanded = true;
    uv_cond_broadcast(&gang->called);
    uv_mutex_unlock(&gang->lock);
    for (int32_t i = 0; i < gang->started; i++)
        CHECK(uv_thread_join(&gang->helpers[i]) == 0);
    uv_cond_destroy(&gang->idle);
    uv_cond_destroy(&gang->called);
    uv_mutex_destroy(&gang->lock);
    uv_mutex_destroy(&gang->in_use);
    free(gang);
}

Parallel gang_parallel(Gang *gang)
{
    return (Parallel){run, gang};
}
