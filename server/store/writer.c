#include "store/writer.h"

#include <stdlib.h>

#include "host/metrics.h"

struct Writer {
    Database *database;
    uv_thread_t thread;
    uv_async_t finished_signal;
    int32_t in_flight; /* the loop's own, as is the next */
    int64_t failures;

    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t work_signal;
    CallQueue waiting, finished;
    bool stopping;
    Histogram batch_times;
};

static void serve(void *context)
{
    Writer *writer = context;
    uv_mutex_lock(&writer->mutex);
    while (!writer->stopping) {
        if (STAILQ_EMPTY(&writer->waiting)) {
            uv_cond_wait(&writer->work_signal, &writer->mutex);
            continue;
        }
        CallQueue batch = STAILQ_HEAD_INITIALIZER(batch);
        STAILQ_CONCAT(&batch, &writer->waiting);
        uv_mutex_unlock(&writer->mutex);
        uint64_t started_ns = uv_hrtime();
        bool wrote = database_perform_all(writer->database, &batch);
        uv_mutex_lock(&writer->mutex);
        if (wrote)
            histogram_add(&writer->batch_times, (int64_t)(uv_hrtime() - started_ns) / 1000);
        STAILQ_CONCAT(&writer->finished, &batch);
        uv_async_send(&writer->finished_signal);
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
    if (writer->in_flight == 0)
        uv_unref((uv_handle_t *)signal);
}

static void submit(void *context, StoreCall *call)
{
    Writer *writer = context;
    writer->in_flight++;
    uv_ref((uv_handle_t *)&writer->finished_signal);
    uv_mutex_lock(&writer->mutex);
    STAILQ_INSERT_TAIL(&writer->waiting, call, link);
    uv_mutex_unlock(&writer->mutex);
    uv_cond_signal(&writer->work_signal);
}

Writer *writer_start(uv_loop_t *loop, Database *database)
{
    Writer *writer = memory_new(1, sizeof *writer);
    writer->database = database;
    STAILQ_INIT(&writer->waiting);
    STAILQ_INIT(&writer->finished);
    CHECK(uv_mutex_init(&writer->mutex) == 0 && uv_cond_init(&writer->work_signal) == 0);
    CHECK(uv_async_init(loop, &writer->finished_signal, on_finished) == 0);
    writer->finished_signal.data = writer;
    uv_unref((uv_handle_t *)&writer->finished_signal);
    CHECK(uv_thread_create(&writer->thread, serve, writer) == 0);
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
    uv_cond_signal(&writer->work_signal);
    CHECK(uv_thread_join(&writer->thread) == 0);
    uv_cond_destroy(&writer->work_signal);
    uv_mutex_destroy(&writer->mutex);
    uv_close((uv_handle_t *)&writer->finished_signal, on_closed);
}
