#include "sim/world/course.h"

#include "sim/world/mode.h"

enum { STEP_FUEL = 4, ABOUT_FACE = HEX_DIRECTIONS / 2 };

Heading heading_straight(int32_t direction)
{
    return (Heading){{(uint8_t)(direction % HEX_DIRECTIONS)}, 1};
}

Heading heading_along(Hex from, Hex to, int32_t first, int32_t count)
{
    Heading heading = {.count = count};
    Bearing line = hex_bearing(hex_subtract(to, from));
    if (line.ring == 0)
        return heading;
    for (int32_t i = 0, last = bearing_place_in(line, first, 1); i < count; i++) {
        int32_t place = bearing_place_in(line, first + i + 1, 1);
        heading.items[i] = (uint8_t)((line.sixth + place - last) % HEX_DIRECTIONS);
        last = place;
    }
    return heading;
}

Heading heading_retraced(const Course *flight, int32_t count, bool back)
{
    Heading heading = {.count = count, .turned = true};
    for (int32_t i = 0; i < count; i++) {
        int32_t direction =
            back ? flight->items[count - 1 - i].heading + ABOUT_FACE : flight->items[i].direction;
        heading.items[i] = (uint8_t)(direction % HEX_DIRECTIONS);
    }
    return heading;
}

/* `turn` is what the portals so far have added. */
static int32_t steer(const Heading *heading, int32_t index, int32_t turn, const Step *last)
{
    if (index >= heading->count)
        return last->heading;
    return (heading->items[index] + (heading->turned ? 0 : turn)) % HEX_DIRECTIONS;
}

static void clear(Course *course)
{
    course->count = course->denied = course->spare = 0;
    course->blocked = false;
    course->barred.occupant = NULL;
}

static void bar(Course *course, Step step)
{
    course->blocked = true;
    course->barred = step;
}

static bool touch_down(const World *world, const Walker *walker, Step *step, Course *course)
{
    int32_t carry_percent = DEF(world->rules, modes, step->mode)->carry_percent;
    if (!step_land(world, walker, step))
        return false;
    course->spare = step->speed * carry_percent / 100;
    return true;
}

/* Gives whether it goes on, which it does only in a mode that coasts. */
static bool end_flight(const World *world, const Walker *walker, Step *step, Course *course)
{
    if (!touch_down(world, walker, step, course) || !mode_coasts(world->rules, step->mode))
        return false;
    course->spare = 0;
    return !step->in_pit;
}

static bool has_sunk(const World *world, const Walker *walker, const Step *step)
{
    return DEF(world->rules, modes, step->mode)->sink &&
           step->altitude <= known_height(world, walker->knower, step->to);
}

/* Takes back the last steps until one has a footing, so nothing leaps what it cannot clear. */
static void come_down(const World *world, const Walker *walker, Course *course)
{
    for (; course->count; course->count--) {
        Step *last = &course->items[course->count - 1];
        if (!last->aloft || touch_down(world, walker, last, course))
            return;
        last->occupant = NULL;
        bar(course, *last);
    }
}

/* Each step costs the drag of the mode that it leaves, so speed carries from one to the next. */
static void run_on(const World *world, const Walker *walker, const Step *last, const Launch *launch,
                   Course *course)
{
    int32_t turn = 0;
    for (int32_t i = 0; course->count < MAX_COURSE_STEPS && world_burn(world, STEP_FUEL); i++) {
        int32_t direction = steer(&launch->heading, i, turn, last);
        int32_t speed = last->speed - mode_drag(world, last->mode, direction);
        if (speed < 0)
            break;
        Step *step = &course->items[course->count];
        step_take(world, walker, last, direction, step);
        if (!step->cost || (step->occupant && !DEF(world->rules, modes, step->mode)->passes_all)) {
            bar(course, *step);
            break;
        }
        step->speed = speed;
        turn += step->heading + HEX_DIRECTIONS - direction;
        bool ends = (i + 1 == launch->length && step->mode == launch->mode) ||
                    (step->aloft && has_sunk(world, walker, step));
        bool goes_on = !ends || end_flight(world, walker, step, course);
        course->count++;
        last = step;
        if (!goes_on)
            break;
    }
    come_down(world, walker, course);
}

void course_of_launch(const World *world, const Walker *walker, Hex from, const Launch *launch,
                      Course *course)
{
    Step start = step_start(world, walker, from, launch->facing);
    start.speed = launch->speed;
    if (launch->mode) {
        start.mode = launch->mode;
        start.altitude = int_max(0, start.altitude) + DEF(world->rules, modes, start.mode)->lift;
    }
    clear(course);
    run_on(world, walker, &start, launch, course);
    if (course->blocked) {
        course->denied = course->count ? course_end(course)->speed : launch->speed;
        course->spare = 0;
    }
}

/* A jump is one step, which costs 1 more than its landing. It does not go through a portal. */
static Step jump(const World *world, const Walker *walker, const Step *last, Step gap)
{
    if (!gap.cost || gap.occupant || gap.in || !DEF(world->rules, modes, last->mode)->jumps)
        return (Step){gap.to};
    Step step;
    step_take(world, walker, &gap, gap.direction, &step);
    if (step.in || (step.aloft && !mode_coasts(world->rules, step.mode)))
        return (Step){step.to};
    step.cost += step.cost > 0;
    return step;
}

void course_of_stride(const World *world, const Walker *walker, const Step *last, int32_t direction,
                      Course *course)
{
    Step start = {last->to, .facing = direction, .size = last->size, .mode = last->mode,
                  .altitude = last->altitude};
    Step *step = &course->items[0];
    step_take(world, walker, &start, direction, step);
    if (step->aloft && !mode_coasts(world->rules, step->mode))
        *step = jump(world, walker, &start, *step);
    clear(course);
    if (!step->cost) {
        bar(course, *step);
        return;
    }
    course->count++;
    if (mode_coasts(world->rules, step->mode))
        run_on(world, walker, step, &(Launch){0}, course);
}

void course_of_missile(const World *world, Knower knower, Hex from, const Heading *heading,
                       int32_t range, int32_t size, Course *course)
{
    Walker walker = {.knower = knower, .size = size};
    const Step start = step_start(world, &walker, from, 0), *last = &start;
    clear(course);
    for (int32_t turn = 0; course->count < range && world_burn(world, STEP_FUEL); course->count++) {
        Step *step = &course->items[course->count];
        step_take(world, &walker, last, steer(heading, course->count, turn, last), step);
        if (!step->cost) {
            bar(course, *step);
            return;
        }
        turn += step->heading + HEX_DIRECTIONS - step->direction;
        last = step;
    }
}

int32_t course_falls(const Course *course)
{
    int64_t damage = 0;
    EACH_ITEM (Step, step, *course)
        damage += step->occupant ? 0 : step->fall;
    return int_clamp(damage, 0, MAX_AMOUNT);
}
