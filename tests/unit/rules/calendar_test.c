/* The calendar and the waves. A day is 4 turns, the last of them night, and a season is 2 days. */
#include "tests/unit/rules/fixture.h"

TEST(turns_make_days_and_days_make_four_seasons)
{
    const char *const seasons[] = {"spring", "summer", "autumn", "winter"};
    begin("year");
    for (int32_t passed = 0; passed < 40; passed++) {
        assert_int_equal(world->game->day, 1 + passed / 4);
        assert_int_equal(world->game->night, passed % 4 == 3);
        assert_int_equal(world->game->season, ref(SECTION_SEASONS, seasons[passed / 8 % 4]));
        pass(1);
    }
}

TEST(night_halves_sight_until_morning)
{
    begin("year");
    Id lookout = put("lookout", 0, 5, 5), wasp = put("wasp", WILD, 5, 20);
    pass(3);
    assert_int_equal(piece(lookout)->view_distance, 2);
    assert_int_equal(piece(wasp)->view_distance, 2);
    pass(1);
    assert_int_equal(piece(lookout)->view_distance, 4);
}

TEST(seasons_change_yield_and_upkeep)
{
    begin("year");
    put("mine", 0, 5, 5);
    put("worker", 0, 5, 5);
    put("eater", 0, 10, 5);
    const int32_t ore[] = {1, 2, 1, 1}, honey[] = {10, 10, 10, 20};
    for (int32_t passed = 0; passed < 32; passed++) {
        set_stock(0, "ore", 0);
        set_stock(0, "honey", 50);
        pass(1);
        assert_int_equal(stock(0, "ore"), ore[passed / 8]);
        assert_int_equal(stock(0, "honey"), 50 - honey[passed / 8]);
    }
}

TEST(an_effect_brings_a_season_and_the_calendar_goes_on_from_it)
{
    begin("year");
    act(put("herald", 0, 5, 5), "bring-autumn", 5, 5);
    pass(7);
    assert_int_equal(world->game->season, ref(SECTION_SEASONS, "autumn"));
    pass(1);
    assert_int_equal(world->game->season, ref(SECTION_SEASONS, "winter"));
}

TEST(the_wind_shifts_by_at_most_one_direction_a_day)
{
    begin("year");
    int32_t shifts[HEX_DIRECTIONS] = {0};
    for (int32_t day = 0; day < 30; day++) {
        int32_t before = world->game->wind;
        pass(4);
        shifts[(world->game->wind - before + HEX_DIRECTIONS) % HEX_DIRECTIONS]++;
    }
    assert_true(shifts[1] && shifts[5]);
    assert_int_equal(shifts[2] + shifts[3] + shifts[4], 0);
}

TEST(a_wave_comes_on_its_date_from_the_side_that_was_announced)
{
    begin("siege");
    const Game *announced = sim_view(sim, 0)->game;
    assert_int_equal(announced->wave_date, 6);
    Hex shore = hex_step((Hex){12, 12}, announced->wave_direction, 12);
    pass(4);
    assert_int_equal(count_of("dummy"), 0);
    pass(1);
    assert_int_equal(count_of("dummy"), 2);
    assert_int_equal(hex_distance(piece(newest("dummy"))->at, shore), 1);
    assert_int_equal(announced->wave_date, 9);
    assert_int_equal(heard_at(EVENT_WAVE_ANNOUNCED, 0).amount, 2);
}

TEST(waves_grow_with_the_seats_and_head_for_the_colonies)
{
    begin("siege", .seats = 3);
    pass(8);
    assert_int_equal(count_of("dummy"), 6);
    assert_int_equal(count_of("wasp"), 9);
    Id wasp = newest("wasp");
    int32_t before = hex_distance(piece(wasp)->at, world->seats[0]->home);
    pass(1);
    assert_in_range(hex_distance(piece(wasp)->at, world->seats[0]->home), 0, before - 3);
    refuse(ERR_NOT_ALLOWED, "call_wave");
}

TEST(calling_a_wave_skips_the_turns_between_and_their_income)
{
    begin("siege");
    put("mine", 0, 5, 5);
    put("worker", 0, 5, 5);
    play("call_wave");
    refuse(ERR_ALREADY_DONE, "call_wave");
    pass(1);
    assert_int_equal(count_of("dummy"), 2);
    assert_int_equal(sim_turn(sim), 2);
    assert_int_equal(world->game->date, 6);
    assert_int_equal(world->game->day, 2);
    assert_int_equal(stock(0, "ore"), 1);
    pass(1);
    assert_int_equal(world->game->date, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_make_days_and_days_make_four_seasons),
        cmocka_unit_test(night_halves_sight_until_morning),
        cmocka_unit_test(seasons_change_yield_and_upkeep),
        cmocka_unit_test(an_effect_brings_a_season_and_the_calendar_goes_on_from_it),
        cmocka_unit_test(the_wind_shifts_by_at_most_one_direction_a_day),
        cmocka_unit_test(a_wave_comes_on_its_date_from_the_side_that_was_announced),
        cmocka_unit_test(waves_grow_with_the_seats_and_head_for_the_colonies),
        cmocka_unit_test(calling_a_wave_skips_the_turns_between_and_their_income),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
