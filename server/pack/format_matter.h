/* What the other tables of keys need of those for matter. */
#ifndef SKEP_PACK_FORMAT_MATTER_H
#define SKEP_PACK_FORMAT_MATTER_H

#include "pack/format.h"

#define MEASURES FORM_BY_ID, 0, MAX_DEPTH, .section = SECTION_MATERIALS
#define DEGREES FORM_INT, -MAX_DEGREES, MAX_DEGREES

extern const Spec material_spec, reaction_spec;

#endif
