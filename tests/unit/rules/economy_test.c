/* Resources, hunger, gifts and recipes. A post, a fan and a cap each do one batch a round. */
#include "tests/unit/rules/fixture.h"

TEST(a_resource_has_a_start_and_a_drain_that_stops_at_nothing)
{
    begin("field");
    assert_int_equal(stock(0, "nectar"), 20);
    pass(3);
    assert_int_equal(stock(0, "nectar"), 14);
    assert_int_equal(world->seats[0]->income[ref(SECTION_RESOURCES, "nectar") - 1], -2);
    pass(8);
    assert_int_equal(stock(0, "nectar"), 0);
}

TEST(a_resource_stops_at_its_cap_which_stores_raise)
{
    begin("field");
    put("mine", 0, 5, 5);
    put("worker", 0, 5, 5);
    pass(12);
    assert_int_equal(stock(0, "ore"), 10);
    put("store", 0, 10, 10);
    assert_int_equal(world->seats[0]->cap[ref(SECTION_RESOURCES, "ore") - 1], 10 + 30);
    pass(2);
    assert_int_equal(stock(0, "ore"), 12);
}

TEST(starvation_is_announced_three_turns_ahead_and_then_takes_a_bee_a_turn)
{
    begin("field");
    Id eaters[3];
    for (int32_t i = 0; i < 3; i++)
        eaters[i] = put("eater", 0, 5 + i, 5);
    pass(1);
    assert_int_equal(stock(0, "honey"), 50 - 3 * 10);
    assert_int_equal(heard(EVENT_STARVING), 0);
    for (int32_t i = 0; i < 3; i++) {
        pass(1);
        assert_int_equal(heard_at(EVENT_STARVING, i).amount, 3 - i);
        assert_int_equal(world->seats[0]->starves_in, 3 - i);
        assert_int_equal(count_of("eater"), 3);
    }
    pass(1);
    assert_false(stands(eaters[2]));
    assert_int_equal(count_of("eater"), 2);
    pass(1);
    assert_int_equal(count_of("eater"), 1);
}

TEST(a_full_meal_ends_the_countdown)
{
    begin("field");
    Id eater = put("eater", 0, 5, 5);
    set_stock(0, "honey", 0);
    pass(3);
    set_stock(0, "honey", 10);
    pass(1);
    assert_int_equal(world->seats[0]->starves_in, 0);
    pass(3);
    assert_true(stands(eater));
}

TEST(allies_can_give_gifts_and_nothing_is_lost)
{
    begin("duel", .seats = 3, .teams = (int32_t[]){0, 0, 1});
    play("gift seat=1 resource=wax amount=30");
    assert_int_equal(stock(0, "wax"), 70);
    assert_int_equal(stock(1, "wax"), 130);
    refuse(ERR_CANNOT_AFFORD, "gift seat=1 resource=nectar amount=21");
    set_stock(1, "honey", 95);
    refuse(ERR_NO_ROOM, "gift seat=1 resource=honey amount=6");
    for (int32_t seat = 0; seat < MAX_SEATS; seat += 2)
        refuse(ERR_NOT_ALLOWED, "gift seat=%d resource=wax amount=1", seat);
}

static const Chain *step_of(const char *recipe, int32_t step)
{
    EACH_ROW (Chain, chain, &world->state) {
        if (chain->recipe == ref(SECTION_RECIPES, recipe) && chain->step == step)
            return chain;
    }
    abort();
}

static void begin_with_a_post_and_a_cap(void)
{
    begin("field");
    put("post", 0, 5, 5);
    put("cap", 0, 10, 5);
    set_tile(LAYER_FLOWERS, 7, 5, 100);
}

TEST(gather_fan_and_cap_make_honey)
{
    begin_with_a_post_and_a_cap();
    put("fan", 0, 12, 5);
    pass(4);
    assert_int_equal(stock(0, "honey"), 50 + 4 * 5);
    assert_int_equal(stock(0, "wax"), 100 - 4);
    assert_int_equal(tile(LAYER_FLOWERS, 7, 5), 100 - 4);
    assert_int_equal(heard(EVENT_STALLED), 0);
}

TEST(a_missing_step_stalls_the_chain_and_says_so_once)
{
    begin_with_a_post_and_a_cap();
    pass(5);
    assert_int_equal(stock(0, "honey"), 50);
    assert_int_equal(step_of("honey", 0)->waiting, 3);
    assert_int_equal(step_of("honey", 0)->stall, STALL_FULL);
    assert_int_equal(step_of("honey", 1)->stall, STALL_NO_STATION);
    assert_int_equal(step_of("honey", 2)->stall, STALL_NO_INPUT);
    assert_int_equal(heard(EVENT_STALLED), 1);
    assert_int_equal(heard_at(EVENT_STALLED, 0).amount, 1);
    put("fan", 0, 12, 5);
    pass(1);
    assert_int_equal(stock(0, "honey"), 55);
    assert_int_equal(step_of("honey", 1)->stall, STALL_NONE);
}

TEST(a_step_says_what_it_lacks)
{
    begin("field");
    put("post", 0, 5, 5);
    put("fan", 0, 12, 5);
    put("mine", 0, 15, 5);
    set_tile(LAYER_FLOWERS, 7, 5, 1);
    set_tile(LAYER_FLOWERS, 8, 5, 100);
    set_stock(0, "wax", 0);
    pass(2);
    assert_int_equal(step_of("honey", 0)->stall, STALL_NO_FLOWERS);
    assert_int_equal(step_of("honey", 1)->stall, STALL_NO_INPUT);
    assert_int_equal(step_of("ore", 0)->stall, STALL_NO_WORKERS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resource_has_a_start_and_a_drain_that_stops_at_nothing),
        cmocka_unit_test(a_resource_stops_at_its_cap_which_stores_raise),
        cmocka_unit_test(starvation_is_announced_three_turns_ahead_and_then_takes_a_bee_a_turn),
        cmocka_unit_test(a_full_meal_ends_the_countdown),
        cmocka_unit_test(allies_can_give_gifts_and_nothing_is_lost),
        cmocka_unit_test(gather_fan_and_cap_make_honey),
        cmocka_unit_test(a_missing_step_stalls_the_chain_and_says_so_once),
        cmocka_unit_test(a_step_says_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
