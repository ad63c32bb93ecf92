/* A breadth-first search for the way out of a room. It knows no puzzle: it plays the real rules on
 * an imagined world, with whatever actions the unit has.
 *
 * Walking is not counted. A position is what lies on the board and the tiles that the unit can walk
 * to, and a step is a walk to one of them and then an action, the end of the turn, or a pick-up. */
#ifndef SKEP_BOT_SEARCH_H
#define SKEP_BOT_SEARCH_H

#include "sim/kernel/command_type.h"

enum { MAX_SEARCH_POSITIONS = 2000, MAX_SEARCH_FUEL = 50000000 };

typedef enum Verdict {
    VERDICT_UNSURE,  /* the search reached its limits */
    VERDICT_STUCK,   /* nothing leads out, or shows more of the room */
    VERDICT_EXPLORE, /* no way out is known yet, and the plan shows more */
    VERDICT_SOLVED,
} Verdict;

typedef struct Deed {
    Hex stand;
    Command command; /* its `type` is NULL if getting there is all */
} Deed;

typedef struct Plan {
    Verdict verdict;
    Deed first;
    int32_t steps;
    int32_t positions; /* that were looked at */
} Plan;

/* The plan with the fewest steps, and of those the one whose first walk is shortest. So following
 * each plan's first step always comes to an end. */
Plan search_room(const World *view, const Piece *unit);

#endif
