/* Plays a run of so many commands, and measures its verification. A guard is sent to and fro, and
 * every tenth command ends a round.
 *
 *     bench_commands COMMANDS */
#include <stdio.h>

#include "host/replay.h"
#include "tests/bench/stage.h"

enum { COMMANDS_A_ROUND = 10, ERRAND_TILES = 3 };

static Command choose(const World *world, int32_t number, int32_t count)
{
    if (number == count)
        return command_named("resign");
    if (number % COMMANDS_A_ROUND == 0)
        return command_named("end_turn");
    Command guard = command_named("guard");
    guard.aimed = true;
    guard.tile = hex_step(world->seats[0]->home, number / COMMANDS_A_ROUND, ERRAND_TILES);
    EACH_ROW (Piece, piece, &world->state)
        guard.piece = piece->max_points ? piece->id : guard.piece;
    return guard;
}

static void record(const Pack *pack, int32_t count, Buffer *out)
{
    Setup setup = stage_setup(pack, "errand", 0);
    Sim *sim = sim_new(&setup);
    Journal journal = {0};
    for (int32_t number = 1; number <= count; number++) {
        Command command = choose(sim_read(sim), number, count);
        CHECK(replay_submit(sim, &journal, 0, &command, NULL) == ERR_NONE);
    }
    Terms terms = terms_of(pack, KIND_SET_SEED, &setup);
    replay_write_body(sim, &terms, &(PublicKey){0}, &journal, out);
    terms_free(&terms);
    journal_free(&journal);
    sim_free(sim);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    Pack *pack = stage_pack();
    Buffer bytes = {0};
    record(pack, stage_number(argv[1]), &bytes);

    RunBody body;
    Verdict verdict = {0};
    double before_kib = heap_kib(), started = processor_ms();
    CHECK(run_body_read(buffer_bytes(&bytes), &body, NULL) == ERR_NONE);
    CHECK(replay_verify(&body, pack, (Parallel){0}, &verdict, NULL) == ERR_NONE);
    printf("{\"ms\": %f, \"kib\": %f}\n", processor_ms() - started, heap_kib() - before_kib);
    verdict_free(&verdict);
    run_body_free(&body);
    buffer_free(&bytes);
    pack_free(pack);
    return 0;
}
