/* The pieces around a tile, at a cost that follows the crowd there and not that of the map. */
#ifndef SKEP_SIM_WORLD_NEARBY_H
#define SKEP_SIM_WORLD_NEARBY_H

#include "sim/world/spots.h"

typedef struct Nearby {
    const Table *pieces;
    int32_t word, words;
    uint64_t found[Piece_limit / 64]; /* a bit for each row, which puts them in the order of ids */
} Nearby;

/* Finds the pieces with any of those traits that cover a tile within `radius`. False if there are
 * none. */
bool nearby_find(const World *world, Traits traits, Hex centre, int32_t radius, Nearby *nearby);

/* Takes the next by id, or gives NULL. No piece may have been added or removed meanwhile. */
static inline const Piece *nearby_next(Nearby *nearby)
{
    for (; nearby->word < nearby->words; nearby->word++) {
        uint64_t *word = &nearby->found[nearby->word];
        if (*word)
            return nearby->pieces->rows.items[nearby->word * 64 + bits_take(word)];
    }
    return NULL;
}

#define EACH_NEARBY(piece, nearby) for (const Piece *piece; (piece = nearby_next(nearby));)

#endif
