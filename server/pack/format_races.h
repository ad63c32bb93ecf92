/* The keys of a race and its parts, for format.c. */
#ifndef SKEP_PACK_FORMAT_RACES_H
#define SKEP_PACK_FORMAT_RACES_H

#include "pack/format.h"

extern const Spec race_spec, stretch_spec, surface_spec, theme_spec, track_spec;

#endif
