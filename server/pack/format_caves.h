/* The objects of mining, energy and rooms, which format.c nests in its own. */
#ifndef SKEP_PACK_FORMAT_CAVES_H
#define SKEP_PACK_FORMAT_CAVES_H

#include "pack/format.h"

extern const Spec rock_spec, energy_spec, room_spec;

#endif
