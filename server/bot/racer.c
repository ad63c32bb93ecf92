/* Races. A better bot looks further ahead, and one that stands in for a player still steers, since
 * a racer that is left to drift soon crashes. */
#include "bot/mind.h"
#include "sim/systems/races/line.h"

static int32_t foresight(const Bot *bot)
{
    return bot->manages ? MAX_LINE_ROUNDS : bot->improves ? 4 : 3;
}

bool advise_racer(Mind *mind)
{
    if (!mind->view->game->laps)
        return false;
    if (mind->bot->plays_cards && mind_try(mind, command_named("use_item")))
        return true;
    mind->chosen = command_named("steer");
    return line_suggest(mind->view, mind->seat, foresight(mind->bot), &mind->chosen) &&
           command_is_legal(mind->view, mind->seat, &mind->chosen);
}
