#include "sim/world/task.h"

#include <string.h>

#include "protocol/reason.h"
#include "sim/world/stock.h"

Err task_check(const World *view, int32_t seat, const Amounts *cost, Fault *fault)
{
    if (!world_has_room(view, TABLE_TASK, seat_team(view, seat)))
        return fault_because(fault, REASON_QUEUE_FULL);
    return stock_check(view, seat, cost, fault);
}

void task_add(World *world, Task like, const Amounts *cost)
{
    Task *task = ADD(Task, world, seat_team(world, like.seat));
    CHECK(task);
    like.id = task->id;
    like.turn = world->game->turn;
    memcpy(like.paid, cost->of, sizeof like.paid);
    *task = like;
    stock_pay(world, like.seat, cost);
}

const Task *task_at(const World *world, const Piece *building)
{
    const Task *first = NULL;
    world_burn(world, world->state.tables[TABLE_TASK].rows.count);
    SCAN_ROWS (Task, task, &world->state) {
        if (task->piece != building->id)
            continue;
        if (task_needs_builders(task))
            return task;
        first = first ? first : task;
    }
    return first;
}

bool task_work(World *world, const Task *task)
{
    const Piece *building = FIND(Piece, world, task->piece);
    if (!building || task_at(world, building) != task)
        return false;
    int32_t labour = int_min(building->labour, task->work_needed - task->work_done);
    EDIT(Piece, world, building)->labour -= labour;
    EDIT(Task, world, task)->work_done += labour;
    return task->work_done == task->work_needed;
}

Amounts task_refund(const World *world, const Task *task)
{
    Amounts paid;
    memcpy(paid.of, task->paid, sizeof paid.of);
    bool same_turn = task->turn == world->game->turn;
    return amounts_share(&paid, same_turn ? 100 : world->scenario->colony.refund_percent, 100);
}

void task_cancel(World *world, const Task *task)
{
    Amounts refund = task_refund(world, task);
    stock_refund(world, task->seat, &refund);
    REMOVE(Task, world, task);
    Event event = event_of_seat(EVENT_CANCELLED, world->seats[task->seat]);
    event.piece = FIND(Piece, world, task->piece);
    event_raise(world, event, 0, task->type);
}
