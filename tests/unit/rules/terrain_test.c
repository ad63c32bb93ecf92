/* Terrain: costs, heights, gaps and platforms. A walker has 2 points of 2 tiles each. */
#include "sim/kernel/round.h"
#include "tests/unit/rules/fixture.h"

/* Walls row 5 in with sea, leaving q = 5 to 13, so that there is no way round. */
static void begin_on_a_causeway(void)
{
    begin("field");
    for (int32_t q = 3; q <= 15; q++) {
        lay("sea", q, 4);
        lay("sea", q, 6);
    }
    lay("sea", 4, 5);
    lay("sea", 14, 5);
}

TEST(each_mode_pays_its_own_cost)
{
    const struct {
        const char *kind;
        int32_t reaches;
    } cases[] = {{"guard", 9}, {"walker", 7}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        begin_on_a_causeway();
        for (int32_t q = 6; q < 14; q++)
            lay("sand", q, 5);
        Id unit = put(cases[i].kind, 0, 5, 5);
        move(unit, 13, 5);
        assert_at(unit, cases[i].reaches, 5);
    }
}

TEST(ground_that_costs_more_than_a_turn_takes_the_whole_turn)
{
    begin_on_a_causeway();
    lay("mud", 6, 5);
    Id walker = put("walker", 0, 5, 5);
    assert_true(is_marked(foresee("move piece=%d", walker), MARK_OPTION, 6, 5));
    move(walker, 7, 5);
    assert_at(walker, 6, 5);
    assert_int_equal(piece(walker)->points, 0);
}

TEST(rock_blocks_movement)
{
    begin_on_a_causeway();
    lay("rock", 6, 5);
    Id guard = put("guard", 0, 5, 5);
    refuse(ERR_TILE_UNFIT, "move piece=%d tile=6,5", guard);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=7,5", guard);
}

TEST(a_flyer_passes_friends_and_a_walker_does_not)
{
    begin_on_a_causeway();
    Id walker = put("walker", 0, 5, 5), guard = put("guard", 0, 6, 5);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=7,5", walker);
    put("hut", 0, 7, 5);
    refuse(ERR_TILE_TAKEN, "move piece=%d tile=7,5", guard);
    move(guard, 8, 5);
    assert_at(guard, 8, 5);
    put("dummy", WILD, 9, 5);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=10,5", guard);
}

TEST(a_walker_climbs_one_step_of_height)
{
    begin_on_a_causeway();
    set_tile(LAYER_HEIGHT, 6, 5, 2);
    set_tile(LAYER_HEIGHT, 7, 5, 4);
    Id walker = put("walker", 0, 5, 5);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=7,5", walker);
    move(walker, 6, 5);
    assert_at(walker, 6, 5);
    Id flyer = put("guard", 0, 8, 5);
    move(flyer, 7, 5);
    move(flyer, 8, 5);
    assert_int_equal(health(flyer), 100);
}

TEST(a_walker_is_hurt_by_a_fall_and_is_told_so_first)
{
    begin_on_a_causeway();
    set_tile(LAYER_HEIGHT, 5, 5, 5);
    set_tile(LAYER_HEIGHT, 6, 5, 4);
    Id walker = put("walker", 0, 5, 5);
    move(walker, 6, 5);
    assert_int_equal(health(walker), 100);
    assert_hit(foresee("move piece=%d tile=7,5", walker), walker, 100, 20, 20);
    move(walker, 7, 5);
    assert_int_equal(health(walker), 100 - 2 * 10);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(a_walker_jumps_one_gap_and_not_two)
{
    begin_on_a_causeway();
    lay("lake", 6, 5);
    lay("lake", 8, 5);
    lay("lake", 9, 5);
    Id walker = put("walker", 0, 5, 5);
    refuse(ERR_TILE_UNFIT, "move piece=%d tile=6,5", walker);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=10,5", walker);
    move(walker, 7, 5);
    assert_at(walker, 7, 5);
    assert_int_equal(piece(walker)->points, 1);
}

TEST(a_wall_in_a_gap_cannot_be_jumped)
{
    begin_on_a_causeway();
    lay("lake", 6, 5);
    put("wall", NEUTRAL, 6, 5);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=7,5", put("walker", 0, 5, 5));
}

TEST(a_platform_makes_a_wide_gap_passable)
{
    begin_on_a_causeway();
    lay("lake", 7, 5);
    lay("lake", 8, 5);
    Id walker = put("walker", 0, 6, 5);
    refuse(ERR_TILE_UNFIT, "act piece=%d action=platform tile=5,5", walker);
    act(walker, "platform", 7, 5);
    move(walker, 9, 5);
    pass(2);
    assert_at(walker, 9, 5);
}

TEST(terrain_can_hurt_what_stands_on_it)
{
    begin("field");
    lay("ice", 5, 5);
    Id guard = put("guard", 0, 5, 5);
    pass(2);
    assert_int_equal(health(guard), 80);
}

/* Fuel counts the steps of the rules, and a tile that is looked at costs at least one. */
TEST(quiet_chunks_cost_nothing_on_the_largest_map)
{
    begin("ocean", .fog = true);
    Id guard = put("guard", 0, 990, 990);
    move(guard, 992, 990);
    round_apply(world, 0, (Command[]){command_named("end_turn")});
    assert_int_equal(sim_turn(sim), 2);
    assert_in_range(world->scratch->fuel_burnt, 1, 1000 * 1000 / 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_pays_its_own_cost),
        cmocka_unit_test(ground_that_costs_more_than_a_turn_takes_the_whole_turn),
        cmocka_unit_test(rock_blocks_movement),
        cmocka_unit_test(a_flyer_passes_friends_and_a_walker_does_not),
        cmocka_unit_test(a_walker_climbs_one_step_of_height),
        cmocka_unit_test(a_walker_is_hurt_by_a_fall_and_is_told_so_first),
        cmocka_unit_test(a_walker_jumps_one_gap_and_not_two),
        cmocka_unit_test(a_wall_in_a_gap_cannot_be_jumped),
        cmocka_unit_test(a_platform_makes_a_wide_gap_passable),
        cmocka_unit_test(terrain_can_hurt_what_stands_on_it),
        cmocka_unit_test(quiet_chunks_cost_nothing_on_the_largest_map),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
