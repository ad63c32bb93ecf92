/* A map that outlasts its mission, and the hub's scrolls, which hold it meanwhile. */
#ifndef SKEP_SIM_SYSTEMS_CAMPAIGN_KEPT_MAP_H
#define SKEP_SIM_SYSTEMS_CAMPAIGN_KEPT_MAP_H

#include "sim/kernel/world.h"

/* Writes the ground, the matter, what the crew has seen of them, and all pieces but its units. */
void kept_map_write(const World *world, Buffer *out);
/* Lays that on a blank map. Does nothing if it is of another size. */
void kept_map_lay(World *world, Bytes bytes);

/* The hub never opens a map, so one passes through a change of pack as it is. */
void scrolls_keep(World *hub, Ref scenario, Bytes map);
/* Appends nothing if there is none. */
void scrolls_read(const World *hub, Ref scenario, Buffer *map);

#endif
