/* Each bargain of the standard pack gives its boon and takes its sacrifice. Each test first shows
 * the same play without the bargain. */
#include "bot/bot.h"
#include "sim/world/action.h"

#include "sim/world/fog.h"
#include "sim/world/travel.h"
#include "tests/unit/rules/hub.h"

static bool was_struck[MAX_BARGAINS_REF + 1];
static Id mate;

/* On a mission, with a mate at [10, 10]. */
static void set_out_with(const char *bargain, bool struck)
{
    begin_hub();
    skip_quest("drill");
    skip_quest("clear-the-shore");
    if (struck) {
        play("bargain bargain=%s", bargain);
        was_struck[ref(SECTION_BARGAINS, bargain)] = true;
    }
    set_out();
    mate = put("mate", 0, 10, 10);
}

static Id put_dying(int32_t q, int32_t r)
{
    Id dummy = put("dummy", WILD, q, r);
    set_field(dummy, health, 1);
    return dummy;
}

/* A raider stings the mate from the east. */
static Id be_stung(void)
{
    Id raider = put_sure("raider", WILD, 11, 10);
    action_use(world, piece(raider), ref(SECTION_ACTIONS, "wasp-sting"), piece(mate)->at);
    publish();
    assert_true(health(mate) < DUMMY_HEALTH);
    return raider;
}

TEST(a_bargain_is_struck_once_and_outlasts_a_loss)
{
    begin_hub();
    refuse(ERR_LOCKED, "bargain bargain=ember-heart");
    play("bargain bargain=wasps-hunger");
    refuse(ERR_ALREADY_DONE, "bargain bargain=wasps-hunger");
    set_out();
    refuse(ERR_NOT_ALLOWED, "bargain bargain=thistledown");
    come_home(OUTCOME_LOST);
    assert_int_equal(tally_of("bargains"), 1);
    set_out();
    refuse(ERR_NOT_ALLOWED, "act piece=%d action=heal tile=10,10", put("mate", 0, 10, 10));
    assert_contains(refusal.message, "altar");
}

TEST(the_wasps_hunger_feeds_on_kills_and_ends_all_other_healing)
{
    for (int32_t with = 0; with <= 1; with++) {
        set_out_with("wasps-hunger", with);
        set_field(mate, health, 10);
        pass(1);
        assert_int_equal(health(mate), with ? 10 : 11);
        set_field(mate, health, 10);
        set_field(mate, points, 1);
        put_dying(11, 10);
        act(mate, "tap", 11, 10);
        assert_int_equal(health(mate), with ? 16 : 10);
        assert_int_equal(piece(mate)->points, with ? 2 : 0);
        refuse(with ? ERR_NOT_ALLOWED : ERR_NONE, "act piece=%d action=heal tile=10,10",
               put("mate", 0, 9, 10));
    }
}

TEST(the_moths_ears_find_foes_that_move_and_not_those_ahead)
{
    for (int32_t with = 0; with <= 1; with++) {
        set_out_with("moths-ears", with);
        fog_set_revealed(world, false);
        Id ahead = put("dummy", WILD, 15, 10), far = put("dummy", WILD, 14, 1);
        assert_int_equal(in_sight(ahead), !with);
        assert_false(in_sight(far));
        travel_put(world, piece(far), (Hex){15, 1}, 0, 0);
        publish();
        assert_int_equal(in_sight(far), with);
    }
}

TEST(thistledown_throws_whoever_is_hit)
{
    for (int32_t with = 0; with <= 1; with++) {
        set_out_with("thistledown", with);
        Id dummy = put("dummy", WILD, 10, 11);
        act(mate, "tap", 10, 11);
        assert_at(dummy, 10, with ? 13 : 11);
        be_stung();
        assert_at(mate, with ? 8 : 10, 10);
    }
}

TEST(the_moles_claws_dig_in_passing_and_cannot_knock)
{
    for (int32_t with = 0; with <= 1; with++) {
        set_out_with("moles-claws", with);
        lay("chalk", 12, 10);
        move(mate, 11, 10);
        assert_string_equal(terrain_at(12, 10), with ? "floor" : "chalk");
        assert_int_equal(piece(mate)->points, 3);
        refuse(with ? ERR_NOT_ALLOWED : ERR_NONE, "act piece=%d action=knock tile=11,10", mate);
    }
}

TEST(the_ember_heart_sets_off_a_chain_that_burns_bees_more)
{
    for (int32_t with = 0; with <= 1; with++) {
        set_out_with("ember-heart", with);
        put_dying(11, 10);
        Id next = put_dying(12, 10), last = put("dummy", WILD, 13, 10);
        act(mate, "tap", 11, 10);
        assert_int_equal(stands(next), !with);
        assert_int_equal(DUMMY_HEALTH - health(last), with ? 8 : 0);
        assert_int_equal(DUMMY_HEALTH - health(mate), with ? 12 : 0);
    }
}

TEST(the_nettle_coat_stings_back_and_is_heard)
{
    for (int32_t with = 0; with <= 1; with++) {
        set_out_with("nettle-coat", with);
        Id raider = be_stung();
        assert_int_equal(piece(raider)->max_health - health(raider), with ? 4 : 0);
        Id listener = put("sentry", WILD, 14, 10);
        move(mate, 10, 11);
        assert_int_equal(piece(listener)->facing != 0, with);
    }
}

TEST(all_of_them_together_come_to_rest)
{
    set_out_with("", false);
    come_home(OUTCOME_WON);
    EACH_ITEM (BargainDef, bargain, world->rules->bargains)
        play("bargain bargain=%s", bargain->id);
    set_out();
    mate = put("mate", 0, 10, 10);
    lay("rock", 9, 10);
    lay("rock", 12, 10);
    be_stung();
    assert_int_equal(heard(EVENT_RUNAWAY), 0);
}

/* A sacrifice of what nobody has would be none. */
static bool some_member_has(Ref action)
{
    EACH_ITEM (CrewDef, crew, world->rules->crew) {
        if (refs_hold(DEF(world->rules, pieces, crew->piece)->actions, action))
            return true;
    }
    return false;
}

TEST(each_was_tried_and_forbids_only_what_the_crew_has)
{
    begin_hub();
    EACH_REF (bargain, world->rules, bargains) {
        assert_true(was_struck[bargain]);
        EACH_ITEM (Ref, action, DEF(world->rules, bargains, bargain)->forbids)
            assert_true(some_member_has(*action));
    }
}

/* It has a pack without the drill, and so comes last. */
TEST(none_keeps_a_bot_from_an_ending)
{
    use_standard_pack(NULL);
    const Bot *bot = bot_strongest();
    EACH_REF (bargain, pack_rules(pack), bargains) {
        begin("long-winter", .as_made = true);
        ADD(Pact, world, CAMPAIGN_TEAM)->def = bargain;
        publish();
        bot_play(sim, &bot, NULL, NULL);
        if (!campaign_row(world)->ending)
            fail_msg("There was no ending with %s.", DEF(world->rules, bargains, bargain)->id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bargain_is_struck_once_and_outlasts_a_loss),
        cmocka_unit_test(the_wasps_hunger_feeds_on_kills_and_ends_all_other_healing),
        cmocka_unit_test(the_moths_ears_find_foes_that_move_and_not_those_ahead),
        cmocka_unit_test(thistledown_throws_whoever_is_hit),
        cmocka_unit_test(the_moles_claws_dig_in_passing_and_cannot_knock),
        cmocka_unit_test(the_ember_heart_sets_off_a_chain_that_burns_bees_more),
        cmocka_unit_test(the_nettle_coat_stings_back_and_is_heard),
        cmocka_unit_test(all_of_them_together_come_to_rest),
        cmocka_unit_test(each_was_tried_and_forbids_only_what_the_crew_has),
        cmocka_unit_test(none_keeps_a_bot_from_an_ending),
    };
    return cmocka_run_group_tests(tests, use_hub_pack, end_games);
}
