/* Stealth: what a player knows of where the wild are looking, and captivity. What the wild do about
 * what they notice is the enemies system's. */
#include <string.h>

#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/sight.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

/* The values of the layer `watched`. */
enum { WATCHED_CALMLY = 1, WATCHED_KEENLY };

/* On the team's own knowledge, so a cone neither gives away an unseen wall nor leaves out a tile
 * that might be watched. */
static void add_cone(const World *world, int32_t team, const Piece *watcher, Layer *cones)
{
    Knower knower = {team};
    int32_t radius = int_max(watcher->awareness, watcher->view_distance);
    int32_t how = watcher->mood == MOOD_PATROL ? WATCHED_CALMLY : WATCHED_KEENLY;
    for (int32_t i = 1; i < hex_area(radius) && world_burn(world, 1); i++) {
        Hex tile = hex_spiral(watcher->at, i);
        if (extent_holds(cones->extent, tile) && layer_get(cones, tile) < how &&
            sight_notices(world, knower, watcher, tile))
            layer_set(cones, tile, how);
    }
}

/* Writes only what differs, so that cones that stand still are not sent again. */
static void copy_changes(const Layer *fresh, Layer *shown)
{
    static const uint8_t blank[CHUNK_TILES];
    for (int32_t chunk = 0; chunk < extent_chunks(fresh->extent); chunk++) {
        const uint8_t *now = layer_chunk(fresh, chunk), *before = layer_chunk(shown, chunk);
        if ((now || before) && memcmp(now ? now : blank, before ? before : blank, CHUNK_TILES) != 0)
            memcpy(layer_edit_chunk(shown, chunk), now ? now : blank, CHUNK_TILES);
    }
}

static void show_cones(World *world)
{
    for (int32_t team = 0; world->scenario->cones && team < world->team_count; team++) {
        Layer cones = {world->state.extent};
        EACH_PIECE (piece, world) {
            if (piece->team == TEAM_WILD && piece->max_points && fog_known_id(piece, team))
                add_cone(world, team, piece, &cones);
        }
        copy_changes(&cones, &world->state.layers[1 + team][LAYER_WATCHED]);
        layer_free(&cones);
    }
}

static void tell(World *world, EventType type, const Piece *piece, const Piece *other)
{
    Event event = event_of_piece(type, piece);
    event.other = other;
    event_raise(world, event, 0, 0);
}

static void capture(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *piece = impact->scope.target;
    Ref kind = piece->kind;
    if (piece->free_kind)
        return;
    piece_become(world, piece, effect->subject);
    if (piece->kind == kind)
        return;
    Piece *captive = EDIT(Piece, world, piece);
    captive->free_kind = kind;
    captive->order = ORDER_NONE;
    piece_clear_waypoints(world, piece);
    tell(world, EVENT_CAPTURED, piece, impact->scope.self);
}

/* It takes a step to do it, or two that kept together could never be caught. */
static void rescue_beside(World *world, const Event *step)
{
    const Piece *rescuer = step->piece;
    if (!piece_stands(rescuer) || rescuer->free_kind || piece_kind(world, rescuer)->slight ||
        !solid_is_beside(world, step->at))
        return;
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        const Piece *captive = solid_at(world, hex_step(step->at, direction, 1));
        if (!captive || !captive->free_kind || captive->team != rescuer->team)
            continue;
        piece_become(world, captive, captive->free_kind);
        EDIT(Piece, world, captive)->free_kind = 0;
        tell(world, EVENT_RESCUED, captive, rescuer);
    }
}

FUNCTION(captives)
{
    int32_t count = 0;
    EACH_PIECE (piece, scope->world)
        count += piece->free_kind && piece->team == scope->team;
    return count;
}

static const Function functions[] = {
    {"captives", captives, .doc = "Our team's pieces that wait to be rescued."},
};

static const EffectType effects[] = {
    {"capture", PER_PIECE, capture, 0, "piece", SECTION_PIECES, .raises = EVENT_CAPTURED,
     .doc = "Like `become`, until a unit of its team steps next to it. A team falls when all its "
            "vital pieces are captives."},
};

const System stealth_system = {
    .name = "stealth",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_TIDY] = show_cones},
    .on = {[EVENT_MOVED] = rescue_beside},
};
