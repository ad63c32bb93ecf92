/* Generation: outlines, starts, features and roads. The map's centre is [12, 12]. */
#include "tests/unit/rules/fixture.h"

TEST(outlines_join_and_subtract_as_signed_distances)
{
    /* Along the centre's row: a ring from 1.5 to 3.5 tiles, with a spit to 8.5 that turns to sand.
     */
    const char row[] = "~~~~~~~~~gg~~~gggssss~~~~";
    begin("shapes", .as_made = true);
    for (int32_t q = 0; q < 25; q++) {
        assert_string_equal(terrain_at(q, 12), row[q] == '~'   ? "sea"
                                               : row[q] == 'g' ? "grass"
                                                               : "sand");
        assert_int_equal(tile(LAYER_HEIGHT, q, 12), row[q] == '~' ? 0 : 2);
    }
    assert_string_equal(terrain_at(12, 15), "grass");
    assert_string_equal(terrain_at(12, 16), "sea");
    assert_string_equal(terrain_at(18, 13), "sea");
}

static void read_island(const char *seed, bool land[25 * 25])
{
    begin("island", .seed = seed, .as_made = true);
    for (int32_t i = 0; i < 25 * 25; i++)
        land[i] = tile_is_open(world, (Hex){i % 25, i / 25});
}

TEST(noise_follows_the_seed_and_keeps_to_its_bounds)
{
    bool first[25 * 25], again[25 * 25], other[25 * 25];
    read_island("one", first);
    read_island("two", other);
    read_island("one", again);
    assert_memory_equal(first, again, sizeof first);
    assert_memory_not_equal(first, other, sizeof first);
    /* The radius is 7 tiles, give or take 2. A step is from 0.86 to 1 of a tile. */
    for (int32_t i = 0; i < 25 * 25; i++) {
        int32_t steps = hex_distance((Hex){i % 25, i / 25}, (Hex){12, 12});
        if (steps < 5 || steps > 10)
            assert_int_equal(first[i], steps < 5);
    }
}

TEST(starts_are_alike_evenly_spaced_and_face_the_centre)
{
    begin("islets", .seats = 3, .as_made = true);
    assert_int_equal(count_of("queen"), 3);
    EACH_ROW (Piece, row, &world->state) {
        if (row->seat != NO_SEAT)
            assert_int_equal(hex_distance(row->at, (Hex){12, 12}),
                             row->kind == ref(SECTION_PIECES, "queen") ? 8 : 7);
    }
    for (int32_t seat = 0; seat < 3; seat++)
        assert_int_equal(hex_distance(world->seats[seat]->home, world->seats[(seat + 1) % 3]->home),
                         16);
}

TEST(roads_join_every_start_to_every_feature_across_an_empty_sea)
{
    for (int32_t i = 0; i < 50; i++) {
        char seed[16];
        (void)snprintf(seed, sizeof seed, "%d", i);
        begin("islets", .seats = 1 + i % 4, .seed = seed, .as_made = true);
        assert_int_equal(count_of("exit"), 3);
        EACH_ROW (Piece, row, &world->state) {
            Walker walker = {ref(SECTION_MODES, "walk"), ALL_KNOWING};
            Route route;
            route_find(world, &walker, world->seats[0]->home, row->at, 0, &route);
            assert_true(route.arrives);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_join_and_subtract_as_signed_distances),
        cmocka_unit_test(noise_follows_the_seed_and_keeps_to_its_bounds),
        cmocka_unit_test(starts_are_alike_evenly_spaced_and_face_the_centre),
        cmocka_unit_test(roads_join_every_start_to_every_feature_across_an_empty_sea),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
