/* The meadow. A day is 2 turns, and a flower holds 5 loads each morning. */
#include "tests/unit/rules/fixture.h"

static void sow(const Hex *tiles, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        set_tile(LAYER_FLOWERS, tiles[i].q, tiles[i].r, 1);
}

static int32_t tiles_in(LayerId layer)
{
    int32_t count = 0;
    for (int32_t i = 0; i < 25 * 25; i++)
        count += known(layer, i % 25, i / 25) > 0;
    return count;
}

static void assert_only(LayerId layer, const Hex *tiles, int32_t count, int32_t value)
{
    for (int32_t i = 0; i < count; i++)
        assert_int_equal(known(layer, tiles[i].q, tiles[i].r), value);
    assert_int_equal(tiles_in(layer), count);
}

/* It lies across the corner of four chunks. */
TEST(conways_blinker_turns_once_a_day_and_the_player_sees_it_coming)
{
    const Hex phases[2][3] = {{{15, 16}, {16, 16}, {17, 16}}, {{16, 15}, {16, 16}, {16, 17}}};
    begin("conway");
    sow(phases[0], 3);
    pass(1);
    assert_only(LAYER_FLOWERS, phases[0], 3, 1);
    for (int32_t day = 1; day <= 3; day++) {
        assert_only(LAYER_BUDS, phases[day % 2], 3, 1);
        pass(2);
        assert_only(LAYER_FLOWERS, phases[day % 2], 3, 5);
    }
}

TEST(on_hexes_a_pair_gives_way_to_the_two_tiles_that_touch_both)
{
    begin("hex-life");
    sow((Hex[]){{10, 10}, {11, 10}}, 2);
    pass(2);
    assert_only(LAYER_FLOWERS, (Hex[]){{11, 9}, {10, 11}}, 2, 5);
}

TEST(a_perennial_comes_back_every_day_and_barren_ground_never_flowers)
{
    begin("conway");
    lay("clover", 3, 3);
    lay("sand", 10, 9);
    sow((Hex[]){{9, 10}, {10, 10}, {11, 10}}, 3);
    pass(2);
    assert_only(LAYER_FLOWERS, (Hex[]){{3, 3}, {10, 10}, {10, 11}}, 3, 5);
    pass(6);
    assert_only(LAYER_FLOWERS, (Hex[]){{3, 3}}, 1, 5);
}

TEST(nothing_flowers_under_a_building_until_it_is_gone)
{
    begin("conway");
    lay("clover", 3, 3);
    pass(2);
    Id hut = put("hut", 0, 3, 3);
    assert_int_equal(tiles_in(LAYER_FLOWERS), 0);
    pass(4);
    assert_int_equal(tiles_in(LAYER_FLOWERS), 0);
    play("demolish piece=%d", hut);
    assert_only(LAYER_BUDS, (Hex[]){{3, 3}}, 1, 1);
    pass(2);
    assert_only(LAYER_FLOWERS, (Hex[]){{3, 3}}, 1, 5);
}

TEST(foragers_drain_flowers_and_pollinate_a_bare_tile_beside_them)
{
    begin("orchard");
    put("post", 0, 5, 5);
    set_tile(LAYER_FLOWERS, 7, 5, 5);
    pass(1);
    assert_int_equal(tile(LAYER_FLOWERS, 7, 5), 4);
    int32_t sown = 0;
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++)
        sown += tile_get(world, LAYER_FLOWERS, hex_step((Hex){7, 5}, direction, 1));
    assert_int_equal(sown, 1);
    assert_int_equal(tiles_in(LAYER_FLOWERS), 2);
}

TEST(pollen_takes_no_root_under_a_building)
{
    begin("orchard");
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex at = hex_step((Hex){7, 5}, direction, 1);
        put(direction ? "plain" : "post", 0, at.q, at.r);
    }
    set_tile(LAYER_FLOWERS, 7, 5, 5);
    pass(1);
    assert_only(LAYER_FLOWERS, (Hex[]){{7, 5}}, 1, 4);
}

TEST(a_flower_that_is_drained_dry_no_longer_counts)
{
    begin("conway");
    sow((Hex[]){{9, 10}, {10, 10}, {11, 10}}, 3);
    put("post", 0, 7, 10);
    assert_int_equal(tiles_in(LAYER_BUDS), 3);
    pass(1);
    assert_int_equal(tiles_in(LAYER_BUDS), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conways_blinker_turns_once_a_day_and_the_player_sees_it_coming),
        cmocka_unit_test(on_hexes_a_pair_gives_way_to_the_two_tiles_that_touch_both),
        cmocka_unit_test(a_perennial_comes_back_every_day_and_barren_ground_never_flowers),
        cmocka_unit_test(nothing_flowers_under_a_building_until_it_is_gone),
        cmocka_unit_test(foragers_drain_flowers_and_pollinate_a_bare_tile_beside_them),
        cmocka_unit_test(pollen_takes_no_root_under_a_building),
        cmocka_unit_test(a_flower_that_is_drained_dry_no_longer_counts),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
