/* Races. A better bot looks further ahead, and one that stands in for a player still steers, since
 * a racer that is left to drift soon crashes. */
#include "bot/mind.h"
#include "sim/systems/races/line.h"

/* Even the best has whims, or a field of bots would fly as one. */
static Skill skill_of(const Bot *bot)
{
    if (bot->manages)
        return (Skill){MAX_LINE_ROUNDS, 12};
    return bot->improves ? (Skill){5, 45} : (Skill){4, 80};
}

bool advise_racer(Mind *mind)
{
    if (!mind->view->game->laps)
        return false;
    if (mind->bot->plays_cards && mind_try(mind, command_named("use_item")))
        return true;
    mind->chosen = command_named("steer");
    return line_suggest(mind->view, mind->seat, skill_of(mind->bot), &mind->chosen) &&
           command_is_legal(mind->view, mind->seat, &mind->chosen);
}
