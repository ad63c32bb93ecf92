/* Where no stride can beat a plain step, A* settles a nearer tile of cost 1 before any other, and
 * of two the first in reading order. So as long as there is one, it goes this way. */
#include "sim/world/straight.h"

#include "sim/world/going.h"
#include "sim/world/nearby.h"

enum { FARTHEST = 32, STEP_FUEL = 8 };

typedef struct Walk {
    const World *world;
    const Walker *walker;
    int32_t chunk;
    Tract tract;
} Walk;

/* The steps that are left in one of the two directions that lead nearer. */
typedef struct Leg {
    int32_t direction, steps;
} Leg;

/* Whether each of its strides, within that distance, ends on the next tile. */
static bool only_steps(const World *world, const Walker *walker, Hex from, int32_t distance)
{
    if (!going_suits(world, walker))
        return false;
    const ModeDef *mode = DEF(world->rules, modes, walker->mode);
    Nearby portals;
    return !mode->jumps && !mode->shifts.count &&
           !nearby_find(world, TRAIT_PORTAL, from, distance, &portals);
}

static ALWAYS_INLINE Going going_at(Walk *walk, Hex tile)
{
    int32_t chunk = chunk_of(walk->world->state.extent, tile);
    if (chunk != walk->chunk) {
        walk->chunk = chunk;
        walk->tract = tract_of(walk->world, walk->walker, chunk);
    }
    return going_on(walk->world, walk->walker, &walk->tract, chunk_offset(tile));
}

static void find_legs(Hex from, Hex goal, Leg legs[2])
{
    Bearing way = hex_bearing(hex_subtract(goal, from));
    Leg along = {way.sixth, way.ring - way.place},
        aside = {(way.sixth + 1) % HEX_DIRECTIONS, way.place};
    bool reads_first = way.sixth == 0 || way.sixth >= 4;
    legs[0] = reads_first ? along : aside;
    legs[1] = reads_first ? aside : along;
}

bool route_go_straight(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                       Route *route)
{
    int32_t length = int_max(0, hex_distance(from, goal) - within);
    route->count = route->cost = length;
    route->arrives = true;
    if (!length)
        return true;
    if (length > FARTHEST || walker->thorough || !extent_holds(world->state.extent, goal) ||
        !only_steps(world, walker, from, length))
        return false;
    world_burn(world, (int64_t)STEP_FUEL * length);
    int32_t climb = DEF(world->rules, modes, walker->mode)->climb;
    Walk walk = {world, walker, chunk_of(world->state.extent, from)};
    walk.tract = tract_of(world, walker, walk.chunk);
    Leg legs[2];
    find_legs(from, goal, legs);
    Going here = going_at(&walk, from);
    for (int32_t taken = 0, tried = 0; taken < length; tried++) {
        if (tried == COUNT_OF(legs))
            return false;
        if (!legs[tried].steps)
            continue;
        Hex to = hex_step(from, legs[tried].direction, 1);
        Going there = going_at(&walk, to);
        int32_t cost = going_cost(here, there, climb);
        if (cost == GOING_TRICKY)
            return false;
        if (cost != 1 || (there.holder && taken + 1 == length))
            continue;
        going_step(world, walker, there, to, legs[tried].direction, &route->items[taken++]);
        legs[tried].steps--;
        from = to;
        here = there;
        tried = -1;
    }
    return true;
}
