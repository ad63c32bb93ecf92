#include "cli/crew.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Beyond one for each core, so that replays and loads do not hold up commands. */
enum { SPARE_THREADS = 6 };
/* A thread that has been at one job for so long is not counted on to take the next. */
enum { LONG_JOB_NS = 1000 * 1000 };
enum { ROUNDS_MS = 2 };

typedef struct Ticket {
    Job job;
    STAILQ_ENTRY(Ticket) link;
} Ticket;
typedef STAILQ_HEAD(Tickets, Ticket) Tickets;

/* One thread's time at work, which lasts until no job waits. */
typedef struct Shift {
    uv_work_t request; /* first, so that one is the other */
    Crew *crew;
    uint64_t took_ns; /* when it took its job, or 0 before it has a thread */
    LIST_ENTRY(Shift) link;
} Shift;

struct Crew {
    uv_timer_t foreman; /* does its rounds while jobs wait, to be taken or to be reported */
    int32_t cores;
    Tickets held;
    int32_t held_count, released_count;

    uv_mutex_t mutex; /* guards the rest */
    Tickets waiting, finished;
    int32_t waiting_count;
    LIST_HEAD(, Shift) shifts;
};

static Ticket *pop(Tickets *tickets)
{
    Ticket *first = STAILQ_FIRST(tickets);
    if (first)
        STAILQ_REMOVE_HEAD(tickets, link);
    return first;
}

static void work_shift(uv_work_t *request)
{
    Shift *shift = (Shift *)request;
    Crew *crew = shift->crew;
    uv_mutex_lock(&crew->mutex);
    for (Ticket *ticket; (ticket = pop(&crew->waiting));) {
        crew->waiting_count--;
        shift->took_ns = uv_hrtime();
        uv_mutex_unlock(&crew->mutex);
        ticket->job.work(ticket->job.context);
        uv_mutex_lock(&crew->mutex);
        STAILQ_INSERT_TAIL(&crew->finished, ticket, link);
    }
    LIST_REMOVE(shift, link);
    uv_mutex_unlock(&crew->mutex);
}

/* Says whether any job still waits to be taken. */
static bool report_finished(Crew *crew)
{
    Tickets finished = STAILQ_HEAD_INITIALIZER(finished);
    uv_mutex_lock(&crew->mutex);
    STAILQ_CONCAT(&finished, &crew->finished);
    bool some_wait = crew->waiting_count > 0;
    uv_mutex_unlock(&crew->mutex);
    if (!some_wait)
        uv_timer_stop(&crew->foreman);
    for (Ticket *ticket; (ticket = pop(&finished));) {
        crew->released_count--;
        ticket->job.done(ticket->job.context);
        free(ticket);
    }
    return some_wait;
}

static void on_shift_over(uv_work_t *request, int status UNUSED)
{
    report_finished(((Shift *)request)->crew);
    free(request);
}

/* Sees to it that `wanted` threads are about to take a job, if that many wait. */
static void call_in(Crew *crew, int32_t wanted)
{
    Shift *called = NULL;
    do {
        uv_mutex_lock(&crew->mutex);
        int32_t missing = int_min(wanted, crew->waiting_count);
        uint64_t now_ns = uv_hrtime();
        for (const Shift *at = LIST_FIRST(&crew->shifts); at; at = LIST_NEXT(at, link))
            missing -= !at->took_ns || now_ns - at->took_ns < LONG_JOB_NS;
        called = missing > 0 ? memory_copy(&(Shift){.crew = crew}, sizeof(Shift)) : NULL;
        if (called)
            LIST_INSERT_HEAD(&crew->shifts, called, link);
        uv_mutex_unlock(&crew->mutex);
        if (called)
            CHECK(!uv_queue_work(crew->foreman.loop, &called->request, work_shift, on_shift_over));
    } while (called);
}

static void do_rounds(uv_timer_t *foreman)
{
    Crew *crew = foreman->data;
    if (report_finished(crew))
        call_in(crew, crew->cores);
}

void crew_release(Crew *crew)
{
    if (!crew->held_count)
        return;
    uv_mutex_lock(&crew->mutex);
    STAILQ_CONCAT(&crew->waiting, &crew->held);
    crew->waiting_count += crew->held_count;
    uv_mutex_unlock(&crew->mutex);
    crew->released_count += crew->held_count;
    crew->held_count = 0;
    call_in(crew, 1);
    if (crew->released_count > 1 && !uv_is_active((uv_handle_t *)&crew->foreman))
        uv_timer_start(&crew->foreman, do_rounds, ROUNDS_MS, ROUNDS_MS);
}

static void hold(void *context, Job job)
{
    Crew *crew = context;
    Ticket *ticket = memory_copy(&(Ticket){job}, sizeof(Ticket));
    STAILQ_INSERT_TAIL(&crew->held, ticket, link);
    crew->held_count++;
}

Workers crew_workers(Crew *crew)
{
    return (Workers){hold, crew};
}

int32_t crew_held(const Crew *crew)
{
    return crew->held_count;
}

bool crew_is_busy(const Crew *crew)
{
    return crew->released_count > 0;
}

Crew *crew_start(uv_loop_t *loop)
{
    Crew *crew = memory_new(1, sizeof *crew);
    crew->cores = int_clamp(sysconf(_SC_NPROCESSORS_ONLN), 1, INT16_MAX);
    STAILQ_INIT(&crew->held);
    STAILQ_INIT(&crew->waiting);
    STAILQ_INIT(&crew->finished);
    CHECK(uv_mutex_init(&crew->mutex) == 0);
    uv_timer_init(loop, &crew->foreman);
    crew->foreman.data = crew;

    /* libuv reads the number from the environment, where an operator's own comes first. */
    char threads[16];
    (void)snprintf(threads, sizeof threads, "%d", crew->cores + SPARE_THREADS);
    CHECK(setenv("UV_THREADPOOL_SIZE", threads, false) == 0);
    return crew;
}

static void on_closed(uv_handle_t *foreman)
{
    free(foreman->data);
}

void crew_stop(Crew *crew)
{
    CHECK(!crew->held_count && !crew->released_count && LIST_EMPTY(&crew->shifts));
    uv_mutex_destroy(&crew->mutex);
    uv_close((uv_handle_t *)&crew->foreman, on_closed);
}
