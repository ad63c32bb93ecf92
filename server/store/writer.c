#include "store/writer.h"

#include <stdlib.h>

#include "host/metrics.h"

/* So that one transaction's time and memory are bounded. */
enum { MAX_BATCH_CALLS = 1024 };

typedef struct Worker {
    Writer *writer;
    Database *database;
    uv_thread_t thread;
    uv_cond_t work_signal;
    CallQueue waiting;
    CallQueue held; /* the loop's own */
} Worker;

struct Writer {
    uv_async_t finished_signal;
    int32_t in_flight, held_count; /* the loop's own, as is the next */
    int64_t failures;
    int32_t worker_count; /* one for each lane, or one for all */

    uv_mutex_t mutex; /* guards the rest */
    Worker workers[LANE_COUNT];
    CallQueue finished;
    bool stopping;
    Histogram batch_times;
};

static void take_batch(Worker *worker, CallQueue *batch)
{
    for (int32_t count = 0; count < MAX_BATCH_CALLS && !STAILQ_EMPTY(&worker->waiting); count++) {
        StoreCall *call = STAILQ_FIRST(&worker->waiting);
        STAILQ_REMOVE_HEAD(&worker->waiting, link);
        STAILQ_INSERT_TAIL(batch, call, link);
    }
}

static int64_t now_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}

static void serve(void *context)
{
    Worker *worker = context;
    Writer *writer = worker->writer;
    uv_mutex_lock(&writer->mutex);
    while (!writer->stopping) {
        if (STAILQ_EMPTY(&worker->waiting)) {
            uv_cond_wait(&worker->work_signal, &writer->mutex);
            continue;
        }
        CallQueue batch = STAILQ_HEAD_INITIALIZER(batch);
        take_batch(worker, &batch);
        uv_mutex_unlock(&writer->mutex);
        int64_t started_us = now_us();
        bool wrote = database_perform_all(worker->database, &batch);
        uv_mutex_lock(&writer->mutex);
        if (wrote)
            histogram_add(&writer->batch_times, now_us() - started_us);
        STAILQ_CONCAT(&writer->finished, &batch);
        uv_mutex_unlock(&writer->mutex);
        uv_async_send(&writer->finished_signal);
        uv_mutex_lock(&writer->mutex);
    }
    uv_mutex_unlock(&writer->mutex);
}

static void on_finished(uv_async_t *signal)
{
    Writer *writer = signal->data;
    CallQueue batch = STAILQ_HEAD_INITIALIZER(batch);
    uv_mutex_lock(&writer->mutex);
    STAILQ_CONCAT(&batch, &writer->finished);
    uv_mutex_unlock(&writer->mutex);
    while (!STAILQ_EMPTY(&batch)) {
        StoreCall *call = STAILQ_FIRST(&batch);
        STAILQ_REMOVE_HEAD(&batch, link);
        writer->in_flight--;
        writer->failures +=
            call->fault.code == ERR_STORE_FAILED || call->fault.code == ERR_STORE_UNSURE;
        call->done(call->context);
    }
    if (writer->in_flight == writer->held_count)
        uv_unref((uv_handle_t *)signal);
}

static void submit(void *context, StoreCall *call)
{
    Writer *writer = context;
    Worker *worker = &writer->workers[(int32_t)database_lane(call) % writer->worker_count];
    writer->in_flight++;
    writer->held_count++;
    STAILQ_INSERT_TAIL(&worker->held, call, link);
}

void writer_release(Writer *writer)
{
    if (!writer->held_count)
        return;
    writer->held_count = 0;
    uv_ref((uv_handle_t *)&writer->finished_signal);
    for (int32_t i = 0; i < writer->worker_count; i++) {
        Worker *worker = &writer->workers[i];
        if (STAILQ_EMPTY(&worker->held))
            continue;
        uv_mutex_lock(&writer->mutex);
        STAILQ_CONCAT(&worker->waiting, &worker->held);
        uv_mutex_unlock(&writer->mutex);
        uv_cond_signal(&worker->work_signal);
    }
}

bool writer_is_busy(const Writer *writer)
{
    return writer->in_flight > 0;
}

Writer *writer_start(uv_loop_t *loop, Database *database)
{
    Writer *writer = memory_new(1, sizeof *writer);
    STAILQ_INIT(&writer->finished);
    CHECK(uv_mutex_init(&writer->mutex) == 0);
    CHECK(uv_async_init(loop, &writer->finished_signal, on_finished) == 0);
    writer->finished_signal.data = writer;
    uv_unref((uv_handle_t *)&writer->finished_signal);
    while (database) {
        Worker *worker = &writer->workers[writer->worker_count++];
        *worker = (Worker){writer, database};
        database = writer->worker_count < LANE_COUNT ? database_another(database) : NULL;
        STAILQ_INIT(&worker->waiting);
        STAILQ_INIT(&worker->held);
        CHECK(uv_cond_init(&worker->work_signal) == 0);
        CHECK(uv_thread_create(&worker->thread, serve, worker) == 0);
    }
    return writer;
}

Storage writer_storage(Writer *writer)
{
    return (Storage){submit, writer};
}

void writer_put_metrics(Writer *writer, Buffer *out)
{
    uv_mutex_lock(&writer->mutex);
    Histogram times = writer->batch_times;
    uv_mutex_unlock(&writer->mutex);
    metrics_histogram(out, "commit_seconds",
                      "The time of a commit, with all the calls that share it.", &times);
    metrics_gauge(out, "store_queue_length", "Calls that wait for the database.",
                  writer->in_flight);
    metrics_counter(out, "store_failures_total", "Calls that the database has failed.",
                    writer->failures);
}

static void on_closed(uv_handle_t *handle)
{
    free(handle->data);
}

void writer_stop(Writer *writer)
{
    CHECK(writer->in_flight == 0);
    uv_mutex_lock(&writer->mutex);
    writer->stopping = true;
    uv_mutex_unlock(&writer->mutex);
    for (int32_t i = 0; i < writer->worker_count; i++) {
        Worker *worker = &writer->workers[i];
        uv_cond_signal(&worker->work_signal);
        CHECK(uv_thread_join(&worker->thread) == 0);
        uv_cond_destroy(&worker->work_signal);
        if (i > 0)
            database_close(worker->database);
    }
    uv_mutex_destroy(&writer->mutex);
    uv_close((uv_handle_t *)&writer->finished_signal, on_closed);
}
