/* Nurseries: raising new bees, and counting the room that the colony has for them. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"
#include "sim/world/task.h"

static int32_t queue_length(const World *world, const Piece *building)
{
    int32_t length = 0;
    SCAN_ROWS (Task, task, &world->state)
        length += world_burn(world, 1) && task->piece == building->id;
    return length;
}

static bool trains(const World *world, const Piece *building, Ref kind)
{
    return refs_hold(piece_kind(world, building)->trains, kind);
}

/* The one that the command names, or else the one with the shortest queue. */
static const Piece *nursery_for(const World *world, int32_t seat, const Command *command)
{
    const Piece *best = NULL;
    SCAN_OWNED (piece, world, seat) {
        if (trains(world, piece, command->subject) &&
            (!command->piece || command->piece == piece->id) &&
            (!best || queue_length(world, piece) < queue_length(world, best)))
            best = piece;
    }
    return best;
}

static Err train_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const KindDef *kind = DEF(view->rules, pieces, command->subject);
    if (!nursery_for(view, seat, command))
        return fault_because_of(fault, REASON_NO_NURSERY, FILL_ENTRY(pieces, kind->id));
    TRY(topic_check_known(view, view->viewer, kind->needs, fault));
    const Seat *row = view->seats[seat];
    if (row->bees >= row->housing && !view->scenario->sandbox)
        return fault_because_of(fault, REASON_NO_HOUSING, FILL_NUMBER(row->bees),
                                FILL_NUMBER(row->housing));
    return task_check(view, seat, &kind->cost, fault);
}

static void train_apply(World *world, int32_t seat, const Command *command)
{
    const KindDef *kind = DEF(world->rules, pieces, command->subject);
    Task task = {.type = TASK_TRAIN, .seat = seat, .kind = command->subject};
    task.piece = nursery_for(world, seat, command)->id;
    task.work_needed = kind->work;
    task_add(world, task, &kind->cost);
}

static void train_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    int32_t first = menu->count;
    EACH_OWNED (piece, view, seat) {
        EACH_ITEM (Ref, kind, piece_kind(view, piece)->trains) {
            bool skipped = blank.piece && blank.piece != piece->id;
            for (int32_t i = first; i < menu->count; i++)
                skipped |= menu->items[i].subject == *kind;
            blank.subject = *kind;
            if (!skipped)
                ARRAY_PUSH(*menu, blank);
        }
    }
}

static void train_label(const World *view, const Command *command, Label *label)
{
    label->cost = DEF(view->rules, pieces, command->subject)->cost;
}

static const CommandType commands[] = {
    {"train",
     {{"kind", SLOT_SUBJECT, SECTION_PIECES}, {"piece", SLOT_PIECE, .optional = true}},
     true,
     train_check,
     train_apply,
     train_offer,
     train_label},
};

/* A bee for which there is no room on the board waits. */
static void hatch(World *world)
{
    EACH_ROW (Task, task, &world->state) {
        if (task->type != TASK_TRAIN || !task_work(world, task))
            continue;
        const Piece *nursery = FIND(Piece, world, task->piece);
        const Piece *bee = piece_add_near(world, (Placement){task->kind, nursery->team, task->seat,
                                                             nursery->at, nursery->facing});
        if (bee) {
            REMOVE(Task, world, task);
            Event event = event_of_piece(EVENT_TRAINED, bee);
            event.other = nursery;
            event_raise(world, event, bee->kind, 0);
        }
    }
}

static void count_bees(World *world)
{
    int32_t bees[MAX_SEATS] = {0}, housing[MAX_SEATS] = {0};
    SCAN_PIECES (piece, world) {
        if (piece->seat != NO_SEAT && !piece->site) {
            bees[piece->seat] += piece_kind(world, piece)->class == CLASS_UNIT;
            housing[piece->seat] += piece->housing;
        }
    }
    SCAN_ROWS (Task, task, &world->state)
        bees[task->seat] += task->type == TASK_TRAIN;
    for (int32_t seat = 0; seat < world->setup.seat_count; seat++) {
        SET(Seat, world, world->seats[seat], bees, bees[seat]);
        SET(Seat, world, world->seats[seat], housing, housing[seat]);
    }
}

FUNCTION(vacancies)
{
    if (scope->seat == NO_SEAT)
        return 0;
    return scope->world->seats[scope->seat]->housing - scope->world->seats[scope->seat]->bees;
}

static const Function functions[] = {
    {"vacancies", vacancies, .doc = "Our colony's housing, less its bees."},
};

const System nursery_system = {
    .name = "nursery",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_PRODUCE] = hatch, [PHASE_TIDY] = count_bees},
};
