/* A field of view is a cone, less the shadows of what bars sight. The cone is cut out of each row
 * at once, and only tiles that may cast a shadow are read one by one. */
#include "sim/world/field.h"

#include <string.h>

#include "sim/world/sight.h"

/* Angles count in steps of 15 degrees, clockwise from east. */
enum { SIXTH_TURN = 4, QUARTER_TURN = 6, HALF_TURN = 12, WHOLE_TURN = 24 };

/* The tiles of row `r` from an angle to half a turn past it, both edges included. */
static ALWAYS_INLINE uint64_t half_plane(uint32_t angle, int32_t r)
{
    /* The q of the line at each angle where r is 1, in 65,536ths. */
    static const int32_t slopes[HALF_TURN] = {0,      179048, 65536,  23988,  0,       -17560,
                                              -32768, -47976, -65536, -89524, -131072, -244584};
    enum { WHOLE = 65536, FAR = 4 * MAX_SIGHT };
    bool is_west = angle < HALF_TURN;
    if (angle % HALF_TURN == 0)
        return (is_west ? r >= 0 : r <= 0) ? UINT64_MAX : 0;
    uint32_t edge = (uint32_t)(FAR * WHOLE + r * slopes[angle % HALF_TURN] - !is_west) / WHOLE;
    uint64_t west = ((uint64_t)1 << int_clamp((int32_t)edge - FAR + MAX_SIGHT + 1, 0, 63)) - 1;
    return is_west ? west : ~west;
}

/* The tiles of a disc that are within `half` of the way that a piece faces. */
static void cut_cone(const Piece *piece, int32_t half, Disc *cone)
{
    int32_t radius = piece->view_distance;
    uint32_t axis = (uint32_t)(WHOLE_TURN + piece->facing * SIXTH_TURN);
    uint32_t left = (axis - (uint32_t)half) % WHOLE_TURN;
    uint32_t right = (axis + (uint32_t)half + HALF_TURN) % WHOLE_TURN;
    for (int32_t r = -radius; r <= radius; r++) {
        uint64_t a = half_plane(left, r), b = half_plane(right, r);
        uint64_t row = half >= HALF_TURN ? UINT64_MAX : half > QUARTER_TURN ? a | b : a & b;
        cone->rows[MAX_SIGHT + r] =
            half ? row : row & half_plane((axis - QUARTER_TURN) % WHOLE_TURN, r);
    }
    disc_copy_within(cone, radius, cone);
}

/* A line of sight that runs along an edge may lean either way. These are the places of one side of
 * a ring to which it is barred, if it leans so. */
typedef struct Shade {
    uint32_t clockwise, anticlockwise;
} Shade;

typedef struct Shadows {
    int32_t first, last; /* the rings on which they count */
    uint64_t sixths;     /* in which there are any */
    Shade shades[MAX_SIGHT + 1][HEX_DIRECTIONS];
} Shadows;

static uint32_t places_below(uint32_t place)
{
    return (uint32_t)(((uint64_t)1 << place) - 1);
}

/* The inverse of bearing_place_in: a tile spans half a place to either side of its own. */
static void cast_in_sixth(Shadows *shadows, Bearing bar)
{
    uint32_t whole = 2 * (uint32_t)bar.ring, place = 2 * (uint32_t)bar.place;
    shadows->sixths |= 1U << bar.sixth;
    for (int32_t ring = int_max(shadows->first, bar.ring + 1); ring <= shadows->last; ring++) {
        uint32_t from = place ? (place - 1) * (uint32_t)ring : 0, to = (place + 1) * (uint32_t)ring;
        Shade *shade = &shadows->shades[ring][bar.sixth];
        shade->clockwise |= places_below(to / whole + (to % whole > 0)) &
                            ~places_below(from / whole + (from % whole > 0));
        shade->anticlockwise |=
            places_below(to / whole + 1) & ~places_below(from / whole + (place > 0));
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
    memset(shadows->shades[shadows->first], 0,
           (size_t)(shadows->last - shadows->first + 1) * sizeof shadows->shades[0]);
    Ref ground = tile_get(world, LAYER_TERRAIN, centre);
    uint8_t clear = ground && !DEF(world->rules, terrains, ground)->opaque ? (uint8_t)ground : 0;
    EACH_CHUNK_AROUND (corner, world->state.extent, centre, shadows->last - 1)
        cast_in_chunk(world, centre, corner, region, clear, shadows);
}

static void leave_out_shadows(const Shadows *shadows, Disc *tiles)
{
    for (uint64_t sixths = shadows->sixths; sixths;) {
        int32_t sixth = bits_take(&sixths);
        for (int32_t ring = shadows->first; ring <= shadows->last; ring++) {
            Shade shade = shadows->shades[ring][sixth];
            uint64_t dark = shade.clockwise & shade.anticlockwise & places_below((uint32_t)ring);
            while (dark) {
                Hex offset = hex_towards((Hex){0}, (Bearing){sixth, ring, bits_take(&dark)});
                tiles->rows[MAX_SIGHT + offset.r] &= ~((uint64_t)1 << (MAX_SIGHT + offset.q));
            }
        }
    }
}

/* Keeps the tiles that are in the cone or within awareness. False if all are of the latter. */
static bool keep_in_range(const Piece *piece, const Disc *cone, Disc *tiles)
{
    Disc near;
    disc_copy_within(tiles, piece->awareness, &near);
    uint64_t any_far = 0;
    for (int32_t r = -piece->view_distance; r <= piece->view_distance; r++) {
        uint64_t close = abs(r) <= piece->awareness ? near.rows[MAX_SIGHT + r] : 0;
        uint64_t far = tiles->rows[MAX_SIGHT + r] & cone->rows[MAX_SIGHT + r] & ~close;
        tiles->rows[MAX_SIGHT + r] = close | far;
        any_far |= far;
    }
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
