#include "sim/world/travel.h"

#include "sim/world/harm.h"
#include "sim/world/piece.h"

/* How far from a crowded goal travel_towards looks for room. */
enum { CROWD_RADIUS = 4 };

typedef struct Purse {
    int32_t points, stride;
} Purse;

bool travel_is_possible(const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    return kind->class == CLASS_UNIT && kind->mode;
}

int32_t travel_budget(const Piece *piece)
{
    return piece->stride + piece->points * piece->speed;
}

int32_t travel_first_budget(const Piece *piece)
{
    return travel_budget(piece) * (piece->points < piece->max_points ? 1 : 2);
}

static bool pay(Purse *purse, const Piece *piece, int32_t cost)
{
    int32_t budget = purse->stride + purse->points * piece->speed;
    if (cost > budget) {
        if (purse->points < piece->max_points || cost > travel_first_budget(piece))
            return false;
        cost = budget;
    }
    for (; purse->stride < cost; purse->points--)
        purse->stride += piece->speed;
    purse->stride -= cost;
    return true;
}

int32_t travel_foresee(const Piece *piece, const Route *route, int32_t *points)
{
    Purse purse = {piece->points, piece->stride};
    int32_t taken = 0, owed = 0;
    for (int32_t i = 0; i < route->count; i++) {
        owed += route->items[i].cost;
        if (route->items[i].occupant)
            continue;
        if (!pay(&purse, piece, owed))
            break;
        owed = 0;
        taken = i + 1;
    }
    *points = piece->points - purse.points;
    return taken;
}

static int32_t fall_damage(const World *world, const Walker *walker, Hex from, Hex to)
{
    const ModeDef *mode = DEF(world->rules, modes, walker->mode);
    int32_t drop =
        known_height(world, walker->knower, from) - known_height(world, walker->knower, to);
    return known_terrain(world, walker->knower, to)
               ? int_max(0, drop - mode->climb) * mode->fall_damage
               : 0;
}

int32_t travel_foresee_falls(const World *world, const Piece *piece, const Route *route)
{
    Walker walker = walker_of(world, piece);
    Hex from = piece->at;
    int64_t damage = 0;
    for (int32_t i = 0; i < route->count; i++) {
        if (!route->items[i].occupant) {
            damage += fall_damage(world, &walker, from, route->items[i].to);
            from = route->items[i].to;
        }
    }
    return int_clamp(damage, 0, MAX_AMOUNT);
}

static void land(World *world, const Piece *piece, const Walker *walker, Hex tile, int32_t facing)
{
    int32_t damage = fall_damage(world, walker, piece->at, tile);
    piece_move(world, piece, tile, facing);
    harm_deal(world, piece, NULL, 0, damage);
    events_settle(world);
}

Arrival travel(World *world, const Piece *piece, Trip trip)
{
    Walker walker = walker_of(world, piece);
    walker.knower = ALL_KNOWING;
    Hex from = piece->at;
    int32_t owed = 0;
    EACH_ITEM (Step, planned, *trip.route) {
        int32_t direction = hex_direction(from, planned->to);
        Step step = route_step(world, &walker, from, direction);
        if (!hex_equal(step.to, planned->to))
            return (Arrival){STOP_BLOCKED};
        /* What it could not have reached anyway does not stop it, or it would learn of it. */
        Purse purse = {piece->points, piece->stride};
        if (!trip.thrown && !pay(&purse, piece, owed + int_max(1, step.cost)))
            return (Arrival){STOP_SPENT};
        if (!step.cost || (step.occupant && trip.thrown))
            return (Arrival){STOP_BLOCKED, step.occupant};
        from = step.to;
        owed += step.cost;
        if (step.occupant)
            continue;
        EDIT(Piece, world, piece)->points = purse.points;
        EDIT(Piece, world, piece)->stride = purse.stride;
        owed = 0;
        land(world, piece, &walker, step.to, trip.thrown ? piece->facing : direction);
        if (row_is_gone(piece) || !hex_equal(piece->at, step.to) ||
            piece_kind(world, piece)->mode != walker.mode ||
            (trip.halts && trip.halts(world, piece)))
            return (Arrival){STOP_HALTED};
    }
    return (Arrival){STOP_ARRIVED};
}

/* The least distance from the goal at which there is room, so that a search for a tile in a crowd
 * does not visit the whole island first. */
static int32_t room_around(const World *world, const Walker *walker, Hex goal, int32_t within)
{
    for (int32_t i = 0; i < hex_area(CROWD_RADIUS); i++) {
        Hex tile = hex_spiral(goal, i);
        const TerrainDef *terrain = known_terrain(world, walker->knower, tile);
        const Piece *solid = walker->piece ? known_solid(world, walker->knower, tile) : NULL;
        if ((!terrain || terrain->cost[walker->mode - 1]) && (!solid || solid == walker->piece))
            return int_max(within, hex_distance(goal, tile));
    }
    return int_max(within, CROWD_RADIUS);
}

Arrival travel_towards(World *world, const Piece *piece, Hex goal, int32_t within,
                       bool (*halts)(const World *world, const Piece *piece))
{
    if (!travel_is_possible(world, piece))
        return (Arrival){STOP_BLOCKED};
    Walker walker = walker_of(world, piece);
    Route route;
    route_find(world, &walker, piece->at, goal, room_around(world, &walker, goal, within), &route);
    return travel(world, piece, (Trip){&route, .halts = halts});
}

Arrival travel_thrown(World *world, const Piece *piece, int32_t direction, int32_t tiles)
{
    Route route;
    route.count = int_clamp(tiles, 0, MAX_ACTION_RANGE);
    for (int32_t i = 0; i < route.count; i++)
        route.items[i] = (Step){hex_step(piece->at, direction, i + 1)};
    return travel(world, piece, (Trip){&route, .thrown = true});
}

Throw travel_foresee_thrown(const World *world, Knower knower, const Piece *piece,
                            int32_t direction, int32_t tiles)
{
    Walker walker = walker_of(world, piece);
    walker.knower = knower;
    Throw throw = {.denied = int_clamp(tiles, 0, MAX_ACTION_RANGE)};
    for (Hex from = piece->at; throw.denied; throw.denied--) {
        Step step = route_step(world, &walker, from, direction);
        if (hex_distance(from, step.to) > 1)
            break;
        throw.obstacle = step.occupant;
        if (!step.cost || step.occupant)
            break;
        throw.fall_damage += fall_damage(world, &walker, from, step.to);
        from = step.to;
    }
    return throw;
}
