/* The keys of a movement mode. */
#ifndef SKEP_PACK_FORMAT_TRAVEL_H
#define SKEP_PACK_FORMAT_TRAVEL_H

#include "pack/format.h"

extern const Spec format_mode_spec;

#endif
