/* The post, the shop, the kitchen and the toys of the standard pack's hub. */
#include "sim/handover.h"
#include "tests/unit/rules/hub.h"

/* NULL if it has not come. */
static const Letter *letter(const char *id)
{
    EACH_ROW (Letter, row, &world->state) {
        if (row->def == ref(SECTION_LETTERS, id))
            return row;
    }
    return NULL;
}

static void send_crates(int32_t count)
{
    while (count--)
        play("buy ware=honey-crate");
}

static void have_delivered(const char *ware)
{
    play("buy ware=%s", ware);
    sleep_for(DEF(world->rules, wares, ref(SECTION_WARES, ware))->days);
}

static void do_chore(const char *chore)
{
    for (int32_t left = DEF(world->rules, chores, ref(SECTION_CHORES, chore))->strokes; left--;)
        play("cook chore=%s", chore);
}

static void cook(const char *base, const char *marinade)
{
    play("add ingredient=%s", base);
    do_chore("chop");
    play("add ingredient=%s", marinade);
    do_chore("marinate");
    do_chore("skewer");
    do_chore("fry");
    do_chore("serve");
}

static void begin_hungry(void)
{
    begin_hub();
    set_out();
    come_home(OUTCOME_LOST);
}

static const Piece *mate_on_a_mission(void)
{
    set_out();
    return piece(put("mate", 0, 10, 10));
}

static void lose_bramble(void)
{
    piece_remove(world, piece(newest("bramble")), EVENT_DIED, NULL);
    publish();
}

TEST(the_first_letter_waits_and_no_other_can_be_read)
{
    begin_hub();
    assert_false(letter("first-frost")->opened);
    refuse(ERR_LOCKED, "read letter=enough");
    play("read letter=first-frost");
    assert_true(letter("first-frost")->opened);
}

TEST(honey_arrives_in_a_day_and_is_answered_the_next)
{
    begin_hub();
    send_crates(1);
    assert_int_equal(stock(0, "gold"), 480);
    assert_int_equal(tally_of("honey-sent"), 0);
    sleep_for(1);
    assert_int_equal(tally_of("honey-sent"), 20);
    assert_null(letter("first-jars"));
    send_crates(1);
    sleep_for(5);
    assert_int_equal(letter("first-jars")->amount, 20);
    assert_null(letter("no-jars"));
}

TEST(a_hive_that_is_sent_nothing_says_so)
{
    begin_hub();
    sleep_for(12);
    assert_non_null(letter("no-jars"));
    assert_int_equal(letter("thin-soup")->amount, 120);
    assert_null(letter("first-jars"));
}

TEST(two_letters_come_a_day_and_a_gift_is_given_once)
{
    begin_hub();
    send_crates(3);
    sleep_for(2);
    assert_int_equal(heard(EVENT_LETTER_CAME), MAX_LETTERS_A_DAY);
    assert_null(letter("sixty-jars"));
    sleep_for(1);
    assert_non_null(letter("sixty-jars"));
    int32_t before = stock(0, "gold");
    play("read letter=thirty-jars");
    play("read letter=thirty-jars");
    assert_int_equal(stock(0, "gold"), before + 3);
}

TEST(letters_answer_quests_losses_deaths_and_bargains)
{
    begin_hub();
    skip_quest("clear-the-shore");
    play("bargain bargain=thistledown");
    sleep_for(1);
    assert_non_null(letter("shore-news"));
    assert_non_null(letter("handwriting"));
    set_out();
    come_home(OUTCOME_WON);
    assert_null(letter("a-bad-day"));
    set_out();
    come_home(OUTCOME_LOST);
    assert_non_null(letter("a-bad-day"));
    assert_null(letter("get-well"));
    set_out();
    lose_bramble();
    come_home(OUTCOME_WON);
    assert_non_null(letter("get-well"));
}

TEST(every_letter_comes_in_some_story)
{
    begin_hub();
    sleep_for(12);
    play("buy ware=ball");
    play("buy ware=radio");
    EACH_ITEM (QuestDef, quest, world->rules->quests)
        skip_quest(quest->id);
    EACH_ITEM (BargainDef, bargain, world->rules->bargains)
        play("bargain bargain=%s", bargain->id);
    set_out();
    lose_bramble();
    come_home(OUTCOME_LOST);
    for (int32_t crate = 0; crate < 6; crate++) {
        send_crates(1);
        sleep_for(4);
    }
    EACH_ITEM (LetterDef, def, world->rules->letters) {
        if (!letter(def->id))
            fail_msg("The letter %s never came.", def->id);
    }
}

TEST(an_order_is_refunded_on_its_day_alone)
{
    begin_hub();
    play("buy ware=radio");
    refuse(ERR_ALREADY_DONE, "buy ware=radio");
    play("take_back ware=radio");
    assert_int_equal(stock(0, "gold"), 500);
    refuse(ERR_NOT_ALLOWED, "take_back ware=radio");
    play("buy ware=radio");
    sleep_for(1);
    refuse(ERR_NOT_ALLOWED, "take_back ware=radio");
    assert_int_equal(count_of("radio"), 0);
    sleep_for(1);
    assert_int_equal(count_of("radio"), 1);
    refuse(ERR_ALREADY_DONE, "buy ware=radio");
}

TEST(the_shop_wants_the_price_and_room_in_the_post)
{
    begin_hub();
    refuse(ERR_LOCKED, "buy ware=wing-wax");
    for (int32_t i = 0; i < MAX_PARCELS; i++)
        play("buy ware=honey-jars");
    refuse(ERR_NO_ROOM, "buy ware=honey-jars");
    sleep_for(1);
    assert_int_equal(tally_of("honey-sent"), 5 * MAX_PARCELS);
    set_stock(0, "gold", 4);
    refuse(ERR_CANNOT_AFFORD, "buy ware=honey-jars");
}

TEST(an_upgrade_goes_on_every_mission)
{
    begin_hub();
    have_delivered("felt-vests");
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(mate_on_a_mission()->armour, 1);
        refuse(ERR_NOT_ALLOWED, "buy ware=ball");
        come_home(OUTCOME_LOST);
    }
}

TEST(the_kitchen_opens_after_a_mission_and_keeps_its_order)
{
    begin_hub();
    refuse(ERR_NOT_ALLOWED, "add ingredient=pignut");
    begin_hungry();
    refuse(ERR_NOT_ALLOWED, "cook chore=fry");
    assert_contains(refusal.message, "chop");
    refuse(ERR_NOT_ALLOWED, "cook chore=chop");
    refuse(ERR_NOT_ALLOWED, "add ingredient=thyme-honey");
    play("add ingredient=rosehip");
    play("cook chore=chop");
    play("add ingredient=pignut");
    do_chore("chop");
    refuse(ERR_LOCKED, "add ingredient=fire-pepper");
}

TEST(a_meal_keeps_and_lasts_for_one_mission)
{
    begin_hungry();
    cook("chanterelle", "thyme-honey");
    assert_int_equal(heard_at(EVENT_SERVED, 0).subject, ref(SECTION_MEALS, "clovers-sunday"));
    refuse(ERR_NOT_ALLOWED, "add ingredient=pignut");
    sleep_for(3);
    const Piece *mate = mate_on_a_mission();
    pass(3);
    assert_int_equal(mate->regen, 2);
    assert_int_equal(mate->armour, 1);
    assert_int_equal(mate->max_points, 5);
    come_home(OUTCOME_WON);
    assert_int_equal(mate_on_a_mission()->armour, 0);
}

TEST(a_half_cooked_meal_does_nothing_and_waits)
{
    begin_hungry();
    play("add ingredient=pignut");
    do_chore("chop");
    assert_int_equal(mate_on_a_mission()->max_health, DUMMY_HEALTH);
    come_home(OUTCOME_WON);
    play("add ingredient=sorrel-juice");
}

TEST(every_choice_of_ingredients_makes_a_meal_of_its_own)
{
    const char *bases[] = {"pignut", "chanterelle", "rosehip"};
    const char *marinades[] = {"thyme-honey", "sorrel-juice", "fire-pepper"};
    bool served[MAX_MEALS_REF + 1] = {true};
    begin_hub();
    have_delivered("spice-tin");
    for (int32_t i = 0; i < 9; i++) {
        set_out();
        come_home(OUTCOME_WON);
        cook(bases[i / 3], marinades[i % 3]);
        assert_false(served[heard_at(EVENT_SERVED, i).subject]);
        served[heard_at(EVENT_SERVED, i).subject] = true;
    }
}

TEST(the_ball_rolls_as_foretold_and_stays_on_the_island)
{
    begin_hub();
    refuse(ERR_NOT_ALLOWED, "kick station=ball tile=10,10");
    have_delivered("ball");
    Id ball = newest("ball");
    refuse(ERR_NOT_ALLOWED, "kick station=ball tile=%d,%d", piece(ball)->at.q, piece(ball)->at.r);
    uint64_t seed = 1;
    for (int32_t i = 0; i < 60; i++) {
        Hex aim = hex_step(piece(ball)->at, test_random(&seed, HEX_DIRECTIONS), 1);
        const Preview *preview = foresee("kick station=ball tile=%d,%d", aim.q, aim.r);
        assert_int_equal(preview->marks.count, 6);
        Hex end = preview->marks.items[5].tile;
        play("kick station=ball tile=%d,%d", aim.q, aim.r);
        assert_at(ball, end.q, end.r);
        assert_string_not_equal(terrain_at(end.q, end.r), "sea");
    }
}

TEST(the_radio_plays_one_channel_or_none)
{
    begin_hub();
    refuse(ERR_LOCKED, "tune channel=moth-hour");
    have_delivered("radio");
    const Table *radios = &world->state.tables[TABLE_RADIO];
    play("tune channel=moth-hour");
    play("tune channel=cricket-swing");
    assert_int_equal(radios->rows.count, 1);
    assert_int_equal(((const Radio *)table_first(radios))->channel,
                     ref(SECTION_CHANNELS, "cricket-swing"));
    play("tune channel=cricket-swing");
    assert_int_equal(radios->rows.count, 0);
}

/* The new entries sort first, so that every other one changes its number. */
TEST(a_newer_pack_adds_a_letter_and_keeps_all_that_was_there)
{
    begin_hungry();
    play("read letter=first-frost");
    play("bargain bargain=thistledown");
    play("buy ware=ball");
    play("add ingredient=pignut");
    do_chore("chop");
    Buffer bytes = {0};
    Command adoption = handover_adoption(sim, &bytes);
    use_hub_pack_with(",\"letters\": {\"a-card\": {\"hub\": \"long-winter\", \"order\": 0, \"if\": "
                      "\"opened(first-frost)\"}}, \"wares\": {\"a-hat\": {\"hub\": "
                      "\"long-winter\"}}, \"bargains\": {\"a-dare\": {\"hub\": \"long-winter\"}},"
                      "\"ingredients\": {\"a-bean\": {\"chore\": \"chop\"}}");
    begin("long-winter", .as_made = true);
    assert_ok(sim_submit(sim, NO_SEAT, &adoption, &fault));
    buffer_free(&bytes);
    sleep_for(1);
    assert_non_null(letter("a-card"));
    assert_int_equal(count_of("ball"), 1);
    refuse(ERR_ALREADY_DONE, "bargain bargain=thistledown");
    play("add ingredient=thyme-honey");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_letter_waits_and_no_other_can_be_read),
        cmocka_unit_test(honey_arrives_in_a_day_and_is_answered_the_next),
        cmocka_unit_test(a_hive_that_is_sent_nothing_says_so),
        cmocka_unit_test(two_letters_come_a_day_and_a_gift_is_given_once),
        cmocka_unit_test(letters_answer_quests_losses_deaths_and_bargains),
        cmocka_unit_test(every_letter_comes_in_some_story),
        cmocka_unit_test(an_order_is_refunded_on_its_day_alone),
        cmocka_unit_test(the_shop_wants_the_price_and_room_in_the_post),
        cmocka_unit_test(an_upgrade_goes_on_every_mission),
        cmocka_unit_test(the_kitchen_opens_after_a_mission_and_keeps_its_order),
        cmocka_unit_test(a_meal_keeps_and_lasts_for_one_mission),
        cmocka_unit_test(a_half_cooked_meal_does_nothing_and_waits),
        cmocka_unit_test(every_choice_of_ingredients_makes_a_meal_of_its_own),
        cmocka_unit_test(the_ball_rolls_as_foretold_and_stays_on_the_island),
        cmocka_unit_test(the_radio_plays_one_channel_or_none),
        cmocka_unit_test(a_newer_pack_adds_a_letter_and_keeps_all_that_was_there),
    };
    return cmocka_run_group_tests(tests, use_hub_pack, end_games);
}
