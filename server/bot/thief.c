/* Steals prizes. It goes by unwatched tiles, and when it is held up it makes a noise elsewhere. */
#include <string.h>

#include "bot/mind.h"
#include "sim/kernel/effect.h"
#include "sim/world/prowl.h"
#include "sim/world/sight.h"

static bool makes_noise(const ActionDef *action)
{
    EACH_ITEM (Effect, effect, action->effects) {
        if (strcmp(effect->type->name, "noise") == 0)
            return true;
    }
    return false;
}

/* Draws a calm watcher that has the goal in view to its own back. */
static bool lure_away(Mind *mind, const Piece *unit, Ref action, Hex goal)
{
    Command lure = command_named("act");
    lure.piece = unit->id;
    lure.subject = action;
    EACH_PIECE (watcher, mind->view) {
        if (watcher->team != TEAM_WILD || watcher->mood != MOOD_PATROL ||
            !sight_notices(mind->view, ALL_KNOWING, watcher, goal))
            continue;
        int32_t away = hex_direction(unit->at, watcher->at);
        mind->chosen = command_aimed(lure, hex_step(watcher->at, away, 2));
        if (command_is_legal(mind->view, mind->seat, &mind->chosen))
            return true;
    }
    return false;
}

bool advise_thief(Mind *mind)
{
    const World *view = mind->view;
    if (mind_try(mind, command_named("move")))
        return true;
    EACH_OWNED (unit, view, mind->seat) {
        Hex goal;
        EACH_ITEM (Ref, action, piece_kind(view, unit)->actions) {
            const ActionDef *def = DEF(view->rules, actions, *action);
            if (def->points && makes_noise(def) && prowl_goal(view, unit, &goal) &&
                lure_away(mind, unit, *action, goal))
                return true;
        }
    }
    return false;
}
