/* Research. A team shares its findings and its queue. Each of a seat's laboratories takes the first
 * of that seat's waiting topics whose prerequisites have been found. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"
#include "sim/world/task.h"

static const TopicDef *topic_at(const World *world, Ref topic)
{
    return DEF(world->rules, topics, topic);
}

static bool is_found_or_queued(const World *world, int32_t team, Ref topic)
{
    SCAN_ROWS (Task, task, &world->state) {
        if (world_burn(world, 1) && task->topic == topic && id_owner(task->id) == team)
            return true;
    }
    return team_has_found(world, team, topic);
}

/* The first prerequisite that `holds` denies, or 0. */
static Ref first_missing(const World *world, int32_t team, Ref topic,
                         bool (*holds)(const World *world, int32_t team, Ref topic))
{
    EACH_ITEM (Ref, needed, topic_at(world, topic)->needs) {
        if (!holds(world, team, *needed))
            return *needed;
    }
    return 0;
}

static Err check_choice(const World *view, Ref topic, Fault *fault)
{
    EACH_ITEM (Ref, other, view->scenario->topics) {
        bool clash = refs_hold(topic_at(view, topic)->excludes, *other) ||
                     refs_hold(topic_at(view, *other)->excludes, topic);
        if (clash && is_found_or_queued(view, view->viewer, *other))
            return fault_because_of(fault, REASON_CHOSE_OTHER,
                                    FILL_ENTRY(topics, topic_at(view, *other)->id));
    }
    return ERR_NONE;
}

static bool has_laboratory(const World *world, int32_t seat)
{
    SCAN_OWNED (piece, world, seat) {
        if (piece_kind(world, piece)->jobs.researches)
            return true;
    }
    return false;
}

static Err research_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    Ref topic = command->subject;
    if (!refs_hold(view->scenario->topics, topic))
        return fault_because_of(fault, REASON_NO_TOPIC,
                                FILL_ENTRY(topics, topic_at(view, topic)->id));
    if (is_found_or_queued(view, view->viewer, topic))
        return fault_plain(fault, ERR_ALREADY_DONE);
    TRY(check_choice(view, topic, fault));
    Ref missing = first_missing(view, view->viewer, topic, is_found_or_queued);
    if (missing)
        return fault_because_of(fault, REASON_NEEDS_TOPIC,
                                FILL_ENTRY(topics, topic_at(view, missing)->id));
    if (!has_laboratory(view, seat))
        return fault_because(fault, REASON_NO_LABORATORY);
    return task_check(view, seat, &topic_at(view, topic)->cost, fault);
}

static void research_apply(World *world, int32_t seat, const Command *command)
{
    const TopicDef *topic = topic_at(world, command->subject);
    Task task = {.type = TASK_RESEARCH, .seat = seat, .topic = command->subject};
    task.work_needed = topic->work;
    task_add(world, task, &topic->cost);
}

static void research_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    EACH_ITEM (Ref, topic, view->scenario->topics) {
        blank.subject = *topic;
        if (!is_found_or_queued(view, view->viewer, *topic))
            ARRAY_PUSH(*menu, blank);
    }
}

static void research_label(const World *view, const Command *command, Label *label)
{
    label->cost = topic_at(view, command->subject)->cost;
}

static const CommandType commands[] = {
    {"research",
     {{"topic", SLOT_SUBJECT, SECTION_TOPICS}},
     true,
     research_check,
     research_apply,
     research_offer,
     research_label},
};

static void fill_laboratories(World *world)
{
    EACH_ROW (Task, task, &world->state) {
        if (task->type != TASK_RESEARCH || task->piece ||
            first_missing(world, id_owner(task->id), task->topic, team_has_found))
            continue;
        EACH_OWNED (piece, world, task->seat) {
            if (!task->piece && piece_kind(world, piece)->jobs.researches && !task_at(world, piece))
                EDIT(Task, world, task)->piece = piece->id;
        }
    }
}

static void study(World *world)
{
    EACH_ROW (Task, task, &world->state) {
        if (task->type != TASK_RESEARCH || !task_work(world, task))
            continue;
        const Piece *laboratory = FIND(Piece, world, task->piece);
        REMOVE(Task, world, task);
        ADD(Finding, world, laboratory->team)->topic = task->topic;
        event_raise(world, event_of_piece(EVENT_RESEARCHED, laboratory), task->topic, 0);
        Scope scope = scope_of_seat(world, task->seat);
        effects_apply_at(world, &scope, topic_at(world, task->topic)->effects);
    }
}

static void cancel_dependents(World *world, const Event *event)
{
    EACH_ROW (Task, task, &world->state) {
        if (event->amount == TASK_RESEARCH && task->topic &&
            first_missing(world, id_owner(task->id), task->topic, is_found_or_queued))
            task_cancel(world, task);
    }
}

FUNCTION(found)
{
    return team_has_found(scope->world, scope->team, arguments[0]);
}

FUNCTION(findings)
{
    return scope->world->rows_owned[TABLE_FINDING][scope->team];
}

static const Function functions[] = {
    {"found", found, 1, SECTION_TOPICS, .doc = "Whether our team has researched the topic."},
    {"findings", findings, .doc = "How many topics it has researched."},
};

const System research_system = {
    .name = "research",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_WORK] = fill_laboratories, [PHASE_PRODUCE] = study},
    .on = {[EVENT_CANCELLED] = cancel_dependents},
};
