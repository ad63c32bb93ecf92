/* Buildings. Each has 100 health, and costs 20 wax and 40 work, of which a builder does 10 a round.
 */
#include "tests/unit/rules/fixture.h"

static Id begin_with_a_hut(int32_t workers)
{
    begin("field");
    for (int32_t i = 0; i < workers; i++)
        put("worker", 0, 10, 10);
    return put("hut", 0, 10, 10);
}

TEST(a_shape_turns_through_six_rotations)
{
    const Hex tips[] = {{2, 0}, {0, 2}, {-2, 2}, {-2, 0}, {0, -2}, {2, -2}};
    for (int32_t rotation = 0; rotation < 6; rotation++) {
        begin_with_a_hut(0);
        Hex tip = hex_add((Hex){13, 10}, tips[rotation]);
        const Preview *preview = foresee("build kind=store tile=13,10 rotation=%d", rotation);
        assert_int_equal(marks(preview, MARK_AREA), 3);
        assert_true(is_marked(preview, MARK_AREA, tip.q, tip.r));
        play("build kind=store tile=13,10 rotation=%d", rotation);
        refuse(ERR_TILE_TAKEN, "build kind=hut tile=%d,%d", tip.q, tip.r);
    }
}

TEST(a_refused_placement_says_which_tile_is_wrong_and_why)
{
    begin_with_a_hut(0);
    lay("lake", 13, 10);
    refuse(ERR_TILE_UNFIT, "build kind=store tile=11,10");
    assert_contains(refusal.message, "13, 10 is lake");
    const Preview *preview = foresee("build kind=store tile=11,10");
    assert_true(is_marked(preview, MARK_BAD, 13, 10));
    assert_int_equal(marks(preview, MARK_AREA), 2);
    refuse(ERR_TILE_TAKEN, "build kind=store tile=9,10");
    assert_contains(refusal.message, "10, 10 is taken by a hut");
    refuse(ERR_OUT_OF_RANGE, "build kind=hut tile=10,14");
    assert_contains(refusal.message, "10, 14 is more than 3");
    refuse(ERR_OFF_MAP, "build kind=store tile=23,23");
    assert_contains(refusal.message, "25, 23 is off the map");
    refuse(ERR_TILE_UNFIT, "build kind=mine tile=10,11");
    assert_contains(refusal.message, "not beside ore");
    lay("rock", 10, 12);
    play("build kind=mine tile=10,11");
}

TEST(nothing_is_built_in_the_dark_on_credit_or_off_the_list)
{
    begin("field", .fog = true);
    refuse(ERR_TILE_UNSEEN, "build kind=hut tile=23,24");
    refuse(ERR_NOT_ALLOWED, "build kind=fan tile=23,24");
    set_stock(0, "wax", 19);
    refuse(ERR_CANNOT_AFFORD, "build kind=hut tile=23,24");
    assert_contains(refusal.message, "20 wax, and you have 19");
}

TEST(the_options_are_the_tiles_that_would_be_accepted)
{
    begin_with_a_hut(0);
    const Preview *preview = foresee("build kind=hut");
    /* Three rings round the hut, and the 9 tiles that near to the queen in her corner. */
    assert_int_equal(marks(preview, MARK_OPTION), 6 + 12 + 18 + 9);
    assert_true(is_marked(preview, MARK_OPTION, 13, 10));
}

TEST(builders_raise_a_building_over_turns)
{
    begin_with_a_hut(3);
    play("build kind=hut tile=11,10");
    Id site = newest("hut");
    assert_int_equal(stock(0, "wax"), 80);
    pass(1);
    assert_int_equal(count_of("builder"), 2);
    assert_true(piece(site)->site);
    assert_int_equal(health(site), 50);
    assert_int_equal(world->seats[0]->housing, 2);
    pass(1);
    assert_false(piece(site)->site);
    assert_int_equal(health(site), 100);
    assert_int_equal(world->seats[0]->housing, 4);
    assert_int_equal(heard(EVENT_BUILT), 1);
}

TEST(nothing_rises_without_builders)
{
    begin_with_a_hut(0);
    play("build kind=hut tile=13,10");
    pass(5);
    assert_int_equal(first_task()->work_done, 0);
    refuse(ERR_OUT_OF_RANGE, "build kind=hut tile=14,10");
}

TEST(an_order_is_refunded_in_full_within_its_turn_and_in_half_later)
{
    begin_with_a_hut(0);
    play("build kind=hut tile=11,10");
    play("cancel task=%d", first_task()->id);
    assert_int_equal(stock(0, "wax"), 100);
    assert_int_equal(count_of("hut"), 1);
    play("build kind=hut tile=11,10");
    Id task = first_task()->id;
    pass(1);
    play("cancel task=%d", task);
    assert_int_equal(stock(0, "wax"), 90);
    refuse(ERR_NOT_ALLOWED, "cancel task=%d", task);
}

TEST(demolishing_a_site_refunds_it_once)
{
    begin_with_a_hut(0);
    play("build kind=hut tile=11,10");
    play("demolish piece=%d", newest("hut"));
    assert_int_equal(stock(0, "wax"), 100);
    assert_null(first_task());
}

TEST(a_site_that_is_destroyed_refunds_nothing)
{
    begin_with_a_hut(0);
    play("build kind=hut tile=11,10");
    act(put("guard", 0, 12, 10), "sting", 11, 10);
    assert_int_equal(stock(0, "wax"), 80);
    assert_null(first_task());
}

TEST(demolition_refunds_half_of_what_is_left)
{
    Id hut = begin_with_a_hut(0);
    set_field(hut, health, 50);
    play("demolish piece=%d", hut);
    assert_int_equal(stock(0, "wax"), 100 + 20 / 2 / 2);
    assert_int_equal(world->seats[0]->housing, 0);
    refuse(ERR_NOT_ALLOWED, "demolish piece=%d", newest("queen"));
}

TEST(an_upgrade_takes_research_and_work_and_keeps_the_wounds)
{
    Id hut = begin_with_a_hut(1);
    refuse(ERR_LOCKED, "upgrade piece=%d", hut);
    grant("masonry");
    set_field(hut, health, 90);
    play("upgrade piece=%d", hut);
    refuse(ERR_ALREADY_DONE, "upgrade piece=%d", hut);
    assert_int_equal(stock(0, "wax"), 70);
    pass(1);
    assert_string_equal(kind_of(hut), "hut");
    pass(1);
    assert_string_equal(kind_of(hut), "house");
    assert_int_equal(health(hut), 140);
    assert_int_equal(world->seats[0]->housing, 5);
    refuse(ERR_NOT_ALLOWED, "upgrade piece=%d", hut);
}

TEST(a_repair_takes_half_the_cost_and_work_of_what_was_lost)
{
    Id hut = begin_with_a_hut(1);
    refuse(ERR_ALREADY_DONE, "repair piece=%d", hut);
    set_field(hut, health, 50);
    play("repair piece=%d", hut);
    assert_int_equal(stock(0, "wax"), 100 - 20 / 4);
    pass(1);
    assert_int_equal(health(hut), 100);
}

TEST(a_repair_is_never_free_and_mends_only_what_was_paid_for)
{
    Id hut = begin_with_a_hut(1);
    set_field(hut, health, 99);
    play("repair piece=%d", hut);
    assert_int_equal(stock(0, "wax"), 99);
    act(put("guard", 0, 11, 10), "sting", 10, 10);
    pass(1);
    assert_int_equal(health(hut), 90);
}

TEST(a_tower_shoots_by_itself_once_it_is_finished)
{
    for (int32_t upgraded = 0; upgraded <= 1; upgraded++) {
        begin_with_a_hut(4);
        grant("masonry");
        Id dummy = put("dummy", WILD, 14, 10);
        if (!upgraded)
            play("build kind=tower tile=11,10");
        else
            play("upgrade piece=%d", put("plinth", 0, 11, 10));
        pass(1);
        assert_int_equal(health(dummy), 100);
        pass(1);
        int32_t before = health(dummy);
        pass(2);
        assert_int_equal(health(dummy), before - 2 * 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_turns_through_six_rotations),
        cmocka_unit_test(a_refused_placement_says_which_tile_is_wrong_and_why),
        cmocka_unit_test(nothing_is_built_in_the_dark_on_credit_or_off_the_list),
        cmocka_unit_test(the_options_are_the_tiles_that_would_be_accepted),
        cmocka_unit_test(builders_raise_a_building_over_turns),
        cmocka_unit_test(nothing_rises_without_builders),
        cmocka_unit_test(an_order_is_refunded_in_full_within_its_turn_and_in_half_later),
        cmocka_unit_test(demolishing_a_site_refunds_it_once),
        cmocka_unit_test(a_site_that_is_destroyed_refunds_nothing),
        cmocka_unit_test(demolition_refunds_half_of_what_is_left),
        cmocka_unit_test(an_upgrade_takes_research_and_work_and_keeps_the_wounds),
        cmocka_unit_test(a_repair_takes_half_the_cost_and_work_of_what_was_lost),
        cmocka_unit_test(a_repair_is_never_free_and_mends_only_what_was_paid_for),
        cmocka_unit_test(a_tower_shoots_by_itself_once_it_is_finished),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
