/* The scenarios underground: their bots, their hints, and that no room is a silent dead end. */
#include <stdio.h>

#include "bot/search.h"
#include "sim/world/piece.h"
#include "tests/properties/corpus.h"
#include "tests/unit/fixtures.h"

static Pack *pack;

static Sim *start(const char *scenario, const char *seed, int32_t seats)
{
    Setup setup;
    assert_ok(setup_init(&setup, pack_rules(pack), bytes_of(scenario), &fault));
    assert_ok(setup_seats(&setup, seats, NULL, &fault));
    if (seed)
        assert_ok(setup_seed(&setup, bytes_of(seed), &fault));
    return sim_new(&setup);
}

static void submit(Sim *sim, Command command)
{
    assert_ok(sim_submit(sim, 0, &command, &fault));
}

static Command hinted(Sim *sim)
{
    Buffer menu = {0};
    Command command;
    bot_menu(sim, 0, 0, 0, &menu);
    Parsed parsed = parse_wire(menu);
    const Value *hint = wire_get(wire_get(&parsed.document.root, "hint"), "cmd");
    assert_ok(command_read(sim_setup(sim)->rules, hint, &command, &fault));
    parsed_free(&parsed);
    return command;
}

static const Piece *hero_of(const World *view)
{
    return piece_owned_after(view, 0, NULL);
}

static Plan plan_for(Sim *sim)
{
    const World *view = sim_view(sim, 0);
    return search_room(view, hero_of(view));
}

TEST(following_the_hints_wins_and_idling_loses)
{
    static const char *const scenarios[] = {"deep-comb", "dim-hollow"};
    for (int32_t i = 0; i < COUNT_OF(scenarios); i++) {
        Sim *sim = start(scenarios[i], NULL, 1);
        while (!sim_is_over(sim))
            submit(sim, hinted(sim));
        assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_WON);
        sim_free(sim);

        sim = start(scenarios[i], NULL, 1);
        bot_play(sim, (const Bot *[]){bot_find("idle")}, NULL, NULL);
        assert_int_equal(sim_result(sim, 0).outcome, OUTCOME_LOST);
        assert_int_equal(sim_result(sim, 0).score, 0);
        sim_free(sim);
    }
}

TEST(miners_win_most_mines_alone_and_in_pairs)
{
    int32_t games = test_cases(10, 300), won = 0;
    for (int32_t i = 0; i < games; i++) {
        char seed[MAX_SEED_BYTES];
        (void)snprintf(seed, sizeof seed, "mine-%d", i);
        Sim *sim = start("deep-comb", seed, 1 + i % 2);
        bot_play(sim, (const Bot *[]){bot_strongest(), bot_strongest()}, NULL, NULL);
        won += sim_result(sim, 0).outcome == OUTCOME_WON;
        sim_free(sim);
    }
    print_message("%d of %d won\n", won, games);
    assert_true(won * 10 >= games * 8);
}

/* Walks up to some piece and takes or gives, or ends the turn. Much of it is refused. */
static void blunder(Sim *sim, uint64_t *luck)
{
    const World *view = sim_view(sim, 0);
    const Table *pieces = &view->state.tables[TABLE_PIECE];
    Hex target = ((const Piece *)pieces->rows.items[test_random(luck, pieces->rows.count)])->at;
    Refs actions = piece_kind(view, hero_of(view))->actions;
    Command move = command_aimed(command_named("move"), hex_spiral(target, test_random(luck, 7)));
    Command act = command_aimed(command_named("act"), target);
    move.piece = act.piece = hero_of(view)->id;
    act.subject = actions.items[test_random(luck, actions.count)];
    if (!sim_submit(sim, 0, &move, NULL) && !sim_submit(sim, 0, &act, NULL) &&
        !test_random(luck, 4))
        submit(sim, command_named("end_turn"));
}

/* Gives the restarts that it took. Each plan must be as short as the one before had promised. */
static int32_t finish_room(Sim *sim, int32_t room)
{
    int32_t restarts = 0, promised = INT32_MAX;
    while (sim_world(sim)->game->rooms_cleared < room) {
        Plan plan = plan_for(sim);
        assert_int_not_equal(plan.verdict, VERDICT_UNSURE);
        if (promised != INT32_MAX) {
            assert_int_equal(plan.verdict, VERDICT_SOLVED);
            assert_true(plan.steps <= promised);
        }
        promised = plan.verdict == VERDICT_SOLVED ? plan.steps : INT32_MAX;
        Command command = hinted(sim);
        assert_int_equal(command.type == command_named("restart_room").type,
                         plan.verdict == VERDICT_STUCK);
        restarts += plan.verdict == VERDICT_STUCK;
        submit(sim, command);
    }
    return restarts;
}

TEST(after_any_blunders_the_hints_finish_the_room_or_say_to_restart_it)
{
    Sim *sim = start("dim-hollow", NULL, 1);
    int32_t dead_ends = 0;
    uint64_t luck = 1;
    for (int32_t room = 1; !sim_is_over(sim); room++) {
        Plan plan = plan_for(sim);
        print_message("Room %d: %d steps, %d positions\n", room, plan.steps, plan.positions);
        for (int32_t i = 0; i < test_cases(2, 60); i++) {
            Sim *copy = sim_copy(sim, sim_setup(sim));
            for (int32_t j = 0; j < 150 && sim_world(copy)->game->rooms_cleared < room; j++)
                blunder(copy, &luck);
            int32_t restarts = finish_room(copy, room);
            assert_in_range(restarts, 0, 1);
            dead_ends += restarts;
            sim_free(copy);
        }
        assert_int_equal(finish_room(sim, room), 0);
    }
    print_message("%d dead ends\n", dead_ends);
    assert_true(dead_ends > 0);
    sim_free(sim);
}

static int32_t tiles_known(Sim *sim)
{
    const State *state = sim_view_state(sim, 0);
    int32_t count = 0;
    for (Hex tile = {0}; tile.r < state->extent.height; tile.r++) {
        for (tile.q = 0; tile.q < state->extent.width; tile.q++)
            count += state_tile(state, LAYER_TERRAIN, tile) != 0;
    }
    return count;
}

TEST(a_dark_room_is_unknown_at_first_and_remembered_after_a_restart)
{
    Sim *sim = start("dim-hollow", NULL, 1);
    const World *world = sim_world(sim);
    while (!world->scenario->rooms.items[world->game->room - 1].dark)
        submit(sim, hinted(sim));
    int32_t at_first = tiles_known(sim), turn = sim_turn(sim);
    Hex door = hero_of(world)->at;
    assert_int_equal(plan_for(sim).verdict, VERDICT_EXPLORE);
    assert_in_range(at_first, 1, hex_area(2) + hex_area(1));
    while (!hero_of(world)->charges)
        submit(sim, hinted(sim));
    int32_t explored = tiles_known(sim);
    assert_true(explored > at_first);
    submit(sim, command_named("restart_room"));
    assert_int_equal(sim_turn(sim), turn + 1);
    assert_int_equal(tiles_known(sim), explored);
    assert_int_equal(hero_of(world)->charges, 0);
    assert_true(hex_equal(hero_of(world)->at, door));
    sim_free(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(following_the_hints_wins_and_idling_loses),
        cmocka_unit_test(miners_win_most_mines_alone_and_in_pairs),
        cmocka_unit_test(after_any_blunders_the_hints_finish_the_room_or_say_to_restart_it),
        cmocka_unit_test(a_dark_room_is_unknown_at_first_and_remembered_after_a_restart),
    };
    pack = pack_standard();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pack_free(pack);
    return failed;
}
