/* Flocks. Each member has a place within its tile and a velocity, in thousandths of a tile. It
 * heeds only its few nearest fellows, which it finds by the tiles around it, so a round costs the
 * same for each member however many there are. All choose before any moves. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/action.h"
#include "sim/world/beeline.h"
#include "sim/world/nearby.h"
#include "sim/world/piece.h"

enum { MAX_FELLOWS = 6, CRUISING_PERCENT = 80, HOMING_PERCENT = 60 };

typedef struct Flier {
    const Piece *piece, *prey;
    Point velocity;
} Flier;

static Point plus(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static Point scaled(Point point, int32_t part, int32_t whole)
{
    return (Point){(int32_t)((int64_t)point.x * part / whole),
                   (int32_t)((int64_t)point.y * part / whole)};
}

static Point minus(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

/* The same direction, and a length within bounds. */
static Point held(Point point, int32_t least, int32_t most)
{
    int32_t length = vector_length(point.x, point.y);
    return length ? scaled(point, int_clamp(length, least, most), length) : point;
}

static Point velocity_of(const Piece *piece)
{
    return (Point){piece->velocity[0], piece->velocity[1]};
}

static Point off_centre_of(const Piece *piece)
{
    return (Point){piece->off_centre[0], piece->off_centre[1]};
}

static Point way_to(const Piece *piece, Hex tile)
{
    return minus(hex_to_point(hex_subtract(tile, piece->at)), off_centre_of(piece));
}

static int32_t pace_of(const Piece *piece)
{
    return int_min(piece->speed * HEX_UNIT, MAX_FLOCK_PACE);
}

/* Separation, alignment and cohesion, as one change of velocity. */
static Point follow_fellows(const World *world, const Piece *piece, const FlockDef *flock)
{
    Point away = {0}, velocities = {0}, places = {0};
    int32_t count = 0, space = flock->space_tenths * HEX_UNIT / 10;
    EACH_IN_DISC (tile, piece->at, count < MAX_FELLOWS ? flock->radius : -1) {
        world_burn(world, 1);
        EACH_AT (fellow, world, tile) {
            if (fellow == piece || fellow->kind != piece->kind)
                continue;
            Point way = plus(way_to(piece, fellow->at), off_centre_of(fellow));
            int32_t overlap = int_max(0, space - vector_length(way.x, way.y));
            away = minus(away, held(way, overlap, overlap));
            velocities = plus(velocities, minus(velocity_of(fellow), velocity_of(piece)));
            places = plus(places, way);
            if (++count == MAX_FELLOWS)
                break;
        }
    }
    int32_t whole = 100 * int_max(1, count);
    return plus(scaled(away, flock->separation_percent, 100),
                plus(scaled(velocities, flock->alignment_percent, whole),
                     scaled(places, flock->cohesion_percent, whole)));
}

static bool is_stray(const World *world, const Piece *piece, int32_t company)
{
    const TerrainDef *terrain = known_terrain(world, ALL_KNOWING, piece->at);
    if (!piece_is_exposed(world, piece) || (terrain && terrain->hides))
        return false;
    EACH_IN_DISC (tile, piece->at, company) {
        if (!world_burn(world, 1))
            break;
        EACH_AT (other, world, tile) {
            if (other != piece && other->team == piece->team)
                return false;
        }
    }
    return true;
}

/* The nearest stray that it can see, or NULL. */
static const Piece *find_prey(const World *world, const Piece *piece, const FlockDef *flock)
{
    Nearby others;
    if (!flock->strike || piece->sated_turns ||
        !nearby_find(world, ALL_TEAMS & ~team_bit(piece->team), piece->at, flock->radius, &others))
        return NULL;
    EACH_IN_DISC (tile, piece->at, flock->radius) {
        if (!world_burn(world, 1))
            break;
        EACH_AT (prey, world, tile) {
            if (prey->team != piece->team && piece_has_tag(world, prey, flock->prey) &&
                is_stray(world, prey, flock->company) &&
                sight_is_clear(world, ALL_KNOWING, piece->at, prey->at))
                return prey;
        }
    }
    return NULL;
}

/* `index` tells apart the whims of those that share a tile. */
static Flier choose(const World *world, const Piece *piece, int32_t index)
{
    const FlockDef *flock = &piece_kind(world, piece)->flock;
    const Piece *prey = find_prey(world, piece, flock);
    int32_t pace = pace_of(piece), whim = pace * flock->whim_percent / 100;
    if (prey)
        return (Flier){piece, prey, held(way_to(piece, prey->at), 0, pace)};
    int32_t side = dice_roll(world, (Roll){"whim", piece->at, .count = index}, 2 * HEX_DIRECTIONS);
    Point velocity = plus(velocity_of(piece), follow_fellows(world, piece, flock));
    velocity = plus(velocity, held(hex_to_point(hex_ring((Hex){0}, 2, side)), whim, whim));
    if (hex_distance(piece->at, piece->post) > flock->roam)
        velocity = plus(velocity, held(way_to(piece, piece->post), 0, pace * HOMING_PERCENT / 100));
    /* It gathers speed by degrees, so that a flock agrees on a way before it is off. */
    int32_t least =
        int_min(pace * CRUISING_PERCENT / 100, 2 * vector_length(velocity.x, velocity.y));
    return (Flier){piece, NULL, held(velocity, least, pace)};
}

/* Clockwise, by sixths of a circle. */
static Point turned(Point point, int32_t sixths)
{
    Point axis = hex_to_point(hex_step((Hex){0}, sixths, 1));
    return plus(scaled(point, axis.x, HEX_UNIT),
                scaled((Point){-point.y, point.x}, axis.y, HEX_UNIT));
}

/* It swerves round an obstacle by the least that will do, and stays put if it is shut in. */
static void fly(World *world, const Piece *piece, Point wish)
{
    static const int32_t swerves[] = {0, 1, 5, 2, 4, 3};
    Point velocity = {0}, rest = off_centre_of(piece);
    Course course;
    bool clear = false;
    for (int32_t i = 0; i < COUNT_OF(swerves) && !clear; i++) {
        Point end = plus(off_centre_of(piece), turned(wish, swerves[i]));
        Hex offset = hex_from_point(end);
        clear = beeline_plot(world, piece, piece->at, hex_add(piece->at, offset), &course);
        if (clear) {
            velocity = turned(wish, swerves[i]);
            rest = minus(end, hex_to_point(offset));
        }
    }
    Piece *edited = EDIT(Piece, world, piece);
    edited->velocity[0] = int_clamp(velocity.x, -MAX_FLOCK_PACE, MAX_FLOCK_PACE);
    edited->velocity[1] = int_clamp(velocity.y, -MAX_FLOCK_PACE, MAX_FLOCK_PACE);
    edited->off_centre[0] = rest.x;
    edited->off_centre[1] = rest.y;
    edited->sated_turns -= piece->sated_turns > 0;
    if (clear)
        travel_follow(world, piece, &course);
}

static void strike(World *world, const Piece *piece, const Piece *prey)
{
    const FlockDef *flock = &piece_kind(world, piece)->flock;
    if (!flock->strike || piece_distance(world, prey, piece->at) > 1)
        return;
    EDIT(Piece, world, piece)->sated_turns = flock->sated_turns;
    Scope scope = action_scope(world, piece, prey->at);
    action_perform(world, &scope, flock->strike, 0);
    events_settle(world);
}

static void fly_flocks(World *world)
{
    ARRAY_OF(Flier) members = {0};
    SCAN_PIECES (piece, world) {
        if (piece_kind(world, piece)->flock.radius) {
            Flier member = choose(world, piece, members.count);
            ARRAY_PUSH(members, member);
        }
    }
    EACH_ITEM (Flier, member, members) {
        if (piece_stands(member->piece) && travel_is_possible(world, member->piece))
            fly(world, member->piece, member->velocity);
        if (piece_stands(member->piece) && piece_stands(member->prey))
            strike(world, member->piece, member->prey);
    }
    free(members.items);
}

const System flocks_system = {.name = "flocks", .phase = {[PHASE_ACT] = fly_flocks}};
