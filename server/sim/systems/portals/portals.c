/* Opening and closing portals, and the growth that decides what fits through one. world/portal.h
 * says how they are passed. */
#include "sim/kernel/system.h"
#include "sim/world/action.h"
#include "sim/world/prefab.h"
#include "sim/world/spots.h"
#include "sim/world/stats.h"

enum { NO_SIDE = -1 };

/* The open side of a wall that is nearest to whoever aims at it. */
static int32_t open_side(const Scope *scope, Knower knower)
{
    static const int32_t turns[HEX_DIRECTIONS] = {0, 1, 5, 2, 4, 3};
    if (!known_wall(scope->world, knower, scope->at))
        return NO_SIDE;
    for (int32_t i = 0; i < HEX_DIRECTIONS; i++) {
        int32_t side = (hex_direction(scope->at, scope->from) + turns[i]) % HEX_DIRECTIONS;
        Hex mouth = hex_step(scope->at, side, 1);
        if (known_terrain(scope->world, knower, mouth) && !known_wall(scope->world, knower, mouth))
            return side;
    }
    return NO_SIDE;
}

static void open_portal(World *world, const Impact *impact, const Effect *effect)
{
    Placement placement = placement_on_side(&impact->scope, effect->side, effect->subject);
    placement.facing = open_side(&impact->scope, knower_in(&impact->scope));
    if (placement.facing != NO_SIDE && known_wall(world, ALL_KNOWING, placement.at))
        piece_add(world, placement);
}

static void grow(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *target = impact->scope.target;
    const StatInfo *size = &stat_info[STAT_size];
    int64_t wanted = (int64_t)piece_bulk(target) + effect_amount(impact, effect);
    stats_resize(world, target, int_clamp(wanted, 1, size->max));
}

static const EffectType effects[] = {
    {"hang", ONCE, open_portal, TAKES_SIDE, "piece", SECTION_PIECES, .raises = EVENT_APPEARED,
     .doc = "Hangs a portal or another slight prop on the wall at the tile, facing the actor."},
    {"grow", PER_PIECE, grow, TAKES_AMOUNT, .raises = EVENT_RESIZED,
     .doc = "Adds `amount` to the piece's size, with every modifier that is `per_size`."},
};

FUNCTION(wall)
{
    return open_side(scope, knower_in(scope)) != NO_SIDE;
}

FUNCTION(size)
{
    return scope->target ? piece_bulk(scope->target) : 0;
}

static const Function functions[] = {
    {"wall", wall, .doc = "Whether the tile is a wall with an open side, as far as we know."},
    {"size", size, .doc = "The target's size."},
};

static void close_portal(World *world, const Piece *portal)
{
    piece_remove(world, portal, EVENT_VANISHED, NULL);
}

/* A wall bears one portal, and a third of a kind closes the oldest. */
static void make_way(World *world, const Event *event)
{
    const Piece *portal = event->piece, *oldest = NULL;
    if (!piece_stands(portal) || !piece_kind(world, portal)->portal)
        return;
    EACH_AT (piece, world, portal->at) {
        if (piece != portal && piece_kind(world, piece)->portal)
            close_portal(world, piece);
    }
    EACH_PIECE (piece, world) {
        if (!portals_pair(portal, piece) || piece->id > portal->id)
            continue;
        if (oldest)
            close_portal(world, oldest);
        oldest = piece;
    }
}

static void close_if_bare(World *world, const Piece *piece)
{
    if (piece_kind(world, piece)->portal && !known_wall(world, ALL_KNOWING, piece->at))
        close_portal(world, piece);
}

static void fall_with_wall(World *world, const Event *event)
{
    if (!piece_kind(world, event->piece)->opaque)
        return;
    Footprint footprint = piece_footprint(world, event->piece);
    EACH_ITEM (Hex, tile, footprint) {
        EACH_AT (piece, world, *tile)
            close_if_bare(world, piece);
    }
}

/* Rock can be dug or painted away. The portal leads nowhere from then on, and is cleared here. */
static void close_bare(World *world)
{
    EACH_PIECE (piece, world)
        close_if_bare(world, piece);
}

const System portals_system = {
    .name = "portals",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_TIMERS] = close_bare},
    .on = {[EVENT_APPEARED] = make_way,
           [EVENT_DIED] = fall_with_wall,
           [EVENT_VANISHED] = fall_with_wall},
};
