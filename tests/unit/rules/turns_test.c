/* A round: team phases, the world phase, and how a game ends. */
#include "tests/unit/rules/fixture.h"

TEST(allies_act_at_the_same_time_until_all_have_ended)
{
    begin("field", .seats = 2);
    Id first = put("guard", 0, 5, 5), second = put("guard", 1, 5, 10);
    play_as(1, "move piece=%d tile=6,10", second);
    move(first, 6, 5);
    play("end_turn");
    refuse(ERR_NOT_YOUR_TURN, "move piece=%d tile=7,5", first);
    play_as(1, "move piece=%d tile=7,10", second);
    assert_int_equal(sim_turn(sim), 1);
    play_as(1, "end_turn");
    assert_int_equal(sim_turn(sim), 2);
    assert_true(sim_awaits(sim, 0) && sim_awaits(sim, 1));
}

TEST(a_seat_commands_only_its_own_pieces)
{
    begin("field", .seats = 2);
    refuse(ERR_NO_SUCH_PIECE, "move piece=%d tile=6,10", put("guard", 1, 5, 10));
    refuse(ERR_NO_SUCH_PIECE, "move piece=%d tile=6,5", put("wasp", WILD, 5, 5));
}

TEST(teams_act_one_after_another_and_then_the_world)
{
    begin("duel", .seats = 3, .teams = (int32_t[]){1, 0, 1});
    refuse_as(0, ERR_NOT_YOUR_TURN, "end_turn");
    play_as(1, "end_turn");
    refuse_as(1, ERR_NOT_YOUR_TURN, "end_turn");
    play_as(2, "end_turn");
    assert_int_equal(stock(0, "nectar"), 20);
    play_as(0, "end_turn");
    assert_int_equal(stock(0, "nectar"), 18);
    assert_int_equal(sim_turn(sim), 2);
    assert_true(sim_awaits(sim, 1) && !sim_awaits(sim, 0));
}

TEST(building_and_research_can_be_queued_in_a_rivals_phase)
{
    begin("duel");
    put("library", 1, 5, 5);
    Id guard = put("guard", 1, 9, 9);
    play_as(1, "build kind=hut tile=6,5");
    play_as(1, "research topic=stings");
    assert_int_equal(stock(1, "wax"), 100 - 20 - 10);
    refuse_as(1, ERR_NOT_YOUR_TURN, "move piece=%d tile=10,9", guard);
}

TEST(a_site_cannot_be_thrown_in_the_way_of_a_rival_who_is_moving)
{
    begin("duel");
    put("hut", 1, 10, 5);
    put("guard", 0, 4, 5);
    refuse_as(1, ERR_NOT_ALLOWED, "build kind=hut tile=8,5");
    assert_contains(refusal.message, "8, 5 is within a move of a rival's guard");
    play_as(1, "build kind=hut tile=9,5");
    play("end_turn");
    play_as(1, "build kind=hut tile=8,5");
}

TEST(computer_units_act_in_order_of_speed)
{
    begin("field");
    put("hut", 0, 10, 10);
    put("wasp", WILD, 9, 10);
    Id swift = put("swift", WILD, 11, 10);
    put("wasp", WILD, 10, 9);
    pass(1);
    assert_int_equal(heard(EVENT_ACTED), 6);
    assert_int_equal(heard_at(EVENT_ACTED, 0).kind, piece(swift)->kind);
    assert_int_equal(heard_at(EVENT_ACTED, 1).kind, piece(swift)->kind);
}

TEST(losing_the_queen_ends_a_colony_and_its_allies_play_on)
{
    begin("field", .seats = 2);
    Id hut = put("hut", 1, 5, 5);
    act(put("guard", 0, 22, 24), "sting", 23, 24);
    assert_false(world->seats[1]->out);
    pass(1);
    assert_true(world->seats[1]->out);
    assert_false(stands(hut) || sim_is_over(sim));
    refuse_as(1, ERR_SEAT_OUT, "end_turn");
    play("end_turn");
    assert_int_equal(sim_turn(sim), 3);
}

TEST(the_last_queen_wins_when_the_round_ends)
{
    begin("duel");
    act(put("guard", 0, 22, 24), "sting", 23, 24);
    play("end_turn");
    assert_false(sim_is_over(sim));
    play_as(1, "end_turn");
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
    assert_int_equal(sim_result(sim, 1).outcome, OUTCOME_LOST);
    refuse(ERR_GAME_OVER, "end_turn");
}

TEST(moving_first_does_not_win_a_race)
{
    begin("duel");
    Id avenger = put("guard", 1, 24, 23);
    act(put("guard", 0, 22, 24), "sting", 23, 24);
    play("end_turn");
    play_as(1, "act piece=%d action=sting tile=24,24", avenger);
    play_as(1, "end_turn");
    assert_true(sim_is_over(sim));
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_LOST);
    assert_int_equal(sim_result(sim, 1).outcome, OUTCOME_LOST);
}

TEST(resigning_hands_the_last_rival_the_game)
{
    begin("duel");
    play_as(1, "resign");
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
}

static const Objective *objective(const char *id)
{
    EACH_ROW (Objective, row, &world->state) {
        if (row->def == ref(SECTION_OBJECTIVES, id))
            return row;
    }
    abort();
}

static void slay_a_wasp(Id guard)
{
    set_field(put("dummy", WILD, 6, 5), health, 10);
    act(guard, "sting", 6, 5);
}

TEST(objectives_give_splits_and_the_score_is_itemised)
{
    begin("hunt");
    Id guard = put("guard", 0, 5, 5);
    put("exit", NEUTRAL, 5, 7);
    slay_a_wasp(guard);
    assert_int_equal(objective("clear-out")->progress, 1);
    pass(2);
    slay_a_wasp(guard);
    pass(1);
    assert_false(sim_is_over(sim));
    move(guard, 5, 7);
    pass(1);
    assert_int_equal(objective("first-blood")->turn, 1);
    assert_int_equal(objective("clear-out")->turn, 3);
    assert_int_equal(objective("escape")->turn, 4);
    Result result = sim_result(sim, 0);
    assert_int_equal(result.outcome, OUTCOME_WON);
    assert_int_equal(result.turns, 4);
    assert_int_equal(result.score, 2 * 10 + (10 - 4) * 100);
}

TEST(the_round_limit_loses_the_game)
{
    begin("hunt");
    pass(9);
    assert_false(sim_is_over(sim));
    pass(1);
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_LOST);
    assert_int_equal(sim_turn(sim), 10);
}

TEST(a_malformed_command_names_its_fault)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    refuse(ERR_BAD_COMMAND, "dance");
    assert_contains(refusal.message, "dance");
    refuse(ERR_BAD_COMMAND, "move piece=%d", guard);
    assert_contains(refusal.message, "tile");
    refuse(ERR_BAD_COMMAND, "build kind=hut tile=5,5 rotation=6");
    assert_contains(refusal.message, "from 0 to 5");
    refuse(ERR_OFF_MAP, "move piece=%d tile=25,0", guard);
    refuse(ERR_OFF_MAP, "move piece=%d tile=%d,%d", guard, INT32_MIN, INT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allies_act_at_the_same_time_until_all_have_ended),
        cmocka_unit_test(a_seat_commands_only_its_own_pieces),
        cmocka_unit_test(teams_act_one_after_another_and_then_the_world),
        cmocka_unit_test(building_and_research_can_be_queued_in_a_rivals_phase),
        cmocka_unit_test(a_site_cannot_be_thrown_in_the_way_of_a_rival_who_is_moving),
        cmocka_unit_test(computer_units_act_in_order_of_speed),
        cmocka_unit_test(losing_the_queen_ends_a_colony_and_its_allies_play_on),
        cmocka_unit_test(the_last_queen_wins_when_the_round_ends),
        cmocka_unit_test(moving_first_does_not_win_a_race),
        cmocka_unit_test(resigning_hands_the_last_rival_the_game),
        cmocka_unit_test(objectives_give_splits_and_the_score_is_itemised),
        cmocka_unit_test(the_round_limit_loses_the_game),
        cmocka_unit_test(a_malformed_command_names_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
