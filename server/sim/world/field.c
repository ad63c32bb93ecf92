/* A field of view is a cone, less the shadows of what bars sight. The cone is cut out of each row
 * at once, and only tiles that may cast a shadow are read one by one. */
#include "sim/world/field.h"

#include <string.h>

#include "sim/world/sight.h"

/* Angles count in steps of 15 degrees, clockwise from east. */
enum { SIXTH_TURN = 4, QUARTER_TURN = 6, HALF_TURN = 12, WHOLE_TURN = 24 };

/* The tiles from an angle to half a turn past it, both edges included, a row at a time. */
typedef struct HalfPlane {
    int32_t edge, slope; /* the first bit east of the line, in 65,536ths, and what a row adds */
    uint64_t flip;
} HalfPlane;
enum { WHOLE = 65536 };

static ALWAYS_INLINE HalfPlane half_plane(uint32_t angle, int32_t first_row)
{
    /* The q of the line at each angle where r is 1. That of a level line is beyond any disc. */
    static const int32_t slopes[HALF_TURN] = {128 * WHOLE, 179048, 65536,   23988,
                                              0,           -17560, -32768,  -47976,
                                              -65536,      -89524, -131072, -244584};
    bool is_west = angle < HALF_TURN;
    int32_t slope = slopes[angle % HALF_TURN];
    int32_t edge = (MAX_SIGHT + 1) * WHOLE - !is_west;
    if (angle % HALF_TURN == 0)
        edge = is_west ? 63 * WHOLE : 0;
    return (HalfPlane){edge + first_row * slope, slope, is_west ? 0 : UINT64_MAX};
}

static ALWAYS_INLINE uint64_t next_row(HalfPlane *plane)
{
    uint32_t bit = (uint32_t)int_min(int_max(plane->edge, 0), 63 * WHOLE) / WHOLE;
    plane->edge += plane->slope;
    return (((uint64_t)1 << bit) - 1) ^ plane->flip;
}

/* The tiles that are within `half` of the way that a piece faces, in the rows of its view. */
static void cut_cone(const Piece *piece, int32_t half, Disc *cone)
{
    int32_t radius = piece->view_distance;
    uint32_t axis = (uint32_t)(WHOLE_TURN + piece->facing * SIXTH_TURN);
    uint64_t *first = &cone->rows[MAX_SIGHT - radius], *last = &cone->rows[MAX_SIGHT + radius];
    if (half >= HALF_TURN) {
        memset(first, UINT8_MAX, (size_t)(2 * radius + 1) * sizeof *first);
        return;
    }
    HalfPlane left = half_plane((axis - (uint32_t)half) % WHOLE_TURN, -radius);
    HalfPlane right = half_plane((axis + (uint32_t)half + HALF_TURN) % WHOLE_TURN, -radius);
    for (uint64_t *row = first; row <= last; row++) {
        uint64_t a = next_row(&left), b = next_row(&right);
        *row = half > QUARTER_TURN ? a | b : a & b;
    }
    /* With no width, the two edges are a line that also runs backwards. */
    HalfPlane ahead = half_plane((axis - QUARTER_TURN) % WHOLE_TURN, -radius);
    for (uint64_t *row = first; !half && row <= last; row++)
        *row &= next_row(&ahead);
}

/* A line of sight that runs along an edge may lean either way. So each place on a side of a ring
 * has two bits, for a line that leans anticlockwise and for one that leans clockwise. A tile is
 * dark if both are barred. */
typedef struct Shadows {
    int32_t first, last; /* the rings on which they count */
    uint64_t sixths;     /* in which there are any */
    uint64_t barred[MAX_SIGHT + 1][HEX_DIRECTIONS];
} Shadows;

/* The first of those bits past an edge, which is in 65,536ths of a place. It may be short by one of
 * those for each ring, and is still nearer to its true value than to any other that can occur. */
static ALWAYS_INLINE uint64_t bit_past(uint32_t edge)
{
    return (uint64_t)1 << ((edge + WHOLE - 1) / WHOLE + (edge + WHOLE + MAX_SIGHT) / WHOLE);
}

/* The inverse of bearing_place_in: a tile spans half a place to either side of its own. */
static ALWAYS_INLINE void cast_in_sixth(Shadows *shadows, Bearing bar)
{
    uint32_t middle = (uint32_t)bar.place * WHOLE, rings = (uint32_t)bar.ring;
    uint32_t from = (uint32_t)int_max((int32_t)middle - WHOLE / 2, 0) / rings;
    uint32_t to = (uint32_t)int_min((int32_t)((middle + WHOLE / 2) / rings), WHOLE);
    shadows->sixths |= 1U << bar.sixth;
    for (int32_t ring = int_max(shadows->first, bar.ring + 1); ring <= shadows->last; ring++) {
        shadows->barred[ring][bar.sixth] |=
            (bit_past(to * (uint32_t)ring) - bit_past(from * (uint32_t)ring)) | !bar.place;
    }
}

/* The corner that a sixth begins with is also the end of the one before. */
static void cast(const World *world, Shadows *shadows, Hex offset)
{
    Bearing bar = hex_bearing(offset);
    if (!bar.ring)
        return;
    world_burn(world, shadows->last - bar.ring);
    cast_in_sixth(shadows, bar);
    if (!bar.place)
        cast_in_sixth(shadows, (Bearing){(bar.sixth + HEX_DIRECTIONS - 1) % HEX_DIRECTIONS,
                                         bar.ring, bar.ring});
}

/* Most ground is like that under the watcher, and `clear` is that terrain unless it is opaque. */
static void cast_in_chunk(const World *world, Hex centre, Hex corner, const Disc *region,
                          uint8_t clear, Shadows *shadows)
{
    const Layer *plane = world->state.layers[0];
    int32_t chunk = chunk_of(world->state.extent, corner), radius = shadows->last - 1;
    const uint8_t *terrain = tiles_of(&plane[LAYER_TERRAIN], chunk);
    const uint8_t *cover = tiles_of(&plane[LAYER_COVER], chunk);
    const uint8_t *smoke = tiles_of(&plane[LAYER_SMOKE], chunk);
    const SpotChunk *spots = world->spots[chunk];
    Hex origin = hex_subtract(corner, centre);
    int32_t last = int_min(radius - origin.r, CHUNK_SIDE - 1), bit = MAX_SIGHT + origin.q;
    for (int32_t r = int_max(-radius - origin.r, 0); r <= last; r++) {
        uint64_t row = region->rows[MAX_SIGHT + origin.r + r];
        uint64_t wanted = (uint16_t)(bit < 0 ? row << -bit : row >> bit);
        if (!wanted)
            continue;
        uint32_t barred =
            chunk_row_filled(chunk_row(smoke, r)) | (spots ? spots->barriers.rows[r] : 0U);
        uint32_t unusual = chunk_row_filled((chunk_row(terrain, r) ^ clear) | chunk_row(cover, r));
        for (wanted &= barred | unusual; wanted;) {
            int32_t q = bits_take(&wanted), offset = r * CHUNK_SIDE + q;
            if (barred >> q & 1 ||
                (terrain[offset] &&
                 terrain_under_cover(world->rules, terrain[offset], cover[offset])->opaque))
                cast(world, shadows, hex_add(origin, (Hex){q, r}));
        }
    }
}

/* Of all that bars sight within `region`. */
static void cast_shadows(const World *world, Hex centre, const Disc *region, Shadows *shadows)
{
    memset(shadows->barred[shadows->first], 0,
           (size_t)(shadows->last - shadows->first + 1) * sizeof shadows->barred[0]);
    Ref ground = tile_get(world, LAYER_TERRAIN, centre);
    uint8_t clear = ground && !DEF(world->rules, terrains, ground)->opaque ? (uint8_t)ground : 0;
    EACH_CHUNK_AROUND (corner, world->state.extent, centre, shadows->last - 1)
        cast_in_chunk(world, centre, corner, region, clear, shadows);
}

/* A tile's place among all the bits of a Disc, less that of the centre. */
static int32_t bit_of(int32_t direction)
{
    Hex step = hex_step((Hex){0}, direction, 1);
    return step.r * 64 + step.q;
}

static void leave_out_shadows(const Shadows *shadows, Disc *tiles)
{
    for (uint64_t sixths = shadows->sixths; sixths;) {
        int32_t sixth = bits_take(&sixths), outwards = bit_of(sixth), along = bit_of(sixth + 2);
        for (int32_t ring = shadows->first; ring <= shadows->last; ring++) {
            uint64_t dark = shadows->barred[ring][sixth] & shadows->barred[ring][sixth] >> 1;
            int32_t bit = MAX_SIGHT * 64 + MAX_SIGHT + ring * outwards;
            for (int32_t left = dark ? ring : 0; left > 0; left--, bit += along, dark >>= 2)
                tiles->rows[(uint32_t)bit / 64] &= ~((dark & 1) << (uint32_t)bit % 64);
        }
    }
}

/* Keeps the tiles that are in the cone or within awareness. False if all are of the latter. */
static bool keep_in_range(const Piece *piece, const Disc *cone, Disc *tiles)
{
    int32_t awareness = piece->awareness, radius = piece->view_distance;
    Disc near;
    disc_copy_within(tiles, awareness, &near);
    disc_copy_within(tiles, radius, tiles);
    for (int32_t r = MAX_SIGHT - awareness; r <= MAX_SIGHT + awareness; r++)
        tiles->rows[r] ^= near.rows[r];
    uint64_t any_far = 0;
    for (int32_t r = MAX_SIGHT - radius; r <= MAX_SIGHT + radius; r++)
        any_far |= tiles->rows[r] &= cone->rows[r];
    for (int32_t r = MAX_SIGHT - awareness; r <= MAX_SIGHT + awareness; r++)
        tiles->rows[r] |= near.rows[r];
    return any_far;
}

void field_keep_seen(const World *world, const Piece *piece, Disc *tiles)
{
    if (piece->view_distance <= piece->awareness) {
        disc_copy_within(tiles, piece->awareness, tiles);
        return;
    }
    int32_t half = int_min(piece->view_angle / 30, HALF_TURN);
    Disc cone;
    cut_cone(piece, half, &cone);
    if (!keep_in_range(piece, &cone, tiles))
        return;
    /* A line of sight may leave the cone, but not its sixth. */
    if (half % SIXTH_TURN)
        cut_cone(piece, half + SIXTH_TURN - half % SIXTH_TURN, &cone);
    disc_copy_within(&cone, piece->view_distance - 1, &cone);
    Shadows shadows;
    shadows.first = piece->awareness + 1;
    shadows.last = piece->view_distance;
    shadows.sixths = 0;
    cast_shadows(world, piece->at, &cone, &shadows);
    leave_out_shadows(&shadows, tiles);
}
