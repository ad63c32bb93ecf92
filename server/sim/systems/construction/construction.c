/* Construction: building, upgrading, repairing and demolishing, and calling off any task. */
#include "protocol/reason.h"
#include "sim/systems/construction/site.h"
#include "sim/world/fog.h"
#include "sim/world/harm.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"
#include "sim/world/task.h"

/* Rounded up at each step, so that even the cheapest thing grows dearer. */
static Amounts build_cost(const World *world, int32_t seat, Ref kind)
{
    const KindDef *def = DEF(world->rules, pieces, kind);
    Amounts cost = def->cost;
    if (!def->dearer_percent)
        return cost;
    EACH_OWNED (piece, world, seat) {
        for (int32_t i = 0; piece->kind == kind && i < MAX_RESOURCES; i++)
            cost.of[i] = int_clamp(((int64_t)cost.of[i] * (100 + def->dearer_percent) + 99) / 100,
                                   0, MAX_AMOUNT);
    }
    return cost;
}

static Err check_kind(const World *view, int32_t seat, Ref kind, Amounts cost, Fault *fault)
{
    TRY(topic_check_known(view, view->viewer, DEF(view->rules, pieces, kind)->needs, fault));
    return task_check(view, seat, &cost, fault);
}

static void order_kind(World *world, TaskType type, const Piece *piece, Ref kind, Amounts cost)
{
    Task task = {.type = (int32_t)type, .seat = piece->seat, .kind = kind, .piece = piece->id};
    task.work_needed = DEF(world->rules, pieces, kind)->work;
    task_add(world, task, &cost);
}

static Err build_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    if (!refs_hold(view->scenario->builds, command->subject))
        return fault_because_of(fault, REASON_NOT_ON_OFFER,
                                FILL_ENTRY(pieces, DEF(view->rules, pieces, command->subject)->id));
    if (!world_has_room(view, TABLE_PIECE, view->viewer))
        return fault_because(fault, REASON_TEAM_FULL);
    TRY(check_kind(view, seat, command->subject, build_cost(view, seat, command->subject), fault));
    return command->aimed ? site_check(view, seat, command, fault) : ERR_NONE;
}

static void build_apply(World *world, int32_t seat, const Command *command)
{
    Amounts cost = build_cost(world, seat, command->subject);
    const Piece *site = piece_add(world, (Placement){command->subject, seat_team(world, seat), seat,
                                                     command->tile, command->rotation, true});
    if (site)
        order_kind(world, TASK_BUILD, site, site->kind, cost);
}

static void build_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    menu_add_each(menu, blank, view->scenario->builds);
}

static void build_label(const World *view, const Command *command, Label *label)
{
    label->cost = build_cost(view, label->seat, command->subject);
}

static Err check_free_building(const World *view, const Piece *piece, Fault *fault)
{
    if (!piece_is_building(view, piece))
        return fault_set(fault, ERR_NOT_ALLOWED, "That is not a building.");
    if (task_needs_builders(task_at(view, piece)))
        return fault_because(fault, REASON_BUILDERS_BUSY);
    return ERR_NONE;
}

static Ref upgrade_of(const World *view, const Command *command)
{
    return piece_kind(view, command_piece(view, command))->upgrade;
}

static Amounts upgrade_cost(const World *view, const Command *command)
{
    return DEF(view->rules, pieces, upgrade_of(view, command))->cost;
}

static Err upgrade_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(check_free_building(view, command_piece(view, command), fault));
    Ref upgrade = upgrade_of(view, command);
    if (!upgrade)
        return fault_because(fault, REASON_NO_UPGRADE);
    return check_kind(view, seat, upgrade, upgrade_cost(view, command), fault);
}

static void upgrade_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    order_kind(world, TASK_UPGRADE, command_piece(world, command), upgrade_of(world, command),
               upgrade_cost(world, command));
}

static void upgrade_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    if (upgrade_of(view, &blank) && !command_piece(view, &blank)->site)
        ARRAY_PUSH(*menu, blank);
}

static void upgrade_label(const World *view, const Command *command, Label *label)
{
    *label = (Label){SECTION_PIECES, upgrade_of(view, command)};
    label->cost = DEF(view->rules, pieces, label->subject)->cost;
}

/* Mending takes half the cost and work of the share that was lost. The cost is rounded up, or
 * little and often would be free. */
static Amounts repair_cost(const World *world, const Piece *piece)
{
    Amounts cost = piece_kind(world, piece)->cost;
    Amounts spared = amounts_share(&cost, piece->max_health + piece->health, 2 * piece->max_health);
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        cost.of[i] -= spared.of[i];
    return cost;
}

static Err repair_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const Piece *piece = command_piece(view, command);
    TRY(check_free_building(view, piece, fault));
    if (piece->health == piece->max_health)
        return fault_because(fault, REASON_UNDAMAGED);
    Amounts cost = repair_cost(view, piece);
    return task_check(view, seat, &cost, fault);
}

static void repair_apply(World *world, int32_t seat, const Command *command)
{
    const Piece *piece = command_piece(world, command);
    Amounts cost = repair_cost(world, piece);
    Task task = {.type = TASK_REPAIR, .seat = seat, .kind = piece->kind, .piece = piece->id};
    task.mends = piece->max_health - piece->health;
    int64_t work = (int64_t)piece_kind(world, piece)->work * task.mends;
    task.work_needed = int_max(1, (int32_t)(work / piece->max_health / 2));
    task_add(world, task, &cost);
}

static void repair_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    const Piece *piece = command_piece(view, &blank);
    if (piece_is_built(view, piece) && piece->health < piece->max_health)
        ARRAY_PUSH(*menu, blank);
}

static void repair_label(const World *view, const Command *command, Label *label)
{
    label->cost = repair_cost(view, command_piece(view, command));
}

static Err demolish_check(const World *view, int32_t seat UNUSED, const Command *command,
                          Fault *fault)
{
    const Piece *piece = command_piece(view, command);
    if (!piece_is_building(view, piece) || piece_kind(view, piece)->vital)
        return fault_because(fault, REASON_MUST_STAND);
    return ERR_NONE;
}

static void demolish_apply(World *world, int32_t seat, const Command *command)
{
    const Piece *piece = command_piece(world, command);
    Amounts refund = amounts_share(&piece_kind(world, piece)->cost,
                                   world->scenario->colony.refund_percent * piece->health,
                                   100 * piece->max_health);
    if (!piece->site)
        stock_refund(world, seat, &refund);
    piece_remove(world, piece, EVENT_VANISHED, NULL);
}

static Err cancel_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const Task *task = FIND(Task, view, command->row);
    return task && task->seat == seat ? ERR_NONE
                                      : fault_set(fault, ERR_NOT_ALLOWED, "You have no such task.");
}

static void cancel_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    task_cancel(world, FIND(Task, world, command->row));
}

static void cancel_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_ROW (Task, task, &view->state) {
        blank.row = task->id;
        if (task->seat == seat)
            ARRAY_PUSH(*menu, blank);
    }
}

static void cancel_label(const World *view, const Command *command, Label *label)
{
    const Task *task = FIND(Task, view, command->row);
    *label =
        task->topic ? (Label){SECTION_TOPICS, task->topic} : (Label){SECTION_PIECES, task->kind};
}

static const CommandType commands[] = {
    {"build",
     {{"kind", SLOT_SUBJECT, SECTION_PIECES}, TILE_ARGUMENT, ROTATION_ARGUMENT},
     true,
     build_check,
     build_apply,
     build_offer,
     build_label,
     site_preview,
     site_suggest},
    {"upgrade", {PIECE_ARGUMENT}, true, upgrade_check, upgrade_apply, upgrade_offer, upgrade_label},
    {"repair", {PIECE_ARGUMENT}, true, repair_check, repair_apply, repair_offer, repair_label},
    {"demolish", {PIECE_ARGUMENT}, false, demolish_check, demolish_apply, offer_if_legal},
    {"cancel", {{"task", SLOT_ROW}}, true, cancel_check, cancel_apply, cancel_offer, cancel_label},
};

static int32_t health_earned(const Piece *site, const Task *task)
{
    return (int32_t)((int64_t)(site->max_health - 1) * task->work_done / task->work_needed);
}

static void finish(World *world, const Piece *piece, const Task *task)
{
    REMOVE(Task, world, task);
    EDIT(Piece, world, piece)->labour = 0;
    if (task->type == TASK_REPAIR) {
        harm_heal(world, piece, task->mends);
        return;
    }
    EDIT(Piece, world, piece)->site = false;
    bool fully_staffed = piece->staff == piece_kind(world, piece)->jobs.slots;
    piece_become(world, piece, task->kind);
    if (fully_staffed)
        EDIT(Piece, world, piece)->staff = piece_kind(world, piece)->jobs.slots;
    fog_look(world, piece);
    event_raise(world, event_of_piece(EVENT_BUILT, piece), task->kind, 0);
}

/* A site gains its health with the work, so wounds that it takes on the way stay with it. */
static void raise_buildings(World *world)
{
    EACH_ROW (Task, task, &world->state) {
        const Piece *piece = FIND(Piece, world, task->piece);
        if (!piece || !task_needs_builders(task))
            continue;
        int32_t earned = health_earned(piece, task);
        bool done = task_work(world, task);
        if (piece->site)
            EDIT(Piece, world, piece)->health =
                int_min(piece->max_health, piece->health + health_earned(piece, task) - earned);
        if (done)
            finish(world, piece, task);
    }
}

static void clear_site(World *world, const Event *event)
{
    if (event->amount == TASK_BUILD && event->piece)
        piece_remove(world, event->piece, EVENT_VANISHED, NULL);
}

/* Research waits for another laboratory. Other work is refunded, unless it was destroyed. */
static void drop_tasks(World *world, const Event *event)
{
    EACH_ROW (Task, task, &world->state) {
        if (!world_burn(world, 1) || task->piece != event->piece->id)
            continue;
        if (task->type == TASK_RESEARCH)
            EDIT(Task, world, task)->piece = 0;
        else if (event->type == EVENT_DIED)
            REMOVE(Task, world, task);
        else
            task_cancel(world, task);
    }
}

const System construction_system = {
    .name = "construction",
    .commands = SLICE(commands),
    .phase = {[PHASE_PRODUCE] = raise_buildings},
    .on =
        {[EVENT_CANCELLED] = clear_site, [EVENT_DIED] = drop_tasks, [EVENT_VANISHED] = drop_tasks},
};
