/* On a server each match waits long enough between two commands to leave the processor's cache. A
 * small one is fetched back sooner all at once than line by line, as the rules come upon each. */
#ifndef SKEP_SIM_KERNEL_PREFETCH_H
#define SKEP_SIM_KERNEL_PREFETCH_H

#include "sim/kernel/world.h"

/* Asks for its rows, and for its tiles and spots too if they are few. It changes nothing. */
void world_prefetch(const World *world);

#endif
