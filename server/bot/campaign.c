/* Plays a campaign's hub: revives whom it can, goes on the quest that it has tried least, and takes
 * the first ending that it is offered. */
#include "sim/world/campaign.h"
#include "bot/mind.h"
#include "sim/handover.h"
#include "sim/inside.h"

/* After this many days with no ending, a bot gives up. */
enum { CAMPAIGN_DAYS = 60 };

static bool try_each(Mind *mind, const char *name, Section section)
{
    Command command = command_named(name);
    for (command.subject = 1; command.subject <= rules_count(mind->view->rules, section);
         command.subject++) {
        if (mind_try(mind, command))
            return true;
    }
    return false;
}

static Ref least_tried(const World *view)
{
    const Quest *best = NULL;
    EACH_ROW (Quest, quest, &view->state) {
        if (quest->open && (!best || quest->wins + quest->losses < best->wins + best->losses))
            best = quest;
    }
    return best ? best->def : 0;
}

bool advise_hub(Mind *mind)
{
    if (try_each(mind, "conclude", SECTION_ENDINGS) || try_each(mind, "revive", SECTION_CREW) ||
        advise_home(mind) || mind_try(mind, command_named("embark")))
        return true;
    Command plan = command_named("plan");
    plan.subject = least_tried(mind->view);
    return plan.subject && mind_try(mind, plan);
}

static Command play_mission(const Sim *hub, const Bot *bot, Buffer *bytes)
{
    Setup setup = handover_setup(hub);
    Sim *mission = sim_new(&setup);
    Command arrival = handover_arrival(hub, bytes);
    CHECK(sim_submit(mission, NO_SEAT, &arrival, NULL) == ERR_NONE);
    bot_play(mission, &bot, NULL, NULL);
    bytes->size = 0;
    Command outcome = handover_outcome(mission, bytes);
    sim_free(mission);
    return outcome;
}

bool bot_host(const Bot *bot, Sim *sim, Buffer *bytes, Command *command)
{
    if (!setup_is_hub(sim_setup(sim)) || sim_is_over(sim))
        return false;
    const World *view = sim_view(sim, CAMPAIGN_TEAM);
    bytes->size = 0;
    if (handover_awaited(sim))
        *command = play_mission(sim, bot, bytes);
    else if (campaign_row(view)->is_finished || view->game->turn > CAMPAIGN_DAYS)
        *command = command_named("close");
    else
        return false;
    return true;
}
