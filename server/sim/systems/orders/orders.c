/* Standing orders. A soldier on guard goes for what comes within the scenario's leash of its post.
 * Anything else on guard, such as a queen or a tower, strikes from where it stands. */
#include "sim/systems/orders/orders.h"

#include "sim/world/piece.h"
#include "sim/world/tactics.h"
#include "sim/world/travel.h"

/* A chase can take a guard this far past its leash. Any further out, it is on the march. */
enum { CHASE_SLACK = 2 };

void order_give(World *world, const Piece *piece, Order order, Hex tile)
{
    Piece *edited = EDIT(Piece, world, piece);
    edited->order = (int32_t)order;
    edited->post = edited->goal = tile;
    if (order != ORDER_PATROL && !(piece->recording && order != ORDER_GUARD))
        piece_clear_waypoints(world, piece);
}

static Err mobile_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    Command unaimed = *command;
    unaimed.aimed = false;
    return move_check(view, seat, &unaimed, fault);
}

static void guard_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    const Piece *piece = command_piece(world, command);
    order_give(world, piece, ORDER_GUARD, command->aimed ? command->tile : piece->at);
}

static void halt_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    const Piece *piece = command_piece(world, command);
    piece_clear_waypoints(world, piece);
    order_give(world, piece, ORDER_NONE, piece->at);
}

static void halt_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    if (command_piece(view, &blank)->order != ORDER_NONE)
        move_offer(view, seat, blank, menu);
}

static void patrol_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    const Piece *piece = command_piece(world, command);
    piece_clear_waypoints(world, piece);
    piece_add_waypoint(world, piece, command->tile);
    piece_add_waypoint(world, piece, piece->at);
    order_give(world, piece, ORDER_PATROL, piece->at);
}

/* The first starts a route here. The second ends it, and the unit patrols what was played. */
static void record_apply(World *world, int32_t seat, const Command *command)
{
    const Piece *piece = command_piece(world, command);
    if (piece->recording) {
        EDIT(Piece, world, piece)->recording = false;
        order_give(world, piece, piece->waypoints > 1 ? ORDER_PATROL : ORDER_NONE, piece->at);
    } else {
        halt_apply(world, seat, command);
        piece_add_waypoint(world, piece, piece->at);
        EDIT(Piece, world, piece)->recording = true;
    }
}

static void rally_apply(World *world, int32_t seat, const Command *command)
{
    Seat *row = EDIT(Seat, world, world->seats[seat]);
    row->rallied = true;
    row->rally = command->tile;
    EACH_OWNED (piece, world, seat) {
        if (piece_kind(world, piece)->soldier)
            order_give(world, piece, ORDER_GUARD, command->tile);
    }
}

static void rally_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_OWNED (piece, view, seat) {
        if (piece_kind(view, piece)->soldier) {
            ARRAY_PUSH(*menu, blank);
            return;
        }
    }
}

static const CommandType commands[] = {
    {"move",
     {PIECE_ARGUMENT, TILE_ARGUMENT},
     false,
     move_check,
     move_apply,
     move_offer,
     .preview = move_preview,
     .suggest = move_suggest},
    {"guard",
     {PIECE_ARGUMENT, {"tile", SLOT_TILE, .optional = true}},
     false,
     mobile_check,
     guard_apply,
     move_offer},
    {"patrol",
     {PIECE_ARGUMENT, TILE_ARGUMENT},
     false,
     move_check,
     patrol_apply,
     move_offer,
     .preview = move_preview},
    {"record", {PIECE_ARGUMENT}, false, mobile_check, record_apply, move_offer},
    {"halt", {PIECE_ARGUMENT}, false, mobile_check, halt_apply, halt_offer},
    {"rally", {TILE_ARGUMENT}, .apply = rally_apply, .offer = rally_offer},
    {"undo", .check = undo_check, .apply = undo_apply, .offer = offer_if_legal},
};

static void enlist(World *world, const Event *event)
{
    const Piece *piece = event->piece;
    const KindDef *kind = piece_kind(world, piece);
    if (!piece_stands(piece) || piece->seat == NO_SEAT || kind->worker || !piece->max_points)
        return;
    const Seat *seat = world->seats[piece->seat];
    order_give(world, piece, ORDER_GUARD, kind->soldier && seat->rallied ? seat->rally : piece->at);
}

/* A unit that leaves by its own thruster, glide or grapple has moved, and does not go back. */
static void leave_post(World *world, const Event *event)
{
    const Piece *piece = event->piece;
    if (event->other == piece && piece_stands(piece) && piece->seat != NO_SEAT)
        order_give(world, piece, ORDER_NONE, piece->at);
}

static bool prey_is_near(const World *world, const Piece *piece)
{
    return piece_kind(world, piece)->soldier &&
           tactics_prey(world, piece, piece->at, world->scenario->leash);
}

/* Gives whether it had prey to go for. */
static bool fight_around(World *world, const Piece *piece, Hex centre)
{
    int32_t leash = piece_kind(world, piece)->soldier ? world->scenario->leash : -1;
    const Piece *prey = tactics_prey(world, piece, centre, leash);
    tactics_fight(world, piece, prey, centre, leash);
    return prey || row_is_gone(piece);
}

static void keep_guard(World *world, const Piece *piece)
{
    bool marching = hex_distance(piece->at, piece->post) > world->scenario->leash + CHASE_SLACK;
    if (fight_around(world, piece, marching ? piece->at : piece->post) ||
        hex_equal(piece->at, piece->post))
        return;
    travel_approach(world, piece, piece->post, 0, marching ? prey_is_near : NULL);
    if (marching && !row_is_gone(piece))
        fight_around(world, piece, piece->at);
}

static void keep_patrol(World *world, const Piece *piece)
{
    if (fight_around(world, piece, piece->at))
        return;
    tactics_patrol(world, piece, prey_is_near);
    if (!row_is_gone(piece))
        fight_around(world, piece, piece->at);
}

static void follow_order(World *world, const Piece *piece)
{
    if (piece->order == ORDER_MOVE)
        move_continue(world, piece);
    else if (piece->order == ORDER_GUARD)
        keep_guard(world, piece);
    else if (piece->order == ORDER_PATROL)
        keep_patrol(world, piece);
}

const System orders_system = {
    .name = "orders",
    .commands = SLICE(commands),
    .on = {[EVENT_APPEARED] = enlist,
           [EVENT_BUILT] = enlist,
           [EVENT_LAUNCHED] = leave_post,
           [EVENT_ACTED] = undo_forget_team},
    .before_command = undo_forget,
    .autopilot = follow_order,
};
