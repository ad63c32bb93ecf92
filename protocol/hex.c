#include "protocol/hex.h"

int hex_compare(Hex a, Hex b)
{
    return a.r != b.r ? int_compare(a.r, b.r) : int_compare(a.q, b.q);
}

/* The dot product in cube coordinates, which is proportional to the one on the plane. */
static int64_t dot(Hex a, Hex b)
{
    return (int64_t)a.q * b.q + (int64_t)a.r * b.r + (int64_t)(a.q + a.r) * (b.q + b.r);
}

int32_t hex_direction(Hex from, Hex to)
{
    int64_t q = (int64_t)to.q - from.q, r = (int64_t)to.r - from.r;
    /* The dot products with the first three directions. The others' are their negatives. */
    int64_t east = 2 * q + r, south_east = q + 2 * r, south_west = r - q;
    if (east >= south_east && east >= -south_west)
        return 0;
    if (south_east >= east && south_east >= south_west)
        return 1;
    if (south_west >= south_east && south_west >= -east)
        return 2;
    if (-east >= south_west && -east >= -south_east)
        return 3;
    return -south_east >= -east && -south_east >= -south_west ? 4 : 5;
}

Hex hex_ring(Hex centre, int32_t radius, int32_t index)
{
    return radius ? hex_towards(centre, (Bearing){index / radius, radius, index % radius}) : centre;
}

Hex hex_spiral(Hex centre, int32_t index)
{
    if (index <= HEX_DIRECTIONS)
        return index ? hex_step(centre, index - 1, 1) : centre;
    int32_t radius = 2;
    while (hex_area(radius) <= index)
        radius++;
    return hex_ring(centre, radius, index - hex_area(radius - 1));
}

static int64_t divide_nearest(int64_t value, int64_t scale)
{
    int64_t shifted = 2 * value + scale;
    return shifted / (2 * scale) - (shifted % (2 * scale) < 0);
}

/* The tile nearest to (q / scale, r / scale). */
static Hex round_hex(int64_t q, int64_t r, int64_t scale)
{
    int64_t near_q = divide_nearest(q, scale), near_r = divide_nearest(r, scale);
    int64_t near_s = divide_nearest(-q - r, scale);
    int64_t off_q = llabs(near_q * scale - q), off_r = llabs(near_r * scale - r);
    int64_t off_s = llabs(near_s * scale + q + r);
    if (off_q > off_r && off_q > off_s)
        near_q = -near_r - near_s;
    else if (off_r > off_s)
        near_r = -near_q - near_s;
    return (Hex){(int32_t)near_q, (int32_t)near_r};
}

Hex hex_line(Hex from, Hex to, int32_t step, int32_t side)
{
    Bearing line = hex_bearing(hex_subtract(to, from));
    if (line.ring == 0)
        return from;
    return hex_towards(from, (Bearing){line.sixth, step, bearing_place_in(line, step, side)});
}

bool hex_in_cone(Hex axis, int32_t degrees, Hex offset)
{
    /* cos^2 of 0, 15, ... 90 degrees, in ten-thousandths. The irrational ones are never met. */
    static const int64_t cosine_squared[] = {10000, 9330, 7500, 5000, 2500, 670, 0};
    int32_t half = int_min(degrees / 30, 12);
    int64_t along = dot(axis, offset), lengths = dot(axis, axis) * dot(offset, offset);
    if (half <= 6)
        return along >= 0 && 10000 * along * along >= cosine_squared[half] * lengths;
    return along >= 0 || 10000 * along * along <= cosine_squared[12 - half] * lengths;
}

Hex hex_from_point(Point point)
{
    int64_t r = (int64_t)point.y * HEX_UNIT;
    return round_hex((int64_t)point.x * HEX_ROW_HEIGHT - r / 2, r,
                     (int64_t)HEX_UNIT * HEX_ROW_HEIGHT);
}

/* By Newton's method from above, with a first guess that is at most about an eighth too long. */
int32_t vector_length(int64_t x, int64_t y)
{
    int64_t square = x * x + y * y, longer = int64_max(llabs(x), llabs(y));
    int64_t root = longer + (llabs(x) + llabs(y) - longer) / 2;
    while (root * root > square)
        root = (root + square / root) / 2;
    return (int32_t)root;
}
