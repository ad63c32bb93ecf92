/* The next move for units that steal prizes under the eyes of the wild, for hints and bots. It
 * works on a view, and no rule depends on what it finds. */
#ifndef SKEP_SIM_WORLD_PROWL_H
#define SKEP_SIM_WORLD_PROWL_H

#include "sim/kernel/command_type.h"

/* Whether the scenario counts the prizes that are brought home. */
bool prowl_is_wanted(const World *view);

/* Where a unit is bound: to a captive, home, or to a prize. False if there is nowhere. */
bool prowl_goal(const World *view, const Piece *unit, Hex *goal);

/* Fills in the piece and tile of a `move`. False if each unit is best off where it is. */
bool prowl_suggest(const World *view, int32_t seat, Command *command);

#endif
