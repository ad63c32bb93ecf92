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

static inline bool disc_holds(const Disc *disc, Hex offset)
{
    return disc->rows[MAX_SIGHT + offset.r] >> (MAX_SIGHT + offset.q) & 1;
}

static inline void disc_add(Disc *disc, Hex offset)
{
    disc->rows[MAX_SIGHT + offset.r] |= (uint64_t)1 << (MAX_SIGHT + offset.q);
}

/* Loops over the first tiles of those chunks of a map that may hold a tile within `radius`. */
#define EACH_CHUNK_AROUND(corner, extent, centre, radius)                        \
    for (ChunkWalk corner##_walk = chunk_walk(extent, centre, radius);           \
         corner##_walk.r <= corner##_walk.most.r; corner##_walk.r += CHUNK_SIDE) \
        for (Hex corner = {corner##_walk.west, corner##_walk.r};                 \
             (corner).q <= corner##_walk.most.q; (corner).q += CHUNK_SIDE)

typedef struct ChunkWalk {
    int32_t west, r;
    Hex most;
} ChunkWalk;

static inline ChunkWalk chunk_walk(Extent extent, Hex centre, int32_t radius)
{
    return (ChunkWalk){int_max(centre.q - radius, 0) & -CHUNK_SIDE,
                       int_max(centre.r - radius, 0) & -CHUNK_SIDE,
                       {int_min(centre.q + radius, extent.width - 1),
                        int_min(centre.r + radius, extent.height - 1)}};
}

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
 * holds 0. False if there are none. */
bool disc_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc);
bool disc_not_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc);

#endif
