/* Enemies act on what they see. A wasp is aware of 1 tile, sees 5 ahead, and has 2 points. */
#include "tests/unit/rules/fixture.h"

TEST(a_wasp_patrols_its_route)
{
    begin("field");
    Id wasp = put("wasp", WILD, 5, 5);
    piece_add_waypoint(world, piece(wasp), (Hex){8, 5});
    piece_add_waypoint(world, piece(wasp), (Hex){5, 5});
    for (int32_t round = 0; round < 4; round++) {
        pass(1);
        assert_at(wasp, round % 2 ? 5 : 8, 5);
        assert_int_equal(piece(wasp)->mood, MOOD_PATROL);
    }
}

TEST(it_knows_nothing_of_what_is_behind_it_or_in_shadow)
{
    begin("field");
    Id wasp = put("wasp", WILD, 10, 10);
    put("guard", 0, 8, 10);
    lay("rock", 12, 10);
    put("guard", 0, 13, 10);
    pass(3);
    assert_int_equal(piece(wasp)->mood, MOOD_PATROL);
    assert_at(wasp, 10, 10);
}

TEST(it_suspects_what_is_far_off_and_attacks_if_that_stays)
{
    begin("field");
    Id wasp = put("wasp", WILD, 10, 10), guard = put("guard", 0, 13, 10);
    pass(1);
    assert_int_equal(piece(wasp)->mood, MOOD_SUSPECT);
    assert_at(wasp, 10, 10);
    pass(1);
    assert_int_equal(piece(wasp)->mood, MOOD_ATTACK);
    assert_at(wasp, 12, 10);
    assert_int_equal(health(guard), 90);
}

TEST(it_attacks_at_once_what_is_next_to_it_buildings_included)
{
    begin("field");
    put("wasp", WILD, 10, 10);
    Id hut = put("hut", 0, 9, 10);
    pass(1);
    assert_int_equal(health(hut), 80);
}

TEST(it_searches_where_it_lost_a_foe_and_then_gives_up)
{
    begin("field");
    Id wasp = put("wasp", WILD, 10, 10), guard = put("guard", 0, 15, 10);
    pass(1);
    piece_remove(world, piece(guard), EVENT_VANISHED, NULL);
    publish();
    pass(1);
    assert_int_equal(piece(wasp)->mood, MOOD_SEARCH);
    assert_at(wasp, 14, 10);
    pass(1);
    assert_int_equal(piece(wasp)->mood, MOOD_SEARCH);
    pass(1);
    assert_int_equal(piece(wasp)->mood, MOOD_PATROL);
    pass(1);
    assert_at(wasp, 10, 10);
}

TEST(it_notices_a_unit_that_only_crosses_its_cone)
{
    begin("field");
    Id wasp = put("wasp", WILD, 10, 10);
    move(put("guard", 0, 16, 9), 15, 10);
    assert_int_equal(piece(wasp)->mood, MOOD_SUSPECT);
}

TEST(a_blow_from_behind_turns_it_round)
{
    begin("field");
    put("wasp", WILD, 10, 10);
    Id duellist = put("duellist", 0, 7, 10);
    act(duellist, "shot", 10, 10);
    pass(1);
    assert_int_equal(health(duellist), 90);
}

TEST(its_cry_brings_those_near_it)
{
    begin("field");
    put("wasp", WILD, 10, 10);
    put("hut", 0, 9, 10);
    Id near = put("wasp", WILD, 15, 10), far = put("wasp", WILD, 20, 3);
    pass(2);
    assert_int_not_equal(piece(near)->mood, MOOD_PATROL);
    assert_int_equal(piece(far)->mood, MOOD_PATROL);
}

TEST(it_retreats_to_its_post_when_badly_hurt_and_comes_back)
{
    begin("field");
    Id coward = put("coward", WILD, 10, 10), guard = put("guard", 0, 11, 10);
    set_field(coward, post, ((Hex){2, 10}));
    set_field(coward, health, 70);
    act(guard, "sting", 10, 10);
    assert_int_not_equal(piece(coward)->mood, MOOD_RETREAT);
    act(guard, "sting", 10, 10);
    pass(1);
    assert_at(coward, 6, 10);
    pass(1);
    assert_at(coward, 2, 10);
    pass(1);
    assert_at(coward, 6, 10);
    assert_int_equal(health(guard), 100);
}

TEST(only_a_wasp_with_a_taste_for_walls_attacks_one)
{
    begin("field");
    put("wasp", WILD, 5, 5);
    put("breaker", WILD, 5, 15);
    Id spared = put("wall", NEUTRAL, 6, 5), broken = put("wall", NEUTRAL, 6, 15);
    pass(1);
    assert_int_equal(health(spared), 100);
    assert_int_equal(health(broken), 80);
}

static Id let_a_thief_steal(void)
{
    put("hut", 0, 11, 10);
    Id thief = put("thief", WILD, 10, 10);
    set_field(thief, post, ((Hex){5, 10}));
    pass(1);
    assert_int_equal(stock(0, "honey"), 50 - 20);
    return thief;
}

TEST(a_thief_steals_and_leaves_the_island)
{
    begin("field");
    Id thief = let_a_thief_steal();
    pass(1);
    assert_at(thief, 8, 10);
    pass(1);
    assert_false(stands(thief));
    assert_int_equal(stock(0, "honey"), 30);
}

TEST(whoever_kills_a_thief_gets_its_loot)
{
    begin("field", .seats = 2);
    set_field(let_a_thief_steal(), health, 10);
    play_as(1, "act piece=%d action=sting tile=10,10", put("guard", 1, 10, 11));
    assert_int_equal(stock(1, "honey"), 50 + 20);
}

TEST(loot_comes_back_when_a_card_kills_the_thief)
{
    begin("cards");
    set_field(let_a_thief_steal(), health, 10);
    play("play card=%d tile=10,10", card_in(PILE_HAND, "spark")->id);
    assert_int_equal(stock(0, "honey"), 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wasp_patrols_its_route),
        cmocka_unit_test(it_knows_nothing_of_what_is_behind_it_or_in_shadow),
        cmocka_unit_test(it_suspects_what_is_far_off_and_attacks_if_that_stays),
        cmocka_unit_test(it_attacks_at_once_what_is_next_to_it_buildings_included),
        cmocka_unit_test(it_searches_where_it_lost_a_foe_and_then_gives_up),
        cmocka_unit_test(it_notices_a_unit_that_only_crosses_its_cone),
        cmocka_unit_test(a_blow_from_behind_turns_it_round),
        cmocka_unit_test(its_cry_brings_those_near_it),
        cmocka_unit_test(it_retreats_to_its_post_when_badly_hurt_and_comes_back),
        cmocka_unit_test(only_a_wasp_with_a_taste_for_walls_attacks_one),
        cmocka_unit_test(a_thief_steals_and_leaves_the_island),
        cmocka_unit_test(whoever_kills_a_thief_gets_its_loot),
        cmocka_unit_test(loot_comes_back_when_a_card_kills_the_thief),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
