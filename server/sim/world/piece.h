/* Pieces on the board. Only these functions change a piece's kind, tile or facing, since they also
 * keep the spots, its stats and the fog in step. No tile ever holds two pieces that are not slight.
 */
#ifndef SKEP_SIM_WORLD_PIECE_H
#define SKEP_SIM_WORLD_PIECE_H

#include "sim/world/spots.h"

static inline const KindDef *piece_kind(const World *world, const Piece *piece)
{
    return DEF(world->rules, pieces, piece->kind);
}

static inline bool piece_has_tag(const World *world, const Piece *piece, Tags tags)
{
    return (piece_kind(world, piece)->tags & tags) != 0;
}

static inline bool piece_is_building(const World *world, const Piece *piece)
{
    return piece_kind(world, piece)->class == CLASS_BUILDING;
}

/* Not NULL, and still on the board. */
static inline bool piece_stands(const Piece *piece)
{
    return piece && !row_is_gone(piece);
}

/* Its size, of which the least is 1. */
static inline int32_t piece_bulk(const Piece *piece)
{
    return int_max(1, piece->size);
}

static inline bool teams_are_foes(int32_t a, int32_t b)
{
    return a != b && a != TEAM_NEUTRAL && b != TEAM_NEUTRAL;
}

/* Loops over all pieces by id, for a unit of fuel each. */
#define EACH_PIECE(piece, world)                                                \
    for (const Piece *piece = table_first(&(world)->state.tables[TABLE_PIECE]); \
         piece && world_burn(world, 1);                                         \
         piece = table_next(&(world)->state.tables[TABLE_PIECE], piece))

/* The same, for those that one seat commands. */
#define EACH_OWNED(piece, world, owner)                                     \
    for (const Piece *piece = piece_owned_after(world, owner, NULL); piece; \
         piece = piece_owned_after(world, owner, piece))

static inline const Piece *piece_owned_after(const World *world, int32_t seat, const Piece *after)
{
    const Table *pieces = &world->state.tables[TABLE_PIECE];
    int32_t first = after ? table_index_after(pieces, after) : 0, index = first;
    while (index < pieces->rows.count && ((const Piece *)pieces->rows.items[index])->seat != seat)
        index++;
    return world_burn(world, index - first + 1) ? table_at(pieces, index) : NULL;
}

/* The same two for a body that adds and removes no piece, which makes them quicker. */
#define SCAN_PIECES(piece, world) \
    SCAN_BY(Piece, piece, scan_pieces(world), scan_next(&piece##_scan))
#define SCAN_OWNED(piece, world, owner) \
    SCAN_BY(Piece, piece, scan_pieces(world), scan_next_owned(&piece##_scan, owner))

static inline Scan scan_pieces(const World *world)
{
    const Table *pieces = &world->state.tables[TABLE_PIECE];
    return world_burn(world, pieces->rows.count) ? scan_of(pieces) : (Scan){0};
}

static inline const Piece *scan_next_owned(Scan *scan, int32_t seat)
{
    while (scan->at < scan->end) {
        const Piece *piece = *scan->at++;
        if (piece->seat == seat)
            return piece;
    }
    return NULL;
}

/* A building that is no longer a site. */
static inline bool piece_is_built(const World *world, const Piece *piece)
{
    return piece_is_building(world, piece) && !piece->site;
}

/* A piece that is to be. */
typedef struct Placement {
    Ref kind;
    int32_t team, seat;
    Hex at;
    int32_t facing;
    bool site;
    int32_t charges;
    bool wired;
    Hex wire;
} Placement;

/* The tiles that a shape covers. */
typedef struct Footprint {
    Hex items[MAX_SHAPE_TILES];
    int32_t count;
} Footprint;

static inline int32_t kind_tile_count(const KindDef *kind)
{
    return int_max(1, kind->shape.count);
}

/* One tile of a footprint. The first is `at`. */
static inline Hex kind_tile(const KindDef *kind, Hex at, int32_t facing, int32_t index)
{
    return index ? hex_add(at, hex_rotate(kind->shape.items[index], facing)) : at;
}

Footprint kind_footprint(const KindDef *kind, Hex at, int32_t facing);
Footprint piece_footprint(const World *world, const Piece *piece);

Hex shape_nearest_tile(const KindDef *kind, const Piece *piece, Hex tile);

/* How far from its `at` a piece may cover a tile. */
static inline int32_t piece_girth(const World *world, const Piece *piece)
{
    return piece_kind(world, piece)->shape.count ? MAX_SHAPE_RADIUS : 0;
}

/* Of those that the piece covers, and the first of its shape on a tie. */
static inline Hex piece_nearest_tile(const World *world, const Piece *piece, Hex tile)
{
    const KindDef *kind = piece_kind(world, piece);
    return kind->shape.count > 1 ? shape_nearest_tile(kind, piece, tile) : piece->at;
}

static inline int32_t piece_distance(const World *world, const Piece *piece, Hex tile)
{
    return hex_distance(piece_nearest_tile(world, piece, tile), tile);
}

static inline bool piece_is_within(const World *world, const Piece *piece, Hex tile, int32_t radius)
{
    int32_t distance = hex_distance(piece->at, tile);
    return distance <= radius ||
           (distance <= radius + MAX_SHAPE_RADIUS && piece_distance(world, piece, tile) <= radius);
}

/* Whether blows can reach it: it is not inert, nor a slight unit inside a building. */
static inline bool piece_is_exposed(const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    const Piece *over = kind->slight ? solid_at(world, piece->at) : NULL;
    return !kind->inert && !(over && kind->class == CLASS_UNIT && piece_is_building(world, over));
}

/* Whether a kind could be on one tile: the ground suits it, and no solid piece is in its way. */
Err kind_check_tile(const World *world, const KindDef *kind, Hex tile, Fault *fault);
bool kind_fits(const World *world, const KindDef *kind, Hex at, int32_t facing);

bool kinds_take_same_room(const KindDef *a, const KindDef *b);

/* These give NULL if it does not fit or its team has no room. The second tries the nearest tiles.
 */
const Piece *piece_add(World *world, Placement placement);
const Piece *piece_add_near(World *world, Placement placement);

/* The tile must be one that it can be on. Raises MOVED. Rules move a piece by travel.h. */
void piece_move(World *world, const Piece *piece, Hex to, int32_t facing);
/* Does nothing to a building, whose facing is its rotation. */
void piece_turn(World *world, const Piece *piece, int32_t facing);
/* Keeps its wounds. Does nothing if the new kind would take up other room than the old. */
void piece_become(World *world, const Piece *piece, Ref kind);
/* Raises `why`, which is DIED or VANISHED, and takes it off the board. */
void piece_remove(World *world, const Piece *piece, EventType why, const Piece *other);

/* A patrol's waypoints. One past the limit is dropped. */
void piece_add_waypoint(World *world, const Piece *piece, Hex tile);
void piece_clear_waypoints(World *world, const Piece *piece);
Hex piece_waypoint(const Piece *piece, int32_t index);

#endif
