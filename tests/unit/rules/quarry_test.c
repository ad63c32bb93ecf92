/* The quarry: prices that rise, diggers that work by themselves, and sand that pays. */
#include "sim/view/advice.h"
#include "sim/world/matter.h"
#include "tests/unit/rules/standard.h"

static int32_t sand_on_map(void)
{
    int32_t sum = 0;
    for (int32_t i = 0; i < 25 * 25; i++)
        sum += tile(material_layer(ref(SECTION_MATERIALS, "sand")), i % 25, i / 25);
    return sum;
}

static int32_t dug(void)
{
    const Piece *colossus = piece(newest("colossus"));
    return colossus->max_health - colossus->health;
}

/* With a mason who does nothing, gold to spare, and no lake to lose sand in. */
static void begin_quarry(void)
{
    begin("quarry", .as_made = true);
    for (int32_t i = hex_area(2); i < hex_area(7); i++)
        tile_set_terrain(world, hex_spiral(map_centre(world), i), ref(SECTION_TERRAINS, "floor"));
    play("halt piece=%d", newest("mason"));
    set_stock(0, "gold", 100000);
}

static int32_t price_on_menu(const char *kind)
{
    Command build = command_named("build");
    build.subject = ref(SECTION_PIECES, kind);
    Label label = {0};
    build.type->label(sim_view(sim, 0), &build, &label);
    return label.cost.of[ref(SECTION_RESOURCES, "gold") - 1];
}

TEST(each_digger_costs_half_as_much_again_and_a_cancel_gives_it_all_back)
{
    begin_quarry();
    const int32_t prices[] = {15, 23, 35};
    for (int32_t i = 0; i < COUNT_OF(prices); i++) {
        int32_t before = stock(0, "gold");
        assert_int_equal(price_on_menu("scraper"), prices[i]);
        play("build kind=scraper tile=%d,10", 12 + i);
        assert_int_equal(before - stock(0, "gold"), prices[i]);
    }
    assert_int_equal(price_on_menu("auger"), 150);
    set_stock(0, "gold", 52);
    refuse(ERR_CANNOT_AFFORD, "build kind=scraper tile=14,11");
    play("cancel task=%d", first_task()->id);
    assert_int_equal(stock(0, "gold"), 52 + 15);
    assert_int_equal(price_on_menu("scraper"), 35);
}

TEST(diggers_turn_health_into_sand_and_research_doubles_them)
{
    static const char *const diggers[] = {"scraper", "auger", "crusher"};
    for (int32_t i = 0; i < COUNT_OF(diggers); i++) {
        begin_quarry();
        play("build kind=%s tile=13,10", diggers[i]);
        int32_t gold = stock(0, "gold");
        pass(1);
        int32_t before = dug();
        pass(1);
        int32_t yield = dug() - before;
        assert_says_number(SECTION_PIECES, diggers[i], yield);
        int32_t sold = (stock(0, "gold") - gold) / 4;
        assert_int_equal(sand_on_map() + sold, dug());
        grant("steel-teeth");
        grant("diamond-teeth");
        before = dug();
        pass(1);
        assert_int_equal(dug() - before, 4 * yield);
    }
}

TEST(a_buried_face_cannot_be_dug)
{
    begin_quarry();
    set_tile(material_layer(ref(SECTION_MATERIALS, "sand")), 11, 13, 100);
    assert_int_not_equal(attempt(0, "act piece=%d action=chip tile=11,13", newest("mason")), 0);
    pass(1);
    act(newest("mason"), "chip", 11, 13);
}

TEST(a_chute_pays_for_exactly_the_sand_that_it_takes)
{
    begin_quarry();
    play("build kind=chute tile=13,9");
    grant("sieves");
    set_tile(material_layer(ref(SECTION_MATERIALS, "sand")), 13, 9, 5);
    set_tile(material_layer(ref(SECTION_MATERIALS, "sand")), 14, 9, 2);
    set_tile(material_layer(ref(SECTION_MATERIALS, "sand")), 15, 9, 1);
    int32_t before = stock(0, "gold");
    pass(1);
    assert_int_equal(sand_on_map(), 3);
    assert_int_equal(stock(0, "gold") - before, 5 * 4 * 2);
    assert_int_equal(heard(EVENT_SCOOPED), 1);
}

TEST(following_the_hints_wins_and_waiting_does_not)
{
    begin("quarry", .as_made = true);
    for (Command hinted; !sim_is_over(sim); assert_int_equal(submit(0, &hinted), ERR_NONE))
        assert_non_null(advice_hint(sim_view(sim, 0), 0, &hinted));
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
    assert_int_equal(heard(EVENT_CHANGED), 2);
    begin("quarry", .as_made = true);
    pass(world->scenario->turns);
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_LOST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_digger_costs_half_as_much_again_and_a_cancel_gives_it_all_back),
        cmocka_unit_test(diggers_turn_health_into_sand_and_research_doubles_them),
        cmocka_unit_test(a_buried_face_cannot_be_dug),
        cmocka_unit_test(a_chute_pays_for_exactly_the_sand_that_it_takes),
        cmocka_unit_test(following_the_hints_wins_and_waiting_does_not),
    };
    return cmocka_run_group_tests(tests, use_standard_pack, end_games);
}
