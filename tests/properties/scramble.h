/* Changes all that a team cannot know. What that is, is written out here by hand and from the lit
 * tiles alone, so that a mistake in the field table or in the fog's bookkeeping is not repeated. */
#ifndef SKEP_TESTS_PROPERTIES_SCRAMBLE_H
#define SKEP_TESTS_PROPERTIES_SCRAMBLE_H

#include "sim/inside.h"

bool tile_is_hidden(const World *world, int32_t team, Hex tile);
bool piece_is_hidden(const World *world, int32_t team, const Piece *piece);

/* A game with another seed, other pieces and ground in the dark, and other secrets for rivals.
 * It also changes what stands on those of the `haunts` that are dark. */
Sim *scrambled(const Sim *sim, int32_t team, Hexes haunts, uint64_t *luck);

#endif
