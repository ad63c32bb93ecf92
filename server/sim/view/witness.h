/* Turns an event into what each team could tell of it, at the moment when it happens. */
#ifndef SKEP_SIM_VIEW_WITNESS_H
#define SKEP_SIM_VIEW_WITNESS_H

#include "sim/kernel/world.h"

/* For an event whose audience is not the SERVER. */
void witness_event(World *world, const Event *event);

#endif
