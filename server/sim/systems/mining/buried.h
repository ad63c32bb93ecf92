/* What rock hides. The layer `buried` and the table of sleepers never leave the server, so a team
 * learns of a vein or a cave only when it becomes the tile's terrain. */
#ifndef SKEP_SIM_SYSTEMS_MINING_BURIED_H
#define SKEP_SIM_SYSTEMS_MINING_BURIED_H

#include "sim/kernel/world.h"

/* Shows what the rock around an open tile hides. A cave opens as a whole, at that tile's height,
 * and its sleepers wake. */
void buried_expose(World *world, Hex open);

/* Shows all that the map left buried beside open ground. */
void buried_expose_map(World *world);

/* Shows a vein in the tile. A cave stays shut, and its rock turns hollow. */
void buried_sound(World *world, Hex tile);

#endif
