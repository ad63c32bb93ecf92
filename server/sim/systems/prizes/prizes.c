/* Prizes: props that a player's unit takes up as it passes, one at a time, and carries home. On the
 * way one has a `carrier`, and so goes along like anything else that is stuck in a piece. */
#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/stats.h"

/* With a carrier of 0, one that lies loose. */
static const Piece *prize_at(const World *world, Hex tile, Id carrier)
{
    EACH_AT (prop, world, tile) {
        if (piece_kind(world, prop)->prize.worth && prop->carrier == carrier)
            return prop;
    }
    return NULL;
}

static void tell(World *world, EventType type, const Piece *carrier, const Piece *prize)
{
    Event event = event_of_piece(type, carrier);
    event.other = prize;
    event_raise(world, event, prize->kind, piece_kind(world, prize)->prize.worth);
}

static void lift(World *world, const Piece *carrier, const Piece *prize)
{
    Ref burden = piece_kind(world, prize)->prize.burden;
    EDIT(Piece, world, prize)->carrier = carrier->id;
    if (burden)
        modifier_add(world, carrier->team, (Modifier){.def = burden, .piece = carrier->id});
    tell(world, EVENT_LIFTED, carrier, prize);
}

static void put_down(World *world, const Piece *carrier, const Piece *prize)
{
    EDIT(Piece, world, prize)->carrier = 0;
    EACH_ROW (Modifier, modifier, &world->state) {
        if (world_burn(world, 1) && modifier->piece == carrier->id &&
            modifier->def == piece_kind(world, prize)->prize.burden)
            modifier_remove(world, modifier);
    }
}

static bool is_home(const World *world, const Piece *prize)
{
    EACH_AT (piece, world, prize->at) {
        if (piece_has_tag(world, piece, tag_bit(piece_kind(world, prize)->prize.home)))
            return true;
    }
    return false;
}

/* Also for a captive that is set free where its prize fell. */
static void look_down(World *world, const Event *event)
{
    const Piece *unit = event->piece;
    const KindDef *kind = piece_kind(world, unit);
    if (!piece_stands(unit) || unit->seat == NO_SEAT || kind->class != CLASS_UNIT || kind->slight ||
        unit->free_kind)
        return;
    const Piece *prize = prize_at(world, event->at, unit->id);
    if (!prize && (prize = prize_at(world, event->at, 0)))
        lift(world, unit, prize);
    if (prize && is_home(world, prize)) {
        put_down(world, unit, prize);
        tell(world, EVENT_DELIVERED, unit, prize);
        piece_remove(world, prize, EVENT_VANISHED, unit);
    }
}

static void drop(World *world, const Event *event)
{
    const Piece *prize = prize_at(world, event->piece->at, event->piece->id);
    if (prize)
        put_down(world, event->piece, prize);
}

const System prizes_system = {
    .name = "prizes",
    .on = {[EVENT_MOVED] = look_down, [EVENT_RESCUED] = look_down, [EVENT_CAPTURED] = drop},
};
