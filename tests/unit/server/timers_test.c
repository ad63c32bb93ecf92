/* Timers, stand-ins, pauses and expiry, on a clock that moves only when the test says so. */
#include <sodium.h>

#include "tests/unit/server/rig.h"

enum { SECOND_MS = 1000 };

static Link *join(Rig *rig, int32_t seat)
{
    Link *link = rig_connect(rig, seat + 1);
    send_join(link);
    rig_settle(rig);
    return link;
}

/* A co-op match for two, with those further fields for `create`. */
static Rig *start_match(const char *fields, Link **links)
{
    Rig *rig = rig_new(1);
    char json[256];
    (void)snprintf(json, sizeof json,
                   "{\"scenario\": \"first-wave\", \"kind\": \"set-seed\", \"seed\": \"clock\", "
                   "\"seats\": 2, %s}",
                   fields);
    send_json(rig_connect(rig, 1), "create", json);
    rig_settle(rig);
    for (int32_t seat = 0; seat < 2; seat++)
        links[seat] = join(rig, seat);
    return rig;
}

static void end_turn(Link *link, Err err)
{
    int32_t id = send_end_turn(link, link->acknowledged + 1);
    rig_settle(link->rig);
    assert_answer(link, id, err);
}

static void vote(Link *link, bool on)
{
    int32_t id = send_json(link, "pause", on ? "{\"on\": true}" : "{\"on\": false}");
    rig_settle(link->rig);
    assert_answer(link, id, ERR_NONE);
}

static void assert_value(const Value *value, const char *json)
{
    Buffer encoded = {0};
    assert_non_null(value);
    put_value(&encoded, value);
    assert_json(buffer_bytes(&encoded), json);
    buffer_free(&encoded);
}

static void assert_clock(const Link *link, const char *key, const char *json)
{
    assert_value(wire_get(&link->clock.document.root, key), json);
}

static void assert_stand_in(const Link *link, int32_t seat, const char *json)
{
    const Value *seats = wire_get(&link->roster.document.root, "seats");
    assert_value(wire_get(wire_at(seats, (size_t)seat), "stand_in"), json);
}

TEST(a_slow_player_spends_the_bank_and_is_then_timed_out)
{
    Link *links[2];
    Rig *rig = start_match("\"timer\": {\"phase\": 30, \"bank\": 60}", links);
    end_turn(links[0], ERR_NONE);
    assert_clock(links[1], "awaited", "[1]");
    rig_wait(rig, 50 * SECOND_MS);
    end_turn(links[1], ERR_NONE);
    assert_clock(links[0], "phase_ms", "30000");
    assert_clock(links[0], "bank_ms", "[60000, 40000]");

    rig_wait(rig, 69 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 0);
    rig_wait(rig, SECOND_MS);
    assert_clock(links[1], "awaited", "[0]");
    assert_clock(links[1], "bank_ms", "[20000, 0]");
    rig_wait(rig, 20 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 2);
    assert_int_equal(sim_turn(rig->shadow->sim), 3);
    assert_up_to_date(links[0]);

    rig_restart(rig);
    assert_clock(join(rig, 0), "bank_ms", "[0, 0]");
    rig_free(rig);
}

TEST(a_phase_stands_still_while_nobody_is_there_or_the_server_is_down)
{
    Link *links[2];
    Rig *rig = start_match("\"timer\": {\"phase\": 60}", links);
    rig_wait(rig, 7 * SECOND_MS);
    link_drop(links[0]);
    link_drop(links[1]);
    rig_settle(rig);
    rig_wait(rig, DAY_MS);
    assert_int_equal(host_matches_in_memory(rig->nodes[0].host), 0);
    assert_clock(join(rig, 0), "phase_ms", "53000");

    rig_wait(rig, 3 * SECOND_MS);
    rig_restart(rig);
    assert_clock(join(rig, 0), "phase_ms", "50000");

    /* A crash gives back what had not been written down. */
    rig_wait(rig, 10 * SECOND_MS);
    rig_wait(rig, 4 * SECOND_MS);
    rig_crash(rig);
    assert_clock(join(rig, 0), "phase_ms", "40000");
    assert_int_equal(rig->shadow->time_outs, 0);
    rig_free(rig);
}

TEST(days_pass_for_a_match_that_is_out_of_memory_but_not_while_the_server_is_down)
{
    Link *links[2];
    Rig *rig = start_match("\"timer\": {\"days\": 2}", links);
    end_turn(links[0], ERR_NONE);
    rig_restart(rig);
    rig_wait(rig, DAY_MS);
    assert_int_equal(host_matches_in_memory(rig->nodes[0].host), 0);

    rig->downtime_ms = 7 * DAY_MS;
    rig_crash(rig);
    rig_wait(rig, DAY_MS - 10 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 0);
    rig_wait(rig, 10 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 1);
    assert_int_equal(sim_turn(rig->shadow->sim), 2);
    rig_free(rig);
}

TEST(a_time_out_that_cannot_be_saved_is_tried_again_later)
{
    Link *links[2];
    Rig *rig = start_match("\"timer\": {\"days\": 1}", links);
    rig->next_luck[STORE_APPEND] = LUCK_FAILED;
    rig_wait(rig, DAY_MS);
    assert_int_equal(rig->calls[STORE_APPEND], 1);
    assert_up_to_date(links[0]);
    rig_wait(rig, 2 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 2);
    assert_up_to_date(links[0]);
    rig_free(rig);
}

TEST(a_bot_stands_in_after_90_seconds_and_hands_the_seat_back)
{
    Link *links[2];
    Rig *rig = start_match("\"live\": true", links);
    link_drop(links[1]);
    end_turn(links[0], ERR_NONE);
    rig_wait(rig, 89 * SECOND_MS);
    assert_int_equal(rig->shadow->bot_moves, 0);
    assert_value(wire_get(&links[0]->roster.document.root, "ranked"), "true");
    rig_wait(rig, SECOND_MS);
    assert_stand_in(links[0], 1, "true");
    assert_int_equal(sim_turn(rig->shadow->sim), 2);
    assert_value(wire_get(&links[0]->roster.document.root, "ranked"), "false");

    links[1] = join(rig, 1);
    assert_int_equal(links[1]->acknowledged, 0);
    assert_stand_in(links[0], 1, "false");
    end_turn(links[0], ERR_NONE);
    rig_wait(rig, 100 * SECOND_MS);
    assert_clock(links[0], "awaited", "[0, 1]");
    rig_free(rig);
}

TEST(leaving_a_rated_match_does_not_escape_the_loss)
{
    Rig *rig = rig_new(1);
    send_json(rig_connect(rig, 1), "create",
              "{\"scenario\": \"skirmish\", \"kind\": \"casual\", \"live\": true}");
    rig_settle(rig);
    Link *stayer = join(rig, 0);
    link_drop(join(rig, 1));
    end_turn(stayer, ERR_NONE);
    rig_wait(rig, 90 * SECOND_MS);
    assert_true(rig->shadow->bot_moves > 0);

    Link *leaver = join(rig, 1);
    Command resign = command_named("resign");
    /* The host cannot tell that this commit was made, and must not rate the match again. */
    rig->next_luck[STORE_APPEND] = LUCK_UNSURE_KEPT;
    send_command(leaver, 1, &resign);
    rig_settle(rig);
    Ladder ladder = {bytes_of("skirmish")};
    assert_false(
        database_perform(rig->database, &(StoreCall){STORE_READ_LADDER, .ladder = &ladder}));
    CHECK(ladder.standings.count == 2);
    const Standing *last = &ladder.standings.items[1];
    assert_true(key_equal(&last->player.key, &leaver->identity.key));
    assert_int_equal(last->games, 1);
    assert_float_equal(last->rating.rating, 1337.7, 0.1);
    free(ladder.standings.items);
    rig_free(rig);
}

TEST(nobody_stands_in_unless_the_match_is_live_and_a_player_waits)
{
    for (int32_t is_live = 0; is_live < 2; is_live++) {
        Link *links[2];
        Rig *rig = start_match(is_live ? "\"live\": true" : "\"live\": false", links);
        link_drop(links[1]);
        if (is_live)
            link_drop(links[0]);
        rig_settle(rig);
        rig_wait(rig, DAY_MS);
        join(rig, 0);
        rig_wait(rig, 60 * SECOND_MS);
        assert_int_equal(rig->shadow->bot_moves, 0);
        rig_free(rig);
    }
}

TEST(a_pause_needs_every_player_and_any_can_end_it)
{
    Link *links[2];
    Rig *rig = start_match("\"timer\": {\"phase\": 300}", links);
    vote(links[0], true);
    assert_clock(links[0], "paused", "false");
    rig_wait(rig, 5 * SECOND_MS);
    vote(links[1], true);
    end_turn(links[0], ERR_PAUSED);
    rig_wait(rig, DAY_MS);

    rig_restart(rig);
    links[0] = join(rig, 0);
    assert_clock(links[0], "paused", "true");
    vote(links[0], false);
    assert_clock(links[0], "phase_ms", "295000");
    assert_clock(links[0], "running", "true");

    /* The other is not asked once a bot stands in. */
    vote(links[0], true);
    assert_clock(links[0], "paused", "false");
    rig_wait(rig, 90 * SECOND_MS);
    assert_clock(links[0], "paused", "true");
    assert_int_equal(rig->shadow->bot_moves, 0);
    rig_free(rig);
}

static Shadow *play_alone(Rig *rig, const char *kind, bool resigns)
{
    char json[128];
    (void)snprintf(json, sizeof json,
                   "{\"scenario\": \"first-wave\", \"kind\": \"%s\", \"seed\": \"old\"}", kind);
    send_json(rig_connect(rig, 1), "create", json);
    rig_settle(rig);
    Link *link = join(rig, 0);
    send_json(link, "save", "{\"name\": \"Kept\"}");
    Command resign = command_named("resign");
    if (resigns)
        send_command(link, 1, &resign);
    rig_settle(rig);
    link_drop(link);
    rig_settle(rig);
    return rig->shadow;
}

static int32_t count_saves(Rig *rig)
{
    SaveList list = {test_identity(1).key};
    assert_false(database_perform(rig->database, &(StoreCall){STORE_LIST_SAVES, .saves = &list}));
    for (int32_t i = 0; i < list.saves.count; i++)
        save_free(&list.saves.items[i]);
    free(list.saves.items);
    return list.saves.count;
}

TEST(old_matches_expire_but_for_ranked_ones_and_saves_only_if_the_operator_says)
{
    Rig *rig = rig_new(2);
    Shadow *shadows[] = {play_alone(rig, "casual", true), play_alone(rig, "set-seed", false),
                         play_alone(rig, "set-seed", true)};
    for (int32_t is_late = 0; is_late < 2; is_late++) {
        rig_restart(rig);
        rig_wait(rig, is_late ? 2 * DAY_MS : (RIG_KEEP_DAYS - 1) * DAY_MS);
        for (int32_t i = 0; i < COUNT_OF(shadows); i++) {
            rig->shadow = shadows[i];
            assert_answer(join(rig, 0), 1, is_late && i < 2 ? ERR_NO_SUCH_MATCH : ERR_NONE);
        }
    }
    assert_int_equal(count_saves(rig), 1);
    Sweep sweep = {.keep_saves_ms = DAY_MS};
    assert_false(database_perform(
        rig->database, &(StoreCall){STORE_SWEEP, .sweep = &sweep, .now_ms = rig->now_ms}));
    assert_int_equal(count_saves(rig), 0);
    rig_free(rig);
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_player_spends_the_bank_and_is_then_timed_out),
        cmocka_unit_test(a_phase_stands_still_while_nobody_is_there_or_the_server_is_down),
        cmocka_unit_test(
            days_pass_for_a_match_that_is_out_of_memory_but_not_while_the_server_is_down),
        cmocka_unit_test(a_time_out_that_cannot_be_saved_is_tried_again_later),
        cmocka_unit_test(a_bot_stands_in_after_90_seconds_and_hands_the_seat_back),
        cmocka_unit_test(leaving_a_rated_match_does_not_escape_the_loss),
        cmocka_unit_test(nobody_stands_in_unless_the_match_is_live_and_a_player_waits),
        cmocka_unit_test(a_pause_needs_every_player_and_any_can_end_it),
        cmocka_unit_test(
            old_matches_expire_but_for_ranked_ones_and_saves_only_if_the_operator_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
