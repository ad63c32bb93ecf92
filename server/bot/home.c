/* Keeps house in a hub: reads the post, cooks, and spends what is spare on the wares that can be
 * bought again and again. It strikes no bargain, since it could not play to one. */
#include "bot/mind.h"
#include "sim/world/campaign.h"

static bool read_post(Mind *mind)
{
    Command command = command_named("read");
    EACH_ROW (Letter, letter, &mind->view->state) {
        command.subject = letter->def;
        if (!letter->opened && mind_try(mind, command))
            return true;
    }
    return false;
}

/* It begins its look round the larder somewhere else each day. */
static bool cook(Mind *mind)
{
    const Pan *pan = table_first(&mind->view->state.tables[TABLE_PAN]);
    if (!pan || !pan->chore)
        return false;
    Command stroke = command_named("cook"), add = command_named("add");
    stroke.subject = pan->chore;
    if (mind_try(mind, stroke))
        return true;
    int32_t count = mind->view->rules->ingredients.count;
    for (int32_t i = 0; i < count; i++) {
        add.subject = 1 + (mind->view->game->turn + i) % count;
        if (mind_try(mind, add))
            return true;
    }
    return false;
}

static bool shop(Mind *mind)
{
    EACH_ROW (Member, member, &mind->view->state) {
        if (member->fate != FATE_READY)
            return false;
    }
    Command command = command_named("buy");
    EACH_REF (ware, mind->view->rules, wares) {
        command.subject = ware;
        if (DEF(mind->view->rules, wares, ware)->repeats && mind_try(mind, command))
            return true;
    }
    return false;
}

bool advise_home(Mind *mind)
{
    return read_post(mind) || cook(mind) || shop(mind);
}
