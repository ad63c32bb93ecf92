#include "sim/kernel/event.h"

#include "sim/kernel/system.h"
#include "sim/view/witness.h"

/* High, since each event is also kept and sent. */
enum { EVENT_FUEL = 500 };

Event event_of_piece(EventType type, const Piece *piece)
{
    return (Event){type, piece->at, piece->at, piece, NULL, piece->team, piece->seat};
}

Event event_of_seat(EventType type, const Seat *seat)
{
    return (Event){type, seat->home, seat->home, NULL, NULL, seat->team, seat->number};
}

Event event_of_game(EventType type)
{
    return (Event){.type = type, .team = TEAM_NEUTRAL, .seat = NO_SEAT};
}

void event_raise(World *world, Event event, Ref subject, int32_t amount)
{
    event.subject = subject;
    event.amount = amount;
    world_burn(world, EVENT_FUEL);
    witness_event(world, &event);
    ARRAY_PUSH(world->events.waiting, event);
}

static uint64_t hearers_of(EventQueue *queue, EventType type)
{
    if (!queue->hearers)
        queue->hearers = memory_new(EVENT_COUNT, sizeof *queue->hearers);
    uint64_t *hearers = &queue->hearers[type];
    if (*hearers)
        return *hearers;
    for (int32_t i = 0; systems[i]; i++)
        *hearers |= (uint64_t)(systems[i]->on[type] || systems[i]->on_any) << i;
    return *hearers;
}

void events_settle(World *world)
{
    EventQueue *queue = &world->events;
    if (queue->settling)
        return;
    queue->settling = true;
    for (int32_t i = 0; i < queue->waiting.count && world_burn(world, 0); i++) {
        const Event event = queue->waiting.items[i];
        for (uint64_t left = hearers_of(queue, event.type); left;) {
            const System *system = systems[bits_take(&left)];
            if (system->on[event.type])
                system->on[event.type](world, &event);
            if (system->on_any)
                system->on_any(world, &event);
        }
    }
    queue->waiting.count = 0;
    queue->settling = false;
}
