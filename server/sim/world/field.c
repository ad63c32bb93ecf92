/* The six sixths of a disc have the same lines of sight, so each line is walked once for all six,
 * with a bit for each, and no tile is looked at twice. */
#include "sim/world/field.h"

#include <string.h>

#include "sim/world/sight.h"

/* Fixed-point places along a ring. EDGE exceeds any rounding error, and is less than the least by
 * which a line can miss an edge. */
enum { WHOLE = 1 << 16, EDGE = 2 * MAX_SIGHT };

/* Not a byte, since writing one would make the compiler read the whole world again. */
typedef uint16_t Sixths;

/* By ring and place. */
typedef struct Survey {
    Sixths asked[MAX_SIGHT + 1][MAX_SIGHT + 1];
    Sixths barred[MAX_SIGHT + 1][MAX_SIGHT + 1];
} Survey;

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
static int32_t ask(const Piece *piece, const Disc *tiles, int32_t sixth, Survey *survey)
{
    /* The sixth's two sides, in degrees clockwise from where the piece faces. */
    int32_t first = (sixth + HEX_DIRECTIONS - piece->facing) % HEX_DIRECTIONS * 60,
            last = first + 60;
    int32_t half = piece->view_angle / 30 * 15, farthest = 0;
    if (first > half && last <= 360 - half)
        return 0;
    bool inside = last <= half || first >= 360 - half;
    Hex axis = hex_step((Hex){0}, piece->facing, 1), along = hex_step((Hex){0}, sixth + 2, 1);
    for (int32_t ring = piece->awareness + 1; ring <= piece->view_distance; ring++) {
        Hex offset = hex_step((Hex){0}, sixth, ring);
        int32_t places = first == half && !inside ? 1 : ring;
        for (int32_t place = 0; place < places; place++, offset = hex_add(offset, along)) {
            if (disc_holds(tiles, offset) &&
                (inside || hex_in_cone(axis, piece->view_angle, offset))) {
                survey->asked[ring][place] |= (Sixths)(1U << sixth);
                farthest = ring;
            }
        }
    }
    return farthest;
}

/* A line may touch the corner that the next sixth begins with, so that is noted in both. */
static void note_bars(const World *world, Hex centre, int32_t sixth, int32_t rings, Survey *survey)
{
    Hex along = hex_step((Hex){0}, sixth + 2, 1);
    for (int32_t ring = 1; ring < rings; ring++) {
        Hex tile = hex_step(centre, sixth, ring);
        for (int32_t place = 0; place <= ring; place++, tile = hex_add(tile, along))
            survey->barred[ring][place] |=
                (Sixths)(sight_is_barred(world, ALL_KNOWING, tile) << sixth);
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
    int32_t farthest = 0;
    for (int32_t sixth = 0; sixth < HEX_DIRECTIONS; sixth++) {
        int32_t rings = ask(piece, tiles, sixth, &survey);
        note_bars(world, piece->at, sixth, rings, &survey);
        farthest = int_max(farthest, rings);
    }
    keep_within(tiles, int_max(piece->awareness, piece->view_distance), piece->awareness);
    for (int32_t ring = piece->awareness + 1; ring <= farthest; ring++) {
        for (int32_t place = 0; place < ring; place++) {
            if (!survey.asked[ring][place])
                continue;
            world_burn(world, trace(&survey, ring, place));
            add_to_disc(tiles, survey.asked[ring][place], ring, place);
        }
    }
}
