/* Work that is paid for in advance, and done by the labour that gathers at a building. A building
 * does one task at a time: work on itself first, and then the rest in the order of their ids. */
#ifndef SKEP_SIM_WORLD_TASK_H
#define SKEP_SIM_WORLD_TASK_H

#include "sim/kernel/world.h"

static inline bool task_needs_builders(const Task *task)
{
    return task && task->type != TASK_TRAIN && task->type != TASK_RESEARCH;
}

Err task_check(const World *view, int32_t seat, const Amounts *cost, Fault *fault);
/* Pays for a task. `like` has its type, seat, subject, piece and work. */
void task_add(World *world, Task like, const Amounts *cost);

/* What a building is working on, or NULL. */
const Task *task_at(const World *world, const Piece *building);
/* Moves labour from its building into a task that is next there. True once it is finished. */
bool task_work(World *world, const Task *task);

/* All that was paid within the turn of the order, and the scenario's share later. */
Amounts task_refund(const World *world, const Task *task);
/* Refunds and removes it, and raises CANCELLED. */
void task_cancel(World *world, const Task *task);

#endif
