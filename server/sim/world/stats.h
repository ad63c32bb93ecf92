/* The Modifier mechanism. A piece's row holds its stats with all modifiers applied:
 *
 *     (the kind's value + every `add`) * (100 + every `percent`) / 100
 *
 * A modifier is on one piece, or on all of its owner's pieces that have one of its tags. One
 * that is `per_size` counts once for each step that a piece has grown, or against it if it shrank.
 */
#ifndef SKEP_SIM_WORLD_STATS_H
#define SKEP_SIM_WORLD_STATS_H

#include "sim/kernel/world.h"

/* Modifier.source: what takes a modifier away again. */
enum { SOURCE_TIMER, SOURCE_SEASON, SOURCE_NIGHT };

/* Fills in the stats, resistances and statuses. */
void stats_compute(const World *world, Piece *piece);
/* The same for a piece on the board, which gains the health, points and sight that it is due. */
void stats_refresh(World *world, const Piece *piece);

/* Grows or shrinks a piece, which keeps its share of health. Raises RESIZED. */
void stats_resize(World *world, const Piece *piece, int32_t size);

/* `like` has all but the id. The same modifier never stacks on one bearer: it lasts longer. */
void modifier_add(World *world, int32_t owner, Modifier like);
void modifier_remove(World *world, const Modifier *modifier);

#endif
