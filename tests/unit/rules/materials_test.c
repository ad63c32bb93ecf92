/* The standard pack's materials: how each moves and reacts, and how it meets the other rules. */
#include "sim/world/conduction.h"
#include "sim/world/matter.h"
#include "tests/unit/rules/standard.h"

/* "slab" is watertight. "moor" has weather: ten turns of summer, and then winter. */
static int use_slab(void **state UNUSED)
{
    use_pack(
        standard_pack_files,
        bytes_of("{\"scenarios\": {\"slab\": {\"turns\": 1000, \"featured_seed\": \"slab\", "
                 "  \"map\": {\"width\": 25, \"height\": 25, \"paints\": "
                 "    [{\"terrain\": \"slab\", \"height\": 1}]}},"
                 " \"moor\": {\"like\": \"slab\", \"calendar\": {\"day_turns\": 10, "
                 "   \"season_days\": 1, \"seasons\": [\"summer\", \"winter\"]}},"
                 " \"dune\": {\"like\": \"slab\", \"map\": {\"paints\": [{\"terrain\": \"slab\"},"
                 "   {\"material\": \"sand\", \"depth\": \"40 - 8 * from_centre\"}]}}},"
                 "\"terrains\": {\"slab\": {\"like\": \"floor\", \"tags\": null}},"
                 "\"pieces\": {\"dummy\": {\"tags\": [\"wasp\", \"ordinary\"], \"mode\": \"fly\", "
                 "   \"stats\": {\"max_health\": 1000, \"size\": 1}},"
                 " \"wizard\": {\"mode\": \"fly\", \"stats\": {\"max_health\": 1000, \"speed\": 3, "
                 "   \"max_points\": 9, \"accuracy\": 1000, \"awareness\": 3}, \"actions\": "
                 "   [\"card-spark\", \"card-ember\", \"card-hail\", \"warp-dagger\"]},"
                 " \"hiker\": {\"like\": \"wizard\", \"mode\": \"walk\"}}}"));
    return 0;
}

static int32_t depth(const char *material, int32_t q, int32_t r)
{
    return tile(material_layer(ref(SECTION_MATERIALS, material)), q, r);
}

static int32_t total(const char *material)
{
    int32_t sum = 0;
    for (int32_t i = 0; i < 25 * 25; i++)
        sum += depth(material, i % 25, i / 25);
    return sum;
}

static void pour(const char *material, int32_t measures, int32_t q, int32_t r)
{
    Column column = matter_get(world, (Hex){q, r});
    column_pour(world, &column, ref(SECTION_MATERIALS, material), measures);
    matter_set(world, (Hex){q, r}, &column);
    publish();
}

/* Along row 5, two steps deep. It crosses from one chunk into the next at q = 16. */
static void dig_trench(int32_t first, int32_t last)
{
    for (int32_t i = 0; i < 25 * 25; i++)
        tile_set(world, LAYER_HEIGHT, (Hex){i % 25, i / 25}, 2);
    for (int32_t q = first; q <= last; q++)
        set_tile(LAYER_HEIGHT, q, 5, 0);
}

static const char *surface_at(int32_t q, int32_t r)
{
    return tile_surface(world, (Hex){q, r})->id;
}

TEST(sand_slides_into_a_dune_that_adds_to_the_height)
{
    begin("slab");
    pour("sand", 250, 15, 15);
    pass(10);
    assert_int_equal(total("sand"), 250);
    assert_in_range(depth("sand", 15, 15), 20, 28);
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex side = hex_step((Hex){15, 15}, direction, 1), far = hex_step(side, direction, 3);
        assert_in_range(depth("sand", side.q, side.r), 12, 22);
        assert_int_equal(depth("sand", far.q, far.r), 0);
    }
    assert_int_equal(known_height(world, ALL_KNOWING, (Hex){15, 15}), 2);
    assert_string_equal(surface_at(15, 15), "sand");
}

TEST(a_paint_pours_by_a_formula)
{
    begin("dune");
    pass(2);
    for (int32_t away = 0; away < 8; away++)
        assert_int_equal(depth("sand", 12 + away, 12), int_max(0, 40 - 8 * away));
}

TEST(water_finds_its_level_sooner_than_honey)
{
    int32_t rounds[2] = {0};
    for (int32_t i = 0; i < 2; i++) {
        const char *liquid = i ? "honey" : "water";
        begin("slab");
        dig_trench(13, 17);
        pour(liquid, 30, 13, 5);
        for (; depth(liquid, 17, 5) != 6 && rounds[i] < 50; rounds[i]++)
            pass(1);
        for (int32_t q = 13; q <= 17; q++)
            assert_int_equal(depth(liquid, q, 5), 6);
    }
    assert_true(rounds[0] < rounds[1]);
}

TEST(honey_and_sand_sink_under_water_and_push_it_aside)
{
    for (int32_t i = 0; i < 2; i++) {
        begin("slab");
        dig_trench(15, 16);
        pour("water", 12, 15, 5);
        pour("water", 12, 16, 5);
        pour(i ? "sand" : "honey", 8, 15, 5);
        pass(3);
        assert_int_equal(depth("honey", 16, 5), i ? 0 : 4);
        assert_int_equal(depth("water", 15, 5), i ? 8 : 12);
        assert_int_equal(depth("water", 16, 5), i ? 16 : 12);
    }
}

TEST(a_stream_runs_to_the_sea_until_sand_or_a_wall_dams_it)
{
    for (int32_t i = 0; i < 2; i++) {
        begin("slab");
        dig_trench(13, 19);
        lay("spring", 13, 5);
        lay("sea", 19, 5);
        pass(15);
        assert_in_range(depth("water", 18, 5), 1, 11);
        assert_in_range(depth("water", 15, 5), 1, 11);
        Id wall = i ? put("wax-wall", NEUTRAL, 16, 5) : 0;
        if (!wall)
            pour("sand", 70, 16, 5);
        pass(7);
        assert_string_equal(surface_at(13, 5), "deep-water");
        assert_in_range(depth("water", 18, 5), 0, 1);
        pass(3);
        assert_int_equal(depth("water", 18, 5) > 1, wall != 0); /* wax does not last */
    }
}

TEST(smoke_drifts_one_tile_a_round_and_expires)
{
    for (int32_t wind = 0; wind < HEX_DIRECTIONS; wind++) {
        begin("moor");
        EDIT(Game, world, world->game)->wind = wind;
        pour("smoke", 3, 15, 15);
        for (int32_t round = 1; round <= 3; round++) {
            pass(1);
            Hex there = hex_step((Hex){15, 15}, wind, round);
            assert_int_equal(depth("smoke", there.q, there.r), 3 - round);
            assert_int_equal(total("smoke"), 3 - round);
            assert_int_equal(tile(LAYER_SMOKE, there.q, there.r), 3 - round);
        }
    }
}

TEST(heat_spreads_evenly_and_dies_away)
{
    begin("slab");
    set_tile(LAYER_HEAT, 16, 16, 120);
    pass(1);
    assert_int_equal(tile(LAYER_HEAT, 16, 16), 40);
    for (int32_t i = 1; i < hex_area(2); i++) {
        Hex near = hex_spiral((Hex){16, 16}, i);
        assert_int_equal(tile(LAYER_HEAT, near.q, near.r), i < hex_area(1) ? 10 : 0);
    }
    pass(8);
    assert_int_equal(tile(LAYER_HEAT, 16, 16), 0);
}

TEST(an_ember_lights_resin_and_the_fire_runs_along_it_and_leaves_smoke)
{
    begin("slab");
    for (int32_t q = 13; q <= 17; q++)
        pour("resin", 3, q, 5);
    Id foe = put("dummy", WILD, 17, 5);
    act(put("wizard", 0, 12, 5), "card-ember", 13, 5);
    assert_string_equal(surface_at(13, 5), "flames");
    assert_int_equal(heard(EVENT_REACTED), 1);
    for (int32_t q = 14; q <= 17; q++) {
        assert_int_equal(depth("fire", q, 5), 0);
        pass(1);
        assert_true(depth("fire", q, 5) > 0);
    }
    assert_int_equal(health(foe), DUMMY_HEALTH); /* it has a turn to get out */
    pass(1);
    assert_says_number(SECTION_TERRAINS, "flames", DUMMY_HEALTH - health(foe));
    assert_false(sight_is_clear(world, ALL_KNOWING, (Hex){17, 4}, (Hex){17, 6}));
    pass(6);
    assert_int_equal(total("resin") + total("fire") + total("smoke"), 0);
}

TEST(a_pine_grove_burns_out_and_its_resin_comes_back)
{
    begin("slab");
    set_stock(0, "honey", 1000);
    lay("pine", 10, 10);
    lay("pine", 11, 10);
    pass(30);
    int32_t seeped = total("resin");
    pass(1);
    assert_int_equal(total("resin"), seeped);
    pour("fire", 1, 9, 10);
    pass(3);
    assert_true(depth("fire", 11, 10) > 0);
    pass(40);
    assert_false(sim_is_over(sim));
    assert_int_equal(total("fire"), 0);
    assert_true(total("resin") > seeped / 2);
}

TEST(water_boils_into_steam_and_puts_out_a_fire)
{
    begin("slab");
    dig_trench(6, 6);
    pour("water", 10, 6, 5);
    act(put("wizard", 0, 5, 5), "card-ember", 6, 5);
    assert_int_equal(depth("steam", 6, 5), 3);
    assert_int_equal(depth("water", 6, 5), 7);
    assert_false(sight_is_clear(world, ALL_KNOWING, (Hex){5, 5}, (Hex){7, 5}));
    pass(4);
    assert_int_equal(depth("water", 6, 5), 7);
    pour("fire", 4, 6, 5);
    pass(1);
    assert_int_equal(depth("fire", 6, 5), 0);
}

TEST(hail_freezes_water_and_the_ice_thaws_again)
{
    begin("slab");
    dig_trench(6, 6);
    pour("water", 20, 6, 5);
    assert_string_equal(surface_at(6, 5), "deep-water");
    act(put("wizard", 0, 5, 5), "card-hail", 6, 5);
    assert_string_equal(surface_at(6, 5), "ice");
    assert_int_equal(known_height(world, ALL_KNOWING, (Hex){6, 5}), 1); /* it floats */
    pass(12);
    assert_int_equal(depth("water", 6, 5), 20);
}

TEST(frost_and_winter_freeze_water_and_a_frozen_lake_bears_a_walker)
{
    begin("moor");
    dig_trench(6, 6);
    pour("water", 10, 6, 5);
    lay("frost", 6, 5);
    lay("lake", 10, 10);
    Id hiker = put("hiker", 0, 9, 10);
    assert_int_not_equal(attempt(0, "move piece=%d tile=10,10", hiker), ERR_NONE);
    pass(9);
    assert_int_equal(depth("ice", 6, 5), 10);
    assert_string_equal(surface_at(10, 10), "lake");
    pass(2);
    assert_string_equal(surface_at(10, 10), "ice");
    lay("rock", 11, 10);
    move(hiker, 10, 10);
    assert_at(hiker, 10, 10);
    move(hiker, 9, 10);
    pass(12);
    assert_string_equal(surface_at(10, 10), "lake");
}

TEST(honey_slows_and_flames_burn_as_the_preview_says)
{
    begin("slab");
    Id flier = put("wizard", 0, 5, 5);
    pour("honey", 2, 6, 5);
    move(flier, 6, 5);
    assert_int_equal(piece(flier)->stride, 0); /* of 3 */
    pour("fire", 2, 7, 5);
    assert_hit(foresee("move piece=%d tile=7,5", flier), flier, 100, 3, 3);
    move(flier, 7, 5);
    assert_int_equal(health(flier), 997);
    assert_says_number(SECTION_TERRAINS, "flames", 3);
}

TEST(a_shock_runs_through_connected_water_as_the_preview_says)
{
    begin("slab");
    for (int32_t q = 6; q <= 12; q++)
        pour("water", 1, q, 5);
    lay("lake", 8, 6);
    pour("ice", 1, 10, 5);
    Id wizard = put("wizard", 0, 5, 5), wet = put("dummy", WILD, 9, 5);
    Id afloat = put("dummy", WILD, 8, 6), dry = put("dummy", WILD, 7, 4);
    Id beyond_ice = put("dummy", WILD, 11, 5);
    const Preview *preview = foresee("act piece=%d action=card-spark tile=6,5", wizard);
    assert_int_equal(marks(preview, MARK_AREA), 5);
    assert_int_equal(preview->hits.count, 2);
    assert_hit(preview, wet, 100, 6, 8);
    act(wizard, "card-spark", 6, 5);
    assert_int_equal(heard(EVENT_CONDUCTED), 5);
    assert_in_range(health(wet), 992, 994);
    assert_in_range(health(afloat), 992, 994);
    assert_int_equal(piece(wet)->status[0], 0); /* only the shock runs on, and not its daze */
    assert_int_equal(health(dry) + health(beyond_ice), 2 * DUMMY_HEALTH);
    act(wizard, "card-ember", 6, 5);
    assert_int_equal(heard(EVENT_CONDUCTED), 5);
}

TEST(a_shock_reaches_so_many_tiles_and_its_preview_only_known_water)
{
    begin("slab", .fog = true);
    for (int32_t i = 0; i < 25 * 25; i++)
        tile_set(world, material_layer(ref(SECTION_MATERIALS, "water")), (Hex){i % 25, i / 25}, 1);
    Id wizard = put("wizard", 0, 10, 10), hidden = put("dummy", WILD, 14, 10);
    Id far = put("dummy", WILD, 17, 10);
    const Preview *preview = foresee("act piece=%d action=card-spark tile=11,10", wizard);
    assert_int_equal(marks(preview, MARK_AREA), hex_area(3));
    assert_int_equal(preview->hits.count, 1);
    act(wizard, "card-spark", 11, 10);
    assert_int_equal(heard(EVENT_CONDUCTED), hex_area(3));
    assert_true(health(wizard) < DUMMY_HEALTH && health(hidden) < DUMMY_HEALTH);
    assert_true(hex_area(5) > MAX_CONDUCTING_TILES);
    assert_int_equal(health(far), DUMMY_HEALTH);
}

TEST(the_sandbox_pours_and_mops)
{
    begin("sandbox", .as_made = true);
    play("pour material=honey tile=21,18");
    assert_int_equal(depth("honey", 21, 18), MEASURES_PER_STEP);
    play("pour material=fire tile=21,18");
    play("mop tile=21,18");
    for (LayerId layer = LAYER_SMOKE; layer <= LAYER_MATTER_10; layer++)
        assert_int_equal(known(layer, 21, 18), 0);
    begin("slab");
    refuse(ERR_NOT_ALLOWED, "pour material=honey tile=5,5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sand_slides_into_a_dune_that_adds_to_the_height),
        cmocka_unit_test(a_paint_pours_by_a_formula),
        cmocka_unit_test(water_finds_its_level_sooner_than_honey),
        cmocka_unit_test(honey_and_sand_sink_under_water_and_push_it_aside),
        cmocka_unit_test(a_stream_runs_to_the_sea_until_sand_or_a_wall_dams_it),
        cmocka_unit_test(smoke_drifts_one_tile_a_round_and_expires),
        cmocka_unit_test(heat_spreads_evenly_and_dies_away),
        cmocka_unit_test(an_ember_lights_resin_and_the_fire_runs_along_it_and_leaves_smoke),
        cmocka_unit_test(a_pine_grove_burns_out_and_its_resin_comes_back),
        cmocka_unit_test(water_boils_into_steam_and_puts_out_a_fire),
        cmocka_unit_test(hail_freezes_water_and_the_ice_thaws_again),
        cmocka_unit_test(frost_and_winter_freeze_water_and_a_frozen_lake_bears_a_walker),
        cmocka_unit_test(honey_slows_and_flames_burn_as_the_preview_says),
        cmocka_unit_test(a_shock_runs_through_connected_water_as_the_preview_says),
        cmocka_unit_test(a_shock_reaches_so_many_tiles_and_its_preview_only_known_water),
        cmocka_unit_test(the_sandbox_pours_and_mops),
    };
    return cmocka_run_group_tests(tests, use_slab, end_games);
}
