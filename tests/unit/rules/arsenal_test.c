/* The arsenal: bolts, drain, the warp dagger, bombs, walls, knock-back, smoke and heal. */
#include "tests/unit/rules/fixture.h"

TEST(a_bolt_stops_at_the_first_thing_that_it_meets)
{
    begin("field");
    Id darter = put("darter", 0, 5, 5), near = put("dummy", WILD, 7, 5),
       far = put("dummy", WILD, 8, 5);
    const Preview *preview = foresee("act piece=%d action=bolt tile=8,5", darter);
    assert_int_equal(marks(preview, MARK_AREA), 2);
    assert_int_equal(preview->hits.count, 1);
    act(darter, "bolt", 8, 5);
    act(darter, "bolt", 6, 5);
    assert_int_equal(health(near), 80);
    assert_int_equal(health(far), 100);
    refuse(ERR_NO_AMMO, "act piece=%d action=bolt tile=8,5", darter);
}

TEST(a_bolt_sticks_moves_with_its_victim_and_is_recovered_from_the_body)
{
    begin("field");
    Id darter = put("darter", 0, 5, 5), dummy = put("dummy", WILD, 7, 5);
    act(darter, "bolt", 7, 5);
    Id bolt = newest("bolt");
    assert_int_equal(piece(bolt)->carrier, dummy);
    act(put("shade", 0, 7, 4), "punch", 7, 5);
    assert_at(bolt, 7, 8);
    move(darter, 6, 8);
    assert_int_equal(piece(darter)->ammo, 1);
    set_field(dummy, health, 10);
    act(put("guard", 0, 8, 8), "sting", 7, 8);
    pass(1);
    assert_int_equal(piece(darter)->ammo, 2);
    assert_false(stands(bolt));
}

TEST(a_bolt_that_meets_nothing_falls_at_the_end_of_its_flight)
{
    begin("field");
    Id darter = put("darter", 0, 5, 5);
    lay("rock", 5, 8);
    act(darter, "bolt", 6, 5);
    assert_at(newest("bolt"), 9, 5);
    act(darter, "bolt", 5, 6);
    assert_at(newest("bolt"), 5, 7);
}

TEST(only_a_unit_with_room_takes_a_bolt_and_it_takes_no_more_than_fit)
{
    begin("field");
    Id darter = put("darter", 0, 5, 5);
    put("bolt", NEUTRAL, 7, 5);
    put("bolt", NEUTRAL, 7, 5);
    move(put("guard", 0, 9, 5), 8, 5);
    set_field(darter, ammo, 1);
    move(darter, 6, 5);
    assert_int_equal(piece(darter)->ammo, 2);
    assert_int_equal(count_of("bolt"), 1);
}

TEST(drain_takes_health_as_essence_and_no_more_than_there_was)
{
    begin("field");
    Id shade = put("shade", 0, 5, 5), dummy = put("dummy", WILD, 6, 5);
    set_field(dummy, health, 14);
    act(shade, "drain", 6, 5);
    assert_int_equal(stock(0, "essence"), 10);
    act(shade, "drain", 6, 5);
    assert_int_equal(stock(0, "essence"), 14);
}

TEST(the_warp_dagger_kills_an_ordinary_enemy_and_the_thrower_takes_its_place)
{
    begin("field");
    Id shade = put("shade", 0, 5, 5), beetle = put("beetle", WILD, 8, 5),
       giant = put("giant", WILD, 11, 5);
    assert_hit(foresee("act piece=%d action=dagger tile=8,5", shade), beetle, 100, 200, 200);
    act(shade, "dagger", 8, 5);
    assert_false(stands(beetle));
    assert_at(shade, 8, 5);
    act(shade, "dagger", 11, 5);
    assert_int_equal(health(giant), 100);
    assert_at(shade, 8, 5);
}

TEST(a_bomb_burns_its_fuse_and_then_deals_less_with_distance)
{
    begin("field");
    Id dummies[4];
    for (int32_t i = 0; i < 4; i++)
        dummies[i] = put("dummy", WILD, 9 + i, 5);
    act(put("sapper", 0, 5, 5), "bomb", 9, 5);
    pass(1);
    assert_int_equal(health(dummies[0]), 100);
    pass(1);
    const int32_t losses[] = {40, 30, 20, 0};
    for (int32_t i = 0; i < 4; i++)
        assert_int_equal(health(dummies[i]), 100 - losses[i]);
    assert_int_equal(count_of("bomb"), 0);
}

TEST(blasts_set_off_other_bombs_in_one_chain_and_each_once)
{
    begin("field");
    for (int32_t q = 8; q <= 14; q += 2)
        put("bomb", NEUTRAL, q, 5);
    Id beyond = put("bomb", NEUTRAL, 17, 5), between = put("dummy", WILD, 13, 5);
    act(put("duellist", 0, 5, 5), "shot", 8, 5);
    assert_int_equal(count_of("bomb"), 1);
    assert_true(stands(beyond));
    assert_int_equal(health(between), 100 - 30 - 30);
}

TEST(a_wall_blocks_movement_and_bolts)
{
    begin("field");
    Id sapper = put("sapper", 0, 7, 4), darter = put("darter", 0, 5, 5),
       dummy = put("dummy", WILD, 8, 5);
    refuse(ERR_TILE_TAKEN, "act piece=%d action=wall tile=8,5", sapper);
    act(sapper, "wall", 7, 5);
    act(darter, "bolt", 8, 5);
    assert_int_equal(health(dummy), 100);
    assert_int_equal(health(newest("wall")), 90);
    refuse(ERR_TILE_TAKEN, "move piece=%d tile=7,5", darter);
    assert_false(is_marked(foresee("move piece=%d tile=7,6", sapper), MARK_PATH, 7, 5));
}

TEST(a_wall_blocks_sight)
{
    begin("field", .fog = true);
    put("wall", NEUTRAL, 7, 5);
    Id dummy = put("dummy", WILD, 8, 5);
    put("lookout", 0, 5, 5);
    assert_true(in_sight(newest("wall")));
    assert_false(in_sight(dummy));
}

TEST(a_punch_knocks_back_and_less_so_a_large_unit)
{
    begin("field");
    Id shade = put("shade", 0, 5, 5), dummy = put("dummy", WILD, 6, 5),
       giant = put("giant", WILD, 5, 6);
    act(shade, "punch", 6, 5);
    assert_at(dummy, 9, 5);
    assert_int_equal(health(dummy), 100);
    act(shade, "punch", 5, 6);
    assert_at(giant, 5, 7);
}

TEST(a_collision_hurts_both_as_the_preview_says)
{
    begin("field");
    Id shade = put("shade", 0, 5, 5), dummy = put("dummy", WILD, 6, 5),
       friend = put("guard", 0, 8, 5);
    const Preview *preview = foresee("act piece=%d action=punch tile=6,5", shade);
    assert_hit(preview, dummy, 100, 2 * 5, 2 * 5);
    assert_hit(preview, friend, 100, 2 * 5, 2 * 5);
    act(shade, "punch", 6, 5);
    assert_at(dummy, 7, 5);
    assert_int_equal(health(dummy), 90);
    assert_int_equal(health(friend), 90);
}

TEST(a_punch_throws_over_a_cliff_and_into_the_edge_of_the_map)
{
    begin("field");
    set_tile(LAYER_HEIGHT, 1, 5, 4);
    Id shade = put("shade", 0, 2, 5), dummy = put("dummy", WILD, 1, 5);
    assert_hit(foresee("act piece=%d action=punch tile=1,5", shade), dummy, 100, 30, 30);
    act(shade, "punch", 1, 5);
    assert_at(dummy, 0, 5);
    assert_int_equal(health(dummy), 100 - 2 * 10 - 2 * 5);
}

TEST(a_building_is_not_knocked_back)
{
    begin("field");
    Id hut = put("hut", WILD, 6, 5);
    act(put("shade", 0, 5, 5), "punch", 6, 5);
    assert_at(hut, 6, 5);
    assert_int_equal(health(hut), 100);
}

TEST(smoke_blocks_sight_for_its_turns)
{
    begin("field");
    Id duellist = put("duellist", 0, 5, 5);
    act(put("sapper", 0, 6, 8), "smoke", 6, 5);
    for (int32_t round = 0; round < 2; round++) {
        refuse(ERR_NO_LINE_OF_SIGHT, "act piece=%d action=shot tile=7,5", duellist);
        pass(1);
    }
    act(duellist, "shot", 7, 5);
}

TEST(a_heal_is_aimed_at_a_tile_and_stops_at_full_health)
{
    begin("field");
    Id mender = put("mender", 0, 5, 5), foe = put("dummy", WILD, 8, 5);
    set_field(foe, health, 80);
    assert_hit(foresee("act piece=%d action=heal tile=8,5", mender), foe, 100, -15, -15);
    act(mender, "heal", 8, 5);
    assert_int_equal(health(foe), 95);
    act(mender, "heal", 8, 5);
    assert_int_equal(health(foe), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_stops_at_the_first_thing_that_it_meets),
        cmocka_unit_test(a_bolt_sticks_moves_with_its_victim_and_is_recovered_from_the_body),
        cmocka_unit_test(a_bolt_that_meets_nothing_falls_at_the_end_of_its_flight),
        cmocka_unit_test(only_a_unit_with_room_takes_a_bolt_and_it_takes_no_more_than_fit),
        cmocka_unit_test(drain_takes_health_as_essence_and_no_more_than_there_was),
        cmocka_unit_test(the_warp_dagger_kills_an_ordinary_enemy_and_the_thrower_takes_its_place),
        cmocka_unit_test(a_bomb_burns_its_fuse_and_then_deals_less_with_distance),
        cmocka_unit_test(blasts_set_off_other_bombs_in_one_chain_and_each_once),
        cmocka_unit_test(a_wall_blocks_movement_and_bolts),
        cmocka_unit_test(a_wall_blocks_sight),
        cmocka_unit_test(a_punch_knocks_back_and_less_so_a_large_unit),
        cmocka_unit_test(a_collision_hurts_both_as_the_preview_says),
        cmocka_unit_test(a_punch_throws_over_a_cliff_and_into_the_edge_of_the_map),
        cmocka_unit_test(a_building_is_not_knocked_back),
        cmocka_unit_test(smoke_blocks_sight_for_its_turns),
        cmocka_unit_test(a_heal_is_aimed_at_a_tile_and_stops_at_full_health),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
