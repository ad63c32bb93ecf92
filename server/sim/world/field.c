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

static uint64_t *row_of(Disc *disc, Hex offset)
{
    return &disc->rows[MAX_SIGHT + offset.r];
}

static uint64_t bit_of(Hex offset)
{
    return (uint64_t)1 << (MAX_SIGHT + offset.q);
}

/* Notes the tiles of a sixth that need a line of sight, and gives the farthest one's ring. */
static ALWAYS_INLINE int32_t ask(const Piece *piece, Disc *tiles, int32_t sixth, Survey *survey,
                                 Disc *asked)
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
            if (*row_of(tiles, offset) & bit_of(offset) &&
                (inside ||
                 hex_in_cone(hex_step((Hex){0}, piece->facing, 1), piece->view_angle, offset))) {
                survey->asked[ring][place] |= (Sixths)(1U << sixth);
                *row_of(asked, offset) |= bit_of(offset);
                farthest = ring;
            }
        }
    }
    return farthest;
}

/* A line may touch the corner that the next sixth begins with, so that is noted in both. Gives
 * whether there are any. */
static bool note_bars(const World *world, Hex centre, const Ground *ground, Bearing farthest,
                      Survey *survey)
{
    const TerrainDef *terrains = world->rules->terrains.items;
    Hex out = hex_step((Hex){0}, farthest.sixth, 1),
        along = hex_step((Hex){0}, farthest.sixth + 2, 1);
    bool any = false;
    for (int32_t ring = 1; ring < farthest.ring; ring++) {
        const uint8_t *tile = ground->centre + (ptrdiff_t)ring * (out.r * GROUND_WIDTH + out.q);
        for (int32_t place = 0; place <= ring; place++, tile += along.r * GROUND_WIDTH + along.q) {
            bool bars =
                *tile
                    ? terrains[*tile - 1].opaque
                    : sight_is_barred(world, ALL_KNOWING,
                                      hex_towards(centre, (Bearing){farthest.sixth, ring, place}));
            if (bars) {
                survey->barred[ring][place] |= (Sixths)(1U << farthest.sixth);
                any = true;
            }
        }
    }
    return any;
}

/* The sixths in which the line is barred on both of its sides. */
static uint64_t trace(const Survey *survey, int32_t ring, int32_t place)
{
    uint32_t slope = (uint32_t)place * WHOLE / (uint32_t)ring, at = WHOLE / 2;
    uint32_t clockwise = 0, anticlockwise = 0;
    for (int32_t inner = 1; inner < ring; inner++) {
        at += slope;
        clockwise |= survey->barred[inner][(at + EDGE) / WHOLE];
        anticlockwise |= survey->barred[inner][(at - EDGE) / WHOLE];
    }
    return clockwise & anticlockwise;
}

static void cast_shadows(const Survey *survey, int32_t first, int32_t last, Disc *seen)
{
    for (int32_t ring = first; ring <= last; ring++) {
        for (int32_t place = 0; place < ring; place++) {
            Sixths asked = survey->asked[ring][place];
            for (uint64_t left = asked ? asked & trace(survey, ring, place) : 0; left;) {
                Hex offset = hex_towards((Hex){0}, (Bearing){bits_take(&left), ring, place});
                *row_of(seen, offset) &= ~bit_of(offset);
            }
        }
    }
}

/* Adds to `seen` those of the tiles that are in the piece's cone, and in no shadow. */
static void see_ahead(const World *world, const Piece *piece, Disc *tiles, Disc *seen)
{
    Survey survey;
    size_t used = (size_t)(piece->view_distance + 1) * sizeof survey.asked[0];
    memset(survey.asked, 0, used);
    int32_t rings[HEX_DIRECTIONS], farthest = 0;
#pragma GCC unroll 6
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++) {
        rings[sixth] = ask(piece, tiles, sixth, &survey, seen);
        farthest = int_max(farthest, rings[sixth]);
    }
    if (!farthest)
        return;
    world_burn(world, (int64_t)hex_area(farthest) * farthest / 2);
    Ground ground;
    load_ground(world, piece->at, farthest - 1, &ground);
    memset(survey.barred, 0, used);
    bool any_bars = false;
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++) {
        if (rings[sixth])
            any_bars |=
                note_bars(world, piece->at, &ground, (Bearing){sixth, rings[sixth]}, &survey);
    }
    if (any_bars)
        cast_shadows(&survey, piece->awareness + 1, farthest, seen);
}

void field_keep_seen(const World *world, const Piece *piece, Disc *tiles)
{
    if (piece->view_distance <= piece->awareness) {
        disc_copy_within(tiles, piece->awareness, tiles);
        return;
    }
    Disc seen;
    int32_t first = MAX_SIGHT - piece->view_distance;
    size_t used = (size_t)(2 * piece->view_distance + 1) * sizeof *seen.rows;
    memset(&seen.rows[first], 0, used);
    disc_copy_within(tiles, piece->awareness, &seen);
    see_ahead(world, piece, tiles, &seen);
    memcpy(&tiles->rows[first], &seen.rows[first], used);
}
