/* Events are how systems hear of each other. Each team is told at once of what it can witness.
 * Systems are told later, when the world is whole again, so a handler never sees half a step. */
#ifndef SKEP_SIM_KERNEL_EVENT_H
#define SKEP_SIM_KERNEL_EVENT_H

#include "protocol/schema.h"

typedef struct World World;

/* schema/events.def says what each type makes of these. A piece may be gone by the time that a
 * handler runs: its row can still be read. */
typedef struct Event {
    EventType type;
    Hex at, from;
    const Piece *piece, *other;
    int32_t team, seat;
    Ref subject;
    int32_t amount;
} Event;

typedef void Handler(World *world, const Event *event);

/* A cache of the systems' handlers for each type that has come up. */
typedef struct Hearers {
    ARRAY_OF(Handler *) lists;    /* one after another, each ending with NULL */
    uint16_t places[EVENT_COUNT]; /* where a type's list begins, counted from 1, or 0 */
} Hearers;

typedef struct EventQueue {
    ARRAY_OF(Event) waiting;
    Hearers hearers;
    bool settling;
    bool hushed;            /* the pack's triggers hear nothing */
    int32_t triggers_fired; /* in this command */
} EventQueue;

/* An event that befalls a piece, a colony or everyone, to which the caller adds the details. */
static inline Event event_of_piece(EventType type, const Piece *piece)
{
    return (Event){type, piece->at, piece->at, piece, NULL, piece->team, piece->seat};
}

Event event_of_seat(EventType type, const Seat *seat);
Event event_of_game(EventType type);

/* The two halves of event_raise: a place at the queue's end, and what is done once it is filled. */
Event *event_reserve(World *world);
void event_post(World *world, const Event *event);

/* `amount` and `subject` may be 0. It is in line so that the event is built where it will wait. */
static inline void event_raise(World *world, Event event, Ref subject, int32_t amount)
{
    Event *waiting = event_reserve(world);
    event.subject = subject;
    event.amount = amount;
    *waiting = event;
    event_post(world, waiting);
}

/* Hands the waiting events to the systems, oldest first, and then those that they raise. Called
 * from within a handler, it does nothing. */
void events_settle(World *world);

#endif
