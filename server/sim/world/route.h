/* Finding the way: A* over the strides of course.h. A search costs what it visits,
 * never the size of the map, and breaks every tie by the tiles' reading order. */
#ifndef SKEP_SIM_WORLD_ROUTE_H
#define SKEP_SIM_WORLD_ROUTE_H

#include "sim/world/course.h"

enum {
    MAX_ROUTE_STEPS = 256,    /* of a longer way, the first are kept */
    MAX_ROUTE_VISITS = 40000, /* a search then settles for the nearest tile so far */
};

/* A stride as one step: where it ends, for the cost of its first tile. None ends in a pit. */
Step route_step(const World *world, const Walker *walker, Hex from, int32_t direction);

typedef struct Route {
    Step items[MAX_ROUTE_STEPS];
    int32_t count;
    int32_t cost; /* of the whole way */
    bool arrives; /* if not, it leads as near as it can */
} Route;

/* The cheapest way to a free tile that is `within` so many tiles of the goal. A player's piece
 * takes one by no watched or noisy tile instead, if it can pay for that in this turn. */
void route_find(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                Route *route);
/* The cheapest way, always by a search. */
void route_search(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                  Route *route);

/* Visits the free tiles that cost at most `budget`, cheapest first, until `visit` gives false.
 * The visitor must not search. */
typedef bool FloodVisitor(void *context, Hex tile);
void route_flood(const World *world, const Walker *walker, Hex from, int32_t budget,
                 FloodVisitor *visit, void *context);
/* The same, by no tile that the walker's team knows to be watched or noisy. */
void route_flood_unseen(const World *world, const Walker *walker, Hex from, int32_t budget,
                        FloodVisitor *visit, void *context);

Router *router_new(Extent extent);
void router_free(Router *router);

#endif
