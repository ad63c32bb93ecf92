/* Momentum: the effects that send a piece off, which are pads, thrusters, glides and grapples. Each
 * works out one Fling, which the move and its preview share. */
#include "sim/kernel/system.h"
#include "sim/world/foresight.h"

enum { MAX_SPEED = 2 * MAX_ACTION_RANGE };

static bool can_go(const Scope *scope, const Piece *piece)
{
    return piece_stands(piece) && travel_is_possible(scope->world, piece);
}

static int32_t speed_of(const Impact *impact, const Effect *effect)
{
    return int_clamp((int64_t)effect_amount(impact, effect) + impact->momentum, 0, MAX_SPEED);
}

static Fling launch(const Impact *impact, const Effect *effect)
{
    const Piece *piece = impact->scope.target;
    if (!can_go(&impact->scope, piece))
        return (Fling){0};
    int32_t facing = impact_facing(impact, piece);
    return (Fling){
        piece, {heading_straight(facing), facing, speed_of(impact, effect)}, effect->collision};
}

static Fling thrust(const Impact *impact, const Effect *effect)
{
    const Piece *actor = impact->scope.self;
    if (!can_go(&impact->scope, actor))
        return (Fling){0};
    int32_t facing = impact_facing(impact, actor);
    return (Fling){
        actor,
        {heading_straight(facing + HEX_DIRECTIONS / 2), facing, speed_of(impact, effect)},
        effect->collision};
}

static Fling leap(const Impact *impact, const Effect *effect)
{
    const Scope *scope = &impact->scope;
    const Piece *actor = scope->self;
    if (!can_go(scope, actor) || hex_equal(actor->at, scope->at))
        return (Fling){0};
    return (Fling){actor,
                   {heading_along(actor->at, scope->at, 0, MAX_ACTION_RANGE),
                    impact_facing(impact, actor), speed_of(impact, effect), effect->subject,
                    hex_distance(actor->at, scope->at)}};
}

/* A unit that is no bigger than the actor, or a loose prop such as a bomb. */
static bool can_reel(const World *world, const Piece *actor, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    bool loose = kind->class == CLASS_PROP && kind->slight && !kind->portal && !piece->carrier;
    return piece != actor && piece_bulk(piece) <= piece_bulk(actor) &&
           (loose || travel_is_possible(world, piece));
}

/* What the hook holds: of several on its tile, the one that is not slight. */
static const Piece *hooked(const Impact *impact)
{
    const Piece *held = NULL;
    EACH_ITEM (PieceEntry, target, impact->targets) {
        const Piece *piece = *target;
        bool better = !held || !piece_kind(impact->scope.world, piece)->slight;
        if (better && piece_stands(piece) && hex_equal(piece->at, impact->scope.at))
            held = piece;
    }
    return held;
}

/* The rope lies along the hook's flight, through every portal. The lighter end comes to the other.
 */
static Fling grapple(const Impact *impact, const Effect *effect)
{
    const Course *rope = impact->flight;
    const Piece *actor = impact->scope.self, *held = hooked(impact);
    if (!rope || !impact->action || !piece_stands(actor) || held == actor)
        return (Fling){0};
    const Step *end = course_end(rope);
    bool in_piece = end && (impact->targets.count || !end->cost);
    int32_t slack = rope->count - in_piece;
    if (!slack)
        return (Fling){0};
    if (held && can_reel(impact->scope.world, actor, held)) {
        Heading back = heading_retraced(rope, rope->count, true);
        return (Fling){
            held, {back, held->facing, slack, effect->subject, slack}, effect->collision};
    }
    bool anchored = in_piece || (rope->blocked &&
                                 extent_holds(impact->scope.world->state.extent, rope->barred.to));
    if (!anchored || !can_go(&impact->scope, actor))
        return (Fling){0};
    return (Fling){actor,
                   {heading_retraced(rope, slack, false), rope->items[0].direction,
                    action_range(impact->action, actor), effect->subject, slack},
                   effect->collision};
}

/* Defines an effect's `apply` and `foresee`. */
#define SENDS(name)                                                                              \
    static void apply_##name(World *world, const Impact *impact, const Effect *effect)           \
    {                                                                                            \
        Fling fling = name(impact, effect);                                                      \
        travel_fling(world, impact, &fling);                                                     \
    }                                                                                            \
    static bool foresee_##name(const Impact *impact, const Effect *effect, Foresight *foresight) \
    {                                                                                            \
        Fling fling = name(impact, effect);                                                      \
        return foresee_fling(impact, &fling, foresight);                                         \
    }

SENDS(launch)
SENDS(thrust)
SENDS(leap)
SENDS(grapple)

static const EffectType effects[] = {
    {"launch", PER_PIECE, apply_launch, TAKES_AMOUNT | TAKES_COLLISION, .raises = EVENT_MOVED,
     .foresee = foresee_launch,
     .doc =
         "Sends a unit `amount` tiles along its facing, and as many more as it had left to fly."},
    {"thrust", ONCE, apply_thrust, TAKES_AMOUNT | TAKES_COLLISION, .raises = EVENT_MOVED,
     .foresee = foresee_thrust,
     .doc =
         "Sends the actor `amount` tiles backwards, and as many more as a `recoil` has charged."},
    {"leap", ONCE, apply_leap, TAKES_AMOUNT, "mode", SECTION_MODES, .raises = EVENT_MOVED,
     .foresee = foresee_leap,
     .doc = "Sends the actor towards the tile in the mode, with a speed of `amount`."},
    {"grapple", ONCE, apply_grapple, TAKES_COLLISION, "mode", SECTION_MODES, .raises = EVENT_MOVED,
     .foresee = foresee_grapple,
     .doc = "Reels in what a bolt hit, in the mode. A wall or anything bigger draws the actor."},
};

FUNCTION(moving)
{
    const Piece *piece = scope->target;
    return piece &&
           (piece->mode ? piece->mode : piece_kind(scope->world, piece)->mode) == arguments[0];
}

static const Function functions[] = {
    {"moving", moving, 1, SECTION_MODES, .doc = "Whether the target is in the mode."},
};

/* Water freezes and drains under a piece that stays where it is. */
static void find_footings(World *world)
{
    EACH_PIECE (piece, world) {
        Ref own = piece_kind(world, piece)->mode;
        if (piece->mode || (own && DEF(world->rules, modes, own)->shifts.count))
            travel_find_footing(world, piece);
    }
}

static void find_footing(World *world, const Event *event)
{
    if (piece_stands(event->piece))
        travel_find_footing(world, event->piece);
}

const System momentum_system = {
    .name = "momentum",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_DAWN] = find_footings},
    .on = {[EVENT_APPEARED] = find_footing, [EVENT_CHANGED] = find_footing},
};
