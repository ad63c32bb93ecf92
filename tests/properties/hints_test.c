/* `first-wave` teaches by its hints, so a player who does nothing but follow them should win. */
#include "pack/pack.h"
#include "tests/unit/fixtures.h"

static void follow_hint(Sim *sim)
{
    Buffer menu = {0};
    Command command;
    sim_menu(sim, 0, 0, 0, &menu);
    Parsed parsed = parse_wire(menu);
    const Value *hinted = wire_get(wire_get(&parsed.document.root, "hint"), "cmd");
    assert_ok(command_read(sim_setup(sim)->rules, hinted, &command, &fault));
    assert_ok(sim_submit(sim, 0, &command, &fault));
    parsed_free(&parsed);
}

TEST(following_the_hints_wins_the_first_wave)
{
    Pack *pack = pack_standard();
    int32_t games = test_cases(30, 500), won = 0;
    for (int32_t i = 0; i < games; i++) {
        Setup setup;
        char seed[MAX_SEED_BYTES];
        (void)snprintf(seed, sizeof seed, "hinted-%d", i);
        assert_ok(setup_init(&setup, pack_rules(pack), bytes_of("first-wave"), &fault));
        if (i > 0)
            assert_ok(setup_seed(&setup, bytes_of(seed), &fault));
        Sim *sim = sim_new(&setup);
        while (!sim_is_over(sim))
            follow_hint(sim);
        won += sim_result(sim, 0).outcome == OUTCOME_WON;
        if (!won)
            fail_msg("The featured seed was lost");
        sim_free(sim);
    }
    print_message("%d of %d won\n", won, games);
    assert_true(won * 10 >= games * 9);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(following_the_hints_wins_the_first_wave)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
