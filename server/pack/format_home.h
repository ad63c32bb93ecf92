/* The sections of a hub's post, kitchen, altar and radio. */
#ifndef SKEP_PACK_FORMAT_HOME_H
#define SKEP_PACK_FORMAT_HOME_H

#include "pack/format.h"

extern const Spec bargain_spec, channel_spec, chore_spec, ingredient_spec, letter_spec, meal_spec,
    ware_spec;

#endif
