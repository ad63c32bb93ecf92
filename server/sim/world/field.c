/* The six sixths of a disc have the same lines of sight, so each line is walked once for all six,
 * with a bit for each, and no tile is looked at twice. */
#include "sim/world/field.h"

#include <string.h>

#include "sim/world/sight.h"

/* Fixed-point places along a ring. EDGE exceeds any rounding error, and is less than the least by
 * which a line can miss an edge. */
enum { WHOLE = 1 << 16, EDGE = 2 * MAX_SIGHT };

typedef uint8_t Sixths;

/* By ring and place. */
typedef struct Survey {
    Sixths asked[MAX_SIGHT + 1][MAX_SIGHT + 1];
    Sixths barred[MAX_SIGHT + 1][MAX_SIGHT + 1];
} Survey;

/* The terrain around a centre, in rows that begin where a chunk does. A tile is 0 unless its
 * terrain alone says whether it bars sight. */
enum { GROUND_WIDTH = 4 * CHUNK_SIDE };
_Static_assert(2 * MAX_SIGHT + CHUNK_SIDE <= GROUND_WIDTH, "A row holds the widest disc");

typedef struct Ground {
    const uint8_t *centre;
    uint8_t tiles[(2 * MAX_SIGHT + 1) * GROUND_WIDTH];
} Ground;

/* Copies a chunk's rows from `first` to `last`, or blanks if it is off the map. */
static void copy_rows(const World *world, Hex corner, int32_t first, int32_t last, uint8_t *to)
{
    const Layer *plane = world->state.layers[0];
    const uint8_t *terrain = NULL, *cover = NULL, *smoke = NULL;
    const SpotChunk *spots = spots_chunk(world, corner);
    if (extent_holds(world->state.extent, corner)) {
        int32_t chunk = chunk_of(world->state.extent, corner);
        terrain = layer_chunk(&plane[LAYER_TERRAIN], chunk);
        cover = layer_chunk(&plane[LAYER_COVER], chunk);
        smoke = layer_chunk(&plane[LAYER_SMOKE], chunk);
    }
    for (int32_t r = first; r <= last; r++, to += GROUND_WIDTH) {
        ChunkRow row =
            chunk_row(terrain, r) & (ChunkRow)((chunk_row(cover, r) | chunk_row(smoke, r)) == 0);
        memcpy(to, &row, sizeof row);
        for (uint64_t left = spots ? spots->barriers.rows[r] : 0; left;)
            to[bits_take(&left)] = 0;
    }
}

static void load_ground(const World *world, Hex centre, int32_t radius, Ground *ground)
{
    Hex least = {(centre.q - radius) & -CHUNK_SIDE, centre.r - radius};
    Hex most = {centre.q + radius, centre.r + radius};
    ground->centre = &ground->tiles[radius * GROUND_WIDTH + centre.q - least.q];
    for (int32_t r = least.r; r <= most.r; r = (r & -CHUNK_SIDE) + CHUNK_SIDE) {
        for (Hex corner = {least.q, r & -CHUNK_SIDE}; corner.q <= most.q; corner.q += CHUNK_SIDE)
            copy_rows(world, corner, r - corner.r, int_min(most.r - corner.r, CHUNK_SIDE - 1),
                      &ground->tiles[(r - least.r) * GROUND_WIDTH + corner.q - least.q]);
    }
}

static int32_t count_sixths(uint32_t sixths)
{
    static const uint8_t in_three[] = {0, 1, 1, 2, 1, 2, 2, 3};
    return in_three[sixths & 7] + in_three[sixths >> 3];
}

static bool disc_holds(const Disc *disc, Hex offset)
{
    return disc->rows[MAX_SIGHT + offset.r] >> (MAX_SIGHT + offset.q) & 1;
}

/* Notes the tiles of a sixth that need a line of sight, and gives the farthest one's ring. */
static ALWAYS_INLINE int32_t ask(const Piece *piece, const Disc *tiles, int32_t sixth,
                                 Survey *survey)
{
    /* The sixth's two sides, in degrees clockwise from where the piece faces. */
    int32_t first = (sixth + HEX_DIRECTIONS - piece->facing) % HEX_DIRECTIONS * 60;
    int32_t last = first + 60, half = piece->view_angle / 30 * 15, farthest = 0;
    if (first > half && last <= 360 - half)
        return 0;
    bool inside = last <= half || first >= 360 - half;
    for (int32_t ring = piece->awareness + 1; ring <= piece->view_distance; ring++) {
        int32_t places = first == half && !inside ? 1 : ring;
        for (int32_t place = 0; place < places; place++) {
            Hex offset = hex_towards((Hex){0}, (Bearing){sixth, ring, place});
            if (disc_holds(tiles, offset) &&
                (inside ||
                 hex_in_cone(hex_step((Hex){0}, piece->facing, 1), piece->view_angle, offset))) {
                survey->asked[ring][place] |= (Sixths)(1U << sixth);
                farthest = ring;
            }
        }
    }
    return farthest;
}

/* A line may touch the corner that the next sixth begins with, so that is noted in both. */
static void note_bars(const World *world, Hex centre, const Ground *ground, Bearing farthest,
                      Survey *survey)
{
    const TerrainDef *terrains = world->rules->terrains.items;
    Hex out = hex_step((Hex){0}, farthest.sixth, 1),
        along = hex_step((Hex){0}, farthest.sixth + 2, 1);
    for (int32_t ring = 1; ring < farthest.ring; ring++) {
        const uint8_t *tile = ground->centre + (ptrdiff_t)ring * (out.r * GROUND_WIDTH + out.q);
        for (int32_t place = 0; place <= ring; place++, tile += along.r * GROUND_WIDTH + along.q) {
            bool bars =
                *tile
                    ? terrains[*tile - 1].opaque
                    : sight_is_barred(world, ALL_KNOWING,
                                      hex_towards(centre, (Bearing){farthest.sixth, ring, place}));
            survey->barred[ring][place] |= (Sixths)(bars << farthest.sixth);
        }
    }
}

/* Leaves of the sixths that were asked about those in which the line is clear. Gives how many steps
 * walking the lines one by one would have taken. */
static int32_t trace(Survey *survey, int32_t ring, int32_t place)
{
    uint32_t slope = (uint32_t)place * WHOLE / (uint32_t)ring, at = WHOLE / 2;
    uint32_t clockwise = 0, anticlockwise = 0, leaning = 0, asked = survey->asked[ring][place];
    for (int32_t inner = 1; inner < ring; inner++) {
        at += slope;
        clockwise |= survey->barred[inner][(at + EDGE) / WHOLE];
        anticlockwise |= survey->barred[inner][(at - EDGE) / WHOLE];
    }
    survey->asked[ring][place] = (Sixths)(asked & ~(clockwise & anticlockwise));
#pragma GCC unroll 6
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++)
        leaning |= (uint32_t)sixth_leans_clockwise(sixth, 1) << sixth;
    uint32_t tried_twice = asked & ((clockwise & leaning) | (anticlockwise & ~leaning));
    return ring * (count_sixths(asked) + count_sixths(tried_twice));
}

static void add_to_disc(Disc *disc, uint64_t sixths, int32_t ring, int32_t place)
{
    Hex offset = {ring - place, place};
#pragma GCC unroll 6
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++, offset = hex_rotate(offset, 1))
        disc->rows[MAX_SIGHT + offset.r] |= (sixths >> sixth & 1) << (MAX_SIGHT + offset.q);
}

/* `radius` is that of all the rows that count. */
static void keep_within(Disc *disc, int32_t radius, int32_t kept)
{
    for (int32_t r = -radius; r <= radius; r++) {
        uint64_t run = abs(r) > kept ? 0 : ((uint64_t)2 << (2 * kept - abs(r))) - 1;
        disc->rows[MAX_SIGHT + r] &= run << (MAX_SIGHT - kept - int_min(r, 0));
    }
}

void field_keep_seen(const World *world, const Piece *piece, Disc *tiles)
{
    Survey survey;
    size_t used = (size_t)(piece->view_distance + 1) * sizeof survey.asked[0];
    memset(survey.asked, 0, used);
    memset(survey.barred, 0, used);
    int32_t rings[HEX_DIRECTIONS], farthest = 0;
#pragma GCC unroll 6
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++) {
        rings[sixth] = ask(piece, tiles, sixth, &survey);
        farthest = int_max(farthest, rings[sixth]);
    }
    keep_within(tiles, int_max(piece->awareness, piece->view_distance), piece->awareness);
    if (!farthest)
        return;
    Ground ground;
    load_ground(world, piece->at, farthest - 1, &ground);
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++)
        note_bars(world, piece->at, &ground, (Bearing){sixth, rings[sixth]}, &survey);
    for (int32_t ring = piece->awareness + 1; ring <= farthest; ring++) {
        for (int32_t place = 0; place < ring; place++) {
            if (!survey.asked[ring][place])
                continue;
            world_burn(world, trace(&survey, ring, place));
            add_to_disc(tiles, survey.asked[ring][place], ring, place);
        }
    }
}
