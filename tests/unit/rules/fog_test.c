/* Fog of war. A lookout is aware of 1 tile, and sees 4 in a cone of 120 degrees. */
#include "tests/unit/rules/fixture.h"

static int32_t lit_around(Hex centre, int32_t radius)
{
    int32_t count = 0;
    for (int32_t i = 0; i < 6 * radius; i++) {
        Hex at = hex_ring(centre, radius, i);
        count += known(LAYER_LIT, at.q, at.r) > 0;
    }
    return count;
}

TEST(a_unit_sees_its_awareness_and_its_cone)
{
    begin("field", .fog = true);
    put("lookout", 0, 10, 10);
    /* Two of a ring's six sides, with the corners at both ends. */
    const int32_t lit[] = {6, 2 * 2 + 1, 2 * 3 + 1, 2 * 4 + 1, 0};
    for (int32_t radius = 1; radius <= COUNT_OF(lit); radius++)
        assert_int_equal(lit_around((Hex){10, 10}, radius), lit[radius - 1]);
    assert_true(known(LAYER_LIT, 14, 10) && known(LAYER_LIT, 10, 14) && known(LAYER_LIT, 14, 6));
    assert_int_equal(known(LAYER_TERRAIN, 8, 10), 0);
}

TEST(the_cone_follows_the_facing)
{
    begin("field", .fog = true);
    Id lookout = put("lookout", 0, 10, 10), dummy = put("dummy", WILD, 6, 10);
    assert_false(in_sight(dummy));
    act(lookout, "sting", 9, 10);
    assert_true(in_sight(dummy));
}

TEST(obstacles_and_smoke_cast_shadows)
{
    begin("field", .fog = true);
    lay("rock", 12, 10);
    set_tile(LAYER_SMOKE, 10, 12, 5);
    put("lookout", 0, 10, 10);
    assert_true(known(LAYER_LIT, 12, 10) && known(LAYER_LIT, 10, 12) && known(LAYER_LIT, 12, 12));
    assert_false(known(LAYER_LIT, 13, 10) || known(LAYER_LIT, 14, 10) || known(LAYER_LIT, 10, 13));
}

TEST(a_tile_stays_lit_for_two_turns_and_then_is_only_remembered)
{
    begin("field", .fog = true);
    Id guard = put("guard", 0, 10, 10), dummy = put("dummy", WILD, 11, 10);
    move(guard, 6, 10);
    pass(2);
    assert_true(in_sight(dummy));
    pass(1);
    assert_false(in_sight(dummy));
    assert_int_equal(known(LAYER_LIT, 11, 10), 0);
    lay("sand", 11, 10);
    assert_int_equal(known(LAYER_TERRAIN, 11, 10), ref(SECTION_TERRAINS, "grass"));
    move(guard, 10, 10);
    assert_int_equal(known(LAYER_TERRAIN, 11, 10), ref(SECTION_TERRAINS, "sand"));
}

TEST(allies_share_sight_and_rivals_do_not)
{
    begin("duel", .seats = 3, .teams = (int32_t[]){0, 0, 1}, .fog = true);
    Id by_ally = put("dummy", WILD, 6, 5), by_rival = put("dummy", WILD, 6, 15);
    put("guard", 1, 5, 5);
    put("guard", 2, 5, 15);
    assert_true(in_sight(by_ally));
    assert_false(in_sight(by_rival));
}

TEST(walking_into_an_unseen_enemy_is_an_ambush_and_never_a_refusal)
{
    for (int32_t goal = 8; goal <= 9; goal++) {
        begin("field", .fog = true);
        Id guard = put("guard", 0, 5, 5);
        put("dummy", WILD, 8, 5);
        assert_int_equal(marks(foresee("move piece=%d tile=%d,5", guard, goal), MARK_PATH),
                         goal - 5);
        move(guard, goal, 5);
        assert_int_equal(heard(EVENT_AMBUSHED), 1);
        refuse(ERR_NOT_ALLOWED, "undo");
        pass(2);
        assert_at(guard, 7, 5);
    }
}

TEST(a_shot_into_the_dark_hits_what_the_preview_could_not_show)
{
    begin("field", .fog = true);
    Id darter = put("darter", 0, 5, 5), dummy = put("dummy", WILD, 8, 5);
    const Preview *preview = foresee("act piece=%d action=bolt tile=9,5", darter);
    assert_int_equal(preview->hits.count, 0);
    assert_int_equal(marks(preview, MARK_AREA), 4);
    act(darter, "bolt", 9, 5);
    assert_int_equal(health(dummy), 90);
    assert_int_equal(heard(EVENT_HURT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_sees_its_awareness_and_its_cone),
        cmocka_unit_test(the_cone_follows_the_facing),
        cmocka_unit_test(obstacles_and_smoke_cast_shadows),
        cmocka_unit_test(a_tile_stays_lit_for_two_turns_and_then_is_only_remembered),
        cmocka_unit_test(allies_share_sight_and_rivals_do_not),
        cmocka_unit_test(walking_into_an_unseen_enemy_is_an_ambush_and_never_a_refusal),
        cmocka_unit_test(a_shot_into_the_dark_hits_what_the_preview_could_not_show),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
