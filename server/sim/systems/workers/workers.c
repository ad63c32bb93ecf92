/* Workers. Each is a state machine: idle, it picks where to go; it moves there; and at its
 * workplace it works a shift, flying that building's flight path and adding to its labour. */
#include "protocol/reason.h"
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/systems/workers/jobs.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/travel.h"

enum { MAX_STAFF = 100, MAX_LABOUR = 1000000 };

static Err staff_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    int32_t slots = piece_kind(view, command_piece(view, command))->jobs.slots;
    if (!slots || command->amount > slots)
        return fault_set(fault, ERR_NO_ROOM, "It has room for %d workers.", slots);
    return ERR_NONE;
}

static void staff_apply(World *world, int32_t seat, const Command *command)
{
    EDIT(Piece, world, command_piece(world, command))->staff = command->amount;
    jobs_share_out(world, seat);
}

static void staff_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    int32_t slots = piece_kind(view, command_piece(view, &blank))->jobs.slots;
    for (blank.amount = 0; slots && blank.amount <= slots; blank.amount++)
        ARRAY_PUSH(*menu, blank);
}

static Err assign_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    if (!piece_kind(view, command_piece(view, command))->worker)
        return fault_set(fault, ERR_NOT_ALLOWED, "That is not a worker.");
    if (!command->aimed)
        return ERR_NONE;
    const Piece *building = solid_at(view, command->tile);
    int32_t room = building && building->seat == seat ? jobs_slots(view, building) : 0;
    if (!room)
        return fault_because(fault, REASON_NO_JOBS);
    EACH_OWNED (other, view, seat)
        room -= other->pinned && other->workplace == building->id && other->id != command->piece;
    return room > 0 ? ERR_NONE : fault_because(fault, REASON_JOBS_FILLED);
}

static void assign_apply(World *world, int32_t seat, const Command *command)
{
    const Piece *building = solid_at(world, command->tile);
    Piece *worker = EDIT(Piece, world, command_piece(world, command));
    worker->pinned = true;
    worker->workplace = building->id;
    worker->goal = building->at;
    worker->errand = ERRAND_MOVE;
    jobs_share_out(world, seat);
}

static void assign_preview(const World *view, int32_t seat, const Command *command,
                           Preview *preview)
{
    EACH_OWNED (building, view, seat) {
        Command there = command_aimed(*command, building->at);
        bool chosen = command->aimed && solid_at(view, command->tile) == building;
        if (!piece_is_building(view, building) || (command->aimed && !chosen) ||
            !command_is_legal(view, seat, &there))
            continue;
        Footprint footprint = piece_footprint(view, building);
        EACH_ITEM (Hex, tile, footprint)
            preview_mark(preview, chosen ? MARK_AREA : MARK_OPTION, *tile);
    }
}

static Err unassign_check(const World *view, int32_t seat UNUSED, const Command *command,
                          Fault *fault)
{
    if (!command_piece(view, command)->pinned)
        return fault_because(fault, REASON_NOT_ASSIGNED);
    return ERR_NONE;
}

static void unassign_apply(World *world, int32_t seat, const Command *command)
{
    EDIT(Piece, world, command_piece(world, command))->pinned = false;
    jobs_share_out(world, seat);
}

static const CommandType commands[] = {
    {"staff",
     {PIECE_ARGUMENT, {"count", SLOT_AMOUNT, .max = MAX_STAFF}},
     true,
     staff_check,
     staff_apply,
     staff_offer},
    {"assign",
     {PIECE_ARGUMENT, TILE_ARGUMENT},
     true,
     assign_check,
     assign_apply,
     offer_if_legal,
     .preview = assign_preview},
    {"unassign", {PIECE_ARGUMENT}, true, unassign_check, unassign_apply, offer_if_legal},
};

static const Piece *any_building(const World *world, int32_t seat, Roll roll)
{
    int32_t count = 0;
    SCAN_OWNED (piece, world, seat)
        count += piece_is_building(world, piece);
    roll.purpose = "stroll";
    int32_t chosen = count ? dice_roll(world, roll, count) : 0;
    SCAN_OWNED (piece, world, seat) {
        if (piece_is_building(world, piece) && chosen-- == 0)
            return piece;
    }
    return NULL;
}

/* `rank` is its place among its colony's workers, since several may share a tile. */
static void choose_errand(World *world, const Piece *worker, int32_t rank)
{
    const ColonyDef *colony = &world->scenario->colony;
    Roll roll = {"errand", worker->at, world->seats[worker->seat]->home, rank};
    int32_t luck = dice_roll(world, roll, 100);
    const Piece *building = NULL;
    if (luck < colony->work_percent)
        building = FIND(Piece, world, worker->workplace);
    if (!building && luck < colony->work_percent + colony->home_percent)
        building = FIND(Piece, world, worker->home);
    if (!building)
        building = any_building(world, worker->seat, roll);
    if (building) {
        EDIT(Piece, world, worker)->errand = ERRAND_MOVE;
        EDIT(Piece, world, worker)->goal = building->at;
    }
}

static void go_on_errand(World *world, const Piece *worker)
{
    if (travel_towards(world, worker, worker->goal, 0, NULL).stop != STOP_ARRIVED)
        return;
    const Piece *workplace = FIND(Piece, world, worker->workplace);
    bool at_work = workplace && hex_equal(workplace->at, worker->goal) &&
                   piece_distance(world, workplace, worker->at) <= 1;
    Piece *edited = EDIT(Piece, world, worker);
    edited->errand = at_work ? ERRAND_WORK : ERRAND_IDLE;
    edited->shift_turns = at_work ? world->scenario->colony.shift_turns : 0;
}

static void add_labour(World *world, const Piece *building, int32_t labour)
{
    int32_t bonus = building->site ? 0 : building->work;
    EDIT(Piece, world, building)->labour =
        int_clamp(building->labour + (int64_t)labour * (100 + bonus) / 100, 0, MAX_LABOUR);
}

static void work_shift(World *world, const Piece *worker, int32_t rank)
{
    const Piece *workplace = FIND(Piece, world, worker->workplace);
    Piece *edited = EDIT(Piece, world, worker);
    edited->shift_turns -= worker->shift_turns > 0;
    if (!worker->shift_turns || !workplace)
        edited->errand = ERRAND_IDLE;
    if (!workplace)
        return;
    add_labour(world, workplace, worker->work);
    Hexes flight = piece_kind(world, workplace)->flight;
    if (flight.count) {
        Hex offset = flight.items[(world->game->turn + rank) % flight.count];
        travel_approach(world, worker,
                        hex_add(workplace->at, hex_rotate(offset, workplace->facing)), 0, NULL);
    }
}

static void run_colony(World *world, int32_t seat)
{
    jobs_share_out(world, seat);
    jobs_find_homes(world, seat);
    int32_t rank = 0;
    EACH_OWNED (piece, world, seat) {
        const KindDef *kind = piece_kind(world, piece);
        int32_t unaided = piece->site ? world->scenario->colony.site_labour : kind->jobs.labour;
        if (unaided)
            add_labour(world, piece, unaided);
        if (!kind->worker)
            continue;
        if (piece->errand == ERRAND_IDLE)
            choose_errand(world, piece, rank);
        if (piece->errand == ERRAND_MOVE)
            go_on_errand(world, piece);
        if (piece->errand == ERRAND_WORK && !row_is_gone(piece))
            work_shift(world, piece, rank);
        rank++;
    }
}

static void run_colonies(World *world)
{
    EACH_SEAT (seat, world)
        run_colony(world, seat);
}

static void settle_in(World *world)
{
    EACH_SEAT (seat, world) {
        jobs_share_out(world, seat);
        jobs_find_homes(world, seat);
    }
}

const System workers_system = {
    .name = "workers",
    .commands = SLICE(commands),
    .phase = {[PHASE_FOUND] = settle_in, [PHASE_WORK] = run_colonies},
};
