/* A racer's commands. Both only note a choice, which rivals cannot see, and both may be given in
 * any team's phase. So all choose at once, and nobody gains by being first or last. */
#include "protocol/reason.h"
#include "sim/systems/races/line.h"
#include "sim/systems/races/races.h"
#include "sim/world/action.h"
#include "sim/world/piece.h"

static Err racer_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    const KindDef *kind = piece_kind(view, command_piece(view, command));
    if (!kind->racer)
        return fault_because_of(fault, REASON_NO_RACER, FILL_ENTRY(pieces, kind->id));
    return view->seats[seat]->ended ? fault_because(fault, REASON_TURN_ENDED) : ERR_NONE;
}

Err steer_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(racer_check(view, seat, command, fault));
    const Piece *racer = command_piece(view, command);
    Stand stand = stand_of(racer);
    int32_t distance = hex_distance(drift_tile(&stand), command->tile);
    int32_t grip = stand_grip(view, racer, &stand);
    if (command->aimed && distance > grip)
        return fault_because_of(fault, REASON_TOO_SHARP, FILL_NUMBER(distance), FILL_NUMBER(grip));
    return ERR_NONE;
}

/* In a race there is nothing else to do, so a turn takes one click. */
void steer_apply(World *world, int32_t seat, const Command *command)
{
    Piece *racer = EDIT(Piece, world, command_piece(world, command));
    Stand stand = stand_of(racer);
    Hex steering = hex_subtract(command->tile, drift_tile(&stand));
    racer->steering[0] = steering.q;
    racer->steering[1] = steering.r;
    if (world->game->laps)
        EDIT(Seat, world, world->seats[seat])->ended = true;
}

void steer_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    if (piece_kind(view, command_piece(view, &blank))->racer)
        ARRAY_PUSH(*menu, blank);
}

static void mark_choices(const World *view, const Lap *lap, const Piece *racer, Preview *preview)
{
    Stand stand = stand_of(racer);
    for (int32_t i = 0; i < hex_area(stand_grip(view, racer, &stand)); i++) {
        Hex steering = hex_spiral((Hex){0}, i), tile = hex_add(drift_tile(&stand), steering);
        Flight flight;
        if (!extent_holds(view->state.extent, tile))
            continue;
        flight_foresee(view, lap, racer, &stand, steering, &flight);
        preview_mark(preview, MARK_OPTION, tile);
        if (flight.crashes || flight.falls)
            preview_mark(preview, MARK_BAD, tile);
    }
}

static void mark_course(const Course *course, Mark mark, Preview *preview)
{
    EACH_ITEM (Step, step, *course)
        preview_mark(preview, mark, step->to);
}

/* This round's flight, and then the one that it would drift in the next. */
void steer_preview(const World *view, int32_t seat, const Command *command, Preview *preview)
{
    const Piece *racer = command_piece(view, command);
    Lap lap;
    lap_read(view, &lap);
    if (!command->aimed) {
        mark_choices(view, &lap, racer, preview);
        return;
    }
    if (steer_check(view, seat, command, NULL))
        return;
    Stand stand = stand_of(racer);
    Flight flight, next;
    flight_foresee(view, &lap, racer, &stand, hex_subtract(command->tile, drift_tile(&stand)),
                   &flight);
    flight_foresee(view, &lap, racer, &flight.after, (Hex){0}, &next);
    mark_course(&flight.course, MARK_PATH, preview);
    mark_course(&next.course, MARK_LATER, preview);
    if (flight.crashes || flight.falls)
        preview_mark(preview, MARK_BAD, command->tile);
}

bool steer_suggest(const World *view, int32_t seat, Command *command)
{
    return line_suggest(view, seat, (Skill){MAX_LINE_ROUNDS}, command);
}

Err item_check(const World *view, int32_t seat, const Command *command, Fault *fault)
{
    TRY(racer_check(view, seat, command, fault));
    return command_piece(view, command)->item ? ERR_NONE : fault_because(fault, REASON_NO_ITEM);
}

void item_apply(World *world, int32_t seat UNUSED, const Command *command)
{
    Piece *racer = EDIT(Piece, world, command_piece(world, command));
    racer->armed = !racer->armed;
}

void item_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    if (command_piece(view, &blank)->item)
        steer_offer(view, seat, blank, menu);
}

void item_label(const World *view, const Command *command, Label *label)
{
    *label = (Label){SECTION_ACTIONS, command_piece(view, command)->item};
}

/* An item that is meant for rivals is kept until it would reach one. */
bool item_suggest(const World *view, int32_t seat, Command *command)
{
    const Piece *racer = racer_of_seat(view, seat);
    if (!racer || !racer->item || racer->armed)
        return false;
    const ActionDef *def = DEF(view->rules, actions, racer->item);
    bool useful = !def->foe_worth;
    Stand own = stand_of(racer);
    EACH_PIECE (rival, view) {
        Stand stand = stand_of(rival);
        useful |= piece_kind(view, rival)->racer && teams_are_foes(racer->team, rival->team) &&
                  hex_distance(drift_tile(&own), drift_tile(&stand)) < def->radius;
    }
    command->piece = racer->id;
    return useful;
}
