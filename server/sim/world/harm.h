/* Losing and gaining health. */
#ifndef SKEP_SIM_WORLD_HARM_H
#define SKEP_SIM_WORLD_HARM_H

#include "sim/kernel/world.h"

/* What gets past resistance and armour, rounded to the nearest. Only immunity stops all of a blow.
 */
int32_t harm_past_defences(const Piece *target, Ref element, int32_t damage);

/* Takes health, with no regard to defences, and destroys what has none left. `attacker` may be NULL
 * or gone, and `element` 0. Gives the health that was lost. */
int32_t harm_deal(World *world, const Piece *target, const Piece *attacker, Ref element,
                  int32_t amount);
void harm_heal(World *world, const Piece *target, int32_t amount);

#endif
