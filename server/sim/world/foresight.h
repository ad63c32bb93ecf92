/* Previews of actions and moves, with all that would follow from them: flights through portals,
 * collisions, pads, and chains of bombs. They run on a view, so they show only what is known. */
#ifndef SKEP_SIM_WORLD_FORESIGHT_H
#define SKEP_SIM_WORLD_FORESIGHT_H

#include "sim/world/action.h"
#include "sim/world/piece.h"
#include "sim/world/travel.h"

/* Of a longer chain, a preview shows the first links. */
enum { MAX_FORESEEN_LINKS = 200 };

/* Marks the area and adds the hits, or marks the tile as bad. */
void action_preview(const Scope *scope, const ActionDef *def, Preview *preview);
/* Marks a route, and adds its points and what it would cost in health. */
void route_preview(const World *view, const Piece *piece, const Route *route, Preview *preview);

/* The rest is for an EffectType's `foresee`. */

void foresee_action(const Scope *scope, const ActionDef *def, int32_t depth, Foresight *foresight);
/* Gives whether the piece would be sent off. */
bool foresee_fling(const Impact *cause, const Fling *fling, Foresight *foresight);
/* Marks what a new piece would cover when its fuse has run out. */
void foresee_fuse(const Impact *cause, Placement placement, Foresight *foresight);

#endif
