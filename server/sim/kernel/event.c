#include "sim/kernel/event.h"

#include "sim/kernel/system.h"
#include "sim/view/witness.h"

/* High, since each event is also kept and sent. */
enum { EVENT_FUEL = 500 };

Event event_of_seat(EventType type, const Seat *seat)
{
    return (Event){type, seat->home, seat->home, NULL, NULL, seat->team, seat->number};
}

Event event_of_game(EventType type)
{
    return (Event){.type = type, .team = TEAM_NEUTRAL, .seat = NO_SEAT};
}

Event *event_reserve(World *world)
{
    return ARRAY_ADD(world->events.waiting);
}

void event_post(World *world, const Event *event)
{
    world_burn(world, EVENT_FUEL);
    if (event_info[event->type].audience != AUDIENCE_SERVER)
        witness_event(world, event);
}

static void list_hearers(Hearers *hearers, EventType type)
{
    hearers->places[type] = (uint16_t)(hearers->lists.count + 1);
    EACH_SYSTEM (system) {
        if (system->on[type])
            ARRAY_PUSH(hearers->lists, system->on[type]);
        if (system->on_any)
            ARRAY_PUSH(hearers->lists, system->on_any);
    }
    ARRAY_PUSH(hearers->lists, NULL);
}

static Handler *const *hearers_of(Hearers *hearers, EventType type)
{
    if (!hearers->places[type])
        list_hearers(hearers, type);
    return &hearers->lists.items[hearers->places[type] - 1];
}

void events_settle(World *world)
{
    EventQueue *queue = &world->events;
    if (queue->settling)
        return;
    queue->settling = true;
    for (int32_t i = 0; i < queue->waiting.count && world_burn(world, 0); i++) {
        const Event event = queue->waiting.items[i];
        for (Handler *const *hear = hearers_of(&queue->hearers, event.type); *hear; hear++)
            (*hear)(world, &event);
    }
    queue->waiting.count = 0;
    queue->settling = false;
}
