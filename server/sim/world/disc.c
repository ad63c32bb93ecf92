#include "sim/world/disc.h"

_Static_assert(2 * MAX_SIGHT + 1 <= MAX_BOX_WIDTH, "A box holds the widest disc");

static inline void read_disc(const Layer *layer, Hex centre, int32_t radius, uint8_t value,
                             uint64_t flip, Disc *disc)
{
    uint64_t *middle = &disc->rows[MAX_SIGHT];
    Extent size = {2 * radius + 1, 2 * radius + 1};
    layer_box_above(layer, hex_subtract(centre, (Hex){radius, radius}), size, value,
                    middle - radius);
    uint64_t north = ((uint64_t)1 << size.width) - 1, south = north;
    middle[0] = ((middle[0] ^ flip) & north) << (MAX_SIGHT - radius);
    for (int32_t r = 1; r <= radius; r++) {
        north &= north << 1;
        south >>= 1;
        middle[-r] = ((middle[-r] ^ flip) & north) << (MAX_SIGHT - radius);
        middle[r] = ((middle[r] ^ flip) & south) << (MAX_SIGHT - radius);
    }
}

void disc_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc)
{
    read_disc(layer, centre, radius, value, 0, disc);
}

void disc_not_above(const Layer *layer, Hex centre, int32_t radius, uint8_t value, Disc *disc)
{
    read_disc(layer, centre, radius, value, UINT64_MAX, disc);
}
