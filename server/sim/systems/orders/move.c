/* Moving a unit, and taking the move back. */
#include "sim/systems/orders/orders.h"

#include <string.h>

#include "protocol/reason.h"
#include "sim/world/foresight.h"
#include "sim/world/piece.h"
#include "sim/world/prowl.h"
#include "sim/world/spots.h"
#include "sim/world/tactics.h"
#include "sim/world/travel.h"

static bool takes_orders(const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    return travel_is_possible(world, piece) && !kind->worker && !kind->racer && !kind->flock.radius;
}

/* A player's move takes any short cut that is within this turn's reach. */
static Walker walker_for_move(const World *world, const Piece *piece)
{
    Walker walker = walker_of(world, piece);
    walker.thorough = travel_budget(piece);
    return walker;
}

static Err plan(const World *view, const Command *command, Route *route, Fault *fault)
{
    const Piece *piece = command_piece(view, command);
    bool moves = command->type->apply == move_apply;
    Walker walker = moves ? walker_for_move(view, piece) : walker_of(view, piece);
    if (hex_equal(command->tile, piece->at))
        return fault_because(fault, REASON_ALREADY_THERE);
    if (known_terrain(view, walker.knower, command->tile))
        TRY(kind_check_tile(view, piece_kind(view, piece), command->tile, fault));
    route_find(view, &walker, piece->at, command->tile, 0, route);
    return route->arrives ? ERR_NONE : fault_plain(fault, ERR_NO_ROUTE);
}

Err move_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    const Piece *piece = command_piece(view, command);
    if (!takes_orders(view, piece))
        return fault_because_of(fault, REASON_IMMOBILE,
                                FILL_ENTRY(pieces, piece_kind(view, piece)->id));
    if (command->type->apply == move_apply && piece->recording && piece->waypoints == MAX_WAYPOINTS)
        return fault_because_of(fault, REASON_ROUTE_FULL, FILL_NUMBER(MAX_WAYPOINTS));
    Route route;
    return command->aimed ? plan(view, command, &route, fault) : ERR_NONE;
}

void move_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    if (takes_orders(view, command_piece(view, &blank)))
        ARRAY_PUSH(*menu, blank);
}

typedef struct Range {
    const World *view;
    const Piece *piece;
    Layer seen;
    ARRAY_OF(Hex) tiles;
} Range;

static bool add_in_range(void *context, Hex tile)
{
    Range *range = context;
    layer_set(&range->seen, tile, 1);
    if (!hex_equal(tile, range->piece->at))
        ARRAY_PUSH(range->tiles, tile);
    return true;
}

/* A first landing is one step or jump away, or lies beside a friend that was passed over. */
static bool add_first_landing(void *context, Hex tile)
{
    Range *range = context;
    bool possible = hex_distance(tile, range->piece->at) <= 2;
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++)
        possible = possible || solid_at(range->view, hex_step(tile, direction, 1));
    if (possible && !layer_get(&range->seen, tile))
        ARRAY_PUSH(range->tiles, tile);
    return true;
}

/* The tiles that it can pay for, and then those for which it may overspend. */
static void mark_options(const World *view, const Piece *piece, Preview *preview)
{
    Walker walker = walker_for_move(view, piece);
    Range range = {view, piece, {view->state.extent}};
    route_flood(view, &walker, piece->at, travel_budget(piece), add_in_range, &range);
    int32_t affordable = range.tiles.count;
    route_flood(view, &walker, piece->at, travel_first_budget(piece), add_first_landing, &range);
    for (int32_t i = 0; i < range.tiles.count; i++) {
        Route route;
        int32_t points;
        if (i >= affordable)
            route_find(view, &walker, piece->at, range.tiles.items[i], 0, &route);
        if (i < affordable || travel_foresee(piece, &route, &points) == route.count)
            preview_mark(preview, MARK_OPTION, range.tiles.items[i]);
    }
    layer_free(&range.seen);
    free(range.tiles.items);
}

void move_preview(const World *view, int32_t seat UNUSED, const Command *command, Preview *preview)
{
    const Piece *piece = command_piece(view, command);
    Route route;
    if (!command->aimed) {
        mark_options(view, piece, preview);
    } else if (plan(view, command, &route, NULL)) {
        preview_mark(preview, MARK_BAD, command->tile);
    } else {
        route_preview(view, piece, &route, preview);
    }
}

bool move_suggest(const World *view, int32_t seat, Command *command)
{
    if (!command->piece && prowl_is_wanted(view))
        return prowl_suggest(view, seat, command);
    if (command->aimed)
        return true;
    EACH_OWNED (piece, view, seat) {
        const Piece *foe = tactics_prey(view, piece, piece->at, 2 * MAX_MAP_SIDE);
        if (!foe || !takes_orders(view, piece))
            continue;
        Walker walker = walker_for_move(view, piece);
        Route route;
        route_find(view, &walker, piece->at, piece_nearest_tile(view, foe, piece->at), 1, &route);
        int32_t points, steps = travel_foresee(piece, &route, &points);
        if (steps) {
            command->piece = piece->id;
            *command = command_aimed(*command, route.items[steps - 1].to);
            return true;
        }
    }
    return false;
}

void move_continue(World *world, const Piece *piece)
{
    Arrival arrival = {STOP_BLOCKED};
    if (travel_is_possible(world, piece)) {
        Walker walker = walker_for_move(world, piece);
        Route route;
        travel_plan(world, &walker, piece->at, piece->goal, 0, &route);
        arrival = travel(world, piece, (Trip){&route});
    }
    if (row_is_gone(piece))
        return;
    /* The route went round all that it knew of, so whatever blocks it was unseen. */
    bool ambushed = arrival.obstacle && teams_are_foes(piece->team, arrival.obstacle->team);
    if (ambushed) {
        Event event = event_of_piece(EVENT_AMBUSHED, piece);
        event.other = arrival.obstacle;
        event_raise(world, event, 0, 0);
    }
    if (ambushed || arrival.stop == STOP_ARRIVED || arrival.stop == STOP_CARRIED)
        order_give(world, piece, ORDER_NONE, piece->at);
}

/* What a tile does to whoever enters it may raise no event, and could be had over and over. */
static bool noticed_only_steps(const World *world, int32_t team)
{
    EACH_ITEM (Testimony, testimony, world->witnessed[team]) {
        const Report *report = &testimony->report;
        const TerrainDef *terrain = known_terrain(world, ALL_KNOWING, report->at);
        if (report->type != EVENT_MOVED || (terrain && terrain->enter.count))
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
    row->undo_order = before.order;
    row->undo_post = before.post;
    row->undo_waypoints = before.waypoints;
    row->undo_leg = before.leg;
    memcpy(row->undo_route, before.route, sizeof row->undo_route);
}

Err undo_check(const World *view, int32_t seat, const Command *command UNUSED, Fault *fault)
{
    const Seat *row = view->seats[seat];
    const Piece *piece = FIND(Piece, view, row->undo_piece);
    if (!piece)
        return fault_because(fault, REASON_NO_UNDO);
    return kind_check_tile(view, piece_kind(view, piece), row->undo_at, fault);
}

static void forget(World *world, int32_t seat)
{
    Seat *row = EDIT(Seat, world, world->seats[seat]);
    row->undo_piece = row->undo_facing = row->undo_points = row->undo_stride = 0;
    row->undo_order = row->undo_waypoints = row->undo_leg = 0;
    row->undo_at = row->undo_post = (Hex){0};
    memset(row->undo_route, 0, sizeof row->undo_route);
}

void undo_apply(World *world, int32_t seat, const Command *command UNUSED)
{
    const Seat *row = world->seats[seat];
    const Piece *piece = FIND(Piece, world, row->undo_piece);
    if (kind_fits(world, piece_kind(world, piece), row->undo_at, row->undo_facing)) {
        piece_move(world, piece, row->undo_at, row->undo_facing);
        travel_find_footing(world, piece);
        order_give(world, piece, (Order)row->undo_order, row->undo_post);
        Piece *restored = EDIT(Piece, world, piece);
        restored->points = int_min(row->undo_points, piece->max_points);
        restored->stride = row->undo_stride;
        restored->waypoints = row->undo_waypoints;
        restored->leg = row->undo_leg;
        memcpy(restored->route, row->undo_route, sizeof restored->route);
    }
    forget(world, seat);
}

void undo_forget(World *world, int32_t seat, const Command *command)
{
    if (command->type->apply != undo_apply)
        forget(world, seat);
}

void undo_forget_team(World *world, const Event *event)
{
    EACH_SEAT (seat, world) {
        if (seat_team(world, seat) == event->team && world->seats[seat]->undo_piece)
            forget(world, seat);
    }
}
