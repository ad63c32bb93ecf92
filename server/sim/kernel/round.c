#include "sim/kernel/round.h"

#include "sim/kernel/system.h"

/* The first team from `team` on that has a seat still to play, or NO_TEAM. */
static int32_t team_to_act(const World *world, int32_t team)
{
    for (; team < world->team_count; team++) {
        EACH_SEAT (seat, world) {
            if (seat_team(world, seat) == team && !world->seats[seat]->ended)
                return team;
        }
    }
    return NO_TEAM;
}

bool round_awaits(const World *world, int32_t seat)
{
    const Seat *row = world->seats[seat];
    return !world->game->over && !world->game->suspended && !row->out && !row->ended &&
           row->team == world->game->acting_team;
}

static void begin_round(World *world)
{
    Game *game = EDIT(Game, world, world->game);
    game->turn++;
    EACH_SEAT (seat, world)
        EDIT(Seat, world, world->seats[seat])->ended = false;
    game->acting_team = int_max(0, team_to_act(world, 0));
    event_raise(world, event_of_game(EVENT_TURN_BEGAN), 0, game->turn);
    systems_run(world, PHASE_DAWN);
}

void round_start_game(World *world)
{
    world_found(world);
    systems_run(world, PHASE_GENERATE);
    systems_run(world, PHASE_FOUND);
    begin_round(world);
    systems_run(world, PHASE_TIDY);
}

static void run_world_phase(World *world)
{
    for (Phase phase = PHASE_WORK; phase <= PHASE_JUDGE; phase++)
        systems_run(world, phase);
    if (!world->game->over)
        begin_round(world);
}

void round_apply(World *world, int32_t seat, const Command *command)
{
    EACH_SYSTEM (system) {
        if (system->before_command)
            system->before_command(world, seat == NO_SEAT ? command->seat : seat, command);
    }
    command->type->apply(world, seat, command);
    events_settle(world);

    if (!world->game->over) {
        int32_t team = team_to_act(world, world->game->acting_team);
        if (team == NO_TEAM)
            run_world_phase(world);
        else if (team != world->game->acting_team)
            EDIT(Game, world, world->game)->acting_team = team;
    }
    systems_run(world, PHASE_TIDY);
}

void round_end_game(World *world)
{
    EDIT(Game, world, world->game)->over = true;
    for (int32_t team = 0; team < world->team_count; team++) {
        if (world->teams[team]->outcome == OUTCOME_OPEN)
            EDIT(Team, world, world->teams[team])->outcome = OUTCOME_LOST;
    }
}
