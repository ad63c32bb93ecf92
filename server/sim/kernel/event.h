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

typedef struct EventQueue {
    ARRAY_OF(Event) waiting;
    uint64_t *hearers; /* by type, a bit for each system that has a handler; a cache */
    bool settling;
    bool hushed;            /* the pack's triggers hear nothing */
    int32_t triggers_fired; /* in this command */
} EventQueue;

/* An event that befalls a piece, a colony or everyone, to which the caller adds the details. */
Event event_of_piece(EventType type, const Piece *piece);
Event event_of_seat(EventType type, const Seat *seat);
Event event_of_game(EventType type);

/* `amount` and `subject` may be 0. */
void event_raise(World *world, Event event, Ref subject, int32_t amount);

/* Hands the waiting events to the systems, oldest first, and then those that they raise. Called
 * from within a handler, it does nothing. */
void events_settle(World *world);

#endif
