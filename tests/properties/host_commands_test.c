/* What a host needs of the sim for players who are away, and for those who watch. */
#include "pack/pack.h"
#include "sim/kernel/command_type.h"
#include "tests/properties/corpus.h"
#include "tests/unit/fixtures.h"

static Sim *begin_skirmish(const Pack *pack)
{
    Setup setup;
    assert_ok(setup_init(&setup, pack_rules(pack), bytes_of("skirmish"), &fault));
    return sim_new(&setup);
}

static void assert_same_hash(Sim *a, Sim *b)
{
    Hash hashes[] = {sim_hash(a), sim_hash(b)};
    assert_true(hash_equal(&hashes[0], &hashes[1]));
    sim_free(a);
    sim_free(b);
}

TEST(a_time_out_ends_an_awaited_turn_and_is_the_hosts_alone)
{
    Pack *pack = pack_standard();
    Sim *timed = begin_skirmish(pack), *ended = begin_skirmish(pack);
    Command time_out = command_named("time_out"), end_turn = command_named("end_turn");
    assert_refused(sim_submit(timed, 0, &time_out, &fault), ERR_NOT_ALLOWED, "Only the server");
    assert_refused(sim_submit(timed, NO_SEAT, &end_turn, &fault), ERR_BAD_COMMAND, "Seat -1");
    for (time_out.seat = 1; time_out.seat < MAX_SEATS; time_out.seat++)
        assert_refused(sim_submit(timed, NO_SEAT, &time_out, &fault), ERR_NOT_YOUR_TURN,
                       "not awaited");
    for (time_out.seat = 0; time_out.seat < 2; time_out.seat++) {
        assert_ok(sim_submit(timed, NO_SEAT, &time_out, &fault));
        assert_ok(sim_submit(ended, time_out.seat, &end_turn, &fault));
    }
    assert_int_equal(sim_turn(timed), 2);
    assert_same_hash(timed, ended);
    pack_free(pack);
}

TEST(a_stand_in_puts_idle_fighters_on_guard_and_ends_the_turn)
{
    Pack *pack = pack_standard();
    Sim *sim = begin_skirmish(pack);
    Command halt = command_named("halt");
    EACH_ROW (Piece, piece, sim_view_state(sim, 0)) {
        if (piece->order == ORDER_GUARD)
            halt.piece = piece->id;
    }
    assert_ok(sim_submit(sim, 0, &halt, &fault));
    Command first = bot_decide(bot_stand_in(), sim, 0);
    assert_string_equal(first.type->name, "guard");
    assert_int_equal(first.piece, halt.piece);
    assert_ok(sim_submit(sim, 0, &first, &fault));
    assert_string_equal(bot_decide(bot_stand_in(), sim, 0).type->name, "end_turn");
    sim_free(sim);
    pack_free(pack);
}

TEST(a_finished_game_can_be_shown_without_fog)
{
    Pack *pack = pack_standard();
    Sim *sim = begin_skirmish(pack);
    Command resign = command_named("resign");
    assert_ok(sim_submit(sim, 0, &resign, &fault));
    Sim *before = sim_copy(sim, sim_setup(sim));
    Buffer snapshot = {0};
    sim_write_revealed(sim, 0, 0, &snapshot);
    Parsed parsed = parse_wire(snapshot);
    State shown;
    assert_ok(snapshot_read(&shown, 1, &parsed.document.root, &fault));
    const State *world = &sim_world(sim)->state;
    Hex rival = sim_world(sim)->seats[1]->home;
    assert_int_equal(state_tile(sim_view_state(sim, 0), LAYER_TERRAIN, rival), 0);
    assert_int_equal(state_tile(&shown, LAYER_TERRAIN, rival),
                     state_tile(world, LAYER_TERRAIN, rival));
    assert_int_equal(shown.tables[TABLE_PIECE].rows.count, world->tables[TABLE_PIECE].rows.count);
    assert_same_hash(sim, before);
    state_free(&shown);
    parsed_free(&parsed);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_out_ends_an_awaited_turn_and_is_the_hosts_alone),
        cmocka_unit_test(a_stand_in_puts_idle_fighters_on_guard_and_ends_the_turn),
        cmocka_unit_test(a_finished_game_can_be_shown_without_fog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
