/* Cards. Each of the three deals 30 for 5 wax: ember cools for 2 turns, and pyre burns. */
#include "tests/unit/rules/fixture.h"

static int32_t pile_size(Pile pile)
{
    int32_t count = 0;
    EACH_ROW (Card, card, &world->state)
        count += card->pile == (int32_t)pile;
    return count;
}

TEST(the_hand_is_filled_from_the_deck_each_turn)
{
    begin("small-hand");
    assert_int_equal(pile_size(PILE_HAND), 2);
    EACH_ROW (Card, card, &world->state) {
        if (card->pile == PILE_DECK)
            refuse(ERR_NOT_ALLOWED, "play card=%d tile=5,5", card->id);
        else
            play("discard card=%d", card->id);
    }
    assert_int_equal(pile_size(PILE_DECK), 3);
    pass(1);
    assert_int_equal(pile_size(PILE_HAND), 2);
}

TEST(a_card_is_paid_for_and_never_misses)
{
    begin("cards");
    Id dodger = put("dodger", WILD, 5, 5), spark = card_in(PILE_HAND, "spark")->id;
    assert_hit(foresee("play card=%d tile=5,5", spark), dodger, 100, 30, 30);
    set_stock(0, "wax", 4);
    refuse(ERR_CANNOT_AFFORD, "play card=%d tile=5,5", spark);
    set_stock(0, "wax", 6);
    play("play card=%d tile=5,5", spark);
    assert_int_equal(health(dodger), 10000 - 30);
    assert_int_equal(stock(0, "wax"), 1);
    refuse(ERR_NOT_ALLOWED, "play card=%d tile=5,5", spark);
}

TEST(a_card_reaches_only_lit_tiles)
{
    begin("cards", .fog = true);
    refuse(ERR_TILE_UNSEEN, "play card=%d tile=5,5", card_in(PILE_HAND, "spark")->id);
}

TEST(a_cooldown_counts_from_each_draw)
{
    begin("cards");
    Id ember = card_in(PILE_HAND, "ember")->id;
    for (int32_t draw = 0; draw < 2; draw++) {
        for (int32_t turn = 0; turn < 2; turn++) {
            refuse(ERR_COOLING_DOWN, "play card=%d tile=5,5", ember);
            pass(1);
        }
        play("play card=%d tile=5,5", ember);
        pass(1);
    }
}

TEST(discarding_does_not_shorten_a_cooldown)
{
    begin("cards");
    play("discard card=%d", card_in(PILE_HAND, "ember")->id);
    pass(1);
    assert_int_equal(card_in(PILE_HAND, "ember")->cooldown, 2);
}

TEST(a_card_that_burns_has_one_use_a_match)
{
    begin("cards");
    Id pyre = card_in(PILE_HAND, "pyre")->id;
    play("play card=%d tile=5,5", pyre);
    refuse(ERR_NOT_ALLOWED, "discard card=%d", pyre);
    pass(5);
    assert_non_null(card_in(PILE_BURNT, "pyre"));
    assert_int_equal(pile_size(PILE_HAND), 2);
}

TEST(each_seat_has_its_own_hand)
{
    begin("cards", .seats = 2);
    assert_int_equal(pile_size(PILE_HAND), 6);
    const Card *spark = card_in(PILE_HAND, "spark");
    refuse_as(1 - spark->seat, ERR_NOT_ALLOWED, "play card=%d tile=5,5", spark->id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hand_is_filled_from_the_deck_each_turn),
        cmocka_unit_test(a_card_is_paid_for_and_never_misses),
        cmocka_unit_test(a_card_reaches_only_lit_tiles),
        cmocka_unit_test(a_cooldown_counts_from_each_draw),
        cmocka_unit_test(discarding_does_not_shorten_a_cooldown),
        cmocka_unit_test(a_card_that_burns_has_one_use_a_match),
        cmocka_unit_test(each_seat_has_its_own_hand),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
