#include "sim/world/disc.h"

#include "sim/world/tile.h"

_Static_assert(2 * MAX_SIGHT + 1 <= MAX_BOX_WIDTH, "A box holds the widest disc");

/* Most discs are so small that they lie on two chunks by two. */
enum { SMALL_RADIUS = CHUNK_SIDE / 2 };
_Static_assert(SMALL_RADIUS + CHUNK_SIDE - 1 <= MAX_SIGHT,
               "A Disc reaches back to the first chunk");

static ALWAYS_INLINE const uint8_t *tiles_from(const Layer *layer, Hex corner)
{
    return extent_holds(layer->extent, corner) ? tiles_of(layer, chunk_of(layer->extent, corner))
                                               : blank_tiles;
}

static ALWAYS_INLINE uint32_t row_not_above(const uint8_t *tiles, uint8_t value)
{
    ChunkRow row;
    memcpy(&row, tiles, sizeof row);
    return chunk_row_bits((ChunkRow)(row <= value));
}

static ALWAYS_INLINE bool read_small_disc(const Layer *layer, Hex centre, int32_t radius,
                                          uint8_t value, uint32_t flip, Disc *disc)
{
    Hex least = hex_subtract(centre, (Hex){radius, radius});
    Hex corner = {least.q & -CHUNK_SIDE, least.r & -CHUNK_SIDE};
    int32_t skipped = least.q - corner.q;
    /* The hexagon's rows are a run of bits that slides westwards through the box. */
    uint64_t box = (((uint64_t)2 << 2 * radius) - 1) << skipped, run = box << radius, any = 0;
    uint64_t *row = &disc->rows[MAX_SIGHT - radius];
    for (int32_t r = least.r; r <= centre.r + radius; corner.r += CHUNK_SIDE) {
        const uint8_t *west = tiles_from(layer, corner);
        const uint8_t *east = tiles_from(layer, (Hex){corner.q + CHUNK_SIDE, corner.r});
        int32_t past = int_min(centre.r + radius + 1, corner.r + CHUNK_SIDE);
        for (; r < past; r++, run >>= 1) {
            ptrdiff_t at = (ptrdiff_t)(r - corner.r) * CHUNK_SIDE;
            uint32_t both = row_not_above(west + at, value) | row_not_above(east + at, value)
                                                                  << CHUNK_SIDE;
            uint64_t found = (both ^ flip) & box & run;
            *row++ = found << (MAX_SIGHT - radius - skipped);
            any |= found;
        }
    }
    return any;
}

static bool read_large_disc(const Layer *layer, Hex centre, int32_t radius, uint8_t value,
                            uint64_t flip, Disc *disc)
{
    uint64_t *first = &disc->rows[MAX_SIGHT - radius], any = 0;
    Extent size = {2 * radius + 1, 2 * radius + 1};
    layer_box_above(layer, hex_subtract(centre, (Hex){radius, radius}), size, value, first);
    for (int32_t r = 0; r < size.height; r++)
        first[r] = (first[r] ^ flip) << (MAX_SIGHT - radius);
    disc_copy_within(disc, radius, disc);
    for (int32_t r = 0; r < size.height; r++)
        any |= first[r];
    return any;
}

bool disc_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc)
{
    return radius <= SMALL_RADIUS ? read_small_disc(layer, centre, radius, value, UINT32_MAX, disc)
                                  : read_large_disc(layer, centre, radius, value, 0, disc);
}

bool disc_not_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc)
{
    return radius <= SMALL_RADIUS ? read_small_disc(layer, centre, radius, value, 0, disc)
                                  : read_large_disc(layer, centre, radius, value, UINT64_MAX, disc);
}
