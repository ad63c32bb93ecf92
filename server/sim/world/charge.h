/* Charges. They are whole, and only charge_make changes how many there are. */
#ifndef SKEP_SIM_WORLD_CHARGE_H
#define SKEP_SIM_WORLD_CHARGE_H

#include "sim/world/piece.h"

static inline bool energy_takes_wire(const EnergyDef *energy)
{
    return (energy->needs && !energy->solar) || energy->seeks;
}

static inline int32_t charge_room(const World *world, const Piece *piece)
{
    return piece->site ? 0 : int_max(0, piece_kind(world, piece)->energy.capacity - piece->charges);
}

/* A finished building or a prop that can hold charges. */
bool piece_is_container(const World *world, const Piece *piece);
/* The container on a tile, or NULL. Of several, a solid one comes first, and then the fullest. */
const Piece *container_at(const World *world, Hex tile);

/* Hands over one charge, if `from` has one and `to` has room. */
void charge_pass(World *world, const Piece *from, const Piece *to);
/* Adds as many as there is room for, or below 0 uses up as many as there are. */
void charge_make(World *world, const Piece *piece, int32_t amount);

/* Tells a device what it hears now, if that has changed or if it must be told `anyway`. */
void device_listen(World *world, const Piece *device, bool anyway);

#endif
