/* A team's view: the one place where facts pass from the world to a player.
 *
 * Rows are copied through the audiences of schema/state.def, and tiles come from the team's own
 * plane of the world. A delta lists them in the order of the view's ids, so that not even the order
 * of the bytes depends on the world's. */
#ifndef SKEP_SIM_VIEW_VIEW_H
#define SKEP_SIM_VIEW_VIEW_H

#include "sim/kernel/world.h"

/* Makes a view from all of the world. */
void view_init(World *view, const World *world, int32_t team);
/* For a world that has begun again: the delta takes away all that was there, and gives all anew. */
void view_replace(World *view, const World *world, Delta *delta);

/* Brings a view up to date from the rows and chunks that were touched, and adds the differences to
 * `delta`, with the events that the team witnessed. */
void view_update(World *view, const World *world, Delta *delta);

/* Forgets what was touched and noticed. Call it once every view is up to date. */
void views_settle(World *world);

#endif
