/* The sandbox's tools for energy. A wire takes two commands: one on a container, which gives the
 * seat its loose end, and one on what is to be joined to it. */
#include "protocol/reason.h"
#include "sim/kernel/system.h"
#include "sim/world/charge.h"
#include "sim/world/sight.h"
#include "sim/world/spots.h"

static Err check_editable(const World *view, const Command *command, Fault *fault)
{
    if (!view->scenario->sandbox)
        return fault_set(fault, ERR_NOT_ALLOWED, "That can be done only in a sandbox.");
    if (command->aimed && !fog_is_lit(view, view->viewer, command->tile))
        return fault_plain(fault, ERR_TILE_UNSEEN);
    return ERR_NONE;
}

static Err charge_check(const World *view, int32_t seat UNUSED, const Command *command,
                        Fault *fault)
{
    TRY(check_editable(view, command, fault));
    return !command->aimed || container_at(view, command->tile)
               ? ERR_NONE
               : fault_because(fault, REASON_NO_CONTAINER);
}

/* One more, or none if it was full. */
static void charge_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    const Piece *container = container_at(world, command->tile);
    if (container)
        charge_make(world, container, charge_room(world, container) ? 1 : -container->charges);
}

static const Piece *loose_end(const World *world, int32_t seat)
{
    EACH_PIECE (piece, world) {
        if (piece->wirer == seat + 1 && knows_piece(world, (Knower){seat_team(world, seat)}, piece))
            return piece;
    }
    return NULL;
}

static bool can_join(const World *world, const Piece *source, const Piece *piece)
{
    return source && piece != source && energy_takes_wire(&piece_kind(world, piece)->energy);
}

static Err wire_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(check_editable(view, command, fault));
    if (!command->aimed || container_at(view, command->tile))
        return ERR_NONE;
    const Piece *source = loose_end(view, seat);
    EACH_AT (piece, view, command->tile) {
        if (can_join(view, source, piece))
            return ERR_NONE;
    }
    return source ? fault_because(fault, REASON_NO_DEVICE)
                  : fault_because(fault, REASON_NO_CONTAINER);
}

/* Joining the same two again cuts their wire. */
static void join(World *world, const Piece *source, const Piece *piece)
{
    Piece *edited = EDIT(Piece, world, piece);
    edited->wired = !(piece->wired && hex_equal(piece->wire, source->at));
    edited->wire = edited->wired ? source->at : (Hex){0};
    device_listen(world, piece, false);
}

static void wire_apply(World *world, int32_t seat, const Command *command)
{
    const Piece *source = loose_end(world, seat), *next = container_at(world, command->tile);
    EACH_PIECE (piece, world) {
        if (piece->wirer == seat + 1)
            EDIT(Piece, world, piece)->wirer = 0;
    }
    EACH_AT (piece, world, command->tile) {
        if (can_join(world, source, piece)) {
            join(world, source, piece);
            next = NULL;
        }
    }
    if (next && next != source)
        EDIT(Piece, world, next)->wirer = seat + 1;
}

static void preview(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    if (command->aimed) {
        preview_mark(preview, command_is_legal(view, seat, command) ? MARK_AREA : MARK_BAD,
                     command->tile);
        return;
    }
    EACH_PIECE (piece, view) {
        const EnergyDef *energy = &piece_kind(view, piece)->energy;
        if (energy->capacity || energy->needs)
            preview_options(view, seat, command, piece->at, 0, preview);
    }
}

static const CommandType commands[] = {
    {"charge",
     {TILE_ARGUMENT},
     false,
     charge_check,
     charge_apply,
     offer_if_legal,
     .preview = preview},
    {"wire", {TILE_ARGUMENT}, false, wire_check, wire_apply, offer_if_legal, .preview = preview},
};

const System wiring_system = {.name = "wiring", .commands = SLICE(commands)};
