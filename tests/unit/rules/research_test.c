/* Research. A library does 10 work a round. */
#include "sim/world/stock.h"
#include "tests/unit/rules/fixture.h"

static bool found(const char *topic)
{
    return team_has_found(world, 0, ref(SECTION_TOPICS, topic));
}

TEST(a_topic_is_paid_for_progresses_each_turn_and_grants_its_modifier)
{
    begin("field");
    refuse(ERR_NOT_ALLOWED, "research topic=stings");
    put("library", 0, 5, 5);
    Id guard = put("guard", 0, 10, 5), wasp = put("wasp", WILD, 2, 20);
    play("research topic=stings");
    assert_int_equal(stock(0, "wax"), 90);
    pass(2);
    assert_int_equal(first_task()->work_done, 20);
    assert_int_equal(piece(guard)->power, 0);
    pass(1);
    assert_int_equal(heard_at(EVENT_RESEARCHED, 0).subject, ref(SECTION_TOPICS, "stings"));
    assert_int_equal(piece(guard)->power, 50);
    assert_int_equal(piece(put("guard", 0, 11, 5))->power, 50);
    assert_int_equal(piece(wasp)->power, 0);
    refuse(ERR_ALREADY_DONE, "research topic=stings");
}

TEST(a_laboratory_takes_one_topic_at_a_time)
{
    for (int32_t libraries = 1; libraries <= 2; libraries++) {
        begin("field");
        for (int32_t i = 0; i < libraries; i++)
            put("library", 0, 5 + i, 5);
        play("research topic=stings");
        play("research topic=masonry");
        pass(2);
        assert_false(found("stings"));
        assert_int_equal(found("masonry"), libraries == 2);
        pass(2);
        assert_true(found("stings") && found("masonry"));
    }
}

TEST(a_topic_waits_for_its_prerequisite_and_can_grant_a_card)
{
    begin("field");
    put("library", 0, 5, 5);
    put("library", 0, 6, 5);
    refuse(ERR_LOCKED, "research topic=pyres");
    assert_contains(refusal.message, "masonry");
    play("research topic=masonry");
    play("research topic=pyres");
    pass(1);
    assert_false(found("pyres"));
    pass(1);
    assert_non_null(card_in(PILE_HAND, "pyre"));
}

TEST(a_topic_unlocks_buildings_and_actions)
{
    begin("field");
    put("library", 0, 5, 5);
    Id duellist = put("duellist", 0, 10, 5);
    play("research topic=masonry");
    refuse(ERR_LOCKED, "build kind=tower tile=6,5");
    refuse(ERR_LOCKED, "act piece=%d action=hammer tile=11,5", duellist);
    pass(1);
    play("build kind=tower tile=6,5");
    act(duellist, "hammer", 11, 5);
}

TEST(a_choice_shuts_out_the_other_whichever_names_it)
{
    const char *const topics[] = {"pyres", "floods"};
    for (int32_t i = 0; i < 2; i++) {
        begin("field");
        put("library", 0, 5, 5);
        grant("masonry");
        play("research topic=%s", topics[i]);
        refuse(ERR_LOCKED, "research topic=%s", topics[1 - i]);
        play("cancel task=%d", first_task()->id);
        play("research topic=%s", topics[1 - i]);
    }
}

TEST(cancelling_a_prerequisite_refunds_what_was_queued_on_it)
{
    begin("field", .seats = 2);
    put("library", 0, 5, 5);
    put("library", 1, 6, 5);
    play("research topic=masonry");
    play_as(1, "research topic=pyres");
    refuse_as(1, ERR_NOT_ALLOWED, "cancel task=%d", first_task()->id);
    play("cancel task=%d", first_task()->id);
    assert_null(first_task());
    assert_int_equal(stock(0, "wax"), 100);
    assert_int_equal(stock(1, "wax"), 100);
}

TEST(progress_outlives_its_laboratory)
{
    begin("field");
    Id library = put("library", 0, 5, 5);
    play("research topic=stings");
    pass(2);
    play("demolish piece=%d", library);
    pass(2);
    assert_false(found("stings"));
    put("library", 0, 5, 5);
    pass(1);
    assert_true(found("stings"));
}

TEST(allies_share_research_and_rivals_do_not)
{
    begin("duel", .seats = 3, .teams = (int32_t[]){0, 0, 1});
    for (int32_t seat = 0; seat < 3; seat++)
        put("library", seat, 5 + seat, 5);
    Id ally = put("guard", 1, 5, 10), rival = put("guard", 2, 15, 10);
    play("research topic=stings");
    refuse_as(1, ERR_ALREADY_DONE, "research topic=stings");
    pass(3);
    assert_int_equal(piece(ally)->power, 50);
    assert_int_equal(piece(rival)->power, 0);
    play_as(2, "research topic=stings");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_topic_is_paid_for_progresses_each_turn_and_grants_its_modifier),
        cmocka_unit_test(a_laboratory_takes_one_topic_at_a_time),
        cmocka_unit_test(a_topic_waits_for_its_prerequisite_and_can_grant_a_card),
        cmocka_unit_test(a_topic_unlocks_buildings_and_actions),
        cmocka_unit_test(a_choice_shuts_out_the_other_whichever_names_it),
        cmocka_unit_test(cancelling_a_prerequisite_refunds_what_was_queued_on_it),
        cmocka_unit_test(progress_outlives_its_laboratory),
        cmocka_unit_test(allies_share_research_and_rivals_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
