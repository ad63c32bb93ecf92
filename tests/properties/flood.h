/* Worlds full of matter, for the properties and the benchmark. */
#ifndef SKEP_TESTS_PROPERTIES_FLOOD_H
#define SKEP_TESTS_PROPERTIES_FLOOD_H

#include "pack/pack.h"
#include "sim/inside.h"

/* The standard pack, and the scenario "flood": rough, watertight ground with wind and seasons. */
Pack *flood_pack(int32_t side);
/* Its one piece stands at the centre, and cannot be hurt. */
Sim *flood_begin(const Pack *pack, int32_t number);
void flood_pass(Sim *sim);

/* Any change to the ground, the matter, the heat or the dams near a tile. */
void flood_disturb(Sim *sim, uint64_t *luck);

Ref flood_ref(const World *world, Section section, const char *id);

#endif
