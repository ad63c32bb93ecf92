/* Plays a scenario whose prices rise, and whose game is in what to buy when. The rules do not say
 * what a machine yields, so it takes the scenario's own hints, as a new player would. */
#include "bot/mind.h"

bool scenario_has_rising_prices(const World *view)
{
    EACH_ITEM (Ref, kind, view->scenario->builds) {
        if (DEF(view->rules, pieces, *kind)->dearer_percent)
            return true;
    }
    return false;
}

bool advise_investor(Mind *mind)
{
    return advice_hint(mind->view, mind->seat, &mind->chosen);
}
