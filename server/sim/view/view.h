/* A team's view: a World that holds only what the team knows, for checks, previews and bots.
 *
 * Its rows are copies (known.h), and its tiles are the team's own plane of the world. It is a
 * cache: one that is made afresh equals one that was kept up to date. */
#ifndef SKEP_SIM_VIEW_VIEW_H
#define SKEP_SIM_VIEW_VIEW_H

#include "sim/view/changes.h"

/* The world must outlive it. */
World *view_new(const World *world, int32_t team);
/* Takes NULL. */
void view_free(World *view);

/* Brings it up to date, by its team's changes of rows. */
void view_update(World *view, const World *world, const Changes *changes);

#endif
