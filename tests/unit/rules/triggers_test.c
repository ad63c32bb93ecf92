/* Triggers, and the formulas in which their conditions are written. */
#include "sim/kernel/formula.h"
#include "tests/unit/rules/fixture.h"

static int32_t value_for(int32_t team, const char *text)
{
    Arena arena = {0};
    const Formula *formula = NULL;
    assert_ok(formula_parse(world->rules, bytes_of(text), false, &arena, &formula, &fault));
    int32_t value = formula_value(formula, &(Scope){world, team, NO_SEAT});
    arena_free(&arena);
    return value;
}

TEST(formulas_follow_the_usual_precedence_and_cannot_fail)
{
    begin("field", .seats = 3);
    assert_int_equal(value_for(0, "2 + seats * 4 - 10 / 3 % 2"), 13);
    assert_int_equal(value_for(0, "10 - 3 - 2"), 5);
    assert_int_equal(value_for(0, "-(1 + 2) * -2"), 6);
    assert_int_equal(value_for(0, "1 || 0 && 0"), 1);
    assert_int_equal(value_for(0, "!0 + (2 <= 2) + (2 < 2) + (3 != 3)"), 2);
    assert_int_equal(value_for(0, "if(turn > 1, 5, max(abs(-7), min(9, 4)))"), 7);
    assert_int_equal(value_for(0, "5 / 0 + 5 % 0"), 0);
    assert_int_equal(value_for(0, "1000000000 * 1000000000"), MAX_AMOUNT);
}

TEST(a_trigger_fires_on_its_event_if_its_condition_holds)
{
    begin("hunt");
    Id guard = put("guard", 0, 5, 5);
    set_field(put("guard", 0, 6, 5), health, 10);
    act(guard, "sting", 6, 5);
    assert_int_equal(value_for(0, "tally(slain)"), 0);
    set_field(put("dummy", WILD, 6, 5), health, 10);
    act(guard, "sting", 6, 5);
    assert_int_equal(value_for(0, "tally(slain)"), 1);
}

TEST(a_once_only_trigger_fires_once_for_each_seat)
{
    begin("hunt", .seats = 2);
    pass(3);
    assert_int_equal(stock(0, "essence"), 7);
    assert_int_equal(stock(1, "essence"), 7);
}

TEST(a_kinds_trigger_changes_its_phase_and_keeps_its_wounds)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5), pupa = put("pupa", WILD, 6, 5);
    set_field(pupa, health, 70);
    act(guard, "sting", 6, 5);
    assert_string_equal(kind_of(pupa), "pupa");
    act(guard, "sting", 6, 5);
    assert_string_equal(kind_of(pupa), "giant");
    assert_int_equal(health(pupa), 50);
}

TEST(a_runaway_chain_stops_after_ten_thousand_triggers_and_play_goes_on)
{
    begin("field");
    Id mender = put("mender", 0, 5, 5);
    put("echo", WILD, 6, 5);
    for (int32_t chains = 1; chains <= 2; chains++) {
        act(mender, "harden", 6, 5);
        assert_int_equal(value_for(TEAM_WILD, "tally(echoes)"), chains * 10000);
        assert_int_equal(heard(EVENT_RUNAWAY), chains);
    }
    pass(1);
    assert_false(sim_is_over(sim));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_usual_precedence_and_cannot_fail),
        cmocka_unit_test(a_trigger_fires_on_its_event_if_its_condition_holds),
        cmocka_unit_test(a_once_only_trigger_fires_once_for_each_seat),
        cmocka_unit_test(a_kinds_trigger_changes_its_phase_and_keeps_its_wounds),
        cmocka_unit_test(a_runaway_chain_stops_after_ten_thousand_triggers_and_play_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
