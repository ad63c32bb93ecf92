/* Actions: their costs, shapes, chances and damage. A sting deals 10, and a dummy has 100. */
#include "tests/unit/rules/fixture.h"

TEST(an_action_targets_a_tile_and_costs_its_points_hit_or_not)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5), dummy = put("dummy", WILD, 6, 5);
    refuse(ERR_OUT_OF_RANGE, "act piece=%d action=sting tile=7,5", guard);
    refuse(ERR_NOT_ALLOWED, "act piece=%d action=slash tile=6,5", guard);
    act(guard, "sting", 6, 5);
    assert_int_equal(health(dummy), 90);
    act(guard, "sting", 5, 6);
    assert_int_equal(piece(guard)->facing, 1);
    refuse(ERR_NO_POINTS, "act piece=%d action=sting tile=6,5", guard);
}

TEST(an_action_has_a_price_and_a_cooldown)
{
    begin("field");
    Id duellist = put("duellist", 0, 5, 5);
    refuse(ERR_CANNOT_AFFORD, "act piece=%d action=smite tile=6,5", duellist);
    set_stock(0, "essence", 12);
    act(duellist, "smite", 6, 5);
    assert_int_equal(stock(0, "essence"), 7);
    assert_int_equal(piece(duellist)->points, 0);
    pass(1);
    refuse(ERR_COOLING_DOWN, "act piece=%d action=smite tile=6,5", duellist);
    pass(1);
    act(duellist, "smite", 6, 5);
}

TEST(friendly_fire_is_real)
{
    begin("field");
    Id friend = put("guard", 0, 6, 5);
    act(put("guard", 0, 5, 5), "sting", 6, 5);
    assert_int_equal(health(friend), 90);
}

TEST(a_unit_with_no_health_left_dies)
{
    begin("field");
    Id dummy = put("dummy", WILD, 6, 5);
    set_field(dummy, health, 10);
    act(put("guard", 0, 5, 5), "sting", 6, 5);
    assert_false(stands(dummy));
    assert_int_equal(heard(EVENT_DIED), 1);
}

TEST(accuracy_less_evasion_is_the_chance_and_damage_keeps_to_its_range)
{
    begin("field");
    Id duellist = put("duellist", 0, 5, 5), dodger = put("dodger", WILD, 6, 5);
    assert_hit(foresee("act piece=%d action=wild-swing tile=6,5", duellist), dodger, 60, 8, 12);
    for (int32_t round = 0; round < 200; round++) {
        act(duellist, "wild-swing", 6, 5);
        act(duellist, "wild-swing", 6, 5);
        pass(1);
    }
    /* 240 are expected, and the standard deviation is 10. */
    assert_in_range(heard(EVENT_HURT), 210, 270);
    assert_int_equal(heard(EVENT_HURT) + heard(EVENT_MISSED), 400);
    uint32_t seen = 0;
    for (int32_t i = 0; i < heard(EVENT_HURT); i++)
        seen |= 1U << heard_at(EVENT_HURT, i).amount;
    assert_int_equal(seen, 0x1f << 8);
}

TEST(each_element_meets_its_own_resistance_and_then_armour)
{
    const struct {
        const char *action;
        int32_t loss;
    } blows[] = {
        {"burn", 30 - 2}, {"freeze", 10 - 2}, {"jolt", 15 - 2}, {"spit", 0}, /* immune */
        {"sting", 1}, /* armour alone never stops all of a blow */
    };
    begin("field");
    Id mage = put("mage", 0, 5, 5), beetle = put("beetle", WILD, 6, 5);
    for (int32_t i = 0; i < COUNT_OF(blows); i++) {
        int32_t before = health(beetle), loss = blows[i].loss;
        assert_hit(foresee("act piece=%d action=%s tile=6,5", mage, blows[i].action), beetle, 100,
                   loss, loss);
        act(mage, blows[i].action, 6, 5);
        assert_int_equal(before - health(beetle), loss);
    }
}

TEST(range_lengthens_only_ranged_actions_and_power_adds_its_percent)
{
    begin("field");
    Id marksman = put("marksman", 0, 5, 5), dummy = put("dummy", WILD, 10, 5);
    refuse(ERR_OUT_OF_RANGE, "act piece=%d action=wild-swing tile=7,5", marksman);
    refuse(ERR_OUT_OF_RANGE, "act piece=%d action=shot tile=11,5", marksman);
    act(marksman, "shot", 10, 5);
    assert_int_equal(health(dummy), 85);
}

TEST(a_shot_needs_a_line_of_sight_and_a_lob_does_not)
{
    begin("field");
    Id duellist = put("duellist", 0, 5, 5), dummy = put("dummy", WILD, 8, 5);
    lay("rock", 6, 5);
    refuse(ERR_NO_LINE_OF_SIGHT, "act piece=%d action=shot tile=8,5", duellist);
    const Preview *options = foresee("act piece=%d action=shot", duellist);
    assert_true(is_marked(options, MARK_OPTION, 2, 5));
    assert_false(is_marked(options, MARK_OPTION, 8, 5) || is_marked(options, MARK_OPTION, 1, 5));
    act(duellist, "lob", 8, 5);
    assert_int_equal(health(dummy), 90);
}

/* Fills the field around a fencer at [10, 10] with dummies, and holds the preview and the blow to
 * a picture of the damage on each tile, in which X is 10. Row 3 and column 3 of that are the
 * fencer's. */
static void assert_shape(const char *action, int32_t q, int32_t r, const char *const picture[7])
{
    begin("field");
    Id fencer = put("fencer", 0, 10, 10), ids[7 * 8];
    int32_t covered = 0;
    for (int32_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = i == 3 * 8 + 3 ? fencer : put("dummy", WILD, 7 + i % 8, 7 + i / 8);
    const Preview *preview = foresee("act piece=%d action=%s tile=%d,%d", fencer, action, q, r);
    int32_t losses[COUNT_OF(ids)];
    for (int32_t i = 0; i < COUNT_OF(ids); i++) {
        char mark = picture[i / 8][i % 8];
        losses[i] = mark == '.' ? 0 : mark == 'X' ? 10 : mark - '0';
        covered += losses[i] > 0;
        assert_int_equal(is_marked(preview, MARK_AREA, 7 + i % 8, 7 + i / 8), losses[i] > 0);
        if (losses[i])
            assert_hit(preview, ids[i], 100, losses[i], losses[i]);
    }
    assert_int_equal(marks(preview, MARK_AREA), covered);
    assert_int_equal(preview->hits.count, covered);
    act(fencer, action, q, r);
    for (int32_t i = 0; i < COUNT_OF(ids); i++)
        assert_int_equal(health(ids[i]), 100 - losses[i]);
}

// clang-format off
TEST(a_slash_covers_an_arc_of_three_tiles)
{
    assert_shape("slash", 11, 10, (const char *[]){"........",
                                                   "........",
                                                   "....X...",
                                                   "....X...",
                                                   "...X....",
                                                   "........",
                                                   "........"});
}

TEST(a_line_runs_through_all_to_its_full_range)
{
    assert_shape("lance", 9, 11, (const char *[]){"........",
                                                  "........",
                                                  "........",
                                                  "........",
                                                  "..X.....",
                                                  ".X......",
                                                  "X......."});
}

TEST(a_cone_widens_with_distance)
{
    assert_shape("breath", 11, 10, (const char *[]){"........",
                                                    "........",
                                                    ".....X..",
                                                    "....XX..",
                                                    "....X...",
                                                    "........",
                                                    "........"});
}

TEST(a_blast_falls_with_distance_and_does_not_spare_its_maker)
{
    assert_shape("burst", 12, 10, (const char *[]){"........",
                                                   ".....222",
                                                   "....2662",
                                                   "...26X62",
                                                   "...2662.",
                                                   "...222..",
                                                   "........"});
}
// clang-format on

TEST(a_preview_leaves_out_what_no_effect_would_touch)
{
    begin("field");
    Id mage = put("mage", 0, 5, 5);
    put("guard", 0, 6, 5);
    assert_int_equal(foresee("act piece=%d action=jolt tile=6,5", mage)->hits.count, 0);
}

TEST(a_worker_is_safe_inside_a_building)
{
    begin("field");
    Id hut = put("hut", 0, 6, 5), worker = put("worker", 0, 6, 5);
    act(put("guard", 0, 5, 5), "sting", 6, 5);
    assert_int_equal(health(hut), 90);
    assert_int_equal(health(worker), 10);
}

TEST(a_buff_lasts_its_turns_and_never_stacks)
{
    begin("field");
    Id mender = put("mender", 0, 5, 5), guard = put("guard", 0, 6, 5);
    act(mender, "harden", 6, 5);
    act(mender, "harden", 6, 5);
    assert_int_equal(piece(guard)->status[0], ref(SECTION_MODIFIERS, "armoured"));
    pass(1);
    act(put("guard", 0, 7, 5), "sting", 6, 5);
    assert_int_equal(health(guard), 100 - (10 - 3));
    pass(1);
    assert_int_equal(piece(guard)->armour, 0);
    assert_int_equal(piece(guard)->status[0], 0);
}

TEST(a_modifier_adds_and_then_scales)
{
    begin("field");
    Id guard = put("guard", 0, 6, 5);
    act(put("mender", 0, 5, 5), "grow", 6, 5);
    assert_int_equal(health(guard), (100 + 20) * 3 / 2);
    pass(1);
    assert_int_equal(health(guard), 100);
}

TEST(poison_bites_once_for_each_of_its_turns)
{
    begin("field");
    Id dummy = put("dummy", WILD, 6, 5);
    act(put("mender", 0, 5, 5), "poison", 6, 5);
    pass(5);
    assert_int_equal(health(dummy), 100 - 3 * 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_targets_a_tile_and_costs_its_points_hit_or_not),
        cmocka_unit_test(an_action_has_a_price_and_a_cooldown),
        cmocka_unit_test(friendly_fire_is_real),
        cmocka_unit_test(a_unit_with_no_health_left_dies),
        cmocka_unit_test(accuracy_less_evasion_is_the_chance_and_damage_keeps_to_its_range),
        cmocka_unit_test(each_element_meets_its_own_resistance_and_then_armour),
        cmocka_unit_test(range_lengthens_only_ranged_actions_and_power_adds_its_percent),
        cmocka_unit_test(a_shot_needs_a_line_of_sight_and_a_lob_does_not),
        cmocka_unit_test(a_slash_covers_an_arc_of_three_tiles),
        cmocka_unit_test(a_line_runs_through_all_to_its_full_range),
        cmocka_unit_test(a_cone_widens_with_distance),
        cmocka_unit_test(a_blast_falls_with_distance_and_does_not_spare_its_maker),
        cmocka_unit_test(a_preview_leaves_out_what_no_effect_would_touch),
        cmocka_unit_test(a_worker_is_safe_inside_a_building),
        cmocka_unit_test(a_buff_lasts_its_turns_and_never_stacks),
        cmocka_unit_test(a_modifier_adds_and_then_scales),
        cmocka_unit_test(poison_bites_once_for_each_of_its_turns),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
