/* Rooms that follow each other on one map. */
#include "tests/unit/rules/standard.h"

static const char halls[] =
    "{\"scenarios\": {\"halls\": {\"like\": \"dim-hollow\","
    "\"rooms\": [{\"prefab\": \"hall\"}, {\"prefab\": \"hall\"}, {\"prefab\": \"first-spark\"}]},"
    "\"hasty\": {\"like\": \"halls\", \"triggers\": {\"leave\": {\"on\": \"turn_began\","
    "\"if\": \"turn == 2\", \"effects\": [{\"do\": \"leave_room\"}]}}}},"
    "\"prefabs\": {\"hall\": {\"legend\": {\".\": {\"terrain\": \"floor\"}},"
    "\"rows\": [\". . . .\"], \"pieces\": ["
    "{\"kind\": \"cell\", \"at\": [0, 0], \"side\": \"neutral\", \"charges\": 1},"
    "{\"kind\": \"lamplighter\", \"at\": [1, 0]},"
    "{\"kind\": \"lift\", \"at\": [2, 0], \"side\": \"neutral\", \"wire\": [-2, 0]},"
    "{\"kind\": \"stairs\", \"at\": [3, 0], \"side\": \"neutral\"}]}}}";

static int use_halls(void **state UNUSED)
{
    use_pack(standard_pack_files, bytes_of(halls));
    return 0;
}

static void assert_fresh_hall(int32_t room, int32_t turn)
{
    assert_int_equal(world->game->room, room);
    assert_int_equal(world->game->turn, turn);
    assert_int_equal(world->state.tables[TABLE_PIECE].rows.count, 4);
    assert_at(newest("lamplighter"), 11, 6);
    assert_int_equal(piece(newest("lamplighter"))->charges, 0);
    assert_int_equal(piece(newest("cell"))->charges, 1);
    assert_int_equal(known(LAYER_HEIGHT, 12, 6), 2);
}

TEST(a_restart_or_the_stairs_end_the_turn_and_carry_nothing_over)
{
    begin("halls", .as_made = true);
    assert_fresh_hall(1, 1);
    act(newest("lamplighter"), "take-charge", 10, 6);
    assert_int_equal(tile(LAYER_HEIGHT, 12, 6), 1);
    play("restart_room");
    assert_fresh_hall(1, 2);
    act(newest("lamplighter"), "take-charge", 10, 6);
    move(newest("lamplighter"), 13, 6);
    assert_fresh_hall(2, 3);
    assert_int_equal(heard(EVENT_ROOM_CLEARED), 1);
    assert_int_equal(heard(EVENT_OBJECTIVE_MET), 1);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(a_room_that_is_left_at_dawn_still_awaits_the_player)
{
    begin("hasty", .as_made = true);
    pass(1);
    assert_true(sim_awaits(sim, 0));
    pass(1);
    assert_int_equal(world->game->room, 2);
}

TEST(only_a_scenario_with_rooms_restarts_one)
{
    begin("breakout", .as_made = true);
    refuse(ERR_NOT_ALLOWED, "restart_room");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restart_or_the_stairs_end_the_turn_and_carry_nothing_over),
        cmocka_unit_test(a_room_that_is_left_at_dawn_still_awaits_the_player),
        cmocka_unit_test(only_a_scenario_with_rooms_restarts_one),
    };
    return cmocka_run_group_tests(tests, use_halls, end_games);
}
