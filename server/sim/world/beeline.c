#include "sim/world/beeline.h"

static bool plot_side(const World *world, Walker walker, Hex from, Hex to, int32_t side,
                      Course *course)
{
    int32_t length = int_min(hex_distance(from, to), COUNT_OF(course->items));
    Step last = step_start(world, &walker, from, hex_direction(from, to));
    world_burn(world, length);
    for (course->count = 0; course->count < length; course->count++) {
        Hex next = hex_line(from, to, course->count + 1, side);
        const Step before = last;
        step_take(world, &walker, &before, hex_direction(before.to, next), &last);
        if (!last.cost || last.aloft || known_solid(world, walker.knower, next))
            return false;
        course->items[course->count] = last;
    }
    return true;
}

bool beeline_plot(const World *world, const Piece *piece, Hex from, Hex to, Course *course)
{
    Walker walker = walker_of(world, piece);
    walker.size = 0;
    if (!team_is_players(piece->team))
        walker.knower = ALL_KNOWING;
    if (plot_side(world, walker, from, to, 1, course))
        return true;
    int32_t first = course->count;
    bool clear = plot_side(world, walker, from, to, -1, course);
    return course->count < first ? plot_side(world, walker, from, to, 1, course) : clear;
}
