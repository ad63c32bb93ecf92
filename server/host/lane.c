#include "host/lane.h"

enum { MAX_RUNNING = 2 };

void lane_init(Lane *lane, const char *what)
{
    *lane = (Lane){what};
    STAILQ_INIT(&lane->queue);
}

Err lane_check(const Lane *lane, int32_t most_waiting, Fault *fault)
{
    if (lane->waiting < most_waiting)
        return ERR_NONE;
    return fault_set(fault, ERR_BUSY, "%d %s. Try again in a moment.", lane->waiting, lane->what);
}

static void start_next(Lane *lane)
{
    Ticket *ticket = STAILQ_FIRST(&lane->queue);
    if (!ticket || lane->running == MAX_RUNNING)
        return;
    STAILQ_REMOVE_HEAD(&lane->queue, link);
    lane->waiting--;
    lane->running++;
    ticket->start(ticket->context);
}

void lane_enter(Lane *lane, Ticket *ticket)
{
    STAILQ_INSERT_TAIL(&lane->queue, ticket, link);
    lane->waiting++;
    start_next(lane);
}

void lane_leave(Lane *lane)
{
    lane->running--;
    start_next(lane);
}
