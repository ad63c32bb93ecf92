/* The Long Winter asks for play, and can be played: from every landing that a walk through the
 * story is offered, the strongest bot wins the mission and the idle one loses it. Prints what each
 * took. */
#include "sim/handover.h"
#include "sim/inside.h"
#include "sim/world/campaign.h"
#include "tests/properties/corpus.h"
#include "tests/unit/fixtures.h"

typedef struct Story {
    Sim *hub;
    const Rules *rules;
    bool tried[UINT8_MAX + 1][UINT8_MAX + 1];
    int32_t failures;
} Story;

typedef struct Effort {
    bool won;
    int32_t turns, commands, fallen;
} Effort;

static bool order(Sim *hub, const char *name, Ref subject)
{
    Command command = command_named(name);
    command.subject = subject;
    return sim_submit(hub, CAMPAIGN_SEAT, &command, NULL) == ERR_NONE;
}

static void count_command(void *effort, const Sim *sim UNUSED, int32_t seat UNUSED,
                          const Command *command UNUSED)
{
    ((Effort *)effort)->commands++;
}

static Effort play_mission(const Sim *hub, const Bot *bot)
{
    Setup setup = handover_setup(hub);
    Sim *mission = sim_new(&setup);
    Buffer bytes = {0};
    Command arrival = handover_arrival(hub, &bytes);
    Effort effort = {0};
    assert_ok(sim_submit(mission, NO_SEAT, &arrival, &fault));
    bot_play(mission, &bot, count_command, &effort);
    effort.won = sim_result(mission, CAMPAIGN_TEAM).outcome == OUTCOME_WON;
    effort.turns = sim_read(mission)->game->turn;
    EACH_ROW (Member, member, &sim_read(mission)->state)
        effort.fallen += member->chosen && member->fate == FATE_FALLEN;
    buffer_free(&bytes);
    sim_free(mission);
    return effort;
}

static void try_landing(Story *story, Ref quest, Ref landing)
{
    Sim *hub = sim_copy(story->hub, sim_setup(story->hub));
    if (order(hub, "plan", quest) && order(hub, "land_at", landing)) {
        assert_true(order(hub, "embark", 0));
        Effort strong = play_mission(hub, bot_strongest());
        Effort idle = play_mission(hub, bot_find("idle"));
        print_message("%-16s %-14s %2d turns, %3d commands, %d fell%s%s\n",
                      DEF(story->rules, quests, quest)->id,
                      DEF(story->rules, landings, landing)->id, strong.turns, strong.commands,
                      strong.fallen, strong.won ? "" : ", LOST", idle.won ? ", WON IDLY" : "");
        story->failures += !strong.won + idle.won;
        story->tried[quest - 1][landing - 1] = true;
    }
    sim_free(hub);
}

static void try_what_is_new(Story *story)
{
    EACH_ROW (Quest, quest, &sim_read(story->hub)->state) {
        EACH_ITEM (Ref, landing, DEF(story->rules, quests, quest->def)->landings) {
            if (quest->open && !story->tried[quest->def - 1][*landing - 1])
                try_landing(story, quest->def, *landing);
        }
    }
}

/* Gives the quest to go on, in place of the one that the bot has in mind. */
typedef Ref Taste(const World *hub, Ref bots);

static Ref as_the_bot_likes(const World *hub UNUSED, Ref bots)
{
    return bots;
}

static Ref last_that_is_new(const World *hub, Ref bots)
{
    Ref last = 0;
    EACH_ROW (Quest, quest, &hub->state) {
        if (quest->open && !quest->wins && !quest->losses)
            last = int_max(last, quest->def);
    }
    return last ? last : bots;
}

static Sim *begin_hub(const Rules *rules)
{
    Setup setup;
    assert_ok(setup_init(&setup, rules, bytes_of("long-winter"), &fault));
    return sim_new(&setup);
}

static void tell(Story *story, Taste *taste)
{
    const Bot *bot = bot_strongest();
    Sim *hub = story->hub = begin_hub(story->rules);
    Buffer bundle = {0};
    Effort whole = {0};
    while (!sim_is_over(hub)) {
        Command command;
        if (handover_awaited(hub)) {
            Effort effort = play_mission(hub, bot);
            whole.turns += effort.turns;
            whole.commands += effort.commands;
        }
        bool is_hosts = bot_host(bot, hub, &bundle, &command);
        if (!is_hosts)
            command = bot_decide(bot, hub, CAMPAIGN_SEAT);
        if (command.type == command_named("plan").type) {
            try_what_is_new(story);
            command.subject = taste(sim_read(hub), command.subject);
        }
        assert_ok(sim_submit(hub, is_hosts ? NO_SEAT : CAMPAIGN_SEAT, &command, &fault));
        whole.commands += !is_hosts;
    }
    const Campaign *campaign = campaign_row(sim_read(hub));
    assert_true(campaign->is_finished);
    print_message("To %s: %d missions, %d turns, %d commands\n", handover_milestones(hub).ending,
                  campaign->missions, whole.turns, whole.commands);
    buffer_free(&bundle);
    sim_free(hub);
}

TEST(every_mission_is_won_by_play_and_lost_without)
{
    Pack *pack = pack_standard();
    Story story = {.rules = pack_rules(pack)};
    tell(&story, as_the_bot_likes);
    tell(&story, last_that_is_new);
    assert_int_equal(story.failures, 0);
    EACH_REF (quest, story.rules, quests) {
        const QuestDef *def = DEF(story.rules, quests, quest);
        EACH_ITEM (Ref, landing, def->landings) {
            if (!story.tried[quest - 1][*landing - 1])
                fail_msg("%s was never offered at %s", def->id,
                         DEF(story.rules, landings, *landing)->id);
        }
    }
    pack_free(pack);
}

/* Gives the gold that came home. */
static int32_t spend_day(Sim *hub, const char *quest, const Bot *bot)
{
    const Rules *rules = sim_setup(hub)->rules;
    Buffer bundle = {0};
    Command outcome;
    assert_true(order(hub, "plan", rules_find(rules, SECTION_QUESTS, bytes_of(quest))));
    assert_true(order(hub, "embark", 0) && bot_host(bot, hub, &bundle, &outcome));
    assert_ok(sim_submit(hub, NO_SEAT, &outcome, &fault));
    buffer_free(&bundle);
    Ref gold = rules_find(rules, SECTION_RESOURCES, bytes_of("gold"));
    return campaign_row(sim_read(hub))->haul[gold - 1];
}

TEST(the_mine_pays_day_after_day_but_not_for_a_night_out_of_bed)
{
    Pack *pack = pack_standard();
    Sim *hub = begin_hub(pack_rules(pack));
    spend_day(hub, "clear-the-shore", bot_strongest());
    for (int32_t day = 0; day < 4; day++) {
        assert_in_range(spend_day(hub, "mine", bot_strongest()), 8, 15);
        assert_int_equal(spend_day(hub, "mine", bot_find("idle")), 0);
        assert_int_equal(campaign_row(sim_read(hub))->last_outcome, OUTCOME_LOST);
    }
    sim_free(hub);
    pack_free(pack);
}

/* As a newcomer might: nothing but what the hint says, from the first turn to the last. */
static bool is_won_by_hints(const Rules *rules, const char *scenario)
{
    Setup setup;
    assert_ok(setup_init(&setup, rules, bytes_of(scenario), &fault));
    Sim *sim = sim_new(&setup);
    while (!sim_is_over(sim)) {
        Buffer menu = {0};
        Command command;
        bot_menu(sim, 0, 0, 0, &menu);
        Parsed parsed = parse_wire(menu);
        const Value *hinted = wire_get(wire_get(&parsed.document.root, "hint"), "cmd");
        assert_ok(command_read(rules, hinted, &command, &fault));
        assert_ok(sim_submit(sim, 0, &command, &fault));
        parsed_free(&parsed);
    }
    bool won = sim_result(sim, 0).outcome == OUTCOME_WON;
    sim_free(sim);
    return won;
}

TEST(the_first_three_quests_are_won_by_their_hints)
{
    Pack *pack = pack_standard();
    assert_true(is_won_by_hints(pack_rules(pack), "thistle-shore"));
    assert_true(is_won_by_hints(pack_rules(pack), "thistle-mine"));
    assert_true(is_won_by_hints(pack_rules(pack), "thistle-flood"));
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mission_is_won_by_play_and_lost_without),
        cmocka_unit_test(the_mine_pays_day_after_day_but_not_for_a_night_out_of_bed),
        cmocka_unit_test(the_first_three_quests_are_won_by_their_hints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
