/* Three hosts on one store, step by step: who has a match, and what becomes of it when they fail.
 */
#include <sodium.h>

#include "tests/unit/server/rig.h"

enum { SECOND_MS = 1000 };

static void pass(Rig *rig, int32_t time_ms)
{
    for (int32_t passed = 0; passed < time_ms; passed += HOST_TICK_MS)
        rig_wait(rig, HOST_TICK_MS);
}

static Link *try_join(Rig *rig, int32_t node, int32_t player, Err err)
{
    Link *link = rig_connect_to(&rig->nodes[node], player);
    int32_t id = send_join(link);
    rig_settle(rig);
    assert_answer(link, id, err);
    return link;
}

static void end_turn(Link *link, Err err)
{
    int32_t id = send_end_turn(link, link->acknowledged + 1);
    rig_settle(link->rig);
    assert_answer(link, id, err);
}

/* Player 1 has it, on node 0, and every node has been up for long enough to strike another off. */
static Link *start_match(const char *timer)
{
    Rig *rig = rig_new_cluster(1);
    char json[160];
    (void)snprintf(json, sizeof json,
                   "{\"scenario\": \"first-wave\", \"kind\": \"casual\", \"timer\": %s}", timer);
    pass(rig, LEASE_MS);
    send_json(rig_connect(rig, 1), "create", json);
    rig_settle(rig);
    return try_join(rig, 0, 1, ERR_NONE);
}

static int64_t phase_ms(const Link *link)
{
    int64_t left_ms = 0;
    assert_true(wire_int(wire_get(&link->clock.document.root, "phase_ms"), 0, INT64_MAX, &left_ms));
    return left_ms;
}

TEST(a_match_stays_with_its_node_until_it_has_left_memory)
{
    Link *link = start_match("null");
    Rig *rig = link->rig;
    pass(rig, 20 * LEASE_MS);
    assert_ptr_equal(try_join(rig, 1, 1, ERR_MOVED)->moved_to, &rig->nodes[0]);
    end_turn(link, ERR_NONE);
    link_drop(link);
    pass(rig, 62 * SECOND_MS);
    assert_int_equal(try_join(rig, 1, 1, ERR_NONE)->acknowledged, 1);
    assert_ptr_equal(try_join(rig, 0, 1, ERR_MOVED)->moved_to, &rig->nodes[1]);
    rig_free(rig);
}

TEST(a_dead_nodes_match_and_timer_go_on_elsewhere_once_its_lease_is_over)
{
    Link *link = start_match("{\"phase\": 60}");
    Rig *rig = link->rig;
    pass(rig, 13 * SECOND_MS);
    rig_node_crash(&rig->nodes[0]);
    pass(rig, LEASE_MS - BEAT_MS);
    try_join(rig, 1, 1, ERR_MOVED);
    pass(rig, 2 * BEAT_MS + HOST_TICK_MS);
    link = try_join(rig, 1, 1, ERR_NONE);
    assert_int_equal(phase_ms(link), 50 * SECOND_MS);
    pass(rig, 50 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 1);
    rig_free(rig);
}

TEST(a_node_that_stops_hands_over_at_once_and_so_does_one_that_is_replaced)
{
    Link *link = start_match("{\"phase\": 60}");
    Rig *rig = link->rig;
    pass(rig, 3 * SECOND_MS);
    rig_node_stop(&rig->nodes[0]);
    assert_int_equal(link->close_code, CLOSE_STOPPING);
    assert_int_equal(phase_ms(try_join(rig, 1, 1, ERR_NONE)), 57 * SECOND_MS);

    rig_node_crash(&rig->nodes[1]);
    rig_node_start(&rig->nodes[1]);
    end_turn(try_join(rig, 2, 1, ERR_NONE), ERR_NONE);
    rig_free(rig);
}

TEST(days_pass_for_a_dead_nodes_match_with_nobody_there)
{
    Rig *rig = start_match("{\"days\": 1}")->rig;
    rig_node_crash(&rig->nodes[0]);
    rig_node_stop(&rig->nodes[1]);
    rig_wait(rig, DAY_MS / 2);
    rig_node_start(&rig->nodes[1]);
    rig_node_stop(&rig->nodes[2]);
    rig_wait(rig, DAY_MS / 2 - 20 * SECOND_MS);
    pass(rig, 10 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 0);
    pass(rig, 20 * SECOND_MS);
    assert_int_equal(rig->shadow->time_outs, 1);
    rig_free(rig);
}

/* The same seq goes to both nodes, and the first is frozen after each of its steps in turn. */
TEST(a_node_that_froze_in_the_middle_of_a_command_cannot_commit_it_later)
{
    int32_t fenced = 0;
    for (int32_t steps = 0; steps <= 4; steps++) {
        Link *old = start_match("null");
        Rig *rig = old->rig;
        send_end_turn(old, 1);
        for (int32_t step = 0; step < steps; step++)
            rig_step(rig);
        rig->nodes[0].is_frozen = true;
        pass(rig, LEASE_MS + 2 * BEAT_MS);
        Link *link = try_join(rig, 1, 1, ERR_NONE);
        int32_t kept = link->acknowledged;
        rig->nodes[0].is_frozen = false;
        rig_settle(rig);
        assert_int_equal(old->close_code, CLOSE_MOVED);
        assert_int_equal(rig->shadow->seq[0], kept);
        end_turn(link, ERR_NONE);
        assert_up_to_date(link);
        fenced += rig->fenced;
        rig_free(rig);
    }
    assert_int_equal(fenced, 2);
}

TEST(a_node_that_wakes_up_tells_nobody_what_it_remembers)
{
    Rig *rig = start_match("null")->rig;
    Link *late = rig_connect(rig, 1);
    rig_settle(rig);
    rig->nodes[0].is_frozen = true;
    pass(rig, LEASE_MS + 2 * BEAT_MS);
    end_turn(try_join(rig, 1, 1, ERR_NONE), ERR_NONE);
    send_join(late);
    rig->nodes[0].is_frozen = false;
    rig_settle(rig);
    assert_false(late->is_joined);
    assert_int_equal(late->close_code, CLOSE_MOVED);
    rig_free(rig);
}

TEST(while_the_store_is_away_nothing_is_taken_nobody_is_timed_out_and_no_match_moves)
{
    Link *link = start_match("{\"phase\": 30}");
    Rig *rig = link->rig;
    rig->store_is_away = true;
    end_turn(link, ERR_STORE_FAILED);
    pass(rig, 60 * SECOND_MS);
    end_turn(link, ERR_STORE_FAILED);

    /* Node 0 is the last to notice that it is back. */
    rig->store_is_away = false;
    rig->nodes[0].is_frozen = true;
    pass(rig, 2 * BEAT_MS);
    rig->nodes[0].is_frozen = false;
    pass(rig, LEASE_MS);
    try_join(rig, 1, 1, ERR_MOVED);
    assert_int_equal(rig->shadow->time_outs, 0);
    end_turn(link, ERR_NONE);
    assert_up_to_date(link);
    rig_free(rig);
}

TEST(a_match_that_is_claimed_after_it_was_found_expired_is_kept)
{
    Link *link = start_match("null");
    Rig *rig = link->rig;
    rig_node_stop(&rig->nodes[0]);
    Sweep sweep = {.keep_matches_ms = 1};
    StoreCall call = {STORE_SWEEP, .sweep = &sweep, .now_ms = rig->now_ms + DAY_MS};
    assert_false(database_perform(rig->database, &call));
    assert_int_equal(sweep.expired.count, 1);
    CHECK(sweep.expired.items);
    Lease lease = sweep.expired.items[0];
    try_join(rig, 1, 1, ERR_NONE);
    assert_int_equal(
        database_perform(rig->database,
                         &(StoreCall){STORE_DROP_MATCH, .match = &lease.match, .lease = &lease}),
        ERR_MOVED);
    assert_false(database_perform(rig->database, &call));
    assert_int_equal(sweep.expired.count, 0);
    free(sweep.expired.items);
    rig_free(rig);
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_stays_with_its_node_until_it_has_left_memory),
        cmocka_unit_test(a_dead_nodes_match_and_timer_go_on_elsewhere_once_its_lease_is_over),
        cmocka_unit_test(a_node_that_stops_hands_over_at_once_and_so_does_one_that_is_replaced),
        cmocka_unit_test(days_pass_for_a_dead_nodes_match_with_nobody_there),
        cmocka_unit_test(a_node_that_froze_in_the_middle_of_a_command_cannot_commit_it_later),
        cmocka_unit_test(a_node_that_wakes_up_tells_nobody_what_it_remembers),
        cmocka_unit_test(
            while_the_store_is_away_nothing_is_taken_nobody_is_timed_out_and_no_match_moves),
        cmocka_unit_test(a_match_that_is_claimed_after_it_was_found_expired_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
