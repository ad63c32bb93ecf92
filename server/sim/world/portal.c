#include "sim/world/portal.h"

#include "sim/world/piece.h"
#include "sim/world/spots.h"

bool known_wall(const World *world, Knower knower, Hex tile)
{
    const TerrainDef *terrain = known_terrain(world, knower, tile);
    const Piece *barrier = barrier_at(world, tile);
    return (terrain && terrain_is_wall(terrain)) ||
           (barrier && knows_piece(world, knower, barrier));
}

bool portals_pair(const Piece *a, const Piece *b)
{
    return a != b && a->kind == b->kind && a->team == b->team && a->seat == b->seat;
}

static bool is_open(const World *world, Knower knower, const Piece *portal)
{
    return knows_piece(world, knower, portal) && known_wall(world, knower, portal->at);
}

const Piece *portal_met(const World *world, Knower knower, Hex tile, int32_t direction)
{
    Spots spots = spots_on(world, tile);
    EACH_ITEM (Spot, spot, spots) {
        if (!(spot->traits & TRAIT_PORTAL))
            continue;
        int32_t slant = (direction + HEX_DIRECTIONS - spot->piece->facing) % HEX_DIRECTIONS;
        if (abs(slant - HEX_DIRECTIONS / 2) <= 1 && is_open(world, knower, spot->piece))
            return spot->piece;
    }
    return NULL;
}

/* There is a third only until its appearing has been handled. Tiles settle that, since a view has
 * other ids than the world. */
static const Piece *twin_of(const World *world, Knower knower, const Piece *portal)
{
    const Piece *twin = NULL;
    EACH_PIECE (piece, world) {
        if (portals_pair(portal, piece) && (!twin || hex_compare(piece->at, twin->at) < 0) &&
            is_open(world, knower, piece))
            twin = piece;
    }
    return twin;
}

bool portal_admits(const World *world, Knower knower, Hex tile, int32_t direction, int32_t size,
                   Passage *passage)
{
    const Piece *in = portal_met(world, knower, tile, direction);
    const Piece *out = in && size <= piece_bulk(in) ? twin_of(world, knower, in) : NULL;
    if (!out)
        return false;
    int32_t about_face = HEX_DIRECTIONS + HEX_DIRECTIONS / 2;
    int32_t scaled = (size * piece_bulk(out) + piece_bulk(in) / 2) / piece_bulk(in);
    *passage = (Passage){in, out, (out->facing + about_face - in->facing) % HEX_DIRECTIONS,
                         int_max(1, scaled)};
    return true;
}
