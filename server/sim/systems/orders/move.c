/* Moving a unit, and taking the move back. */
#include "sim/systems/orders/orders.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/travel.h"

static bool takes_orders(const World *world, const Piece *piece)
{
    return travel_is_possible(world, piece) && !piece_kind(world, piece)->worker;
}

static Err plan(const World *view, const Command *command, Route *route, Fault *fault)
{
    const Piece *piece = command_piece(view, command);
    Walker walker = walker_of(view, piece);
    if (hex_equal(command->tile, piece->at))
        return fault_set(fault, ERR_NO_ROUTE, "It is there already.");
    if (known_terrain(view, walker.knower, command->tile))
        TRY(kind_check_tile(view, piece_kind(view, piece), command->tile, fault));
    route_find(view, &walker, piece->at, command->tile, 0, route);
    return route->arrives ? ERR_NONE : fault_plain(fault, ERR_NO_ROUTE);
}

Err move_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    const Piece *piece = command_piece(view, command);
    if (!takes_orders(view, piece))
        return fault_set(fault, ERR_NOT_ALLOWED, "A %s takes no orders to move.",
                         piece_kind(view, piece)->id);
    Route route;
    return command->aimed ? plan(view, command, &route, fault) : ERR_NONE;
}

void move_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    if (takes_orders(view, command_piece(view, &blank)))
        ARRAY_PUSH(*menu, blank);
}

static bool mark_option(void *preview, Hex tile)
{
    preview_mark(preview, MARK_OPTION, tile);
    return true;
}

void move_preview(const World *view, int32_t seat UNUSED, const Command *command, Preview *preview)
{
    const Piece *piece = command_piece(view, command);
    Walker walker = walker_of(view, piece);
    Route route;
    if (!command->aimed) {
        route_flood(view, &walker, piece->at, travel_budget(piece), mark_option, preview);
    } else if (plan(view, command, &route, NULL)) {
        preview_mark(preview, MARK_BAD, command->tile);
    } else {
        int32_t now = travel_foresee(piece, &route, &preview->points);
        for (int32_t i = 0; i < route.count; i++)
            preview_mark(preview, i < now ? MARK_PATH : MARK_LATER, route.items[i].to);
    }
}

void move_continue(World *world, const Piece *piece)
{
    Arrival arrival = travel_towards(world, piece, piece->goal, 0, NULL);
    if (row_is_gone(piece))
        return;
    /* The route went round all that it knew of, so whatever blocks it was unseen. */
    bool ambushed = arrival.obstacle && teams_are_foes(piece->team, arrival.obstacle->team);
    if (ambushed) {
        Event event = event_of_piece(EVENT_AMBUSHED, piece);
        event.other = arrival.obstacle;
        event_raise(world, event, 0, 0);
    }
    if (ambushed || arrival.stop == STOP_ARRIVED)
        order_give(world, piece, ORDER_NONE, piece->at);
}

static bool noticed_only_steps(const World *world, int32_t team)
{
    EACH_ITEM (Report, report, world->noticed[team].reports) {
        if (report->type != EVENT_MOVED)
            return false;
    }
    return true;
}

void move_apply(World *world, int32_t seat, const Command *command)
{
    const Piece *piece = command_piece(world, command), before = *piece;
    const Team *team = world->teams[piece->team];
    int32_t tiles_lit = team->tiles_lit;
    if (piece->recording)
        piece_add_waypoint(world, piece, command->tile);
    order_give(world, piece, ORDER_MOVE, command->tile);
    move_continue(world, piece);
    if (team->tiles_lit != tiles_lit || !noticed_only_steps(world, before.team) ||
        piece->recording || hex_equal(piece->at, before.at))
        return;
    Seat *row = EDIT(Seat, world, world->seats[seat]);
    row->undo_piece = piece->id;
    row->undo_at = before.at;
    row->undo_facing = before.facing;
    row->undo_points = before.points;
    row->undo_stride = before.stride;
}

Err undo_check(const World *view, int32_t seat, const Command *command UNUSED, Fault *fault)
{
    const Seat *row = view->seats[seat];
    const Piece *piece = FIND(Piece, view, row->undo_piece);
    if (!piece)
        return fault_set(fault, ERR_NOT_ALLOWED,
                         "Only a last move that met and revealed nothing can be taken back.");
    return kind_check_tile(view, piece_kind(view, piece), row->undo_at, fault);
}

static void forget(World *world, int32_t seat)
{
    Seat *row = EDIT(Seat, world, world->seats[seat]);
    row->undo_piece = row->undo_facing = row->undo_points = row->undo_stride = 0;
    row->undo_at = (Hex){0};
}

void undo_apply(World *world, int32_t seat, const Command *command UNUSED)
{
    const Seat *row = world->seats[seat];
    const Piece *piece = FIND(Piece, world, row->undo_piece);
    if (!solid_at(world, row->undo_at)) {
        piece_move(world, piece, row->undo_at, row->undo_facing);
        EDIT(Piece, world, piece)->points = int_min(row->undo_points, piece->max_points);
        EDIT(Piece, world, piece)->stride = row->undo_stride;
        order_give(world, piece, ORDER_NONE, piece->at);
    }
    forget(world, seat);
}

void undo_forget(World *world, int32_t seat, const Command *command)
{
    if (command->type->apply != undo_apply)
        forget(world, seat);
}
