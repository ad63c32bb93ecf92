/* Races. "drag" is open road, on which a test lays what it needs, and "circuit"
 * is the standard pack's. A racer has a top speed of 4 and a grip of 1. */
#include "bot/bot.h"
#include "sim/view/advice.h"
#include "tests/unit/rules/standard.h"

/* A triangle, with checkpoints 6 and 12 tiles east of the line. */
static const char drag_pack[] =
    "{\"stretches\": {"
    "  \"mark\": {\"origin\": [1, 1], \"checkpoint\": \"|\","
    "           \"rows\": [\"  |\", \" . | .\", \"  |\"]},"
    "  \"left\": {\"rows\": [\".\"], \"turn\": -2},"
    "  \"corner\": {\"like\": \"mark\", \"turn\": -2}},"
    "\"tracks\": {\"drag\": {\"spacing\": 6,"
    "  \"layout\": [\"mark\", \"mark\", \"corner\", \"straight\", \"straight\", \"left\","
    "             \"straight\", \"straight\", \"left\"]}},"
    "\"themes\": {\"bare\": {\"like\": \"garden\", \"border\": null}},"
    "\"scenarios\": {\"drag\": {\"like\": \"circuit\", \"options\": null,"
    "  \"map\": {\"paints\": [{\"terrain\": \"garden-path\", \"height\": 1}]},"
    "  \"race\": {\"tracks\": [\"drag\"], \"themes\": [\"bare\"], \"laps\": 1}}}}";

static Hex start;

static int use_drag_pack(void **state UNUSED)
{
    use_pack(standard_pack_files, bytes_of(drag_pack));
    return 0;
}

static Id racer_of(int32_t seat)
{
    return piece_owned_after(world, seat, NULL)->id;
}

static Id line_up(int32_t seats)
{
    begin("drag", seats, .as_made = true);
    start = piece(racer_of(0))->at;
    return racer_of(0);
}

/* These count tiles from the start. */

static void steer_as(int32_t seat, int32_t q, int32_t r)
{
    play_as(seat, "steer piece=%d tile=%d,%d", racer_of(seat), start.q + q, start.r + r);
}

static void steer(int32_t q, int32_t r)
{
    steer_as(0, q, r);
}

static void set_going(Id racer, int32_t q, int32_t r, int32_t speed)
{
    piece_move(world, piece(racer), hex_add(start, (Hex){q, r}), 0);
    set_field(racer, drift[0], speed);
}

static void assert_racer(Id racer, int32_t q, int32_t r, int32_t drift_q, int32_t drift_r)
{
    assert_at(racer, start.q + q, start.r + r);
    assert_int_equal(piece(racer)->drift[0], drift_q);
    assert_int_equal(piece(racer)->drift[1], drift_r);
}

static void give(Id racer, const char *item)
{
    set_field(racer, item, ref(SECTION_ACTIONS, item));
}

TEST(a_racer_keeps_its_speed_and_steers_within_its_grip)
{
    Id racer = line_up(1);
    refuse(ERR_OUT_OF_RANGE, "steer piece=%d tile=%d,%d", racer, start.q + 2, start.r);
    refuse(ERR_NOT_ALLOWED, "move piece=%d tile=%d,%d", racer, start.q + 1, start.r);
    steer(1, 0);
    assert_int_equal(sim_turn(sim), 2);
    steer(3, 0);
    assert_racer(racer, 3, 0, 2, 0);
    refuse(ERR_OUT_OF_RANGE, "steer piece=%d tile=%d,%d", racer, start.q + 3, start.r);
    assert_int_equal(marks(foresee("steer piece=%d", racer), MARK_OPTION), 7);
    pass(1);
    assert_racer(racer, 5, 0, 2, 0);
    steer(7, 1);
    assert_racer(racer, 7, 1, 2, 1);
}

TEST(it_can_fly_one_tile_more_than_its_top_speed_but_keeps_no_more)
{
    Id racer = line_up(1);
    set_going(racer, 0, 4, 4);
    steer(5, 4);
    assert_racer(racer, 5, 4, 4, 0);
    assert_says_number(SECTION_PIECES, "racer", 4);
}

TEST(off_road_slows_whatever_crosses_it)
{
    Id racer = line_up(1);
    lay("rough", start.q + 1, start.r + 4);
    set_going(racer, 0, 4, 4);
    pass(1);
    assert_racer(racer, 4, 4, 1, 0);
}

TEST(a_pad_boosts_only_a_racer_that_lands_on_it_and_for_one_round)
{
    Id racer = line_up(1);
    put("boost-pad", NEUTRAL, start.q + 2, start.r + 4);
    put("boost-pad", NEUTRAL, start.q + 8, start.r + 4);
    set_going(racer, 0, 4, 4);
    pass(1);
    assert_racer(racer, 4, 4, 4, 0);
    assert_int_equal(
        marks(foresee("steer piece=%d tile=%d,%d", racer, start.q + 8, start.r + 4), MARK_LATER),
        6);
    pass(2);
    assert_racer(racer, 14, 4, 4, 0);
    assert_int_equal(heard(EVENT_BOOSTED), 1);
}

TEST(an_obstacle_stops_it_dead_as_the_preview_warned)
{
    for (int32_t is_piece = 0; is_piece < 2; is_piece++) {
        Id racer = line_up(1);
        if (is_piece)
            put("finish-flag", NEUTRAL, start.q + 3, start.r + 4);
        else
            lay("toadstools", start.q + 3, start.r + 4);
        set_going(racer, 0, 4, 4);
        assert_true(
            is_marked(foresee("steer piece=%d", racer), MARK_BAD, start.q + 4, start.r + 4));
        pass(1);
        assert_racer(racer, 2, 4, 0, 0);
        assert_int_equal(heard(EVENT_COLLIDED), 1);
    }
}

TEST(a_pit_can_be_crossed_but_landing_in_one_puts_it_back_at_its_checkpoint)
{
    Id racer = line_up(1);
    lay("pond", start.q + 7, start.r);
    lay("pit", start.q + 11, start.r);
    set_going(racer, 5, 0, 3);
    pass(1);
    assert_racer(racer, 8, 0, 3, 0);
    assert_true(is_marked(foresee("steer piece=%d", racer), MARK_BAD, start.q + 11, start.r));
    pass(1);
    assert_racer(racer, 6, 0, 0, 0);
    assert_int_equal(piece(racer)->passed, 1);
    assert_int_equal(heard(EVENT_PUT_BACK), 1);
}

TEST(it_cannot_steer_on_a_slick_unless_it_stands_still)
{
    Id racer = line_up(1);
    lay("mud", start.q, start.r + 4);
    set_going(racer, 0, 4, 2);
    assert_int_equal(marks(foresee("steer piece=%d", racer), MARK_OPTION), 1);
    set_field(racer, drift[0], 0);
    assert_int_equal(marks(foresee("steer piece=%d", racer), MARK_OPTION), 7);
}

TEST(a_skipped_checkpoint_must_be_gone_back_for)
{
    Id racer = line_up(1);
    set_going(racer, 9, 0, 4);
    pass(1);
    assert_int_equal(piece(racer)->passed, 0);
    assert_int_equal(heard(EVENT_SKIPPED), 1);
    assert_int_equal(heard_at(EVENT_SKIPPED, 0).amount, 1);
    set_going(racer, -2, 0, 4);
    pass(1);
    assert_int_equal(heard(EVENT_LAPPED), 0);
    assert_false(sim_is_over(sim));
    pass(3);
    assert_int_equal(piece(racer)->passed, 2);
    set_going(racer, -2, 0, 4);
    pass(1);
    assert_int_equal(heard(EVENT_LAPPED), 1);
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
}

TEST(places_go_by_checkpoints_and_then_by_the_way_to_the_next)
{
    line_up(4);
    set_going(racer_of(0), 9, 0, 0);
    set_going(racer_of(1), 4, 0, 0);
    set_going(racer_of(2), 4, 0, 0);
    set_going(racer_of(3), 5, 0, 2);
    pass(1);
    const int32_t places[] = {4, 2, 2, 1};
    for (int32_t seat = 0; seat < 4; seat++)
        assert_int_equal(piece(racer_of(seat))->place, places[seat]);
}

TEST(of_two_that_finish_in_one_round_the_earlier_over_the_line_wins)
{
    for (int32_t winner = 0; winner < 2; winner++) {
        line_up(2);
        for (int32_t seat = 0; seat < 2; seat++) {
            set_going(racer_of(seat), seat == winner ? -2 : -3, 0, 4);
            set_field(racer_of(seat), passed, 2);
        }
        pass(1);
        assert_int_equal(piece(racer_of(winner))->finish, 500);
        assert_int_equal(sim_result(sim, winner).outcome, OUTCOME_WON);
        assert_int_equal(sim_result(sim, !winner).outcome, OUTCOME_LOST);
    }
}

TEST(all_steer_at_once_and_none_sees_a_choice_before_it_is_flown)
{
    line_up(2);
    give(racer_of(1), "sugar-rush");
    play_as(1, "use_item piece=%d", racer_of(1));
    steer_as(1, 1, 0);
    refuse_as(1, ERR_NOT_YOUR_TURN, "steer piece=%d tile=%d,%d", racer_of(1), start.q, start.r);
    const Piece *seen = FIND(Piece, sim_view(sim, 0), piece(racer_of(1))->seen_as[0]);
    assert_false(seen->armed || seen->steering[0] || !hex_equal(seen->at, start));
    steer_as(0, 1, 0);
    assert_racer(racer_of(0), 1, 0, 1, 0);
    assert_racer(racer_of(1), 1, 0, 3, 0);
}

TEST(a_box_serves_every_racer_with_empty_hands)
{
    line_up(3);
    put("item-box", NEUTRAL, start.q + 1, start.r);
    refuse(ERR_NOT_ALLOWED, "use_item piece=%d", racer_of(0));
    give(racer_of(2), "thunderclap");
    for (int32_t seat = 0; seat < 3; seat++)
        steer_as(seat, 1, 0);
    assert_int_not_equal(piece(racer_of(0))->item, 0);
    assert_int_equal(piece(racer_of(0))->item, piece(racer_of(1))->item);
    assert_int_equal(piece(racer_of(2))->item, ref(SECTION_ACTIONS, "thunderclap"));
}

static void use(int32_t seat, const char *item)
{
    give(racer_of(seat), item);
    play_as(seat, "use_item piece=%d", racer_of(seat));
}

TEST(items_go_off_when_all_have_landed)
{
    line_up(2);
    set_going(racer_of(0), 0, 4, 3);
    set_going(racer_of(1), 1, 4, 3);
    use(0, "thunderclap");
    use(1, "honey-trap");
    pass(1);
    assert_racer(racer_of(0), 3, 4, 3, 0);
    assert_racer(racer_of(1), 4, 4, 1, 0);
    use(0, "sharp-wings");
    pass(1);
    assert_racer(racer_of(0), 6, 4, 2, 0);
    for (int32_t round = 0; round < 3; round++) {
        assert_int_equal(piece(racer_of(0))->grip, round < 2 ? 2 : 1);
        pass(1);
    }
}

static void begin_circuit(int32_t seats, int32_t track, int32_t theme)
{
    begin("circuit", seats, .as_made = true);
    Setup setup = *sim_setup(sim);
    setup.options[0] = track;
    setup.options[1] = theme;
    sim_free(sim);
    sim = sim_new(&setup);
    world = sim_world(sim);
}

typedef struct Choice {
    bool uses_item;
    int32_t steering;
} Choice;

static void choose(int32_t seat, Choice choice)
{
    const Piece *racer = piece(racer_of(seat));
    Hex drifts_to = hex_add(racer->at, (Hex){racer->drift[0], racer->drift[1]});
    Hex tile = hex_spiral(drifts_to, choice.steering);
    if (choice.uses_item)
        attempt(seat, "use_item piece=%d", racer->id);
    if (attempt(seat, "steer piece=%d tile=%d,%d", racer->id, tile.q, tile.r))
        play_as(seat, "steer piece=%d tile=%d,%d", racer->id, drifts_to.q, drifts_to.r);
}

/* Driver d sits in seat (d + shift) % SEATS, and makes the same choices wherever it sits. */
TEST(a_race_goes_the_same_whoever_has_which_seat)
{
    enum { SEATS = 4, ROUNDS = 40 };
    static const char *const items[] = {"thunderclap", "honey-trap", "sugar-rush", "sharp-wings"};
    Piece ends[SEATS];
    for (int32_t shift = 0; shift < SEATS; shift++) {
        uint64_t luck = 8;
        begin_circuit(SEATS, 0, 0);
        for (int32_t i = 0; i < ROUNDS * SEATS; i++) {
            int32_t seat = (i + shift) % SEATS;
            if (test_random(&luck, 4) == 0)
                give(racer_of(seat), items[test_random(&luck, COUNT_OF(items))]);
            bool uses_item = test_random(&luck, 2);
            choose(seat, (Choice){uses_item, test_random(&luck, hex_area(1))});
        }
        for (int32_t driver = 0; driver < SEATS; driver++) {
            const Piece *racer = piece(racer_of((driver + shift) % SEATS));
            if (!shift)
                ends[driver] = *racer;
            assert_true(hex_equal(racer->at, ends[driver].at));
            assert_memory_equal(racer->drift, ends[driver].drift, sizeof racer->drift);
            assert_int_equal(racer->place, ends[driver].place);
        }
    }
}

TEST(a_preview_foretells_the_flight)
{
    uint64_t luck = 3;
    begin_circuit(1, 1, 0);
    while (!sim_is_over(sim)) {
        const Piece *racer = piece(racer_of(0));
        Command steering = command_named("steer");
        assert_true(advice_suggest(sim_view(sim, 0), 0, &steering));
        Command wild = command_aimed(steering, hex_spiral(steering.tile, test_random(&luck, 7)));
        if (test_random(&luck, 4) == 0 && command_is_legal(sim_view(sim, 0), 0, &wild))
            steering = wild;
        const Preview *preview =
            foresee("steer piece=%d tile=%d,%d", racer->id, steering.tile.q, steering.tile.r);
        int32_t steps = marks(preview, MARK_PATH), warned = marks(preview, MARK_BAD);
        forget_events();
        assert_ok(submit(0, &steering));
        assert_int_equal(heard(EVENT_MOVED) - heard(EVENT_PUT_BACK), steps);
        assert_int_equal(heard(EVENT_COLLIDED) || heard(EVENT_PUT_BACK), warned);
        assert_true(warned || hex_equal(racer->at, steering.tile));
    }
}

TEST(a_theme_changes_the_ground_and_not_the_layout)
{
    Hex firsts[2];
    const char *roads[] = {"garden-path", "snow-road"};
    for (int32_t theme = 0; theme < 2; theme++) {
        begin_circuit(1, 1, theme);
        Hex at = piece(racer_of(0))->at;
        assert_string_equal(terrain_at(at.q, at.r), "finish-line");
        assert_string_equal(terrain_at(at.q + 1, at.r), roads[theme]);
        firsts[theme] =
            ((const Checkpoint *)table_first(&world->state.tables[TABLE_CHECKPOINT]))->at;
    }
    assert_true(hex_equal(firsts[0], firsts[1]));
}

TEST(the_strongest_bot_wins_each_track_against_the_weakest)
{
    const Bot *seated[] = {bot_find("weak"), bot_strongest()};
    for (int32_t track = 0; track < 2; track++) {
        begin_circuit(2, track, track);
        bot_play(sim, seated, NULL, NULL);
        assert_int_equal(sim_result(sim, 1).outcome, OUTCOME_WON);
        assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_LOST);
    }
}

TEST(the_last_racer_left_wins)
{
    line_up(2);
    play_as(1, "resign");
    assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_racer_keeps_its_speed_and_steers_within_its_grip),
        cmocka_unit_test(it_can_fly_one_tile_more_than_its_top_speed_but_keeps_no_more),
        cmocka_unit_test(off_road_slows_whatever_crosses_it),
        cmocka_unit_test(a_pad_boosts_only_a_racer_that_lands_on_it_and_for_one_round),
        cmocka_unit_test(an_obstacle_stops_it_dead_as_the_preview_warned),
        cmocka_unit_test(a_pit_can_be_crossed_but_landing_in_one_puts_it_back_at_its_checkpoint),
        cmocka_unit_test(it_cannot_steer_on_a_slick_unless_it_stands_still),
        cmocka_unit_test(a_skipped_checkpoint_must_be_gone_back_for),
        cmocka_unit_test(places_go_by_checkpoints_and_then_by_the_way_to_the_next),
        cmocka_unit_test(of_two_that_finish_in_one_round_the_earlier_over_the_line_wins),
        cmocka_unit_test(all_steer_at_once_and_none_sees_a_choice_before_it_is_flown),
        cmocka_unit_test(a_box_serves_every_racer_with_empty_hands),
        cmocka_unit_test(items_go_off_when_all_have_landed),
        cmocka_unit_test(a_race_goes_the_same_whoever_has_which_seat),
        cmocka_unit_test(a_preview_foretells_the_flight),
        cmocka_unit_test(a_theme_changes_the_ground_and_not_the_layout),
        cmocka_unit_test(the_strongest_bot_wins_each_track_against_the_weakest),
        cmocka_unit_test(the_last_racer_left_wins),
    };
    return cmocka_run_group_tests(tests, use_drag_pack, end_games);
}
