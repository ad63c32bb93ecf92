/* The Travel mechanism: the one routine that takes a piece along tiles and meets what lies there.
 *
 * A step (step.h) is one tile. A course (course.h) is the steps of something that is not steered,
 * and a route (route.h) those of something that is. Either is worked out on what somebody knows,
 * and only this file moves a piece along one. */
#ifndef SKEP_SIM_WORLD_TRAVEL_H
#define SKEP_SIM_WORLD_TRAVEL_H

#include "sim/kernel/effect.h"
#include "sim/world/route.h"

typedef enum Stop {
    STOP_ARRIVED, /* at the route's end */
    STOP_SPENT,
    STOP_BLOCKED,
    STOP_HALTED,  /* by its own choice, or by something that befell it on the way */
    STOP_CARRIED, /* off its way, by a pad or a pit or ice that it had not seen */
} Stop;

typedef struct Trip {
    const Route *route;
    bool (*halts)(const World *world, const Piece *piece); /* asked at each tile; may be NULL */
} Trip;

typedef struct Arrival {
    Stop stop;
    const Piece *obstacle; /* if a piece blocked it */
} Arrival;

bool travel_is_possible(const World *world, const Piece *piece);
/* The cost of movement that a piece can still pay this turn. */
int32_t travel_budget(const Piece *piece);
/* What its next landing may cost. A fresh piece may overspend, up to twice its budget, so that
 * neither heavy ground nor a crowd of friends can hold it for ever. */
int32_t travel_first_budget(const Piece *piece);
/* How many of a route's steps it would take now, and for how many action points. */
int32_t travel_foresee(const Piece *piece, const Route *route, int32_t *points);

/* Tries each step of a route in the world, and pays for it. */
Arrival travel(World *world, const Piece *piece, Trip trip);
/* The route to the free tile that is nearest to the goal. */
void travel_plan(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                 Route *route);
/* Plans that route, and travels it. */
Arrival travel_towards(World *world, const Piece *piece, Hex goal, int32_t within,
                       bool (*halts)(const World *world, const Piece *piece));
/* The same for a caller that does not ask how it ends, so that a spent piece plans nothing. */
void travel_approach(World *world, const Piece *piece, Hex goal, int32_t within,
                     bool (*halts)(const World *world, const Piece *piece));

/* A piece that an effect sends off. It pays nothing. */
typedef struct Fling {
    const Piece *piece; /* NULL if nothing is sent */
    Launch launch;
    int32_t collision; /* what each tile that it is denied costs it, and what stopped it */
} Fling;

void travel_plot(const World *world, Knower knower, const Fling *fling, Course *course);
/* The health that the course costs the piece. */
int32_t travel_toll(const Fling *fling, const Course *course);
void travel_fling(World *world, const Impact *cause, const Fling *fling);

/* Takes a piece along a course that was plotted for it, for nothing. */
Arrival travel_follow(World *world, const Piece *piece, const Course *course);

/* Sets a piece down on a tile that it fits, as if it had stepped there. `depth` counts the effects
 * that led to this. */
void travel_put(World *world, const Piece *piece, Hex tile, int32_t facing, int32_t depth);
/* Gives a piece the mode in which it stands on its tile. */
void travel_find_footing(World *world, const Piece *piece);

/* What a tile's `enter` effects land on. `piece` must be on the step's tile. */
Impact travel_entry(const World *world, const Piece *const *piece, const Step *step, int32_t depth);

#endif
