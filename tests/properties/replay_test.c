/* A game's course depends on its accepted commands alone, and clients can follow it. */
#include "protocol/mirror.h"
#include "sim/kernel/system.h"
#include "sim/view/view.h"
#include "tests/properties/corpus.h"
#include "tests/unit/fixtures.h"

static void assert_same(Buffer a, Buffer b, const char *what, const Match *match)
{
    if (!bytes_equal(buffer_bytes(&a), buffer_bytes(&b)))
        fail_msg("%s differs in %s, seed %s, turn %d", what,
                 setup_scenario_id(sim_setup(match->sim)), sim_setup(match->sim)->seed,
                 sim_turn(match->sim));
    buffer_free(&a);
    buffer_free(&b);
}

static Buffer save_of(const Sim *sim)
{
    Buffer saved = {0};
    sim_save(sim, &saved);
    return saved;
}

static Buffer delta_of(const Sim *sim, int32_t team)
{
    Buffer encoded = {0};
    delta_write(sim_delta(sim, team), 0, &encoded);
    return encoded;
}

/* The twin hears none of the refused commands, answers no bot, often rests, and is reloaded after
 * every turn. The replay is watched by nobody. */
TEST(reloading_and_refusals_change_nothing)
{
    Pack *pack = pack_standard();
    int32_t accepted = 0, refused = 0;
    for (int32_t number = 0; number < corpus_size(); number++) {
        Match match = match_begin(pack, number), twin = match_begin(pack, number);
        Match replay = match_begin(pack, number);
        sim_unwatch(replay.sim);
        while (!sim_is_over(match.sim)) {
            int32_t seat, turn = sim_turn(match.sim);
            Command command = match_choose(&match, &seat);
            if (match_submit(&match, seat, &command, NULL))
                continue;
            assert_ok(match_submit(&twin, seat, &command, &fault));
            assert_ok(match_submit(&replay, seat, &command, &fault));
            for (int32_t team = 0; team < setup_team_count(sim_setup(match.sim)); team++)
                assert_same(delta_of(match.sim, team), delta_of(twin.sim, team), "A delta", &match);
            if (twin.accepted % 3 == 0)
                sim_rest(twin.sim);
            if (sim_turn(match.sim) == turn && !sim_is_over(match.sim))
                continue;
            Sim *reloaded = sim_copy(twin.sim, sim_setup(twin.sim));
            sim_free(twin.sim);
            twin.sim = reloaded;
            Hash hashes[] = {sim_hash(match.sim), sim_hash(twin.sim)};
            assert_true(hash_equal(&hashes[0], &hashes[1]));
            assert_same(save_of(match.sim), save_of(twin.sim), "The save", &match);
        }
        assert_same(save_of(match.sim), save_of(replay.sim), "A replay's save", &match);
        accepted += match.accepted;
        refused += match.refused;
        sim_free(match.sim);
        sim_free(twin.sim);
        sim_free(replay.sim);
    }
    print_message("%d games, %d commands accepted, %d refused\n", corpus_size(), accepted, refused);
    assert_true(refused > accepted / 4);
    pack_free(pack);
}

static void forward(Mirror *mirror, const Sim *sim, int32_t team)
{
    Buffer message = {0};
    if (mirror->ready)
        delta_write(sim_delta(sim, team), 2, &message);
    else
        snapshot_write(sim_view_state(sim, team), 2, &message);
    put_text_at(&message, "t", mirror->ready ? "delta" : "snapshot");
    put_int_at(&message, "n", mirror->n + 1);
    Parsed parsed = parse_wire(message);
    assert_ok(mirror_apply(mirror, &parsed.document.root, &fault));
    parsed_free(&parsed);
}

static Buffer snapshot_of(const State *state)
{
    Buffer snapshot = {0};
    snapshot_write(state, 0, &snapshot);
    return snapshot;
}

/* Also against a view made afresh from the whole world, which a missed change could not fool. */
static void assert_mirrors(const Match *match, const Mirror *mirror, int32_t team)
{
    World *fresh = view_new(sim_world(match->sim), team);
    Buffer told = {0};
    sim_write_snapshot(match->sim, team, 0, &told);
    assert_same(snapshot_of(&mirror->state), told, "A snapshot", match);
    assert_same(snapshot_of(&mirror->state), snapshot_of(sim_view_state(match->sim, team)),
                "A mirror", match);
    assert_same(snapshot_of(&mirror->state), snapshot_of(&fresh->state), "A fresh view", match);
    view_free(fresh);
}

TEST(a_mirror_equals_the_view_after_every_command)
{
    Pack *pack = pack_standard();
    for (int32_t number = 0; number < corpus_size(); number++) {
        Match match = match_begin(pack, number);
        Mirror mirrors[MAX_TEAMS] = {0};
        int32_t teams = setup_team_count(sim_setup(match.sim));
        for (int32_t team = 0; team < teams; team++)
            forward(&mirrors[team], match.sim, team);
        while (!sim_is_over(match.sim)) {
            int32_t seat;
            Command command = match_choose(&match, &seat);
            bool accepted = match_submit(&match, seat, &command, NULL) == ERR_NONE;
            for (int32_t team = 0; accepted && team < teams; team++) {
                if (!delta_is_empty(sim_delta(match.sim, team)))
                    forward(&mirrors[team], match.sim, team);
                assert_mirrors(&match, &mirrors[team], team);
            }
        }
        for (int32_t team = 0; team < teams; team++)
            mirror_free(&mirrors[team]);
        sim_free(match.sim);
    }
    pack_free(pack);
}

/* Or the properties would say nothing about some command. A campaign has the days of a long run. */
TEST(the_corpus_has_every_command_accepted)
{
    Pack *pack = pack_standard();
    bool seen[MOST_COMMAND_TYPES] = {0};
    int32_t missing = 1, games = 2 * pack_rules(pack)->scenarios.count;
    for (int32_t number = 0; missing && number < games; number++) {
        Match match = match_begin(pack, number);
        match.hub_days = MOST_HUB_DAYS;
        while (!sim_is_over(match.sim)) {
            int32_t seat;
            Command command = match_choose(&match, &seat);
            (void)match_submit(&match, seat, &command, NULL);
        }
        sim_free(match.sim);
        missing = 0;
        for (int32_t type = 0; command_type_at(type); type++) {
            seen[type] |= match.taken[type];
            missing += !seen[type];
        }
    }
    for (int32_t type = 0; command_type_at(type); type++) {
        if (!seen[type])
            print_error("No %s was accepted\n", command_type_at(type)->name);
    }
    assert_int_equal(missing, 0);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reloading_and_refusals_change_nothing),
        cmocka_unit_test(a_mirror_equals_the_view_after_every_command),
        cmocka_unit_test(the_corpus_has_every_command_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
