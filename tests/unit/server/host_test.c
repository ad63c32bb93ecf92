/* The order of apply, commit and send, under a store that is slow, fails, or cannot say. Besides
 * what each test asserts, the rig checks every message against what is committed. */
#include <sodium.h>

#include "bot/bot.h"
#include "tests/unit/server/rig.h"

/* Makes the rig's match, and seats players 1 and up in it. */
static Rig *start_match(uint64_t seed, int32_t seats, Link **links)
{
    Rig *rig = rig_new(seed);
    char text[32];
    (void)snprintf(text, sizeof text, "rig-%d", (int)seed);
    for (int32_t seat = 0; seat < seats; seat++) {
        links[seat] = rig_connect(rig, seat + 1);
        if (seat == 0)
            send_create(links[0], text, seats);
        rig_settle(rig);
        send_join(links[seat]);
        rig_settle(rig);
        assert_true(links[seat]->is_joined && links[seat]->seat == seat);
    }
    return rig;
}

TEST(repeats_refusals_menus_and_snapshots_all_wait_for_the_commit)
{
    Link *links[2];
    Rig *rig = start_match(1, 2, links);
    Link *second = rig_connect(rig, 2);
    rig_settle(rig);
    int32_t before = links[0]->messages + links[1]->messages + second->messages;
    int32_t first = send_end_turn(links[0], 1), repeat = send_end_turn(links[0], 1);
    int32_t gap = send_end_turn(links[0], 3), menu = send_menu(links[0]);
    send_join(second);
    while (rig->calls[STORE_APPEND] == 0)
        assert_true(rig_step(rig));
    host_advance(rig->nodes[0].host);
    assert_int_equal(links[0]->messages + links[1]->messages + second->messages, before);

    rig_settle(rig);
    assert_answer(links[0], first, ERR_NONE);
    assert_answer(links[0], repeat, ERR_NONE);
    assert_answer(links[0], gap, ERR_SEQ_GAP);
    assert_answer(links[0], menu, ERR_NONE);
    assert_int_equal(rig->shadow->seq[0], 1);
    assert_int_equal(links[1]->close_code, CLOSE_REPLACED);
    assert_up_to_date(second);
    rig_free(rig);
}

TEST(commands_that_come_together_share_a_commit)
{
    Link *links[4];
    Rig *rig = start_match(2, 4, links);
    for (int32_t seat = 0; seat < 4; seat++)
        send_end_turn(links[seat], 1);
    rig_settle(rig);
    assert_int_equal(sim_turn(rig->shadow->sim), 2);
    assert_int_equal(rig->calls[STORE_APPEND], 1);
    for (int32_t seat = 0; seat < 4; seat++)
        assert_up_to_date(links[seat]);
    rig_free(rig);
}

TEST(a_failed_commit_is_told_and_taken_back)
{
    Link *link;
    Rig *rig = start_match(3, 1, &link);
    rig->next_luck[STORE_APPEND] = LUCK_FAILED;
    int32_t failed = send_end_turn(link, 1);
    host_advance(rig->nodes[0].host);
    int32_t behind = send_end_turn(link, 2);
    rig_settle(rig);
    assert_answer(link, failed, ERR_STORE_FAILED);
    assert_answer(link, behind, ERR_SEQ_GAP);
    assert_int_equal(link->snapshots, 2);

    send_end_turn(link, 1);
    rig_settle(rig);
    assert_int_equal(sim_turn(rig->shadow->sim), 2);
    assert_up_to_date(link);
    rig_free(rig);
}

TEST(a_commit_in_doubt_is_settled_by_the_journal_and_applied_once)
{
    for (Luck luck = LUCK_UNSURE_LOST; luck <= LUCK_UNSURE_KEPT; luck++) {
        Link *link;
        Rig *rig = start_match(4, 1, &link);
        rig->next_luck[STORE_APPEND] = luck;
        int32_t id = send_end_turn(link, 1);
        rig_settle(rig);
        assert_answer(link, id, ERR_NONE);
        assert_int_equal(sim_turn(rig->shadow->sim), 2);
        assert_int_equal(rig->calls[STORE_APPEND], luck == LUCK_UNSURE_KEPT ? 1 : 2);
        assert_up_to_date(link);
        rig_free(rig);
    }
}

TEST(a_doubt_that_cannot_be_settled_is_never_called_a_failure)
{
    const StoreVerb second_to_fail[] = {STORE_LOAD_MATCH, STORE_APPEND};
    for (int32_t i = 0; i < COUNT_OF(second_to_fail); i++) {
        Link *link;
        Rig *rig = start_match(5, 1, &link);
        rig->next_luck[STORE_APPEND] = LUCK_UNSURE_LOST;
        int32_t id = send_end_turn(link, 1);
        while (rig->calls[STORE_APPEND] == 0)
            assert_true(rig_step(rig));
        rig->next_luck[second_to_fail[i]] = LUCK_FAILED;
        rig_settle(rig);
        assert_answer(link, id, ERR_STORE_UNSURE);

        id = send_end_turn(link, 1);
        rig_settle(rig);
        assert_answer(link, id, ERR_NONE);
        assert_up_to_date(link);
        rig_free(rig);
    }
}

TEST(an_idle_match_leaves_memory_and_wakes_from_its_snapshot_or_without_it)
{
    Link *link;
    Rig *rig = start_match(6, 1, &link);
    for (int32_t seq = 1; seq <= 10 && !link->is_over; seq++) {
        send_end_turn(link, seq);
        rig_settle(rig);
    }
    const Luck lucks[] = {LUCK_GOOD, LUCK_TORN_SNAPSHOT};
    for (int32_t i = 0; i < COUNT_OF(lucks); i++) {
        rig->now_ms += 3600 * 1000;
        rig_settle(rig);
        assert_int_equal(host_matches_in_memory(rig->nodes[0].host), 1);
        link_drop(link);
        rig_settle(rig);
        rig->now_ms += 60 * 1000;
        rig_settle(rig);
        assert_int_equal(host_matches_in_memory(rig->nodes[0].host), 0);

        rig->next_luck[STORE_LOAD_MATCH] = lucks[i];
        link = rig_connect(rig, 1);
        send_join(link);
        rig_settle(rig);
        assert_up_to_date(link);
    }
    rig_free(rig);
}

TEST(requests_that_wait_are_limited)
{
    Link *link;
    Rig *rig = start_match(7, 1, &link);
    for (int32_t i = 0; i < 2048; i++)
        send_end_turn(link, 9);
    assert_true(link_is_waiting(link));
    assert_answer(link, send_end_turn(link, 9), ERR_BUSY);
    rig_free(rig);
}

static void count_answer(void *counts, Answer answer)
{
    ((int32_t *)counts)[answer.fault ? answer.fault->code : ERR_NONE]++;
}

TEST(uploads_wait_in_a_limited_queue_for_two_workers)
{
    Rig *rig = rig_new(8);
    int32_t counts[ERR_COUNT] = {0};
    for (int32_t i = 0; i < 40; i++)
        host_upload_run(rig->nodes[0].host, LITERAL("not a run"), (IpAddress){0},
                        (Asker){count_answer, counts});
    assert_int_equal(rig->pending.count, 2);
    assert_int_equal(counts[ERR_BUSY], 6);
    rig_settle(rig);
    assert_int_equal(counts[ERR_MALFORMED], 34);
    rig_free(rig);
}

/* Something that a player might do, wise or not. Gives the link that it then has. */
static Link *act(Rig *rig, Link *link, int32_t player)
{
    int32_t roll = test_random(&rig->seed, 100);
    if (roll < 2)
        link_drop(link);
    if (roll < 3 || !link->session || link->close_code ||
        (!link->is_joined && !link_is_waiting(link))) {
        link = rig_connect(rig, player);
        send_join(link);
    } else if (!link->is_joined) {
        return link;
    } else if (roll < 10) {
        send_menu(link);
    } else if (roll < 15) {
        send_end_turn(link, int_max(1, link->acknowledged - 1 + 4 * (roll % 2)));
    } else if (!link_is_waiting(link) && sim_awaits(rig->shadow->sim, link->seat)) {
        Command command = bot_decide(bot_strongest(), rig->shadow->sim, link->seat);
        for (int32_t extra = 0; extra <= (roll > 90); extra++)
            send_command(link, link->acknowledged + 1 + extra, &command);
    }
    return link;
}

static void play_badly_connected(Rig *rig, Link **links, int32_t seats)
{
    rig->bad_luck_percent = 10;
    for (int32_t steps = 0; !sim_is_over(rig->shadow->sim); steps++) {
        assert_in_range(steps, 0, 1000000);
        int32_t roll = test_random(&rig->seed, 1000), seat = roll % seats;
        if (roll == 0)
            rig_restart(rig);
        else if (roll < 5)
            rig->now_ms += 40 * 1000;
        else if (roll < 400)
            links[seat] = act(rig, links[seat], seat + 1);
        else
            rig_step(rig);
    }
    rig_settle(rig);
    EACH_ITEM (Link *, link, rig->links)
        assert_false((*link)->session && !(*link)->close_code && link_is_waiting(*link));
    rig->bad_luck_percent = 0;
}

TEST(whole_games_survive_failed_commits_lost_connections_and_restarts)
{
    int32_t lucks[LUCK_COUNT] = {0};
    for (int32_t seed = 0; seed < test_cases(8, 200); seed++) {
        Link *links[4];
        int32_t seats = 1 + seed % 4;
        Rig *rig = start_match((uint64_t)seed, seats, links);
        play_badly_connected(rig, links, seats);

        /* A submit is accepted only if the run, played again from its start, ends as it says. */
        bool won = sim_result(rig->shadow->sim, 0).outcome == OUTCOME_WON;
        for (int32_t seat = 0; seat < seats; seat++) {
            Link *link = rig_connect(rig, seat + 1);
            send_join(link);
            rig_settle(rig);
            assert_true(link->is_over && link->seat == seat);
            assert_up_to_date(link);
            int32_t id = send_submit(link);
            rig_settle(rig);
            assert_answer(link, id, ERR_NONE);
            assert_int_equal(link->rank, won);
        }
        for (Luck luck = 0; luck < LUCK_COUNT; luck++)
            lucks[luck] += rig->lucks[luck];
        rig_free(rig);
    }
    for (Luck luck = 0; luck < LUCK_COUNT; luck++)
        assert_in_range(lucks[luck], 1, INT32_MAX);
}

int main(void)
{
    CHECK(sodium_init() >= 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeats_refusals_menus_and_snapshots_all_wait_for_the_commit),
        cmocka_unit_test(commands_that_come_together_share_a_commit),
        cmocka_unit_test(a_failed_commit_is_told_and_taken_back),
        cmocka_unit_test(a_commit_in_doubt_is_settled_by_the_journal_and_applied_once),
        cmocka_unit_test(a_doubt_that_cannot_be_settled_is_never_called_a_failure),
        cmocka_unit_test(an_idle_match_leaves_memory_and_wakes_from_its_snapshot_or_without_it),
        cmocka_unit_test(requests_that_wait_are_limited),
        cmocka_unit_test(uploads_wait_in_a_limited_queue_for_two_workers),
        cmocka_unit_test(whole_games_survive_failed_commits_lost_connections_and_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
