/* Sets of the tiles around a centre, as rows of bits. */
#ifndef SKEP_SIM_WORLD_DISC_H
#define SKEP_SIM_WORLD_DISC_H

#include "protocol/layer.h"
#include "protocol/schema.h"

/* The tile at an offset is bit MAX_SIGHT + q of row MAX_SIGHT + r. Whatever is given a radius
 * neither reads nor writes the rows beyond it. */
typedef struct Disc {
    uint64_t rows[2 * MAX_SIGHT + 1];
} Disc;

/* Copies the tiles within `radius`, and clears the rest of their rows. `to` may be `from`. */
static inline void disc_copy_within(const Disc *from, int32_t radius, Disc *to)
{
    uint64_t north = (((uint64_t)2 << 2 * radius) - 1) << (MAX_SIGHT - radius), south = north;
    for (int32_t r = 0; r <= radius; r++, north &= north << 1, south &= south >> 1) {
        to->rows[MAX_SIGHT - r] = from->rows[MAX_SIGHT - r] & north;
        to->rows[MAX_SIGHT + r] = from->rows[MAX_SIGHT + r] & south;
    }
}

/* The tiles within `radius` that hold more than `value`, and those that do not. Off the map, each
 * holds 0. */
void disc_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc);
void disc_not_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc);

#endif
