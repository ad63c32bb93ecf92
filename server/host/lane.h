/* A bounded queue for long work. Few jobs of a lane are under way at once, so that however many
 * runs are sent or watched, they cannot take all the workers from the matches. */
#ifndef SKEP_HOST_LANE_H
#define SKEP_HOST_LANE_H

#include <sys/queue.h>

#include "protocol/error.h"

/* It must stay put until it has started. */
typedef struct Ticket {
    void (*start)(void *context);
    void *context;
    STAILQ_ENTRY(Ticket) link;
} Ticket;

typedef struct Lane {
    const char *what; /* waits in it, for a refusal to say */
    STAILQ_HEAD(, Ticket) queue;
    int32_t waiting, running;
} Lane;

void lane_init(Lane *lane, const char *what);
/* Refuses with ERR_BUSY if that many are waiting. */
Err lane_check(const Lane *lane, int32_t most_waiting, Fault *fault);
/* Starts the ticket now or later. Its owner then leaves the lane, once. */
void lane_enter(Lane *lane, Ticket *ticket);
void lane_leave(Lane *lane);

#endif
