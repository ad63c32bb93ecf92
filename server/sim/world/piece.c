#include "sim/world/piece.h"

#include <string.h>

#include "protocol/reason.h"
#include "sim/world/fog.h"
#include "sim/world/mode.h"
#include "sim/world/spots.h"
#include "sim/world/stats.h"
#include "sim/world/tile.h"

/* How far piece_add_near looks. */
enum { NEAR_RADIUS = 8 };

Footprint kind_footprint(const KindDef *kind, Hex at, int32_t facing)
{
    Footprint footprint;
    footprint.count = kind_tile_count(kind);
    for (int32_t i = 0; i < footprint.count; i++)
        footprint.items[i] = kind_tile(kind, at, facing, i);
    return footprint;
}

Footprint piece_footprint(const World *world, const Piece *piece)
{
    return kind_footprint(piece_kind(world, piece), piece->at, piece->facing);
}

Hex shape_nearest_tile(const KindDef *kind, const Piece *piece, Hex tile)
{
    /* Turning the one tile into the shape's frame saves turning the whole shape. */
    Hex sought = hex_rotate(hex_subtract(tile, piece->at), HEX_DIRECTIONS - piece->facing);
    Hex nearest = {0};
    int32_t least = INT32_MAX;
    EACH_ITEM (Hex, offset, kind->shape) {
        int32_t distance = hex_distance(*offset, sought);
        if (distance < least) {
            least = distance;
            nearest = *offset;
        }
    }
    return hex_add(piece->at, hex_rotate(nearest, piece->facing));
}

Err kind_check_tile(const World *world, const KindDef *kind, Hex tile, Fault *fault)
{
    if (!extent_holds(world->state.extent, tile))
        return fault_set(fault, ERR_OFF_MAP, "Tile %d, %d is off the map.", tile.q, tile.r);
    const TerrainDef *terrain = tile_surface(world, tile);
    if (!terrain)
        return fault_set(fault, ERR_TILE_UNSEEN, "Tile %d, %d is not in sight.", tile.q, tile.r);
    bool suits = !kind->mode || mode_standing(world->rules, kind->mode, terrain);
    if (kind->class == CLASS_BUILDING ? !terrain->firm : !suits)
        return fault_because_of(fault, REASON_WRONG_GROUND, FILL_TILE(tile),
                                FILL_ENTRY(terrains, terrain->id), FILL_ENTRY(pieces, kind->id));
    const Piece *solid = kind->slight ? NULL : solid_at(world, tile);
    if (solid)
        return fault_because_of(fault, REASON_TAKEN_BY, FILL_TILE(tile),
                                FILL_ENTRY(pieces, piece_kind(world, solid)->id));
    return ERR_NONE;
}

bool kind_fits(const World *world, const KindDef *kind, Hex at, int32_t facing)
{
    Footprint footprint = kind_footprint(kind, at, facing);
    world_burn(world, footprint.count);
    EACH_ITEM (Hex, tile, footprint) {
        if (kind_check_tile(world, kind, *tile, NULL))
            return false;
    }
    return true;
}

static void meet_fog(World *world, const Piece *piece)
{
    fog_update_sightings(world, piece);
    fog_look(world, piece);
}

const Piece *piece_add(World *world, Placement placement)
{
    const KindDef *kind = DEF(world->rules, pieces, placement.kind);
    if (!kind_fits(world, kind, placement.at, placement.facing))
        return NULL;
    Piece *piece = ADD(Piece, world, placement.team);
    if (!piece)
        return NULL;
    piece->kind = placement.kind;
    piece->team = placement.team;
    piece->seat = placement.seat;
    piece->at = piece->post = piece->goal = placement.at;
    piece->facing = placement.facing;
    piece->site = placement.site;
    piece->charges = placement.charges;
    piece->wired = placement.wired;
    piece->wire = placement.wire;
    piece->fuse_turns = kind->fuse_turns;
    piece->staff = kind->jobs.slots;
    stats_compute(world, piece);
    piece->health = piece->site ? 1 : piece->max_health;
    piece->points = piece->site ? 0 : piece->max_points;
    piece->ammo = piece->max_ammo;
    spots_add(world, piece);
    meet_fog(world, piece);
    event_raise(world, event_of_piece(EVENT_APPEARED, piece), 0, 0);
    return piece;
}

const Piece *piece_add_near(World *world, Placement placement)
{
    Hex centre = placement.at;
    const Piece *piece = NULL;
    for (int32_t i = 0; !piece && i < hex_area(NEAR_RADIUS); i++) {
        placement.at = hex_spiral(centre, i);
        piece = piece_add(world, placement);
    }
    return piece;
}

void piece_move(World *world, const Piece *piece, Hex to, int32_t facing)
{
    const KindDef *kind = piece_kind(world, piece);
    const Piece *solid = kind->slight ? NULL : solid_at(world, to);
    CHECK(kind->class != CLASS_BUILDING && (!solid || solid == piece));
    Event event = event_of_piece(EVENT_MOVED, piece);
    event.at = to;
    spots_move(world, EDIT(Piece, world, piece), to, facing);
    meet_fog(world, piece);
    event_raise(world, event, piece->mode, facing);
}

void piece_turn(World *world, const Piece *piece, int32_t facing)
{
    if (piece->facing != facing && !piece_is_building(world, piece)) {
        EDIT(Piece, world, piece)->facing = facing;
        fog_look(world, piece);
    }
}

bool kinds_take_same_room(const KindDef *a, const KindDef *b)
{
    return a->class == b->class && a->slight == b->slight && a->shape.count == b->shape.count &&
           (!a->shape.count ||
            memcmp(a->shape.items, b->shape.items, (size_t)a->shape.count * sizeof(Hex)) == 0);
}

void piece_become(World *world, const Piece *piece, Ref kind)
{
    Ref old = piece->kind;
    if (kind == old ||
        !kinds_take_same_room(piece_kind(world, piece), DEF(world->rules, pieces, kind)))
        return;
    Piece *changed = EDIT(Piece, world, piece);
    spots_remove(world, piece);
    changed->kind = kind;
    spots_add(world, piece);
    memset(changed->cooldown, 0, sizeof changed->cooldown);
    stats_refresh(world, piece);
    event_raise(world, event_of_piece(EVENT_CHANGED, piece), old, 0);
}

void piece_remove(World *world, const Piece *piece, EventType why, const Piece *other)
{
    if (row_is_gone(piece))
        return;
    Event event = event_of_piece(why, piece);
    event.other = other;
    event_raise(world, event, 0, 0);
    spots_remove(world, piece);
    REMOVE(Piece, world, piece);
    fog_update_sightings(world, piece);
}

void piece_add_waypoint(World *world, const Piece *piece, Hex tile)
{
    if (piece->waypoints == MAX_WAYPOINTS || !extent_holds(world->state.extent, tile))
        return;
    Piece *edited = EDIT(Piece, world, piece);
    edited->route[2 * piece->waypoints] = tile.q;
    edited->route[2 * piece->waypoints + 1] = tile.r;
    edited->waypoints++;
}

void piece_clear_waypoints(World *world, const Piece *piece)
{
    Piece *edited = EDIT(Piece, world, piece);
    memset(edited->route, 0, sizeof edited->route);
    edited->waypoints = edited->leg = edited->recording = 0;
}

Hex piece_waypoint(const Piece *piece, int32_t index)
{
    return (Hex){piece->route[2 * index], piece->route[2 * index + 1]};
}
