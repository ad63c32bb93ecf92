/* Axial hex coordinates, in integers alone.
 *
 * Hexes are pointy-topped. On a screen whose y runs down, the centre of (q, r) is at
 * x = sqrt(3) * (q + r / 2), y = 1.5 * r, in units of the distance from a centre to a corner.
 * Directions 0 to 5 run clockwise from east: (1,0) (0,1) (-1,1) (-1,0) (0,-1) (1,-1). */
#ifndef SKEP_PROTOCOL_HEX_H
#define SKEP_PROTOCOL_HEX_H

#include <stdlib.h>

#include "protocol/base.h"

typedef struct Hex {
    int32_t q, r;
} Hex;

enum {
    HEX_DIRECTIONS = 6,
    HEX_UNIT = 1000,      /* a Point's distance between the centres of two neighbours */
    HEX_ROW_HEIGHT = 866, /* HEX_UNIT * sqrt(3) / 2 */
};

/* A place on the plane, with x running east and y south. */
typedef struct Point {
    int32_t x, y;
} Point;

static inline bool hex_equal(Hex a, Hex b)
{
    return a.q == b.q && a.r == b.r;
}

static inline Hex hex_add(Hex a, Hex b)
{
    return (Hex){a.q + b.q, a.r + b.r};
}

static inline Hex hex_subtract(Hex a, Hex b)
{
    return (Hex){a.q - b.q, a.r - b.r};
}

static inline int32_t hex_distance(Hex a, Hex b)
{
    int32_t q = a.q - b.q, r = a.r - b.r;
    return (abs(q) + abs(r) + abs(q + r)) / 2;
}

/* The tile `steps` away in a direction, which may be any number from 0 up. */
static inline Hex hex_step(Hex from, int32_t direction, int32_t steps)
{
    static const Hex offsets[HEX_DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    Hex offset = offsets[(uint32_t)direction % HEX_DIRECTIONS];
    return (Hex){from.q + offset.q * steps, from.r + offset.r * steps};
}

/* Reading order: by r, then by q. */
int hex_compare(Hex a, Hex b);

/* Turns an offset clockwise about the origin by `sixths` of a circle, from 0 up. */
static inline Hex hex_rotate(Hex offset, int32_t sixths)
{
    return hex_step(hex_step((Hex){0}, sixths, offset.q), sixths + 1, offset.r);
}

/* The direction closest to the line from `from` to `to`; the lower one on a tie. */
int32_t hex_direction(Hex from, Hex to);

/* Tiles within `radius` of a centre, the centre included. */
static inline int32_t hex_area(int32_t radius)
{
    return 1 + 3 * radius * (radius + 1);
}

/* An offset in polar form: `ring` steps in the direction `sixth`, and then `place` steps clockwise
 * along that ring. */
typedef struct Bearing {
    int32_t sixth, ring, place;
} Bearing;

/* Its place is less than its ring, unless both are 0. The sixth cannot be predicted, so this does
 * not branch on it. */
static inline Bearing hex_bearing(Hex offset)
{
    int32_t q = offset.q, r = offset.r, s = -q - r;
    int32_t is_south = (r > 0) | ((r == 0) & (q > 0));
    int32_t sixth = is_south * ((q <= 0) + (s >= 0)) + !is_south * (3 + (q >= 0) + (s <= 0));
    const int32_t axes[] = {-s, r, -q, s, -r, q, -s};
    return (Bearing){sixth, axes[sixth], axes[sixth + 1]};
}

static inline Hex hex_towards(Hex centre, Bearing bearing)
{
    return hex_step(hex_step(centre, bearing.sixth, bearing.ring), bearing.sixth + 2,
                    bearing.place);
}

/* Whether a line in this sixth that runs along an edge takes the clockwise tile, on that side. */
static inline bool sixth_leans_clockwise(int32_t sixth, int32_t side)
{
    return (sixth == 0 || sixth >= 4) == (side > 0);
}

/* Where the line from the centre through a bearing crosses another ring. */
static inline int32_t bearing_place_in(Bearing line, int32_t ring, int32_t side)
{
    int64_t halves = 2 * (int64_t)line.place * ring + line.ring;
    return (int32_t)((halves - !sixth_leans_clockwise(line.sixth, side)) /
                     (2 * (int64_t)line.ring));
}

/* Tile `index` of the 6 * radius that lie at exactly that distance, clockwise from east. */
Hex hex_ring(Hex centre, int32_t radius, int32_t index);

/* Tile `index` of the spiral that starts at the centre and runs through each ring in turn. The
 * first hex_area(radius) of them are the disc of that radius, nearest first. */
Hex hex_spiral(Hex centre, int32_t index);

/* Loops over the tiles of a disc, in that order. */
#define EACH_IN_DISC(tile, centre, radius)                                           \
    for (Spiral tile##_at = spiral_from(centre), *tile##_on = &tile##_at; tile##_on; \
         tile##_on = NULL)                                                           \
        for (Hex tile = tile##_at.place; tile##_at.ring <= (radius); tile = spiral_next(tile##_on))

typedef struct Spiral {
    Hex place, way;
    int32_t ring, left; /* the steps before it turns */
} Spiral;
/* The direction in which each ring sets out. */
enum { SPIRAL_FIRST_SIDE = 2 };

static inline Spiral spiral_from(Hex centre)
{
    return (Spiral){centre, .left = 1};
}

static inline Hex spiral_next(Spiral *spiral)
{
    Hex way = spiral->way;
    spiral->place = hex_add(spiral->place, way);
    if (--spiral->left == 0) {
        spiral->way = (Hex){-way.r, way.q + way.r};
        if (way.q == 0 && way.r >= 0) {
            spiral->ring++;
            spiral->place.q++;
            spiral->way = hex_step((Hex){0}, SPIRAL_FIRST_SIDE, 1);
        }
        spiral->left = spiral->ring;
    }
    return spiral->place;
}

/* Tile `step` of the line through two tiles: `from` at 0, `to` at their distance, and on beyond.
 * Where the line runs along an edge, `side` (1 or -1) picks the tile. */
Hex hex_line(Hex from, Hex to, int32_t step, int32_t side);

/* Whether `offset` is within half of `degrees` of the vector `axis`, edges included. The angle
 * counts in steps of 30 degrees, rounded down. */
bool hex_in_cone(Hex axis, int32_t degrees, Hex offset);

static inline Point hex_to_point(Hex hex)
{
    return (Point){hex.q * HEX_UNIT + hex.r * (HEX_UNIT / 2), hex.r * HEX_ROW_HEIGHT};
}

/* The tile that holds a point. */
Hex hex_from_point(Point point);
/* Rounded down. Neither side may be longer than a billion. */
int32_t vector_length(int64_t x, int64_t y);

#endif
