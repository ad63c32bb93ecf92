#include <string.h>

#include "bot/mind.h"
#include "sim/inside.h"
#include "sim/world/prowl.h"

/* A sandbox has no end of its own. */
enum { SANDBOX_TURNS = 30 };

/* The last two are `strong` with half of its game taken away, to measure that both halves count. */
static const Bot bots[] = {
    {"strong", 28, 180, MAX_TOPICS_REF, true, true, true, true, true, true},
    {"fair", 16, 120, 8, true, true, true, true},
    {"weak", 14, 100, 4, true, false, true},
    {"idle"},
    {"economy", 28, 0, MAX_TOPICS_REF, true, true, true, true, true},
    {"army", 0, 1000, MAX_TOPICS_REF, true, false, true, true, true},
};

static const Bot stand_in = {"stand-in", .defends = true};

const Bot *bot_stand_in(void)
{
    return &stand_in;
}

const Bot *bot_at(int32_t index)
{
    return index < COUNT_OF(bots) ? &bots[index] : NULL;
}

const Bot *bot_find(const char *name)
{
    for (int32_t i = 0; i < COUNT_OF(bots); i++) {
        if (strcmp(bots[i].name, name) == 0)
            return &bots[i];
    }
    return NULL;
}

const Bot *bot_strongest(void)
{
    return &bots[0];
}

const char *bot_name(const Bot *bot)
{
    return bot->name;
}

Command bot_decide(const Bot *bot, Sim *sim, int32_t seat)
{
    const World *view = sim_view(sim, sim_setup(sim)->teams[seat]);
    Mind mind = mind_of(bot, view, seat);
    if (view->scenario->sandbox && !bot->defends && view->game->turn >= SANDBOX_TURNS)
        return command_named("resign");
    if (bot->commands && advise_talk(&mind))
        return mind.chosen;
    if (view->scenario->role == ROLE_HUB)
        return bot->commands && advise_hub(&mind) ? mind.chosen : command_named("end_turn");
    if (bot->builds && scenario_has_rising_prices(view))
        return advise_investor(&mind) ? mind.chosen : command_named("end_turn");
    if (bot->commands && scenario_is_raid(view))
        return advise_raid(&mind) ? mind.chosen : command_named("end_turn");
    if ((bot->commands || bot->defends) && advise_racer(&mind))
        return mind.chosen;
    if (bot->commands && prowl_is_wanted(view))
        return advise_thief(&mind) ? mind.chosen : command_named("end_turn");
    bool chose =
        (bot->defends && advise_defence(&mind)) ||
        (bot->commands && (advise_puzzle(&mind) || advise_miner(&mind))) ||
        (bot->plays_cards && advise_cards(&mind)) ||
        (bot->commands && (advise_errand(&mind) || advise_hero(&mind) || advise_army(&mind))) ||
        (bot->builds && advise_colony(&mind)) || (bot->manages && advise_staff(&mind));
    return chose ? mind.chosen : command_named("end_turn");
}

void bot_play(Sim *sim, const Bot *const *seated, BotObserver *observer, void *context)
{
    Buffer bundle = {0};
    for (int32_t seat = 0; !sim_is_over(sim);) {
        Command command;
        bool is_hosts = bot_host(seated[0], sim, &bundle, &command);
        if (!is_hosts && !sim_awaits(sim, seat)) {
            seat = (seat + 1) % sim_setup(sim)->seat_count;
            continue;
        }
        if (!is_hosts)
            command = bot_decide(seated[seat], sim, seat);
        CHECK(sim_submit(sim, is_hosts ? NO_SEAT : seat, &command, NULL) == ERR_NONE);
        if (observer)
            observer(context, sim, is_hosts ? NO_SEAT : seat, &command);
    }
    buffer_free(&bundle);
}
