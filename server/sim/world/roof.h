/* What holds up the roof over dug tiles. The rules, their previews and bots all ask here. */
#ifndef SKEP_SIM_WORLD_ROOF_H
#define SKEP_SIM_WORLD_ROOF_H

#include "sim/kernel/world.h"

/* The values of the layer `cracks`. */
enum { ROOF_SOUND, ROOF_CRACKED, ROOF_FALLING };

/* Whether a tile has a roof that neither rock nor a prop holds up. `dug` may be NULL. Otherwise the
 * tiles that are not zero in it count as dug already. In a view, what was never seen holds. */
bool roof_is_loose(const World *world, Hex tile, const Layer *dug);

#endif
