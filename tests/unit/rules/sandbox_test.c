/* The sandbox's editor, and the prefabs that it stamps and saves. */
#include "tests/unit/rules/fixture.h"

TEST(the_editor_is_refused_in_any_other_scenario)
{
    const char *const commands[] = {"paint terrain=sand tile=5,5",
                                    "shape terrain=sand text=x",
                                    "raise tile=5,5",
                                    "lower tile=5,5",
                                    "sow tile=5,5",
                                    "place kind=guard tile=5,5",
                                    "place_foe kind=wasp tile=5,5",
                                    "erase tile=24,24",
                                    "stamp prefab=camp tile=5,5",
                                    "toggle_fog",
                                    "set_season season=winter",
                                    "set_season_length days=1"};
    begin("year");
    for (int32_t i = 0; i < COUNT_OF(commands); i++)
        refuse(ERR_NOT_ALLOWED, "%s", commands[i]);
    refuse(ERR_NOT_ALLOWED, "release piece=%d", newest("queen"));
}

TEST(resources_are_endless_and_nothing_is_locked_lost_or_ranked)
{
    begin("sandbox");
    int32_t before = stock(0, "wax");
    play("build kind=tower tile=23,24");
    play("erase tile=24,24");
    put("eater", 0, 5, 5);
    pass(10);
    assert_int_equal(stock(0, "wax"), before);
    assert_int_equal(count_of("eater"), 1);
    assert_false(sim_is_over(sim) || setup_is_ranked(sim_setup(sim)));
}

TEST(the_fog_starts_off_and_can_be_turned_on_and_off)
{
    begin("sandbox", .as_made = true);
    play("place_foe kind=dummy tile=5,5");
    assert_true(in_sight(newest("dummy")));
    play("toggle_fog");
    assert_false(in_sight(newest("dummy")));
    play("toggle_fog");
    assert_true(in_sight(newest("dummy")));
}

TEST(the_season_and_its_length_can_be_set)
{
    begin("sandbox");
    Id eater = put("eater", 0, 5, 5);
    play("set_season season=winter");
    assert_int_equal(piece(eater)->upkeep, 200);
    play("set_season_length days=1");
    pass(4);
    assert_int_equal(world->game->season, ref(SECTION_SEASONS, "spring"));
    assert_int_equal(piece(eater)->upkeep, 100);
}

TEST(a_tile_is_painted_raised_lowered_and_sown)
{
    begin("sandbox");
    play("sow tile=5,5");
    assert_int_equal(tile(LAYER_FLOWERS, 5, 5), 5);
    play("paint terrain=sand tile=5,5");
    assert_string_equal(terrain_at(5, 5), "sand");
    assert_int_equal(tile(LAYER_FLOWERS, 5, 5), 0);
    for (int32_t i = 0; i < 20; i++) {
        play("raise tile=5,5");
        play("lower tile=6,5");
    }
    assert_int_equal(tile(LAYER_HEIGHT, 5, 5), 15);
    assert_int_equal(tile(LAYER_HEIGHT, 6, 5), 0);
}

TEST(a_typed_outline_paints_what_is_inside_it)
{
    begin("sandbox");
    play("shape terrain=lake text=circle(0, 0, 15)");
    for (int32_t i = 0; i < hex_area(3); i++) {
        Hex at = hex_spiral((Hex){12, 12}, i);
        assert_string_equal(terrain_at(at.q, at.r), i < 7 ? "lake" : "grass");
    }
    refuse(ERR_MALFORMED, "shape terrain=lake text=circle(0, 0");
    assert_contains(refusal.message, "column 12");
    refuse(ERR_MALFORMED, "shape terrain=lake text=count(wasp)");
    refuse(ERR_BAD_COMMAND, "shape terrain=lake");
}

TEST(an_outline_of_the_largest_numbers_is_still_an_outline)
{
    begin("sandbox");
    play("shape terrain=lake text=capsule(-1000000000, 0, 1000000000 * 9, 1 / 0, 5)");
    assert_string_equal(terrain_at(0, 12), "lake");
    assert_string_equal(terrain_at(0, 11), "grass");
    play("shape terrain=sand text=circle(0, 0, -1000000000) + noise(0, -1000000000) / 2");
    assert_string_equal(terrain_at(12, 12), "lake");
}

TEST(anything_can_be_placed_on_either_side_and_erased)
{
    begin("sandbox");
    EACH_REF (kind, world->rules, pieces) {
        const KindDef *def = DEF(world->rules, pieces, kind);
        int32_t before = count_of(def->id);
        play("place kind=%s tile=5,5 rotation=1", def->id);
        play("place_foe kind=%s tile=6,5 rotation=1", def->id);
        assert_int_equal(count_of(def->id), before + 2);
        pass(1);
        EACH_ROW (Piece, row, &world->state) {
            if (row->at.r < 24)
                piece_remove(world, row, EVENT_VANISHED, NULL);
        }
        publish();
    }
    play("place kind=store tile=15,15");
    refuse(ERR_TILE_TAKEN, "place_foe kind=wasp tile=17,15");
    play("erase tile=17,15");
    assert_int_equal(count_of("store"), 0);
}

TEST(a_bomb_that_is_erased_does_not_go_off)
{
    begin("sandbox");
    Id guard = put("guard", 0, 6, 5);
    play("place kind=bomb tile=5,5");
    play("erase tile=5,5");
    assert_int_equal(count_of("bomb"), 0);
    assert_int_equal(health(guard), 100);
}

TEST(a_full_team_is_told_so)
{
    begin("sandbox");
    while (piece_add(world, (Placement){ref(SECTION_PIECES, "worker"), .at = {5, 5}})) {
    }
    publish();
    refuse(ERR_NO_ROOM, "place kind=guard tile=9,9");
    refuse(ERR_NO_ROOM, "build kind=hut tile=23,24");
}

TEST(a_route_that_was_played_becomes_an_enemys_patrol)
{
    begin("sandbox");
    play("place kind=wasp tile=5,5");
    Id tame = newest("wasp");
    play("record piece=%d", tame);
    move(tame, 8, 5);
    play("release piece=%d", tame);
    Id wasp = newest("wasp");
    assert_int_equal(piece(wasp)->team, TEAM_WILD);
    for (int32_t round = 0; round < 3; round++) {
        pass(1);
        assert_at(wasp, round % 2 ? 8 : 5, 5);
    }
}

/* The camp is a queen, a lookout that faces direction 1, and then clover, in a row to the east. */
static void assert_camp(Hex at, int32_t rotation)
{
    Hex second = hex_step(at, rotation, 1), third = hex_step(at, rotation, 2);
    assert_string_equal(terrain_at(second.q, second.r), "sand");
    assert_string_equal(terrain_at(third.q, third.r), "clover");
    assert_int_equal(tile(LAYER_HEIGHT, third.q, third.r), 2);
    assert_int_equal(tile(LAYER_FLOWERS, third.q, third.r), 3);
    assert_at(newest("queen"), at.q, at.r);
    const Piece *lookout = piece(newest("lookout"));
    assert_at(lookout->id, second.q, second.r);
    assert_int_equal(lookout->facing, (1 + rotation) % 6);
    assert_int_equal(lookout->seat, 0);
}

TEST(a_prefab_is_imprinted_at_an_offset_and_a_rotation)
{
    for (int32_t rotation = 0; rotation < 6; rotation++) {
        begin("sandbox");
        Hex tip = hex_step((Hex){7, 9}, rotation, 2);
        const Preview *preview = foresee("stamp prefab=camp tile=7,9 rotation=%d", rotation);
        assert_int_equal(marks(preview, MARK_AREA), 3);
        assert_true(is_marked(preview, MARK_AREA, tip.q, tip.r));
        play("stamp prefab=camp tile=7,9 rotation=%d", rotation);
        assert_camp((Hex){7, 9}, rotation);
    }
}

TEST(what_hangs_over_the_edge_is_left_out)
{
    begin("sandbox");
    play("stamp prefab=camp tile=24,5");
    assert_int_equal(count_of("queen"), 2);
    assert_int_equal(count_of("lookout"), 0);
}

/* Saves the sandbox, and goes on with a pack that has the saved file in it. */
static void save(Export export)
{
    Buffer file = {0};
    assert_ok(pack_export(pack, sim, 0, &export, &file, &fault));
    use_pack(test_pack_files, buffer_bytes(&file));
    buffer_free(&file);
}

TEST(a_patch_that_is_saved_can_be_stamped_again)
{
    begin("sandbox");
    play("stamp prefab=camp tile=7,9 rotation=2");
    save((Export){.id = bytes_of("copy"), .centre = {7, 9}, .radius = 2});
    begin("sandbox");
    play("stamp prefab=copy tile=15,4 rotation=3");
    assert_camp((Hex){15, 4}, 5);
}

TEST(a_sandbox_that_is_saved_is_a_scenario_without_the_editor)
{
    begin("sandbox", .as_made = true);
    play("stamp prefab=camp tile=7,9 rotation=2");
    play("place_foe kind=wasp tile=20,3");
    play("set_season season=autumn");
    save((Export){.scenario = true, .id = bytes_of("mine")});
    begin("mine", .as_made = true);
    assert_camp((Hex){7, 9}, 2);
    assert_at(newest("wasp"), 20, 3);
    assert_int_equal(piece(newest("wasp"))->team, TEAM_WILD);
    assert_int_equal(world->game->season, ref(SECTION_SEASONS, "autumn"));
    refuse(ERR_NOT_ALLOWED, "toggle_fog");
    pass(2);
    assert_false(sim_is_over(sim));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_editor_is_refused_in_any_other_scenario),
        cmocka_unit_test(resources_are_endless_and_nothing_is_locked_lost_or_ranked),
        cmocka_unit_test(the_fog_starts_off_and_can_be_turned_on_and_off),
        cmocka_unit_test(the_season_and_its_length_can_be_set),
        cmocka_unit_test(a_tile_is_painted_raised_lowered_and_sown),
        cmocka_unit_test(a_typed_outline_paints_what_is_inside_it),
        cmocka_unit_test(an_outline_of_the_largest_numbers_is_still_an_outline),
        cmocka_unit_test(anything_can_be_placed_on_either_side_and_erased),
        cmocka_unit_test(a_bomb_that_is_erased_does_not_go_off),
        cmocka_unit_test(a_full_team_is_told_so),
        cmocka_unit_test(a_route_that_was_played_becomes_an_enemys_patrol),
        cmocka_unit_test(a_prefab_is_imprinted_at_an_offset_and_a_rotation),
        cmocka_unit_test(what_hangs_over_the_edge_is_left_out),
        cmocka_unit_test(a_patch_that_is_saved_can_be_stamped_again),
        cmocka_unit_test(a_sandbox_that_is_saved_is_a_scenario_without_the_editor),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
