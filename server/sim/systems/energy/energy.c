/* Energy. Units hand charges to and from containers, and each device is told by a `powered` event
 * what its container holds. What it does about that is up to its kind's triggers. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/charge.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"
#include "sim/world/travel.h"

/* With whom the actor would trade on a tile: a container, or else a unit of its own team. */
static const Piece *partner_of(const Scope *scope)
{
    const Piece *partner = container_at(scope->world, scope->at);
    const Piece *solid = solid_at(scope->world, scope->at);
    if (!partner && solid && solid->team == scope->team &&
        piece_kind(scope->world, solid)->energy.capacity)
        partner = solid;
    return partner == scope->self ? NULL : partner;
}

static Err check_pass(const Scope *scope, bool taking, Fault *fault)
{
    const World *world = scope->world;
    const Piece *partner = partner_of(scope);
    if (!partner || !piece_stands(scope->self) ||
        !knows_piece(world, knower_of(scope->self), partner))
        return fault_because(fault, REASON_NO_CONTAINER);
    const Piece *from = taking ? partner : scope->self, *to = taking ? scope->self : partner;
    if (!from->charges)
        return fault_because_of(fault, REASON_NO_CHARGE,
                                FILL_ENTRY(pieces, piece_kind(world, from)->id));
    if (!charge_room(world, to))
        return fault_because_of(fault, REASON_CHARGES_FULL,
                                FILL_ENTRY(pieces, piece_kind(world, to)->id));
    return ERR_NONE;
}

static Err take_check(const Scope *scope, const Effect *effect UNUSED, Fault *fault)
{
    return check_pass(scope, true, fault);
}

static Err give_check(const Scope *scope, const Effect *effect UNUSED, Fault *fault)
{
    return check_pass(scope, false, fault);
}

static void take(World *world, const Impact *impact, const Effect *effect)
{
    if (!take_check(&impact->scope, effect, NULL))
        charge_pass(world, partner_of(&impact->scope), impact->scope.self);
}

static void give(World *world, const Impact *impact, const Effect *effect)
{
    if (!give_check(&impact->scope, effect, NULL))
        charge_pass(world, impact->scope.self, partner_of(&impact->scope));
}

static void charge(World *world, const Impact *impact, const Effect *effect)
{
    charge_make(world, impact->scope.target, effect_amount(impact, effect));
}

static void lift(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *piece = impact->scope.target;
    if (piece_kind(world, piece)->class == CLASS_UNIT)
        return;
    int32_t base = int_max(0, tile_get(world, LAYER_HEIGHT, piece->at) - piece->lifted);
    int32_t steps =
        int_clamp(effect_amount(impact, effect), 0, layer_info[LAYER_HEIGHT].max - base);
    EDIT(Piece, world, piece)->lifted = steps;
    tile_set(world, LAYER_HEIGHT, piece->at, base + steps);
}

static const EffectType effects[] = {
    {"take_charge", PER_TILE, take, .raises = EVENT_CHARGED, .spends = true,
     .doc = "The actor takes a charge from the container on the tile, or from a friend there.",
     .check = take_check},
    {"give_charge", PER_TILE, give, .raises = EVENT_CHARGED, .spends = true,
     .doc = "The actor gives it one.", .check = give_check},
    {"charge", PER_PIECE, charge, TAKES_AMOUNT, .raises = EVENT_CHARGED,
     .doc = "Makes `amount` charges in the piece, as far as it has room. Below 0 it uses them up."},
    {"lift", PER_PIECE, lift, TAKES_AMOUNT,
     .doc = "A prop or a building holds its tile `amount` steps above where it lay."},
};

static void tell_devices(World *world)
{
    EACH_PIECE (piece, world)
        device_listen(world, piece, false);
}

static void on_charged(World *world, const Event *event UNUSED)
{
    tell_devices(world);
}

static void on_come(World *world, const Event *event)
{
    device_listen(world, event->piece, event->type != EVENT_MOVED);
    if (piece_is_container(world, event->piece))
        tell_devices(world);
}

/* What an editor erases is made a site first, and leaves nothing. */
static void on_gone(World *world, const Event *event)
{
    const Piece *piece = event->piece;
    const EnergyDef *energy = &piece_kind(world, piece)->energy;
    if (piece->lifted)
        tile_set(world, LAYER_HEIGHT, piece->at,
                 tile_get(world, LAYER_HEIGHT, piece->at) - piece->lifted);
    if (piece->charges && energy->spills && !piece->site)
        piece_add(world, (Placement){energy->spills, TEAM_NEUTRAL, NO_SEAT, piece->at,
                                     .charges = piece->charges});
    if (piece->charges)
        tell_devices(world);
}

static bool is_nearer(const Piece *courier, const Piece *a, const Piece *b)
{
    int order = int_compare(hex_distance(courier->at, a->at), hex_distance(courier->at, b->at));
    return (order ? order : hex_compare(a->at, b->at)) < 0;
}

static const Piece *find_source(const World *world, const Piece *courier, const Piece *home)
{
    const Piece *nearest = NULL;
    Scope scope = scope_of_piece(world, courier);
    EACH_PIECE (piece, world) {
        scope.target = piece;
        scope.at = piece->at;
        if (piece->charges && piece != home && piece_is_container(world, piece) &&
            hex_distance(courier->at, piece->at) <= courier->awareness &&
            (!nearest || is_nearer(courier, piece, nearest)) &&
            formula_holds(piece_kind(world, courier)->energy.seeks, &scope))
            nearest = piece;
    }
    return nearest;
}

/* One leg a round. It rolls no dice and remembers nothing, so a player can foresee all of it. */
static void run_errand(World *world, const Piece *courier)
{
    const Piece *home = courier->wired ? container_at(world, courier->wire) : NULL;
    bool delivering = courier->charges && home;
    if (!delivering && !charge_room(world, courier))
        return;
    const Piece *partner = delivering ? home : find_source(world, courier, home);
    if (!partner)
        return;
    if (piece_distance(world, partner, courier->at) > 1)
        travel_towards(world, courier, piece_nearest_tile(world, partner, courier->at), 1, NULL);
    if (piece_stands(courier) && piece_stands(partner) &&
        piece_distance(world, partner, courier->at) <= 1)
        charge_pass(world, delivering ? courier : partner, delivering ? partner : courier);
    events_settle(world);
}

static int compare_places(const void *left, const void *right)
{
    const Piece *a = *(const PieceEntry *)left, *b = *(const PieceEntry *)right;
    return hex_equal(a->at, b->at) ? int_compare(a->id, b->id) : hex_compare(a->at, b->at);
}

/* In the reading order of their tiles, which a player can see. */
static void run_errands(World *world)
{
    ARRAY_OF(PieceEntry) couriers = {0};
    EACH_PIECE (piece, world) {
        if (piece->seat == NO_SEAT && piece_kind(world, piece)->energy.seeks)
            ARRAY_PUSH(couriers, piece);
    }
    if (couriers.count)
        qsort((void *)couriers.items, (size_t)couriers.count, sizeof(PieceEntry), compare_places);
    EACH_ITEM (PieceEntry, courier, couriers) {
        if (piece_stands(*courier))
            run_errand(world, *courier);
    }
    free((void *)couriers.items);
}

FUNCTION(charges)
{
    return scope->target ? scope->target->charges : 0;
}

FUNCTION(supply)
{
    return scope->target ? scope->target->supply : 0;
}

FUNCTION(powered)
{
    int32_t needs = scope->target ? piece_kind(scope->world, scope->target)->energy.needs : 0;
    return needs && scope->target->supply >= needs;
}

static const Function functions[] = {
    {"charges", charges, .doc = "Charges that the target holds."},
    {"supply", supply, .doc = "Charges that the target, a device, hears of."},
    {"powered", powered, .doc = "Whether those are as many as it needs."},
};

const System energy_system = {
    .name = "energy",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_WORK] = run_errands},
    .on = {[EVENT_CHARGED] = on_charged,
           [EVENT_APPEARED] = on_come,
           [EVENT_BUILT] = on_come,
           [EVENT_MOVED] = on_come,
           [EVENT_CHANGED] = on_come,
           [EVENT_DIED] = on_gone,
           [EVENT_VANISHED] = on_gone},
};
