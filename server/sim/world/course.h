/* A course: the steps of something that nobody steers any more, from a bolt to a bee on ice.
 * Plotting one changes nothing, so a preview plots it on a view just as the move does in the world.
 */
#ifndef SKEP_SIM_WORLD_COURSE_H
#define SKEP_SIM_WORLD_COURSE_H

#include "sim/world/step.h"

/* This ends a slide between two portals that face each other. */
enum { MAX_COURSE_STEPS = 48 };

typedef struct Course {
    Step items[MAX_COURSE_STEPS];
    int32_t count;
    bool blocked;
    Step barred;    /* if it is blocked, the step that it could not take */
    int32_t denied; /* and the speed that it still had */
    int32_t spare;  /* speed that it lands with, and can walk on */
} Course;

/* The direction of each step. After the last, a course runs straight on. */
typedef struct Heading {
    uint8_t items[MAX_ACTION_RANGE];
    int32_t count;
    bool turned; /* they allow for the portals on the way already */
} Heading;

Heading heading_straight(int32_t direction);
/* Along the line through two different tiles, for `count` steps from its step `first` on. */
Heading heading_along(Hex from, Hex to, int32_t first, int32_t count);
/* Along the first `count` steps of a missile's course, or back along them. */
Heading heading_retraced(const Course *flight, int32_t count, bool back);

typedef struct Launch {
    Heading heading;
    int32_t facing;
    int32_t speed;  /* in tiles, at a drag of 1 */
    Ref mode;       /* in which it sets off, or 0 for the one that it stands in */
    int32_t length; /* the step at which that mode ends, or 0 */
} Launch;

/* The walker must have a mode, or the launch must give it one. */
void course_of_launch(const World *world, const Walker *walker, Hex from, const Launch *launch,
                      Course *course);
/* One step by a piece's own will: a tile on or a jump over a gap, and any slide that follows. */
void course_of_stride(const World *world, const Walker *walker, const Step *last, int32_t direction,
                      Course *course);
/* A missile's flight up to the first wall, past any piece. With a `size` of 0 it enters no portal.
 */
void course_of_missile(const World *world, Knower knower, Hex from, const Heading *heading,
                       int32_t range, int32_t size, Course *course);

/* NULL if it has no steps. */
static inline const Step *course_end(const Course *course)
{
    return course->count ? &course->items[course->count - 1] : NULL;
}

/* The health that falls cost along it. */
int32_t course_falls(const Course *course);

#endif
