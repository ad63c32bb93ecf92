/* Workers and nurseries. A worker flies 4 tiles a round, and in a mine digs 1 ore a round. */
#include "tests/unit/rules/fixture.h"

TEST(a_worker_moves_to_its_job_and_then_works)
{
    begin("field");
    Id mine = put("mine", 0, 15, 5), worker = put("worker", 0, 5, 5);
    assert_int_equal(piece(worker)->errand, ERRAND_IDLE);
    pass(2);
    assert_int_equal(piece(worker)->workplace, mine);
    assert_string_equal(kind_of(worker), "miner");
    assert_int_equal(piece(worker)->errand, ERRAND_MOVE);
    assert_at(worker, 13, 5);
    assert_int_equal(stock(0, "ore"), 0);
    pass(1);
    assert_int_equal(piece(worker)->errand, ERRAND_WORK);
    assert_int_equal(stock(0, "ore"), 1);
    refuse(ERR_NOT_ALLOWED, "move piece=%d tile=5,5", worker);
}

TEST(at_work_it_flies_the_buildings_flight_path)
{
    begin("field");
    put("mine", 0, 5, 5);
    Id worker = put("worker", 0, 5, 5);
    for (int32_t turn = 1; turn <= 4; turn++) {
        pass(1);
        assert_at(worker, turn % 2 ? 5 : 6, turn % 2 ? 6 : 5);
    }
}

TEST(idle_it_mostly_picks_work_or_home_and_else_any_building)
{
    begin("errands");
    Id places[] = {put("mine", 0, 5, 5), put("hut", 0, 6, 4), put("plain", 0, 4, 5)};
    Id worker = put("worker", 0, 5, 5);
    int32_t visits[3] = {0};
    for (int32_t round = 0; round < 600; round++) {
        pass(1);
        for (int32_t i = 0; i < 3; i++)
            visits[i] += hex_equal(piece(worker)->goal, piece(places[i])->at);
    }
    /* 60% and 30%, and a third of the other 10% each: 380, 200 and 20, give or take 3 deviations.
     */
    assert_in_range(visits[0], 345, 415);
    assert_in_range(visits[1], 165, 235);
    assert_in_range(visits[2], 7, 33);
}

TEST(the_player_sets_how_many_work_where)
{
    begin("field");
    Id first = put("mine", 0, 5, 5), second = put("mine", 0, 7, 5);
    for (int32_t i = 0; i < 4; i++)
        put("worker", 0, 6, 5);
    pass(1);
    assert_int_equal(piece(first)->crew, 2);
    refuse(ERR_NO_ROOM, "staff piece=%d count=4", first);
    play("staff piece=%d count=0", first);
    assert_int_equal(piece(first)->crew, 0);
    assert_int_equal(piece(second)->crew, 3);
    assert_int_equal(count_of("worker"), 1);
    pass(1);
    assert_int_equal(stock(0, "ore"), 4 + 3);
}

TEST(a_worker_that_was_ordered_to_a_job_keeps_it)
{
    begin("field");
    Id near = put("mine", 0, 5, 5), far = put("mine", 0, 9, 5), worker = put("worker", 0, 5, 5);
    refuse(ERR_TILE_UNFIT, "assign piece=%d tile=7,5", worker);
    play("assign piece=%d tile=9,5", worker);
    play("staff piece=%d count=0", far);
    pass(3);
    assert_int_equal(piece(worker)->workplace, far);
    play("unassign piece=%d", worker);
    assert_int_equal(piece(worker)->workplace, near);
}

TEST(a_worker_whose_workplace_is_gone_loses_its_profession)
{
    begin("field");
    Id mine = put("mine", 0, 5, 5), worker = put("worker", 0, 5, 5);
    play("assign piece=%d tile=5,5", worker);
    play("demolish piece=%d", mine);
    pass(1);
    assert_string_equal(kind_of(worker), "worker");
    assert_int_equal(piece(worker)->workplace, 0);
}

TEST(bees_live_where_there_is_room)
{
    begin("field");
    Id hut = put("hut", 0, 5, 5), housed = put("worker", 0, 5, 5), third = put("worker", 0, 5, 5);
    pass(1);
    assert_int_equal(piece(newest("queen"))->home, hut);
    assert_int_equal(piece(housed)->home, hut);
    assert_int_equal(piece(third)->home, 0);
    Id second_hut = put("hut", 0, 7, 5);
    pass(1);
    assert_int_equal(piece(third)->home, second_hut);
}

TEST(a_nursery_raises_bees_one_after_another_as_far_as_there_is_housing)
{
    begin("field");
    refuse(ERR_NOT_ALLOWED, "train kind=guard");
    Id nursery = put("nursery", 0, 5, 5);
    put("hut", 0, 10, 5);
    play("train kind=guard");
    refuse(ERR_NO_ROOM, "train kind=guard");
    put("hut", 0, 12, 5);
    play("train kind=guard");
    assert_int_equal(stock(0, "wax"), 80);
    for (int32_t round = 1; round <= 4; round++) {
        pass(1);
        assert_int_equal(count_of("guard"), round / 2);
    }
    const Piece *guard = piece(newest("guard"));
    assert_int_equal(hex_distance(guard->at, piece(nursery)->at), 1);
    assert_int_equal(guard->order, ORDER_GUARD);
    assert_int_equal(heard(EVENT_TRAINED), 2);
}

TEST(an_idle_nursery_saves_no_labour_up)
{
    begin("field");
    put("nursery", 0, 5, 5);
    put("hut", 0, 10, 5);
    pass(5);
    play("train kind=guard");
    pass(1);
    assert_int_equal(count_of("guard"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_moves_to_its_job_and_then_works),
        cmocka_unit_test(at_work_it_flies_the_buildings_flight_path),
        cmocka_unit_test(idle_it_mostly_picks_work_or_home_and_else_any_building),
        cmocka_unit_test(the_player_sets_how_many_work_where),
        cmocka_unit_test(a_worker_that_was_ordered_to_a_job_keeps_it),
        cmocka_unit_test(a_worker_whose_workplace_is_gone_loses_its_profession),
        cmocka_unit_test(bees_live_where_there_is_room),
        cmocka_unit_test(a_nursery_raises_bees_one_after_another_as_far_as_there_is_housing),
        cmocka_unit_test(an_idle_nursery_saves_no_labour_up),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
