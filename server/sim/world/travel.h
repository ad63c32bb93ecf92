/* The Travel mechanism: the one routine that takes a piece along tiles and meets what lies there.
 * A route is planned on what the traveller knows, and each step of it is then tried in the world.
 */
#ifndef SKEP_SIM_WORLD_TRAVEL_H
#define SKEP_SIM_WORLD_TRAVEL_H

#include "sim/world/route.h"

typedef enum Stop {
    STOP_ARRIVED, /* at the route's end */
    STOP_SPENT,
    STOP_BLOCKED,
    STOP_HALTED, /* by its own choice, or by something that befell it on the way */
} Stop;

typedef struct Trip {
    const Route *route;
    bool thrown; /* it pays nothing, keeps its facing and passes nobody */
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
/* The health that falls would cost it along all of a route. */
int32_t travel_foresee_falls(const World *world, const Piece *piece, const Route *route);

Arrival travel(World *world, const Piece *piece, Trip trip);
/* Plans a route to the free tile that is nearest to the goal, and travels it. */
Arrival travel_towards(World *world, const Piece *piece, Hex goal, int32_t within,
                       bool (*halts)(const World *world, const Piece *piece));
Arrival travel_thrown(World *world, const Piece *piece, int32_t direction, int32_t tiles);

/* How a throw would end. */
typedef struct Throw {
    int32_t denied; /* tiles that it would not get to fly */
    const Piece *obstacle;
    int32_t fall_damage;
} Throw;

Throw travel_foresee_thrown(const World *world, Knower knower, const Piece *piece,
                            int32_t direction, int32_t tiles);

#endif
