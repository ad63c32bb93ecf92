#include "sim/world/charge.h"

#include "sim/world/spots.h"
#include "sim/world/tile.h"

bool piece_is_container(const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    return kind->energy.capacity && kind->class != CLASS_UNIT && !piece->site;
}

/* Ids are left out of it, since a view has others than the world. */
static bool comes_before(const World *world, const Piece *a, const Piece *b)
{
    if (piece_kind(world, a)->slight != piece_kind(world, b)->slight)
        return piece_kind(world, b)->slight;
    return a->charges != b->charges ? a->charges > b->charges : a->kind < b->kind;
}

const Piece *container_at(const World *world, Hex tile)
{
    const Piece *first = NULL;
    EACH_AT (piece, world, tile) {
        if (piece_is_container(world, piece) && (!first || comes_before(world, piece, first)))
            first = piece;
    }
    return first;
}

void charge_pass(World *world, const Piece *from, const Piece *to)
{
    if (!from->charges || !charge_room(world, to))
        return;
    EDIT(Piece, world, from)->charges--;
    EDIT(Piece, world, to)->charges++;
    Event event = event_of_piece(EVENT_CHARGED, to);
    event.other = from;
    event.from = from->at;
    event_raise(world, event, 0, 1);
}

void charge_make(World *world, const Piece *piece, int32_t amount)
{
    amount = int_clamp(amount, -piece->charges, charge_room(world, piece));
    if (!amount)
        return;
    EDIT(Piece, world, piece)->charges += amount;
    event_raise(world, event_of_piece(EVENT_CHARGED, piece), 0, amount);
}

static int32_t supply_of(const World *world, const Piece *device)
{
    if (piece_kind(world, device)->energy.solar)
        return tile_get(world, LAYER_LIGHT, device->at) > 0;
    const Piece *source = device->wired ? container_at(world, device->wire) : device;
    return source ? source->charges : 0;
}

void device_listen(World *world, const Piece *device, bool anyway)
{
    if (!piece_stands(device) || device->site || !piece_kind(world, device)->energy.needs)
        return;
    int32_t supply = supply_of(world, device);
    if (supply == device->supply && !anyway)
        return;
    EDIT(Piece, world, device)->supply = supply;
    event_raise(world, event_of_piece(EVENT_POWERED, device), 0, supply);
}
