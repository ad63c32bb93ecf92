/* Digging, what rock hides, and the roof, with the standard pack's rock and tools. */
#include "sim/world/matter.h"
#include "sim/world/roof.h"
#include "tests/unit/rules/standard.h"

/* Solid rock with a gallery along row 12 from q = 2 to 12. A cave is buried around [17, 12]. */
static const char mine[] =
    "{\"scenarios\": {\"mine\": {\"turns\": 100, \"featured_seed\": \"mine\", \"map\": {"
    "\"width\": 25, \"height\": 25, \"paints\": [{\"terrain\": \"cave-rock\", \"height\": 3},"
    "{\"terrain\": \"floor\", \"height\": 1, \"outline\": \"capsule(-100, 0, 0, 0, 4)\"},"
    "{\"terrain\": \"floor\", \"outline\": \"23 - from_centre\"},"
    "{\"terrain\": \"ore-vein\", \"buried\": true, \"outline\": \"circle(20, 0, 4)\"}],"
    "\"features\": [{\"prefab\": \"den\", \"count\": 1, \"buried\": true,"
    "\"outline\": \"circle(50, 0, 4)\"}]}}},"
    "\"prefabs\": {\"den\": {\"origin\": [1, 1], \"legend\": {\".\": {\"terrain\": \"floor\"}},"
    "\"rows\": [\"  . .\", \" . . .\", \"  . .\"],"
    "\"pieces\": [{\"kind\": \"battery\", \"at\": [1, 1], \"side\": \"neutral\", \"charges\": "
    "2}]}}}";

static int use_mine(void **state UNUSED)
{
    use_pack(standard_pack_files, bytes_of(mine));
    return 0;
}

static void refresh(Id digger)
{
    set_field(digger, points, piece(digger)->max_points);
}

static void dig_out(Id digger, int32_t q, int32_t r)
{
    while (tile_rock(world, (Hex){q, r})) {
        refresh(digger);
        act(digger, "pick", q, r);
    }
    refresh(digger);
}

static void hollow_out(int32_t q, int32_t r)
{
    lay("floor", q, r);
    set_tile(LAYER_HEIGHT, q, r, 1);
}

/* Leaves [6, 11] as the last rock beside [6, 12], and gives that tile a roof. */
static Id undermine(void)
{
    begin("mine");
    hollow_out(7, 11);
    hollow_out(5, 13);
    hollow_out(6, 13);
    set_tile(LAYER_ROOF, 6, 12, ref(SECTION_TERRAINS, "cave-rock"));
    return put("digger", 0, 6, 12);
}

TEST(rock_is_worn_down_by_its_hardness_to_the_diggers_floor)
{
    begin("mine");
    lay("granite", 6, 11);
    Id digger = put("digger", 0, 6, 12);
    act(digger, "pick", 6, 11);
    act(digger, "pick", 6, 11);
    assert_int_equal(known(LAYER_WEAR, 6, 11), 4);
    assert_string_equal(terrain_at(6, 11), "granite");
    act(digger, "pick", 6, 11);
    assert_string_equal(terrain_at(6, 11), "floor");
    assert_int_equal(tile(LAYER_HEIGHT, 6, 11), 1);
    assert_int_equal(tile(LAYER_WEAR, 6, 11), 0);
    assert_int_equal(heard_at(EVENT_DUG, 0).subject, ref(SECTION_TERRAINS, "granite"));
    refuse(ERR_TILE_UNFIT, "act piece=%d action=pick tile=6,11", digger);
    lay("bedrock", 6, 13);
    refuse(ERR_TILE_UNFIT, "act piece=%d action=pick tile=6,13", digger);
}

TEST(a_vein_shows_only_at_a_face_and_leaves_ore)
{
    begin("mine");
    Id digger = put("digger", 0, 12, 12);
    assert_int_equal(tile(LAYER_BURIED, 14, 12), ref(SECTION_TERRAINS, "ore-vein"));
    assert_int_equal(known(LAYER_TERRAIN, 14, 12), ref(SECTION_TERRAINS, "cave-rock"));
    dig_out(digger, 13, 12);
    assert_int_equal(known(LAYER_TERRAIN, 14, 12), ref(SECTION_TERRAINS, "ore-vein"));
    move(digger, 13, 12);
    dig_out(digger, 14, 12);
    move(digger, 14, 12);
    assert_int_equal(stock(0, "ore"), 1);
}

TEST(no_view_holds_what_is_buried_even_without_fog)
{
    begin("mine");
    const World *view = sim_view(sim, 0);
    assert_true(world->game->revealed);
    set_tile(LAYER_BURIED, 3, 3, ref(SECTION_TERRAINS, "gold-vein"));
    assert_null(view->state.layers[0][LAYER_BURIED].chunks);
    assert_int_equal(world->state.tables[TABLE_SLEEPER].rows.count, 1);
    assert_int_equal(view->state.tables[TABLE_SLEEPER].rows.count, 0);
    assert_int_equal(count_of("battery"), 0);
}

TEST(a_knock_shows_veins_and_hollows_but_not_what_is_in_a_cave)
{
    begin("mine");
    Id digger = put("digger", 0, 12, 12);
    play("act piece=%d action=knock", digger);
    assert_string_equal(terrain_at(14, 12), "ore-vein");
    assert_string_equal(terrain_at(16, 12), "hollow-rock");
    assert_string_equal(terrain_at(18, 12), "cave-rock");
    assert_int_equal(count_of("battery"), 0);
}

TEST(a_cave_opens_whole_and_wakes_what_is_in_it)
{
    begin("mine");
    Id digger = put("digger", 0, 12, 12);
    for (int32_t q = 13; q <= 15; q++) {
        assert_int_equal(heard(EVENT_CAVE_OPENED), 0);
        dig_out(digger, q, 12);
        move(digger, q, 12);
    }
    assert_int_equal(heard(EVENT_CAVE_OPENED), 1);
    assert_string_equal(terrain_at(18, 12), "floor");
    assert_int_equal(tile(LAYER_HEIGHT, 18, 12), 1);
    assert_int_equal(piece(newest("battery"))->charges, 2);
    assert_int_equal(world->state.tables[TABLE_SLEEPER].rows.count, 0);
    pass(3);
    assert_int_equal(heard(EVENT_CRACKED), 0);
}

TEST(a_loose_roof_is_foretold_warns_for_a_turn_and_falls_as_sand)
{
    Id digger = undermine();
    const Preview *preview = foresee("act piece=%d action=pick tile=6,11", digger);
    assert_int_equal(marks(preview, MARK_RISK), 1);
    assert_true(is_marked(preview, MARK_RISK, 6, 12));
    act(digger, "pick", 6, 11);
    assert_int_equal(known(LAYER_CRACKS, 6, 12), ROOF_CRACKED);
    assert_int_equal(heard(EVENT_CRACKED), 1);
    pass(1);
    assert_int_equal(known(LAYER_CRACKS, 6, 12), ROOF_FALLING);
    assert_int_equal(heard(EVENT_HURT), 0);
    pass(1);
    assert_int_equal(heard(EVENT_CRUMBLED), 1);
    assert_int_equal(heard_at(EVENT_HURT, 0).amount, 10);
    int32_t sand = 0;
    for (int32_t i = 0; i < hex_area(6); i++)
        sand += tile_get(world, material_layer(ref(SECTION_MATERIALS, "sand")),
                         hex_spiral((Hex){6, 12}, i));
    assert_int_equal(sand, 24);
    pass(3);
    assert_int_equal(heard(EVENT_CRUMBLED), 1);
}

TEST(a_prop_mends_cracks_until_a_bomb_knocks_it_away)
{
    Id digger = undermine();
    act(digger, "pick", 6, 11);
    pass(1);
    act(digger, "set-prop", 5, 12);
    assert_int_equal(tile(LAYER_CRACKS, 6, 12), ROOF_SOUND);
    pass(3);
    assert_int_equal(heard(EVENT_CRUMBLED), 0);

    act(digger, "blasting-bomb", 4, 12);
    move(digger, 10, 12);
    pass(2);
    assert_int_equal(count_of("pit-prop"), 0);
    assert_int_equal(tile(LAYER_CRACKS, 6, 12), ROOF_FALLING);
    assert_int_equal(heard(EVENT_CRUMBLED), 0);
}

TEST(a_bomb_digs_outwards_and_cracks_just_what_was_foretold)
{
    begin("mine");
    lay("granite", 5, 13);
    lay("gold-vein", 6, 11);
    lay("ore-vein", 6, 13);
    Id digger = put("digger", 0, 9, 12);
    const Preview *preview = foresee("act piece=%d action=blasting-bomb tile=6,12", digger);
    Layer foretold = {world->state.extent};
    EACH_ITEM (MarkedTile, marked, preview->marks) {
        if (marked->mark == MARK_RISK)
            layer_set(&foretold, marked->tile, ROOF_FALLING);
    }
    assert_true(marks(preview, MARK_RISK) > 0);
    act(digger, "blasting-bomb", 6, 12);
    pass(2);
    for (int32_t i = 0; i < hex_area(5); i++) {
        Hex at = hex_spiral((Hex){6, 12}, i);
        assert_int_equal(tile_get(world, LAYER_CRACKS, at), layer_get(&foretold, at));
    }
    layer_free(&foretold);
    assert_string_equal(terrain_at(6, 10), "floor");
    assert_string_equal(terrain_at(6, 9), "cave-rock");
    assert_int_equal(tile(LAYER_WEAR, 5, 13), 4);
    assert_string_equal(terrain_at(4, 14), "floor");
    assert_string_equal(terrain_at(6, 11), "floor");
    assert_int_equal(count_of("ore-lump"), 1);
    assert_int_equal(count_of("nugget"), 0);
}

TEST(a_pick_keeps_gold_whole)
{
    begin("mine");
    lay("gold-vein", 6, 11);
    dig_out(put("digger", 0, 6, 12), 6, 11);
    pass(1);
    assert_int_equal(stock(0, "gold"), 1);
}

TEST(the_text_gives_each_hardness)
{
    static const char *const rocks[] = {"cave-rock", "granite", "ore-vein", "gold-vein", "chalk"};
    begin("mine");
    for (int32_t i = 0; i < COUNT_OF(rocks); i++)
        assert_says_number(
            SECTION_TERRAINS, rocks[i],
            DEF(world->rules, terrains, ref(SECTION_TERRAINS, rocks[i]))->rock.hardness);
    assert_says_number(SECTION_ACTIONS, "pick", amount_of("pick", "dig"));
    assert_says_number(SECTION_ACTIONS, "knock", action_def("knock")->radius);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rock_is_worn_down_by_its_hardness_to_the_diggers_floor),
        cmocka_unit_test(a_vein_shows_only_at_a_face_and_leaves_ore),
        cmocka_unit_test(no_view_holds_what_is_buried_even_without_fog),
        cmocka_unit_test(a_knock_shows_veins_and_hollows_but_not_what_is_in_a_cave),
        cmocka_unit_test(a_cave_opens_whole_and_wakes_what_is_in_it),
        cmocka_unit_test(a_loose_roof_is_foretold_warns_for_a_turn_and_falls_as_sand),
        cmocka_unit_test(a_prop_mends_cracks_until_a_bomb_knocks_it_away),
        cmocka_unit_test(a_bomb_digs_outwards_and_cracks_just_what_was_foretold),
        cmocka_unit_test(a_pick_keeps_gold_whole),
        cmocka_unit_test(the_text_gives_each_hardness),
    };
    return cmocka_run_group_tests(tests, use_mine, end_games);
}
