/* Each card of the standard pack does what its text says. */
#include "tests/unit/rules/standard.h"

static bool was_played[MAX_CARDS_REF + 1];

static void play_card(const char *id, int32_t q, int32_t r)
{
    Card *card = ADD(Card, world, 0);
    card->def = ref(SECTION_CARDS, id);
    card->pile = PILE_HAND;
    publish();
    play("play card=%d tile=%d,%d", card->id, q, r);
    was_played[card->def] = true;
}

/* Dummies or mates at 0, 1, 2 and 3 tiles to the east of [10, 10], at which the card is played. */
static Id row[4];

static void play_on_a_row(const char *card, const char *kind)
{
    begin("yard");
    for (int32_t i = 0; i < COUNT_OF(row); i++)
        row[i] = put(kind, strcmp(kind, "dummy") == 0 ? WILD : 0, 10 + i, 10);
    play_card(card, 10, 10);
}

TEST(ember_burns_one_tile)
{
    play_on_a_row("ember", "dummy");
    assert_blow(row[0], "card-ember", "fire", 100);
    assert_int_equal(health(row[1]), DUMMY_HEALTH);
}

TEST(hail_freezes_and_chills_a_tile_and_those_around_it)
{
    play_on_a_row("hail", "dummy");
    assert_blow(row[1], "card-hail", "frost", 100);
    assert_int_equal(health(row[2]), DUMMY_HEALTH);
    const ModifierDef *chill = modifier_def(effect_of("card-hail", "modify"));
    assert_true(chill->percent[STAT_speed] < 0 && chill->add[STAT_evasion] < 0);
    assert_status(row[1], "card-hail", SECTION_CARDS, "hail");
}

TEST(nettle_poisons_one_unit)
{
    play_on_a_row("nettle", "dummy");
    assert_blow(row[0], "card-nettle", "venom", 100);
    const Effect *poison = effect_of("card-nettle", "modify");
    int32_t before = health(row[0]), bite = -modifier_def(poison)->add[STAT_regen];
    assert_says_number(SECTION_MODIFIERS, modifier_def(poison)->id, bite);
    assert_status(row[0], "card-nettle", SECTION_CARDS, "nettle");
    assert_int_equal(health(row[0]), before - poison->turns * bite);
    assert_int_equal(health(row[1]), DUMMY_HEALTH);
}

TEST(spark_shocks_and_dazes)
{
    play_on_a_row("spark", "dummy");
    assert_blow(row[0], "card-spark", "shock", 100);
    assert_status(row[0], "card-spark", SECTION_CARDS, "spark");
    Id boss = put("hornet-queen", WILD, 3, 3);
    play_card("spark", 3, 3);
    assert_int_equal(piece(boss)->points, kind_def("hornet-queen")->stats[STAT_max_points] - 1);
}

TEST(gust_throws_units_away_from_a_tile_and_collisions_hurt)
{
    begin("yard");
    Id thrown = put("dummy", WILD, 11, 10), stopped = put("dummy", WILD, 9, 10);
    lay("rock", 8, 10);
    play_card("gust", 10, 10);
    int32_t tiles = amount_of("card-gust", "push");
    assert_says_number(SECTION_CARDS, "gust", tiles);
    assert_at(thrown, 11 + tiles, 10);
    assert_int_equal(health(stopped),
                     DUMMY_HEALTH - tiles * effect_of("card-gust", "push")->collision);
}

TEST(mend_heals_a_tile_and_those_around_it)
{
    begin("yard");
    Id near = put("mate", 0, 11, 10), far = put("mate", 0, 12, 10);
    set_field(near, health, 1);
    set_field(far, health, 1);
    play_card("mend", 10, 10);
    assert_int_equal(health(near), 1 + amount_of("card-mend", "heal"));
    assert_int_equal(health(far), 1);
}

TEST(battle_dance_strengthens_bees_and_not_wasps)
{
    play_on_a_row("battle-dance", "dummy");
    assert_int_equal(piece(row[0])->power, 0);
    play_on_a_row("battle-dance", "mate");
    assert_says(SECTION_CARDS, "battle-dance", "within two tiles");
    assert_says_number(SECTION_CARDS, "battle-dance", piece(row[2])->power);
    assert_true(piece(row[2])->power > 0 && piece(row[3])->power == 0);
    assert_status(row[2], "card-battle-dance", SECTION_CARDS, "battle-dance");
}

TEST(second_wind_gives_action_points_back)
{
    begin("yard");
    Id fugitive = put("fugitive", 0, 11, 10), raider = put("raider", WILD, 9, 10);
    set_field(fugitive, points, 0);
    set_field(raider, points, 0);
    play_card("second-wind", 10, 10);
    assert_int_equal(piece(fugitive)->points, amount_of("card-second-wind", "rouse"));
    assert_says_number(SECTION_CARDS, "second-wind", piece(fugitive)->points);
    assert_int_equal(piece(raider)->points, 0);
}

TEST(smoke_pot_blocks_sight)
{
    begin("yard");
    play_card("smoke-pot", 10, 10);
    int32_t rounds = 0;
    for (; !sight_is_clear(world, ALL_KNOWING, (Hex){7, 10}, (Hex){13, 10}) && rounds < 50;
         rounds++)
        pass(1);
    assert_int_equal(rounds, amount_of("card-smoke-pot", "pour"));
    assert_says_number(SECTION_CARDS, "smoke-pot", rounds);
}

TEST(a_honey_trap_is_slow_even_for_fliers)
{
    begin("yard");
    play_card("honey-trap", 10, 10);
    pass(3);
    assert_true(tile_surface(world, (Hex){11, 10})->cost[ref(SECTION_MODES, "fly") - 1] > 1);
    pass(10);
    assert_string_equal(tile_surface(world, (Hex){10, 10})->id, "grass");
}

TEST(an_ember_sets_pitch_alight)
{
    play_on_a_row("pitch", "dummy");
    play_card("ember", 10, 10);
    pass(2);
    assert_true(health(row[1]) < DUMMY_HEALTH);
    assert_int_equal(health(row[3]), DUMMY_HEALTH);
}

TEST(raked_ground_does_not_burn)
{
    play_on_a_row("pitch", "dummy");
    play_card("rake", 10, 10);
    play_card("ember", 10, 10);
    pass(2);
    assert_int_equal(health(row[1]), DUMMY_HEALTH);
}

TEST(a_cloudburst_puts_a_fire_out)
{
    play_on_a_row("pitch", "dummy");
    play_card("ember", 10, 10);
    play_card("cloudburst", 10, 10);
    pass(2);
    assert_int_equal(health(row[1]), DUMMY_HEALTH);
}

TEST(far_sight_lights_a_disc_for_some_rounds)
{
    begin("yard", .fog = true);
    put("worker", 0, 5, 5);
    int32_t radius = action_def("card-far-sight")->radius,
            turns = effect_of("card-far-sight", "reveal")->turns;
    Id inside = put("dummy", WILD, 5 + radius, 5), outside = put("dummy", WILD, 5, 6 + radius);
    assert_false(in_sight(inside));
    play_card("far-sight", 5, 5);
    assert_says_number(SECTION_CARDS, "far-sight", radius);
    assert_says_number(SECTION_CARDS, "far-sight", turns);
    assert_false(in_sight(outside));
    pass(turns);
    assert_true(in_sight(inside));
    pass(1);
    assert_false(in_sight(inside));
}

TEST(barricade_raises_a_wall_that_melts)
{
    begin("yard");
    play_card("barricade", 10, 10);
    assert_false(sight_is_clear(world, ALL_KNOWING, (Hex){9, 10}, (Hex){11, 10}));
    refuse(ERR_TILE_TAKEN, "move piece=%d tile=10,10", put("guard", 0, 9, 10));
    pass(kind_def("wax-wall")->fuse_turns);
    assert_int_equal(count_of("wax-wall"), 0);
}

TEST(wildflowers_bloom_on_a_tile_and_around_it)
{
    begin("yard");
    play_card("wildflowers", 10, 10);
    assert_int_equal(tile(LAYER_FLOWERS, 11, 10), amount_of("card-wildflowers", "bloom"));
    assert_int_equal(tile(LAYER_FLOWERS, 12, 10), 0);
}

TEST(windfall_and_the_honey_cache_give_what_they_say)
{
    const char *const gifts[][2] = {
        {"windfall", "nectar"}, {"windfall", "pollen"}, {"honey-cache", "honey"}};
    for (int32_t i = 0; i < COUNT_OF(gifts); i++) {
        begin("yard");
        put("cellar", 0, 5, 5);
        set_stock(0, gifts[i][1], 0);
        play_card(gifts[i][0], 0, 0);
        char words[32];
        (void)snprintf(words, sizeof words, "%d %s", stock(0, gifts[i][1]), gifts[i][1]);
        assert_true(stock(0, gifts[i][1]) > 0);
        assert_says(SECTION_CARDS, gifts[i][0], words);
    }
}

TEST(overtime_speeds_workers_for_this_round)
{
    begin("yard");
    Id worker = put("worker", 0, 5, 5);
    int32_t usual = piece(worker)->work;
    int32_t percent = modifier_def(effect_of("card-overtime", "modify_team"))->percent[STAT_work];
    play_card("overtime", 0, 0);
    assert_says_number(SECTION_CARDS, "overtime", percent);
    assert_int_equal(piece(worker)->work, usual * (100 + percent) / 100);
    pass(1);
    assert_int_equal(piece(worker)->work, usual);
}

TEST(powder_keg_drops_a_bomb)
{
    play_on_a_row("powder-keg", "dummy");
    pass(1);
    assert_int_equal(health(row[0]), DUMMY_HEALTH);
    pass(1);
    assert_says(SECTION_PIECES, "bomb", "two tiles");
    for (int32_t i = 0; i <= 2; i++)
        assert_blow(row[i], "explode", "fire", 100 - i * action_def("explode")->falloff_percent);
    assert_int_equal(health(row[3]), DUMMY_HEALTH);
}

TEST(firestorm_burns_all_within_two_tiles)
{
    play_on_a_row("firestorm", "mate");
    for (int32_t i = 0; i <= 2; i++)
        assert_blow(row[i], "card-firestorm", "fire",
                    100 - i * action_def("card-firestorm")->falloff_percent);
    assert_int_equal(health(row[3]), DUMMY_HEALTH);
    assert_non_null(card_in(PILE_BURNT, "firestorm"));
}

TEST(the_royal_guard_joins_with_no_housing)
{
    begin("yard");
    play_card("royal-guard", 10, 10);
    assert_int_equal(count_of("guard"), amount_of("card-royal-guard", "summon"));
    assert_says_number(SECTION_CARDS, "royal-guard", count_of("guard"));
    assert_int_equal(piece(newest("guard"))->seat, 0);
}

TEST(a_growth_spurt_enlarges_one_unit)
{
    play_on_a_row("growth-spurt", "mate");
    assert_int_equal(piece(row[0])->size, 2);
    assert_int_equal(piece(row[1])->size, 1);
    assert_says_number(SECTION_MODIFIERS, "grown", health(row[0]) * 100 / DUMMY_HEALTH - 100);
    assert_says_number(SECTION_MODIFIERS, "grown", piece(row[0])->power);
}

TEST(every_card_has_been_played_above)
{
    EACH_REF (card, pack_rules(pack), cards) {
        if (!was_played[card])
            fail_msg("The card %s has no test.", rules_id(pack_rules(pack), SECTION_CARDS, card));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ember_burns_one_tile),
        cmocka_unit_test(hail_freezes_and_chills_a_tile_and_those_around_it),
        cmocka_unit_test(nettle_poisons_one_unit),
        cmocka_unit_test(spark_shocks_and_dazes),
        cmocka_unit_test(gust_throws_units_away_from_a_tile_and_collisions_hurt),
        cmocka_unit_test(mend_heals_a_tile_and_those_around_it),
        cmocka_unit_test(battle_dance_strengthens_bees_and_not_wasps),
        cmocka_unit_test(second_wind_gives_action_points_back),
        cmocka_unit_test(smoke_pot_blocks_sight),
        cmocka_unit_test(a_honey_trap_is_slow_even_for_fliers),
        cmocka_unit_test(an_ember_sets_pitch_alight),
        cmocka_unit_test(far_sight_lights_a_disc_for_some_rounds),
        cmocka_unit_test(barricade_raises_a_wall_that_melts),
        cmocka_unit_test(wildflowers_bloom_on_a_tile_and_around_it),
        cmocka_unit_test(windfall_and_the_honey_cache_give_what_they_say),
        cmocka_unit_test(overtime_speeds_workers_for_this_round),
        cmocka_unit_test(powder_keg_drops_a_bomb),
        cmocka_unit_test(firestorm_burns_all_within_two_tiles),
        cmocka_unit_test(the_royal_guard_joins_with_no_housing),
        cmocka_unit_test(a_growth_spurt_enlarges_one_unit),
        cmocka_unit_test(raked_ground_does_not_burn),
        cmocka_unit_test(a_cloudburst_puts_a_fire_out),
        cmocka_unit_test(every_card_has_been_played_above),
    };
    return cmocka_run_group_tests(tests, use_standard_pack, end_games);
}
