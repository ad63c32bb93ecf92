/* Swimming, sliding, gliding and swinging, with pits, pads and the thruster. */
#include "tests/unit/rules/gadgets.h"

/* Rock along both sides of row 5, so that there is one way to go. */
static void begin_in_a_lane(void)
{
    begin("yard");
    lay_row("rock", 0, 4, 24);
    lay_row("rock", 0, 6, 24);
}

static void blow(int32_t direction)
{
    EDIT(Game, world, world->game)->wind = direction;
    publish();
}

TEST(a_walker_swims_deep_water_at_its_cost_and_a_flier_does_not)
{
    begin_in_a_lane();
    lay_row("deep-water", 6, 5, 2);
    Id hiker = put("hiker", 0, 5, 5);
    move(hiker, 7, 5);
    assert_string_equal(mode_of(hiker), "swim");
    assert_int_equal(piece(hiker)->points, 16);
    play("undo");
    assert_string_equal(mode_of(hiker), "walk");
    move(hiker, 8, 5);
    assert_string_equal(mode_of(hiker), "walk");
    assert_string_equal(mode_of(put("flier", 0, 6, 5)), "fly");
}

TEST(a_swimmer_finds_its_feet_when_the_water_has_gone)
{
    begin("yard");
    lay("deep-water", 5, 5);
    Id hiker = put("hiker", 0, 5, 5);
    assert_string_equal(mode_of(hiker), "swim");
    lay("grass", 5, 5);
    pass(1);
    assert_string_equal(mode_of(hiker), "walk");
}

TEST(water_breaks_a_fall)
{
    begin_in_a_lane();
    set_tile(LAYER_HEIGHT, 5, 5, 5);
    Id dry = put("hiker", 0, 5, 5);
    assert_hit(foresee("move piece=%d tile=4,5", dry), dry, 100, 9, 9);
    lay("deep-water", 6, 5);
    move(dry, 6, 5);
    assert_int_equal(health(dry), FULL);
}

TEST(ice_and_wax_carry_a_walker_to_firm_ground_for_one_step)
{
    begin_in_a_lane();
    lay_row("ice", 6, 5, 3);
    lay_row("wax-slick", 9, 5, 2);
    Id hiker = put("hiker", 0, 5, 5);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=8,5", hiker);
    const Preview *preview = foresee("move piece=%d tile=11,5", hiker);
    assert_int_equal(marks(preview, MARK_PATH), 6);
    assert_int_equal(preview->points, 1);
    move(hiker, 11, 5);
    assert_at(hiker, 11, 5);
    assert_int_equal(piece(hiker)->points, 19);
    assert_string_equal(mode_heard(4), "slide");
    assert_string_equal(mode_heard(5), "own");
}

TEST(a_slide_ends_unhurt_at_what_is_in_the_way)
{
    begin_in_a_lane();
    lay_row("ice", 6, 5, 5);
    Id hiker = put("hiker", 0, 5, 5), dummy = put("dummy", WILD, 9, 5);
    move(hiker, 8, 5);
    assert_at(hiker, 8, 5);
    assert_string_equal(mode_of(hiker), "slide");
    assert_int_equal(health(hiker) + health(dummy), 2 * FULL);
}

TEST(a_move_takes_ice_that_lies_aside_as_its_options_promise)
{
    begin("yard");
    lay_row("ice", 6, 7, 8);
    Id hiker = put("hiker", 0, 6, 5);
    set_field(hiker, points, 5);
    assert_true(is_marked(foresee("move piece=%d", hiker), MARK_OPTION, 15, 5));
    move(hiker, 15, 5);
    assert_at(hiker, 15, 5);
}

TEST(speed_carries_over_ice_and_is_lost_in_water)
{
    begin_in_a_lane();
    lay_row("ice", 7, 5, 4);
    Id hiker = put("hiker", 0, 3, 5), plodder = put("plodder", WILD, 5, 5);
    assert_true(is_marked(foresee("act piece=%d action=buffet tile=5,5", hiker), MARK_PATH, 13, 5));
    act(hiker, "buffet", 5, 5);
    assert_at(plodder, 13, 5);

    begin_in_a_lane();
    lay_row("deep-water", 6, 5, 6);
    plodder = put("plodder", WILD, 5, 5);
    act(put("hiker", 0, 3, 5), "buffet", 5, 5);
    assert_at(plodder, 7, 5);
    assert_string_equal(mode_of(plodder), "swim");
}

TEST(a_slide_off_a_ledge_becomes_a_glide)
{
    begin_in_a_lane();
    for (int32_t q = 5; q <= 7; q++)
        set_tile(LAYER_HEIGHT, q, 5, 5);
    lay_row("ice", 6, 5, 2);
    blow(EAST);
    Id hiker = put("hiker", 0, 5, 5);
    move(hiker, 11, 5);
    assert_at(hiker, 11, 5);
    assert_string_equal(mode_heard(2), "glide");
    assert_int_equal(piece(hiker)->points, 19);
    assert_int_equal(health(hiker), FULL);
}

TEST(a_pit_is_jumped_or_leapt_and_swallows_what_ends_over_it)
{
    begin_in_a_lane();
    lay("pit", 6, 5);
    Id hiker = put("hiker", 0, 5, 5);
    refuse(ERR_TILE_UNFIT, "move piece=%d tile=6,5", hiker);
    move(hiker, 7, 5);
    assert_int_equal(heard(EVENT_MOVED), 1);

    lay_row("pit", 10, 5, 2);
    lay_row("pit", 16, 5, 2);
    Id plodder = put("plodder", WILD, 9, 5);
    act(hiker, "buffet", 9, 5);
    assert_at(plodder, 13, 5);
    assert_hit(foresee("act piece=%d action=buffet tile=13,5", hiker), plodder, 100, 9, 9);
    act(hiker, "buffet", 13, 5);
    assert_int_equal(heard_at(EVENT_FELL, 0).at.q, 17);
    assert_int_equal(health(plodder), FULL - 9);
    assert_at(plodder, 15, 5);
}

TEST(a_flier_is_knocked_over_a_pit_and_stays_there)
{
    begin_in_a_lane();
    lay_row("pit", 6, 5, 6);
    Id dummy = put("dummy", WILD, 5, 5);
    act(put("hiker", 0, 3, 5), "buffet", 5, 5);
    assert_at(dummy, 9, 5);
    assert_int_equal(heard(EVENT_FELL), 0);
}

TEST(a_pad_sends_a_unit_on_and_ends_its_move)
{
    begin_in_a_lane();
    lay("spring-pad", 6, 5);
    Id hiker = put("hiker", 0, 5, 5);
    const Preview *preview = foresee("move piece=%d tile=7,5", hiker);
    assert_true(is_marked(preview, MARK_PATH, 9, 5));
    assert_int_equal(preview->points, 1);
    move(hiker, 7, 5);
    refuse(ERR_NOT_ALLOWED, "undo");
    pass(1);
    assert_at(hiker, 9, 5);
}

TEST(a_pad_adds_to_the_speed_that_is_left)
{
    begin_in_a_lane();
    lay("spring-pad", 6, 5);
    lay("spring-pad", 7, 5);
    Id hiker = put("hiker", 0, 5, 5);
    assert_int_equal(marks(foresee("move piece=%d tile=6,5", hiker), MARK_PATH), 7);
    move(hiker, 6, 5);
    assert_at(hiker, 12, 5);
}

TEST(the_thruster_pushes_opposite_to_facing_by_the_points_spent)
{
    const int32_t aimed[] = {1, 3, 4, 9}, flown[] = {3, 3, 6, 9}, spent[] = {1, 1, 2, 3};
    for (int32_t i = 0; i < COUNT_OF(aimed); i++) {
        begin("yard");
        Id hiker = put("hiker", 0, 5, 5);
        const Preview *preview = foresee("act piece=%d action=jet tile=%d,5", hiker, 5 + aimed[i]);
        assert_int_equal(preview->points, spent[i]);
        assert_int_equal(marks(preview, MARK_PATH), flown[i]);
        assert_true(is_marked(preview, MARK_PATH, 5 + flown[i], 5));
        act(hiker, "jet", 5 + aimed[i], 5);
        assert_at(hiker, 5 + flown[i], 5);
        assert_int_equal(piece(hiker)->facing, WEST);
        assert_int_equal(piece(hiker)->points, 20 - spent[i]);
    }
}

TEST(the_thruster_needs_a_straight_line_and_the_points_and_a_crash_hurts_both)
{
    begin("yard");
    Id hiker = put("hiker", 0, 5, 5), dummy = put("dummy", WILD, 8, 5);
    refuse(ERR_TILE_UNFIT, "act piece=%d action=jet tile=6,6", hiker);
    refuse(ERR_OUT_OF_RANGE, "act piece=%d action=jet tile=15,5", hiker);
    set_field(hiker, points, 2);
    refuse(ERR_NO_POINTS, "act piece=%d action=jet tile=12,5", hiker);
    const Preview *preview = foresee("act piece=%d action=jet tile=11,5", hiker);
    assert_hit(preview, hiker, 100, 8, 8);
    assert_hit(preview, dummy, 100, 8, 8);
    act(hiker, "jet", 11, 5);
    assert_at(hiker, 7, 5);
    assert_int_equal(health(hiker), FULL - 8);
    assert_int_equal(health(dummy), FULL - 8);
}

TEST(a_guard_stays_where_its_own_gadget_took_it_and_returns_from_a_knock)
{
    begin("yard");
    Id hiker = put("hiker", 0, 5, 5), guard = put("flier", 0, 10, 5);
    play("guard piece=%d", hiker);
    play("guard piece=%d", guard);
    act(hiker, "jet", 8, 5);
    act(hiker, "buffet", 10, 5);
    assert_at(guard, 14, 5);
    pass(1);
    assert_at(hiker, 8, 5);
    assert_at(guard, 10, 5);
}

TEST(a_platform_bridges_a_pit)
{
    begin_in_a_lane();
    lay_row("pit", 6, 5, 2);
    Id bumble = put("bumble", 0, 5, 5);
    set_stock(0, "wax", 1);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=8,5", bumble);
    act(bumble, "platform", 6, 5);
    pass(1);
    move(bumble, 8, 5);
    assert_at(bumble, 8, 5);
}

TEST(a_glide_is_free_with_the_wind_and_lands_with_the_speed_that_is_left)
{
    const int32_t flown[HEX_DIRECTIONS] = {6, 6, 2, 1, 2, 6}, left[] = {2, 2, 0, 0, 0, 2};
    for (int32_t wind = 0; wind < HEX_DIRECTIONS; wind++) {
        begin("yard");
        blow(wind);
        Id hiker = put("hiker", 0, 5, 5);
        act(hiker, "sail", 17, 5);
        assert_at(hiker, 5 + flown[wind], 5);
        assert_int_equal(piece(hiker)->stride, left[wind]);
        assert_string_equal(mode_of(hiker), "walk");
    }
}

TEST(a_glide_goes_further_from_a_height_and_over_units_and_gaps)
{
    begin("yard");
    blow(EAST);
    set_tile(LAYER_HEIGHT, 5, 5, 4);
    lay_row("lake", 6, 5, 4);
    lay("spring-pad", 11, 5);
    put("dummy", WILD, 10, 5);
    Id hiker = put("hiker", 0, 5, 5);
    act(hiker, "sail", 17, 5);
    assert_at(hiker, 14, 5);
    act(hiker, "sail", 16, 5);
    assert_at(hiker, 16, 5);
    set_tile(LAYER_HEIGHT, 20, 5, 6);
    act(hiker, "sail", 22, 5);
    assert_at(hiker, 19, 5);
}

TEST(a_glide_that_lands_on_ice_slides_on_with_its_speed)
{
    begin("yard");
    blow(EAST);
    lay_row("ice", 8, 5, 3);
    Id hiker = put("hiker", 0, 5, 5);
    act(hiker, "sail", 8, 5);
    assert_at(hiker, 13, 5);
    assert_int_equal(piece(hiker)->stride, 0);
}

TEST(a_grapple_swings_over_a_gap_to_a_wall_and_keeps_half_the_rope)
{
    begin("yard");
    lay_row("pit", 6, 5, 3);
    lay("rock", 10, 5);
    Id hiker = put("hiker", 0, 5, 5);
    assert_int_equal(marks(foresee("act piece=%d action=hook tile=10,5", hiker), MARK_PATH), 4);
    act(hiker, "hook", 10, 5);
    assert_at(hiker, 9, 5);
    assert_string_equal(mode_heard(0), "swing");
    assert_string_equal(mode_of(hiker), "walk");
    assert_int_equal(piece(hiker)->stride, 2);
    act(hiker, "hook", 9, 8);
    assert_at(hiker, 9, 5);
}

TEST(a_grapple_reels_in_what_is_no_bigger_and_draws_the_actor_to_the_rest)
{
    begin("yard");
    Id hiker = put("hiker", 0, 5, 5), small = put("dummy", WILD, 10, 5);
    Id big = put("dummy", WILD, 5, 10), bomb = put("bomb", NEUTRAL, 1, 5);
    resize(big, 2);
    act(hiker, "hook", 10, 5);
    assert_at(small, 6, 5);
    act(hiker, "hook", 1, 5);
    assert_at(bomb, 4, 5);
    act(hiker, "hook", 5, 10);
    assert_at(big, 5, 10);
    assert_at(hiker, 5, 9);
}

TEST(what_is_reeled_in_can_collide_or_drop_into_a_pit)
{
    begin("yard");
    lay("sea", 8, 5);
    lay("pit", 5, 6);
    Id hiker = put("hiker", 0, 5, 5), stuck = put("plodder", WILD, 10, 5);
    Id dropped = put("plodder", WILD, 5, 9);
    assert_hit(foresee("act piece=%d action=hook tile=10,5", hiker), stuck, 100, 6, 6);
    act(hiker, "hook", 10, 5);
    assert_at(stuck, 9, 5);
    assert_int_equal(health(stuck), FULL - 6);
    act(hiker, "hook", 5, 9);
    assert_int_equal(heard(EVENT_FELL), 1);
    assert_int_equal(health(dropped), FULL - 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_swims_deep_water_at_its_cost_and_a_flier_does_not),
        cmocka_unit_test(a_swimmer_finds_its_feet_when_the_water_has_gone),
        cmocka_unit_test(water_breaks_a_fall),
        cmocka_unit_test(ice_and_wax_carry_a_walker_to_firm_ground_for_one_step),
        cmocka_unit_test(a_slide_ends_unhurt_at_what_is_in_the_way),
        cmocka_unit_test(a_move_takes_ice_that_lies_aside_as_its_options_promise),
        cmocka_unit_test(speed_carries_over_ice_and_is_lost_in_water),
        cmocka_unit_test(a_slide_off_a_ledge_becomes_a_glide),
        cmocka_unit_test(a_pit_is_jumped_or_leapt_and_swallows_what_ends_over_it),
        cmocka_unit_test(a_flier_is_knocked_over_a_pit_and_stays_there),
        cmocka_unit_test(a_pad_sends_a_unit_on_and_ends_its_move),
        cmocka_unit_test(a_pad_adds_to_the_speed_that_is_left),
        cmocka_unit_test(the_thruster_pushes_opposite_to_facing_by_the_points_spent),
        cmocka_unit_test(the_thruster_needs_a_straight_line_and_the_points_and_a_crash_hurts_both),
        cmocka_unit_test(a_guard_stays_where_its_own_gadget_took_it_and_returns_from_a_knock),
        cmocka_unit_test(a_platform_bridges_a_pit),
        cmocka_unit_test(a_glide_is_free_with_the_wind_and_lands_with_the_speed_that_is_left),
        cmocka_unit_test(a_glide_goes_further_from_a_height_and_over_units_and_gaps),
        cmocka_unit_test(a_glide_that_lands_on_ice_slides_on_with_its_speed),
        cmocka_unit_test(a_grapple_swings_over_a_gap_to_a_wall_and_keeps_half_the_rope),
        cmocka_unit_test(a_grapple_reels_in_what_is_no_bigger_and_draws_the_actor_to_the_rest),
        cmocka_unit_test(what_is_reeled_in_can_collide_or_drop_into_a_pit),
    };
    return cmocka_run_group_tests(tests, use_gadgets, end_games);
}
