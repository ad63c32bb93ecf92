/* Who can see what, and so what a plan may be based on. */
#ifndef SKEP_SIM_WORLD_SIGHT_H
#define SKEP_SIM_WORLD_SIGHT_H

#include "sim/world/fog.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

/* A point of view. Players' pieces share what their team knows, so a plan made in the world equals
 * the preview made in the view. A wild piece knows the map with its fixtures, its fellows, and what
 * it sees itself. */
typedef struct Knower {
    int32_t team;
    const Piece *eyes;
} Knower;

#define ALL_KNOWING ((Knower){NO_TEAM, NULL})

static inline Knower knower_of(const Piece *piece)
{
    return (Knower){piece->team, piece};
}

static inline int32_t known_tile(const World *world, Knower knower, LayerId layer, Hex tile)
{
    return layer_get(&fog_plane(world, knower.team)[layer], tile);
}

/* What a tile counts as, with the matter on it. NULL for one that it has never seen. */
static inline const TerrainDef *known_terrain(const World *world, Knower knower, Hex tile)
{
    return plane_surface(world, fog_plane(world, knower.team), tile);
}

/* The height at which a piece stands there, on whatever is piled up. */
static inline int32_t known_height(const World *world, Knower knower, Hex tile)
{
    return known_tile(world, knower, LAYER_HEIGHT, tile) +
           known_tile(world, knower, LAYER_PILE, tile);
}

/* For another team's piece, in the real world. */
bool knows_stranger(const World *world, Knower knower, const Piece *piece);

static inline bool knows_piece(const World *world, Knower knower, const Piece *piece)
{
    return world->viewer != NO_TEAM || knower.team == NO_TEAM || knower.team == piece->team ||
           knows_stranger(world, knower, piece);
}

static inline const Piece *known_solid(const World *world, Knower knower, Hex tile)
{
    const Piece *solid = solid_at(world, tile);
    return solid && knows_piece(world, knower, solid) ? solid : NULL;
}

/* Whether a tile hides what is behind it. */
bool sight_is_barred(const World *world, Knower knower, Hex tile);

/* Whether no obstacle or smoke lies strictly between two tiles. A line along an edge may pass on
 * either side, so sight is the same both ways. */
bool sight_is_clear(const World *world, Knower knower, Hex from, Hex to);

/* All within its awareness, and what is in its cone and not in shadow. */
bool sight_sees(const World *world, const Piece *piece, Hex tile);
/* Whether one of the wild would notice a piece on a tile, as far as `knower` can tell: it sees the
 * tile, and cover hides nothing from the tile next to it. */
bool sight_notices(const World *world, Knower knower, const Piece *watcher, Hex tile);

#endif
