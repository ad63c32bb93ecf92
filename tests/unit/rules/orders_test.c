/* Moving, taking a move back, and standing orders. A guard has 2 points of 2 tiles each. */
#include "tests/unit/rules/fixture.h"

TEST(speed_is_tiles_for_each_point_and_the_leftover_is_kept)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    move(guard, 6, 5);
    assert_int_equal(piece(guard)->points, 1);
    move(guard, 7, 5);
    assert_int_equal(piece(guard)->points, 1);
    move(guard, 9, 5);
    assert_at(guard, 9, 5);
    assert_int_equal(piece(guard)->points, 0);
    pass(1);
    assert_int_equal(piece(guard)->points, 2);
}

TEST(an_order_to_move_persists)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    move(guard, 15, 5);
    pass(1);
    assert_at(guard, 9, 5);
    pass(1);
    assert_at(guard, 13, 5);
    pass(1);
    assert_at(guard, 15, 5);
    assert_int_equal(piece(guard)->order, ORDER_NONE);
}

TEST(a_halt_ends_an_order)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    move(guard, 15, 5);
    play("halt piece=%d", guard);
    pass(2);
    assert_at(guard, 9, 5);
}

TEST(the_preview_shows_the_path_now_and_later)
{
    begin("field");
    const Preview *preview = foresee("move piece=%d tile=11,5", put("guard", 0, 5, 5));
    assert_int_equal(marks(preview, MARK_PATH), 4);
    assert_true(is_marked(preview, MARK_PATH, 9, 5));
    assert_int_equal(marks(preview, MARK_LATER), 2);
    assert_int_equal(preview->points, 2);
}

TEST(the_reachable_tiles_of_an_open_field_are_a_disc_without_its_centre)
{
    begin("field");
    const Preview *preview = foresee("move piece=%d", put("guard", 0, 10, 10));
    assert_int_equal(marks(preview, MARK_OPTION), 6 + 12 + 18 + 24);
    assert_false(is_marked(preview, MARK_OPTION, 10, 10));
}

TEST(a_move_that_met_nothing_can_be_taken_back)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    refuse(ERR_NOT_ALLOWED, "undo");
    move(guard, 5, 8);
    play("undo");
    assert_at(guard, 5, 5);
    assert_int_equal(piece(guard)->facing, 0);
    assert_int_equal(piece(guard)->points, 2);
    assert_int_equal(piece(guard)->stride, 0);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(taking_a_move_back_restores_the_order_that_it_replaced)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    play("patrol piece=%d tile=9,5", guard);
    pass(1);
    const Piece before = *piece(guard);
    move(guard, 9, 7);
    play("undo");
    assert_memory_equal(piece(guard), &before, sizeof before);
    pass(1);
    assert_at(guard, 5, 5);
}

TEST(a_move_that_revealed_something_is_final)
{
    begin("field", .fog = true);
    Id guard = put("guard", 0, 5, 5);
    move(guard, 6, 5);
    refuse(ERR_NOT_ALLOWED, "undo");
    move(guard, 5, 5);
    play("undo");
    assert_at(guard, 6, 5);
}

TEST(a_move_that_met_something_is_final)
{
    begin("field");
    Id darter = put("darter", 0, 5, 5);
    set_field(darter, ammo, 0);
    put("bolt", NEUTRAL, 8, 5);
    move(darter, 7, 5);
    assert_int_equal(piece(darter)->ammo, 1);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(any_later_command_or_an_allys_action_makes_a_move_final)
{
    begin("field", .seats = 2);
    Id guard = put("guard", 0, 5, 5), ally = put("mender", 1, 9, 5);
    move(guard, 6, 5);
    act(guard, "sting", 7, 5);
    refuse(ERR_NOT_ALLOWED, "undo");
    pass(1);
    move(guard, 7, 5);
    play_as(1, "move piece=%d tile=10,5", ally);
    play("undo");
    move(guard, 7, 5);
    play_as(1, "act piece=%d action=harden tile=7,5", ally);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(a_move_cannot_be_taken_back_onto_an_ally)
{
    begin("field", .seats = 2);
    Id ally = put("guard", 1, 4, 5);
    move(put("guard", 0, 5, 5), 6, 5);
    play_as(1, "move piece=%d tile=5,5", ally);
    refuse(ERR_TILE_TAKEN, "undo");
}

TEST(a_guard_fights_what_comes_within_its_leash_and_returns)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5), far = put("dummy", WILD, 5, 9);
    play("guard piece=%d", guard);
    pass(1);
    assert_at(guard, 5, 5);
    Id near = put("dummy", WILD, 8, 5);
    set_field(near, health, 30);
    pass(1);
    assert_at(guard, 7, 5);
    assert_int_equal(health(near), 20);
    pass(2);
    assert_false(stands(near));
    assert_at(guard, 5, 5);
    assert_int_equal(health(far), 100);
}

TEST(a_unit_with_no_order_does_not_fight)
{
    begin("field");
    put("guard", 0, 5, 5);
    Id dummy = put("dummy", WILD, 6, 5);
    pass(1);
    assert_int_equal(health(dummy), 100);
}

TEST(a_guard_spares_its_friends_and_the_colonys_stock)
{
    begin("field");
    Id fencer = put("fencer", 0, 5, 5), friend = put("guard", 0, 5, 6);
    Id dummy = put("dummy", WILD, 6, 5), duellist = put("duellist", 0, 15, 5);
    put("dummy", WILD, 16, 5);
    set_stock(0, "essence", 50);
    play("guard piece=%d", fencer);
    play("guard piece=%d", duellist);
    pass(1);
    assert_int_equal(health(dummy), 80);
    assert_int_equal(health(friend), 100);
    assert_int_equal(stock(0, "essence"), 50);
}

TEST(a_patrol_goes_to_and_fro)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    play("patrol piece=%d tile=8,5", guard);
    for (int32_t round = 0; round < 4; round++) {
        pass(1);
        assert_at(guard, round % 2 ? 5 : 8, 5);
    }
}

TEST(a_patrol_route_is_recorded_by_playing_it)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    play("record piece=%d", guard);
    move(guard, 7, 5);
    move(guard, 7, 7);
    play("record piece=%d", guard);
    pass(2);
    assert_at(guard, 5, 5);
    pass(1);
    assert_at(guard, 7, 5);
    pass(1);
    assert_at(guard, 7, 7);
}

TEST(a_full_route_refuses_another_waypoint)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    play("record piece=%d", guard);
    for (int32_t i = 1; i < MAX_WAYPOINTS; i++)
        move(guard, 5 + i, 5);
    refuse(ERR_NO_ROOM, "move piece=%d tile=5,9", guard);
    play("record piece=%d", guard);
    assert_int_equal(piece(guard)->waypoints, MAX_WAYPOINTS);
}

TEST(a_rally_sends_every_soldier_to_guard_one_tile)
{
    begin("field");
    Id first = put("guard", 0, 5, 5), second = put("guard", 0, 15, 5);
    play("rally tile=10,5");
    pass(2);
    assert_int_equal(hex_distance(piece(first)->at, (Hex){10, 5}) +
                         hex_distance(piece(second)->at, (Hex){10, 5}),
                     1);
    assert_int_equal(piece(second)->order, ORDER_GUARD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_is_tiles_for_each_point_and_the_leftover_is_kept),
        cmocka_unit_test(an_order_to_move_persists),
        cmocka_unit_test(a_halt_ends_an_order),
        cmocka_unit_test(the_preview_shows_the_path_now_and_later),
        cmocka_unit_test(the_reachable_tiles_of_an_open_field_are_a_disc_without_its_centre),
        cmocka_unit_test(a_move_that_met_nothing_can_be_taken_back),
        cmocka_unit_test(taking_a_move_back_restores_the_order_that_it_replaced),
        cmocka_unit_test(a_move_that_revealed_something_is_final),
        cmocka_unit_test(a_move_that_met_something_is_final),
        cmocka_unit_test(any_later_command_or_an_allys_action_makes_a_move_final),
        cmocka_unit_test(a_move_cannot_be_taken_back_onto_an_ally),
        cmocka_unit_test(a_guard_fights_what_comes_within_its_leash_and_returns),
        cmocka_unit_test(a_unit_with_no_order_does_not_fight),
        cmocka_unit_test(a_guard_spares_its_friends_and_the_colonys_stock),
        cmocka_unit_test(a_patrol_goes_to_and_fro),
        cmocka_unit_test(a_patrol_route_is_recorded_by_playing_it),
        cmocka_unit_test(a_full_route_refuses_another_waypoint),
        cmocka_unit_test(a_rally_sends_every_soldier_to_guard_one_tile),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
