#include "protocol/hex.h"

#include "tests/unit/test.h"

static const Hex origin = {0, 0};

TEST(a_spiral_visits_each_tile_of_a_disc_once_nearest_first)
{
    bool seen[13][13] = {0};
    int32_t last = 0;
    for (int32_t i = 0; i < hex_area(6); i++) {
        Hex tile = hex_spiral(origin, i);
        assert_in_range(hex_distance(origin, tile), last, 6);
        last = hex_distance(origin, tile);
        assert_false(seen[tile.q + 6][tile.r + 6]);
        seen[tile.q + 6][tile.r + 6] = true;
    }
    assert_int_equal(hex_area(6), 127);
}

TEST(rotation_takes_each_direction_to_the_next)
{
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex tile = hex_step(origin, direction, 3);
        assert_true(hex_equal(hex_rotate((Hex){3, 0}, direction), tile));
        assert_int_equal(hex_direction(origin, tile), direction);
    }
}

TEST(a_disc_is_looped_over_as_the_spiral_runs)
{
    int32_t count = 0;
    EACH_IN_DISC (tile, origin, 5)
        assert_true(hex_equal(tile, hex_spiral(origin, count++)));
    assert_int_equal(count, hex_area(5));
}

TEST(a_line_moves_one_tile_a_step_through_its_target)
{
    for (int32_t i = 1; i < hex_area(12); i++) {
        Hex from = {40, 7}, to = hex_spiral(from, i);
        int32_t length = hex_distance(from, to);
        for (int32_t side = -1; side <= 1; side += 2) {
            assert_true(hex_equal(hex_line(from, to, length, side), to));
            for (int32_t step = 1; step <= 2 * length; step++) {
                Hex tile = hex_line(from, to, step, side);
                assert_int_equal(hex_distance(from, tile), step);
                assert_int_equal(hex_distance(hex_line(from, to, step - 1, side), tile), 1);
            }
        }
    }
    assert_false(
        hex_equal(hex_line(origin, (Hex){1, 1}, 1, 1), hex_line(origin, (Hex){1, 1}, 1, -1)));
}

static int32_t ring_tiles_in_cone(int32_t degrees, int32_t radius)
{
    int32_t count = 0;
    for (int32_t i = 0; i < 6 * radius; i++)
        count += hex_in_cone((Hex){0, 1}, degrees, hex_ring(origin, radius, i));
    return count;
}

TEST(a_cone_includes_its_edges)
{
    assert_int_equal(ring_tiles_in_cone(0, 2), 1);
    assert_int_equal(ring_tiles_in_cone(60, 2), 3);
    assert_int_equal(ring_tiles_in_cone(120, 1), 3);
    assert_int_equal(ring_tiles_in_cone(180, 2), 7);
    assert_int_equal(ring_tiles_in_cone(240, 1), 5);
    assert_int_equal(ring_tiles_in_cone(360, 3), 18);
}

TEST(a_point_near_a_centre_is_in_that_tile)
{
    for (int32_t i = 0; i < hex_area(9); i++) {
        Hex tile = hex_spiral(origin, i);
        Point point = hex_to_point(tile);
        assert_true(hex_equal(hex_from_point((Point){point.x - 480, point.y}), tile));
        assert_true(hex_equal(hex_from_point((Point){point.x, point.y + 560}), tile));
        assert_false(hex_equal(hex_from_point((Point){point.x + 520, point.y}), tile));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spiral_visits_each_tile_of_a_disc_once_nearest_first),
        cmocka_unit_test(rotation_takes_each_direction_to_the_next),
        cmocka_unit_test(a_disc_is_looped_over_as_the_spiral_runs),
        cmocka_unit_test(a_line_moves_one_tile_a_step_through_its_target),
        cmocka_unit_test(a_cone_includes_its_edges),
        cmocka_unit_test(a_point_near_a_centre_is_in_that_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
