/* Props and other pieces that effects bring and take: fuses, things that stick, and pick-ups. */
#include "sim/kernel/system.h"
#include "sim/world/foresight.h"
#include "sim/world/nearby.h"
#include "sim/world/prefab.h"
#include "sim/world/stats.h"

enum { MAX_SUMMONED = 32 };

static Placement placement_of(const Impact *impact, const Effect *effect)
{
    Placement placement = placement_on_side(&impact->scope, effect->side, effect->subject);
    placement.facing = hex_direction(impact->scope.from, impact->scope.at);
    return placement;
}

/* What was thrown through unequal portals lands at the size that they gave it. */
static const Piece *add_thrown(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *piece = piece_add(world, placement_of(impact, effect));
    if (piece)
        stats_resize(world, piece, piece_bulk(piece) * impact_size(impact));
    return piece;
}

static void place(World *world, const Impact *impact, const Effect *effect)
{
    add_thrown(world, impact, effect);
}

static bool foresee_place(const Impact *impact, const Effect *effect, Foresight *foresight)
{
    foresee_fuse(impact, placement_of(impact, effect), foresight);
    return false;
}

static void summon(World *world, const Impact *impact, const Effect *effect)
{
    for (int32_t left = int_min(effect_amount(impact, effect), MAX_SUMMONED); left > 0; left--)
        piece_add_near(world, placement_of(impact, effect));
}

static void stick(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *prop = add_thrown(world, impact, effect);
    const Piece *solid = solid_at(world, impact->scope.at);
    EACH_ITEM (PieceEntry, target, impact->targets) {
        if (prop && prop != solid && *target == solid)
            EDIT(Piece, world, prop)->carrier = solid->id;
    }
}

static void vanish(World *world, const Impact *impact, const Effect *effect UNUSED)
{
    piece_remove(world, impact->scope.target, EVENT_VANISHED, NULL);
}

static void become(World *world, const Impact *impact, const Effect *effect)
{
    piece_become(world, impact->scope.target, effect->subject);
}

static const EffectType effects[] = {
    {"place", PER_TILE, place, TAKES_SIDE, "piece", SECTION_PIECES, .raises = EVENT_APPEARED,
     .doc = "Puts a new piece on the tile, if it fits.", .foresee = foresee_place},
    {"summon", ONCE, summon, TAKES_AMOUNT | TAKES_SIDE, "piece", SECTION_PIECES,
     .raises = EVENT_APPEARED,
     .doc = "Puts `amount` new pieces (at most 32) on the nearest tiles."},
    {"stick", ONCE, stick, TAKES_SIDE, "piece", SECTION_PIECES, .raises = EVENT_APPEARED,
     .doc = "Leaves a slight prop where the action ends, stuck in what it hit there.",
     .needs_slight_prop = true},
    {"vanish", PER_PIECE, vanish, .raises = EVENT_VANISHED, .spends = true,
     .doc = "Takes the piece off the board unharmed."},
    {"become", PER_PIECE, become, 0, "piece", SECTION_PIECES, .raises = EVENT_CHANGED,
     .doc = "Turns the piece into another kind of the same class and shape."},
};

static void burn_fuses(World *world)
{
    EACH_PIECE (piece, world) {
        if (piece->fuse_turns && --EDIT(Piece, world, piece)->fuse_turns == 0)
            piece_remove(world, piece, EVENT_VANISHED, NULL);
    }
}

/* What is stuck in a unit stays there until that unit is gone. */
static bool is_loose(const World *world, const Piece *prop)
{
    const Piece *carrier = FIND(Piece, world, prop->carrier);
    return !carrier || piece_kind(world, carrier)->class != CLASS_UNIT;
}

static void pick_up(World *world, const Piece *unit)
{
    const KindDef *kind = piece_kind(world, unit);
    Nearby pickups;
    if (kind->class != CLASS_UNIT || kind->slight ||
        !nearby_find(world, TRAIT_PICKUP, unit->at, MAX_PICKUP_REACH, &pickups))
        return;
    for (int32_t i = 0; i < hex_area(MAX_PICKUP_REACH); i++) {
        Hex tile = hex_spiral(unit->at, i);
        EACH_AT (prop, world, tile) {
            const PickupDef *pickup = &piece_kind(world, prop)->pickup;
            Scope scope = scope_of_piece(world, unit);
            if (pickup->action && piece_stands(unit) && is_loose(world, prop) &&
                hex_distance(unit->at, tile) <= pickup->reach &&
                formula_holds(pickup->condition, &scope)) {
                piece_remove(world, prop, EVENT_VANISHED, unit);
                action_perform(world, &scope, pickup->action, 0);
            }
        }
    }
}

static void on_moved(World *world, const Event *event)
{
    EACH_AT (prop, world, event->from) {
        if (prop->carrier == event->piece->id)
            piece_move(world, prop, event->at, prop->facing);
    }
    if (piece_stands(event->piece))
        pick_up(world, event->piece);
}

static void let_go(World *world, const Event *event)
{
    Footprint footprint = piece_footprint(world, event->piece);
    EACH_ITEM (Hex, tile, footprint) {
        EACH_AT (prop, world, *tile) {
            if (prop->carrier == event->piece->id)
                EDIT(Piece, world, prop)->carrier = 0;
        }
    }
}

static void pick_up_at_dawn(World *world)
{
    EACH_PIECE (piece, world)
        pick_up(world, piece);
}

const System props_system = {
    .name = "props",
    .effects = SLICE(effects),
    .phase = {[PHASE_TIMERS] = burn_fuses, [PHASE_DAWN] = pick_up_at_dawn},
    .on = {[EVENT_MOVED] = on_moved, [EVENT_DIED] = let_go, [EVENT_VANISHED] = let_go},
};
