/* Turns: ending one, resigning, and the fall of a colony. A colony that has lost its queen falls
 * only when the round is judged, so that moving first does not win a race. */
#include "protocol/reason.h"
#include "sim/kernel/round.h"
#include "sim/kernel/system.h"
#include "sim/world/campaign.h"
#include "sim/world/piece.h"
#include "sim/world/task.h"

static int32_t teams_standing(const World *world)
{
    bool stands[MAX_TEAMS] = {0};
    int32_t count = 0;
    EACH_SEAT (seat, world) {
        count += !stands[seat_team(world, seat)];
        stands[seat_team(world, seat)] = true;
    }
    return count;
}

static void fall(World *world, int32_t seat)
{
    EDIT(Seat, world, world->seats[seat])->out = true;
    event_raise(world, event_of_game(EVENT_SEAT_FELL), 0, seat);
    EACH_ROW (Task, task, &world->state) {
        if (task->seat == seat)
            task_cancel(world, task);
    }
    EACH_OWNED (piece, world, seat)
        piece_remove(world, piece, EVENT_VANISHED, NULL);
}

static void end_turn(World *world, int32_t seat, const Command *command UNUSED)
{
    EDIT(Seat, world, world->seats[seat])->ended = true;
}

static Err resign_check(const World *view, int32_t seat UNUSED, const Command *command UNUSED,
                        Fault *fault)
{
    return world_is_hub(view) ? fault_because(fault, REASON_CAMPAIGN_ONLY) : ERR_NONE;
}

static void resign_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    if (!world_is_hub(view))
        offer_to_colony(view, seat, blank, menu);
}

static void resign(World *world, int32_t seat, const Command *command)
{
    fall(world, seat);
    if (world->scenario->contest && teams_standing(world) == 1) {
        EACH_SEAT (winner, world)
            end_turn(world, winner, command);
    }
}

static Err time_out_check(const World *world, int32_t seat UNUSED, const Command *command,
                          Fault *fault)
{
    if (command->seat >= world->setup.seat_count || !round_awaits(world, command->seat))
        return fault_set(fault, ERR_NOT_YOUR_TURN, "Seat %d is not awaited.", command->seat);
    return ERR_NONE;
}

static void time_out(World *world, int32_t seat UNUSED, const Command *command)
{
    end_turn(world, command->seat, command);
}

static void close_game(World *world, int32_t seat UNUSED, const Command *command UNUSED)
{
    round_end_game(world);
}

static const CommandType commands[] = {
    {"end_turn", .apply = end_turn, .offer = offer_to_colony},
    {"resign", .any_time = true, .check = resign_check, .apply = resign, .offer = resign_offer},
    {"time_out",
     {{"seat", SLOT_SEAT}},
     .check = time_out_check,
     .apply = time_out,
     .by_host = true},
    {"close", .apply = close_game, .by_host = true},
};

static bool has_vital_piece(const World *world, int32_t seat)
{
    EACH_OWNED (piece, world, seat) {
        if (piece_kind(world, piece)->vital)
            return true;
    }
    return false;
}

/* Captives hold out for as long as one of their team is free to come for them. */
static bool is_beyond_rescue(const World *world, int32_t team)
{
    EACH_PIECE (piece, world) {
        if (piece->team == team && piece_kind(world, piece)->vital && !piece->free_kind)
            return false;
    }
    return true;
}

static void judge_colonies(World *world)
{
    EACH_SEAT (seat, world) {
        if (!world->scenario->sandbox && !world_is_hub(world) &&
            (!has_vital_piece(world, seat) || is_beyond_rescue(world, seat_team(world, seat))))
            fall(world, seat);
    }
}

FUNCTION(turn)
{
    return scope->world->game->turn;
}

FUNCTION(rivals)
{
    return scope->world->team_count - 1;
}

FUNCTION(rivals_left)
{
    return teams_standing(scope->world) - team_stands(scope->world, scope->team);
}

static const Function functions[] = {
    {"turn", turn, .pure = true, .doc = "The round, from 1."},
    {"rivals", rivals, .doc = "The other teams of players."},
    {"rivals_left", rivals_left, .doc = "Those of them that still stand."},
};

const System turns_system = {
    .name = "turns",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_JUDGE] = judge_colonies},
};
