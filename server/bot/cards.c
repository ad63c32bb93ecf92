/* Plays cards: for their forecast worth where they have one, and else by what they do. */
#include <string.h>

#include "bot/mind.h"
#include "sim/kernel/effect.h"

/* How near a foe must be for a card that only hinders it. */
enum { NEAR_TILES = 8 };

static bool does(const ActionDef *action, const char *effect_name)
{
    return strcmp(action->effects.items[0].type->name, effect_name) == 0;
}

static const Piece *find_foragers(const Mind *mind)
{
    SCAN_OWNED (piece, mind->view, mind->seat) {
        if (piece_kind(mind->view, piece)->jobs.reach)
            return piece;
    }
    return NULL;
}

static const Piece *find_spent_soldier(const Mind *mind)
{
    SCAN_OWNED (piece, mind->view, mind->seat) {
        if (piece_kind(mind->view, piece)->soldier && piece->points < piece->max_points)
            return piece;
    }
    return NULL;
}

/* Where a card with no forecast is of some use now. */
static bool find_use(const Mind *mind, const ActionDef *action, Hex *tile)
{
    Hex home = mind->colony->home;
    const Piece *friend = NULL;
    if (action->shape == SHAPE_SELF)
        return true;
    if (does(action, "reveal")) {
        *tile = hex_step(home, mind->view->game->wave_direction, NEAR_TILES / 2);
        return true;
    }
    if (does(action, "bloom"))
        friend = find_foragers(mind);
    else if (does(action, "rouse"))
        friend = find_spent_soldier(mind);
    if (friend) {
        *tile = friend->at;
        return true;
    }
    if (!does(action, "summon") && !does(action, "place") && !does(action, "pour"))
        return false;
    const Piece *foe = mind_nearest_foe(mind, home);
    if (!foe || hex_distance(foe->at, home) > NEAR_TILES + mind->view->scenario->leash)
        return false;
    /* Friends are put between the foe and home, and hindrances just behind it. */
    int32_t homewards = hex_direction(foe->at, home);
    *tile = hex_step(foe->at, does(action, "summon") ? homewards : homewards + 3, 2);
    return true;
}

bool advise_cards(Mind *mind)
{
    const World *view = mind->view;
    const Command blank = command_named("play");
    if (mind_try(mind, blank))
        return true;
    SCAN_ROWS (Card, card, &view->state) {
        if (card->pile != PILE_HAND || card->cooldown)
            continue;
        const ActionDef *action =
            DEF(view->rules, actions, DEF(view->rules, cards, card->def)->action);
        Command play = blank;
        play.row = card->id;
        if (!command_is_legal(view, mind->seat, &play))
            continue;
        play.aimed = action->shape != SHAPE_SELF;
        if (find_use(mind, action, &play.tile) && command_is_legal(view, mind->seat, &play)) {
            mind->chosen = play;
            return true;
        }
    }
    return false;
}
