/* The keys of a flock, for format.c. */
#ifndef SKEP_PACK_FORMAT_FLOCKS_H
#define SKEP_PACK_FORMAT_FLOCKS_H

#include "pack/format.h"

extern const Spec flock_spec;

#endif
