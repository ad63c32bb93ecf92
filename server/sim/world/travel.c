#include "sim/world/travel.h"

#include "sim/world/harm.h"
#include "sim/world/mode.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/stats.h"

/* How far from a crowded goal travel_towards looks for room. */
enum { CROWD_RADIUS = 4 };
/* How far from a pit a piece climbs out, if the tile that it came from is taken. */
enum { ESCAPE_RADIUS = 4 };
enum { MAX_STRIDE = 1000 };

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

static void set_mode(World *world, const Piece *piece, Ref mode)
{
    Ref shown = mode == piece_kind(world, piece)->mode ? 0 : mode;
    if (piece->mode != shown)
        EDIT(Piece, world, piece)->mode = shown;
}

static Walker all_knowing(const World *world, const Piece *piece)
{
    Walker walker = walker_of(world, piece);
    walker.knower = ALL_KNOWING;
    return walker;
}

void travel_find_footing(World *world, const Piece *piece)
{
    Walker walker = all_knowing(world, piece);
    set_mode(world, piece, step_start(world, &walker, piece->at, piece->facing).mode);
}

Impact travel_entry(const World *world, const Piece *const *piece, const Step *step, int32_t depth)
{
    Impact impact = {scope_of_piece(world, *piece), .tiles = {&step->to, 1}, .targets = {piece, 1},
                     .depth = depth + 1, .momentum = step->speed};
    impact.scope.self = NULL;
    return impact;
}

static bool is_still_on(const Piece *piece, Hex tile)
{
    return !row_is_gone(piece) && hex_equal(piece->at, tile);
}

static void pass_portal(World *world, const Piece *piece, const Step *step)
{
    Event event = event_of_piece(EVENT_PORTED, piece);
    event.at = step->in->at;
    event.other = step->out;
    event_raise(world, event, 0, 0);
}

/* Moves a piece onto one tile, and lets all that is there befall it. Gives whether the tile sent it
 * off, which may end where it began. */
static bool arrive(World *world, const Piece *piece, const Step *step, int32_t depth)
{
    if (step->in)
        pass_portal(world, piece, step);
    set_mode(world, piece, step->mode);
    piece_move(world, piece, step->to, step->facing);
    if (step->in)
        stats_resize(world, piece, step->size);
    if (step->in_pit)
        event_raise(world, event_of_piece(EVENT_FELL, piece), 0, 0);
    if (step->fall)
        harm_deal(world, piece, NULL, 0, step->fall);
    events_settle(world);
    const TerrainDef *terrain = known_terrain(world, ALL_KNOWING, step->to);
    bool carried = false;
    if (terrain && terrain->enter.count && !step->aloft && depth < MAX_EFFECT_DEPTH &&
        is_still_on(piece, step->to)) {
        Impact impact = travel_entry(world, &piece, step, depth);
        impact.carried = &carried;
        effects_apply(world, &impact, terrain->enter);
        events_settle(world);
    }
    return carried;
}

/* A piece that is left with no footing gets back to the last that it had, or is lost. */
static void regain_footing(World *world, const Piece *piece, Hex footing)
{
    const KindDef *kind = piece_kind(world, piece);
    const TerrainDef *terrain = known_terrain(world, ALL_KNOWING, piece->at);
    bool stranded = kind->mode && terrain && !mode_standing(world->rules, kind->mode, terrain);
    for (int32_t i = 0; stranded && i < hex_area(ESCAPE_RADIUS); i++) {
        Hex tile = hex_spiral(footing, i);
        stranded = !kind_fits(world, kind, tile, 0);
        if (!stranded) {
            set_mode(world, piece, 0);
            piece_move(world, piece, tile, piece->facing);
        }
    }
    if (stranded)
        piece_remove(world, piece, EVENT_DIED, NULL);
    else
        travel_find_footing(world, piece);
}

/* Each step can set off triggers, so the rest of the course may no longer be clear. */
static Arrival follow(World *world, const Piece *piece, const Course *course, int32_t depth)
{
    Arrival arrival = {STOP_ARRIVED};
    Ref own = piece_kind(world, piece)->mode;
    Hex footing = piece->at;
    bool in_air = false;
    for (int32_t i = 0; i < course->count && arrival.stop == STOP_ARRIVED; i++) {
        const Step *step = &course->items[i];
        const Piece *solid = piece_kind(world, piece)->slight ? NULL : solid_at(world, step->to);
        if (step->occupant)
            continue;
        if (solid && solid != piece) {
            arrival = (Arrival){STOP_HALTED, solid};
            break;
        }
        bool carried = arrive(world, piece, step, depth);
        in_air = step->aloft || step->in_pit;
        if (!in_air)
            footing = step->to;
        if (row_is_gone(piece) || piece_kind(world, piece)->mode != own)
            arrival.stop = STOP_HALTED;
        else if (carried || step->in_pit || !hex_equal(piece->at, step->to))
            arrival.stop = STOP_CARRIED;
    }
    if (in_air && !row_is_gone(piece))
        regain_footing(world, piece, footing);
    return arrival;
}

Arrival travel(World *world, const Piece *piece, Trip trip)
{
    Walker walker = all_knowing(world, piece);
    Step last = step_start(world, &walker, piece->at, piece->facing);
    int32_t owed = 0;
    EACH_ITEM (Step, planned, *trip.route) {
        Course course;
        course_of_stride(world, &walker, &last, planned->direction, &course);
        const Step *first = course.count ? &course.items[0] : &course.barred;
        bool as_planned =
            hex_equal(course.count ? course_end(&course)->to : first->to, planned->to);
        /* It neither jumps nor enters a portal unless it meant to. */
        if (!as_planned && !hex_equal(first->to, hex_step(last.to, planned->direction, 1)))
            return (Arrival){STOP_BLOCKED};
        /* What it could not have reached anyway does not stop it, or it would learn of it. */
        Purse purse = {piece->points, piece->stride};
        if (!pay(&purse, piece, owed + int_max(1, first->cost)))
            return (Arrival){STOP_SPENT};
        if (!course.count)
            return (Arrival){STOP_BLOCKED, first->occupant};
        last = *course_end(&course);
        owed += first->cost;
        if (last.occupant)
            continue;
        EDIT(Piece, world, piece)->points = purse.points;
        EDIT(Piece, world, piece)->stride = purse.stride;
        owed = 0;
        Arrival arrival = follow(world, piece, &course, 0);
        if (arrival.stop != STOP_ARRIVED)
            return arrival;
        if (!as_planned)
            return (Arrival){STOP_CARRIED, course.barred.occupant};
        if (trip.halts && trip.halts(world, piece))
            return (Arrival){STOP_HALTED};
        last.size = piece_bulk(piece);
    }
    return (Arrival){STOP_ARRIVED};
}

/* The least distance from the goal at which there is room, so that a search for a tile in a crowd
 * does not visit the whole island first-> */
static int32_t room_around(const World *world, const Walker *walker, Hex goal, int32_t within)
{
    EACH_IN_DISC (tile, goal, CROWD_RADIUS) {
        const Piece *solid = walker->piece ? known_solid(world, walker->knower, tile) : NULL;
        if (solid && solid != walker->piece)
            continue;
        const TerrainDef *terrain = known_terrain(world, walker->knower, tile);
        if (!terrain || mode_standing(world->rules, walker->mode, terrain))
            return int_max(within, hex_distance(goal, tile));
    }
    return int_max(within, CROWD_RADIUS);
}

void travel_plan(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                 Route *route)
{
    route_find(world, walker, from, goal, room_around(world, walker, goal, within), route);
}

Arrival travel_towards(World *world, const Piece *piece, Hex goal, int32_t within,
                       bool (*halts)(const World *world, const Piece *piece))
{
    if (!travel_is_possible(world, piece))
        return (Arrival){STOP_BLOCKED};
    Walker walker = walker_of(world, piece);
    Route route;
    travel_plan(world, &walker, piece->at, goal, within, &route);
    return travel(world, piece, (Trip){&route, halts});
}

void travel_approach(World *world, const Piece *piece, Hex goal, int32_t within,
                     bool (*halts)(const World *world, const Piece *piece))
{
    if (travel_budget(piece) && !hex_equal(piece->at, goal))
        travel_towards(world, piece, goal, within, halts);
}

void travel_plot(const World *world, Knower knower, const Fling *fling, Course *course)
{
    Walker walker = walker_of(world, fling->piece);
    walker.knower = knower;
    course_of_launch(world, &walker, fling->piece->at, &fling->launch, course);
}

int32_t travel_toll(const Fling *fling, const Course *course)
{
    return int_clamp((int64_t)fling->collision * course->denied + course_falls(course), 0,
                     MAX_AMOUNT);
}

static void collide(World *world, const Impact *cause, const Fling *fling, const Course *course)
{
    const Piece *obstacle = course->barred.occupant;
    int32_t hurt = int_clamp((int64_t)fling->collision * course->denied, 0, MAX_AMOUNT);
    Event event = event_of_piece(EVENT_COLLIDED, fling->piece);
    event.other = obstacle;
    event_raise(world, event, 0, 0);
    harm_deal(world, fling->piece, cause->scope.self, 0, hurt);
    if (obstacle)
        harm_deal(world, obstacle, cause->scope.self, 0, hurt);
}

void travel_fling(World *world, const Impact *cause, const Fling *fling)
{
    const Piece *piece = fling->piece;
    if (!piece)
        return;
    if (cause->carried)
        *cause->carried = true;
    Course course;
    travel_plot(world, ALL_KNOWING, fling, &course);
    Event event = event_of_piece(EVENT_LAUNCHED, piece);
    event.other = cause->scope.self;
    if (course.count)
        event_raise(world, event, 0, 0);
    if (follow(world, piece, &course, cause->depth).stop != STOP_ARRIVED)
        return;
    if (course.denied)
        collide(world, cause, fling, &course);
    else if (course.spare && piece == cause->scope.self)
        EDIT(Piece, world, piece)->stride = int_min(piece->stride + course.spare, MAX_STRIDE);
}

Arrival travel_follow(World *world, const Piece *piece, const Course *course)
{
    return follow(world, piece, course, 0);
}

void travel_put(World *world, const Piece *piece, Hex tile, int32_t facing, int32_t depth)
{
    Walker walker = all_knowing(world, piece);
    Step step = step_start(world, &walker, tile, facing);
    arrive(world, piece, &step, depth);
}
