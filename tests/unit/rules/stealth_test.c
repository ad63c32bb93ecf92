/* Stealth, with the standard pack's pieces. A catcher sees 5 tiles ahead and nothing behind. */
#include "bot/bot.h"
#include "tests/unit/rules/standard.h"

static int use_lawn(void **state UNUSED)
{
    use_pack(standard_pack_files,
             bytes_of("{\"scenarios\": {\"lawn\": {\"turns\": 100, \"featured_seed\": \"lawn\", "
                      "\"max_seats\": 2, \"cones\": true, \"map\": {\"width\": 25, \"height\": 25, "
                      "\"paints\": [{\"terrain\": \"grass\"}]}}}}"));
    return 0;
}

static int32_t watched(int32_t q, int32_t r)
{
    return known(LAYER_WATCHED, q, r);
}

static void scatter(uint64_t *luck, const char *terrain, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        Hex at = hex_spiral((Hex){10, 10}, 1 + test_random(luck, hex_area(5) - 1));
        lay(terrain, at.q, at.r);
    }
}

TEST(a_step_is_noticed_on_just_the_tiles_that_are_shown_as_watched)
{
    uint64_t luck = 1;
    int32_t noticed = 0;
    for (int32_t i = 0; i < test_cases(12, 200); i++) {
        begin("lawn");
        Id catcher = put("catcher", WILD, 10, 10), bee = put("prowler", 0, 1, 1);
        scatter(&luck, "forest", 6);
        scatter(&luck, "tall-grass", 12);
        piece_turn(world, piece(catcher), i % HEX_DIRECTIONS);
        for (int32_t place = 1; place < hex_area(6); place++) {
            Hex at = hex_spiral((Hex){10, 10}, place);
            set_field(catcher, mood, MOOD_PATROL);
            int32_t shown = watched(at.q, at.r);
            piece_move(world, piece(bee), at, 0);
            publish();
            assert_int_equal(piece(catcher)->mood == MOOD_SUSPECT, shown);
            noticed += shown;
        }
    }
    assert_true(noticed > 100);
}

TEST(a_cone_tells_of_no_unseen_watcher_or_wall)
{
    begin("lawn", .fog = true);
    put("catcher", WILD, 10, 10);
    lay("rock", 12, 10);
    assert_int_equal(watched(11, 10), 0);
    fog_light(world, 0, (Hex){10, 10}, 5);
    publish();
    assert_int_equal(watched(14, 10), 1);
    fog_light(world, 0, (Hex){12, 10}, 5);
    publish();
    assert_int_equal(watched(14, 10), 0);
}

TEST(cover_hides_a_bee_from_all_but_the_next_tile)
{
    begin("lawn");
    lay("tall-grass", 11, 10);
    lay("napkin", 12, 10);
    Id catcher = put("catcher", WILD, 10, 10), bee = put("prowler", 0, 12, 10);
    pass(2);
    assert_int_equal(piece(catcher)->mood, MOOD_PATROL);
    move(bee, 11, 10);
    assert_int_equal(heard(EVENT_NOTICED), 1);
    assert_int_equal(watched(13, 10), 2);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(a_move_goes_round_a_cone_and_crisps_if_it_can_in_this_turn)
{
    begin("lawn");
    Id catcher = put("catcher", WILD, 10, 10), bee = put("prowler", 0, 11, 8);
    lay("crisps", 9, 10);
    assert_int_equal(watched(11, 10), 1);
    move(bee, 10, 11);
    assert_at(bee, 10, 11);
    assert_int_equal(piece(catcher)->mood, MOOD_SUSPECT);

    begin("lawn");
    catcher = put("catcher", WILD, 10, 10);
    bee = put("prowler", 0, 11, 9);
    assert_int_equal(marks(foresee("move piece=%d tile=10,11", bee), MARK_PATH), 4);
    move(bee, 10, 11);
    assert_at(bee, 10, 11);
    assert_int_equal(piece(catcher)->mood, MOOD_PATROL);
}

TEST(a_catcher_strolls_at_its_pace_and_a_picnicker_turns_on_the_spot)
{
    begin("lawn");
    Id catcher = put("catcher", WILD, 2, 2), picnicker = put("picnicker", WILD, 10, 10);
    piece_add_waypoint(world, piece(catcher), (Hex){12, 2});
    pass(2);
    assert_at(catcher, 6, 2);
    assert_says_number(SECTION_PIECES, "catcher", 2);
    assert_int_equal(piece(picnicker)->facing, 2);
}

TEST(a_patrol_goes_round_furniture_behind_it_and_turns_to_a_bee_that_it_bumps_into)
{
    begin("lawn");
    Id catcher = put("catcher", WILD, 10, 10), other = put("catcher", WILD, 10, 2);
    put("teapot", NEUTRAL, 9, 10);
    put("prowler", 0, 9, 2);
    piece_add_waypoint(world, piece(catcher), (Hex){7, 10});
    piece_add_waypoint(world, piece(other), (Hex){7, 2});
    pass(1);
    assert_int_equal(piece(other)->mood, MOOD_SUSPECT);
    pass(1);
    assert_at(catcher, 7, 10);
}

TEST(a_noise_turns_heads_at_once_and_draws_a_search_that_ends)
{
    begin("lawn");
    Id near = put("catcher", WILD, 10, 10), far = put("catcher", WILD, 12, 10);
    Id bee = put("prowler", 0, 7, 16);
    act(bee, "toss-seed", 6, 11);
    assert_int_equal(piece(near)->facing, 3);
    assert_int_equal(watched(11, 10), 0);
    assert_int_equal(piece(far)->mood, MOOD_PATROL);
    piece_remove(world, piece(bee), EVENT_VANISHED, NULL);
    pass(1);
    assert_int_equal(hex_distance(piece(near)->at, (Hex){6, 11}), 1);
    pass(4);
    assert_at(near, 10, 10);
    assert_int_equal(piece(near)->mood, MOOD_PATROL);
}

TEST(crisps_rustle)
{
    begin("lawn");
    lay("crisps", 7, 10);
    Id catcher = put("catcher", WILD, 10, 10);
    move(put("prowler", 0, 6, 10), 7, 10);
    assert_int_equal(heard(EVENT_NOISE), 1);
    assert_int_equal(piece(catcher)->facing, 3);
}

TEST(a_bee_has_one_turn_to_get_out_of_sight_before_it_is_netted)
{
    begin("lawn");
    put("catcher", WILD, 10, 10);
    Id bee = put("prowler", 0, 15, 10);
    pass(1);
    assert_string_equal(kind_of(bee), "prowler");
    pass(1);
    assert_string_equal(kind_of(bee), "jarred-bee");
    assert_int_equal(heard(EVENT_CAPTURED), 1);
    refuse(ERR_NOT_ALLOWED, "move piece=%d tile=16,10", bee);
}

TEST(a_prize_slows_its_carrier_and_counts_when_it_is_home)
{
    begin("lawn");
    Id ring = put("gold-ring", NEUTRAL, 6, 5), spoon = put("silver-spoon", NEUTRAL, 7, 5);
    put("hideout", NEUTRAL, 11, 5);
    Id bee = put("prowler", 0, 5, 5);
    move(bee, 8, 5);
    assert_at(ring, 8, 5);
    assert_at(spoon, 7, 5);
    assert_int_equal(piece(bee)->max_points, 3);
    pass(1);
    move(bee, 11, 5);
    assert_false(stands(ring));
    assert_int_equal(heard_at(EVENT_DELIVERED, 0).amount, 250);
    assert_int_equal(piece(bee)->max_points, 5);
}

/* Seat 1's bee is netted with a ring, and the catcher leaves. Gives that bee. */
static Id jar_partner(void)
{
    begin("lawn", 2, .as_made = true);
    put("prowler", 0, 2, 2);
    Id catcher = put("catcher", WILD, 10, 10), partner = put("prowler", 1, 13, 10);
    put("gold-ring", NEUTRAL, 12, 10);
    play_as(1, "move piece=%d tile=12,10", partner);
    pass(1);
    assert_string_equal(kind_of(partner), "jarred-bee");
    assert_int_equal(piece(newest("gold-ring"))->carrier, 0);
    piece_remove(world, piece(catcher), EVENT_VANISHED, NULL);
    publish();
    return partner;
}

TEST(a_partner_frees_a_captive_by_stepping_next_to_it)
{
    Id partner = jar_partner(), rescuer = piece_owned_after(world, 0, NULL)->id;
    move(rescuer, 12, 8);
    pass(3);
    assert_false(world->seats[1]->out);
    assert_string_equal(kind_of(partner), "jarred-bee");
    move(rescuer, 12, 9);
    assert_string_equal(kind_of(partner), "prowler");
    assert_int_equal(piece(newest("gold-ring"))->carrier, partner);
    play_as(1, "move piece=%d tile=14,10", partner);
    assert_at(partner, 14, 10);
}

TEST(a_team_falls_when_nobody_is_left_to_come)
{
    jar_partner();
    put("catcher", WILD, 1, 2);
    pass(2);
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_LOST);
}

TEST(the_heist_is_won_by_the_bot_alone_or_in_a_pair)
{
    const Bot *seated[] = {bot_strongest(), bot_strongest()};
    for (int32_t seats = 1; seats <= 2; seats++) {
        begin("heist", seats, .as_made = true);
        assert_int_equal(count_of("prowler"), 2 * seats);
        bot_play(sim, seated, NULL, NULL);
        assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_noticed_on_just_the_tiles_that_are_shown_as_watched),
        cmocka_unit_test(a_cone_tells_of_no_unseen_watcher_or_wall),
        cmocka_unit_test(cover_hides_a_bee_from_all_but_the_next_tile),
        cmocka_unit_test(a_move_goes_round_a_cone_and_crisps_if_it_can_in_this_turn),
        cmocka_unit_test(a_catcher_strolls_at_its_pace_and_a_picnicker_turns_on_the_spot),
        cmocka_unit_test(
            a_patrol_goes_round_furniture_behind_it_and_turns_to_a_bee_that_it_bumps_into),
        cmocka_unit_test(a_noise_turns_heads_at_once_and_draws_a_search_that_ends),
        cmocka_unit_test(crisps_rustle),
        cmocka_unit_test(a_bee_has_one_turn_to_get_out_of_sight_before_it_is_netted),
        cmocka_unit_test(a_prize_slows_its_carrier_and_counts_when_it_is_home),
        cmocka_unit_test(a_partner_frees_a_captive_by_stepping_next_to_it),
        cmocka_unit_test(a_team_falls_when_nobody_is_left_to_come),
        cmocka_unit_test(the_heist_is_won_by_the_bot_alone_or_in_a_pair),
    };
    return cmocka_run_group_tests(tests, use_lawn, end_games);
}
