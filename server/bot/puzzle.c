/* Plays a scenario of rooms, by the first step of what the search finds. */
#include "bot/mind.h"
#include "bot/search.h"
#include "sim/world/travel.h"

/* What the view hides can undo a plan again and again, and the turn must still end. */
enum { MAX_COMMANDS_A_TURN = 200 };

static bool choose(Mind *mind, Command command)
{
    bool legal = command.type && !advice_check(mind->view, mind->seat, &command, NULL);
    mind->chosen = legal ? command : command_named("end_turn");
    return true;
}

static bool follow(Mind *mind, const Piece *unit, Deed deed)
{
    if (hex_equal(unit->at, deed.stand))
        return choose(mind, deed.command);
    Command move = command_aimed(command_named("move"), deed.stand);
    move.piece = unit->id;
    mind->purpose = deed.command.subject;
    return choose(mind, travel_budget(unit) ? move : (Command){0});
}

bool advise_puzzle(Mind *mind)
{
    const World *view = mind->view;
    if (!view->game->room)
        return false;
    if (view->game->room_commands >= MAX_COMMANDS_A_TURN)
        return choose(mind, (Command){0});
    EACH_OWNED (unit, view, mind->seat) {
        if (!travel_is_possible(view, unit))
            continue;
        Plan plan = search_room(view, unit);
        if (plan.verdict == VERDICT_STUCK)
            return choose(mind, command_named("restart_room"));
        return plan.verdict != VERDICT_UNSURE && follow(mind, unit, plan.first);
    }
    return false;
}
