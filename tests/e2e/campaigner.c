/* campaigner HUB SEED: finds a way through a campaign of the standard pack to each of its endings.
 * Prints them as JSON: [{ending, legs}]. The legs are the commands of the hub and of a mission in
 * turn. Every move is the strongest bot's, but for the choice of a quest and of the ending. */
#include <stdio.h>
#include <stdlib.h>

#include "bot/mind.h"
#include "pack/pack.h"
#include "protocol/json.h"
#include "sim/handover.h"
#include "sim/inside.h"
#include "sim/world/campaign.h"

enum { MOST_TRIES = 12, MOST_DAYS = 60 };

typedef struct Walk {
    const Rules *rules;
    Batch ways;
    int32_t taken[MAX_QUESTS_REF + 1]; /* how many earlier tries won each quest */
    bool reached[MAX_ENDINGS_REF + 1];
    Sim *hub;
    Batch legs, leg;
} Walk;

static void note(void *context, const Sim *sim UNUSED, int32_t seat UNUSED, const Command *command)
{
    Walk *walk = context;
    command_write(walk->rules, command, batch_next(&walk->leg));
}

static void end_leg(Walk *walk)
{
    put_batch_array(batch_next(&walk->legs), &walk->leg);
    buffer_free(&walk->leg.bytes);
    walk->leg = (Batch){0};
}

static void play_mission(Walk *walk)
{
    const Bot *bot = bot_strongest();
    Buffer kit = {0}, bundle = {0};
    Setup setup = handover_setup(walk->hub);
    Sim *mission = sim_new(&setup);
    Command arrival = handover_arrival(walk->hub, &kit);
    CHECK(sim_submit(mission, NO_SEAT, &arrival, NULL) == ERR_NONE);
    end_leg(walk);
    bot_play(mission, &bot, note, walk);
    end_leg(walk);
    Command outcome = handover_outcome(mission, &bundle);
    CHECK(sim_submit(walk->hub, NO_SEAT, &outcome, NULL) == ERR_NONE);
    sim_free(mission);
    buffer_free(&kit);
    buffer_free(&bundle);
}

/* What has been tried least comes first, and then what earlier tries left out. A branch that they
 * took comes last. Ties go one way for one ending, and the other way for the next. */
static Ref pick_quest(const Walk *walk, const World *view)
{
    Ref best = 0;
    int32_t least = INT32_MAX;
    EACH_ROW (Quest, quest, &view->state) {
        int32_t cost = (quest->wins + quest->losses) * MOST_TRIES + walk->taken[quest->def];
        if (DEF(walk->rules, quests, quest->def)->excludes.count)
            cost += walk->taken[quest->def] * MOST_DAYS * MOST_TRIES;
        if (quest->open && (cost < least || (cost == least && walk->ways.count % 2))) {
            best = quest->def;
            least = cost;
        }
    }
    return best;
}

static bool is(const Command *command, const char *name)
{
    return command->type == command_named(name).type;
}

static Command decide(const Walk *walk)
{
    Command command = bot_decide(bot_strongest(), walk->hub, CAMPAIGN_SEAT);
    const World *view = sim_view(walk->hub, CAMPAIGN_TEAM);
    Mind mind = {bot_strongest(), view, CAMPAIGN_SEAT, view->seats[CAMPAIGN_SEAT]};
    if (is(&command, "conclude")) {
        for (; command.subject <= walk->rules->endings.count; command.subject++) {
            if (!walk->reached[command.subject] && mind_try(&mind, command))
                return command;
        }
        if (advise_home(&mind) || mind_try(&mind, command_named("embark")))
            return mind.chosen;
        command = command_named("plan");
    }
    if (is(&command, "plan"))
        command.subject = pick_quest(walk, view);
    return is(&command, "plan") && !command.subject ? command_named("end_turn") : command;
}

static void try_once(Walk *walk, const Setup *setup)
{
    walk->hub = sim_new(setup);
    const World *world = sim_read(walk->hub);
    while (!campaign_row(world)->ending && campaign_row(world)->day <= MOST_DAYS) {
        Command command = decide(walk);
        CHECK(sim_submit(walk->hub, CAMPAIGN_SEAT, &command, NULL) == ERR_NONE);
        note(walk, NULL, CAMPAIGN_SEAT, &command);
        if (handover_awaited(walk->hub))
            play_mission(walk);
    }
    end_leg(walk);
    EACH_ROW (Quest, quest, &world->state)
        walk->taken[quest->def] += quest->wins > 0;
    if (campaign_row(world)->ending) {
        walk->reached[campaign_row(world)->ending] = true;
        put_map(batch_next(&walk->ways), 2);
        put_text_at(&walk->ways.bytes, "ending", handover_milestones(walk->hub).ending);
        put_text(&walk->ways.bytes, "legs");
        put_batch_array(&walk->ways.bytes, &walk->legs);
    }
    buffer_free(&walk->legs.bytes);
    walk->legs = (Batch){0};
    sim_free(walk->hub);
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    Pack *pack = pack_standard();
    Walk walk = {pack_rules(pack)};
    Setup setup;
    CHECK(setup_init(&setup, walk.rules, bytes_of(argv[1]), NULL) == ERR_NONE);
    CHECK(setup_seed(&setup, bytes_of(argv[2]), NULL) == ERR_NONE);
    size_t endings = 0;
    EACH_ITEM (EndingDef, ending, walk.rules->endings)
        endings += ending->hub == setup.scenario;
    for (int32_t tries = 0; tries < MOST_TRIES && walk.ways.count < endings; tries++)
        try_once(&walk, &setup);
    Buffer report = {0};
    put_batch_array(&report, &walk.ways);
    json_print(buffer_bytes(&report));
    buffer_free(&report);
    buffer_free(&walk.ways.bytes);
    pack_free(pack);
    return EXIT_SUCCESS;
}
