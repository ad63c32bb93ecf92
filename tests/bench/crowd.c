/* Measures the rounds of a field on which half of the pieces are guards on patrol and half are
 * wasps that stroll. Each has as much room however many there are, and none comes upon a foe.
 *
 *     bench_crowd PIECES */
#include <stdio.h>

#include "sim/kernel/command_type.h"
#include "sim/world/piece.h"
#include "tests/bench/stage.h"

enum { ROUNDS = 20, SPACING = 4, BEAT = 6, FIRST_WASP_ROW = 128 };

static void add_pair(Sim *sim, int32_t number, int32_t across)
{
    Hex post = {SPACING * (2 + number % across), SPACING * (2 + number / across)};
    World *world = sim_world(sim);
    stage_place(world, "raider", TEAM_WILD, hex_add(post, (Hex){0, FIRST_WASP_ROW}));
    Command patrol = command_aimed(command_named("patrol"), hex_add(post, (Hex){0, BEAT}));
    patrol.piece = stage_place(world, "field-guard", 0, post)->id;
    sim_publish(sim);
    CHECK(sim_submit(sim, 0, &patrol, NULL) == ERR_NONE);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    Pack *pack = stage_pack();
    Setup setup = stage_setup(pack, "field", 0);
    Sim *sim = sim_new(&setup);
    stage_place(sim_world(sim), "field-idol", 0, (Hex){0});
    double empty_kib = heap_kib();
    int32_t pieces = stage_number(argv[1]), across = 1;
    while (across * across < pieces / 2)
        across++;
    for (int32_t i = 0; i < pieces / 2; i++)
        add_pair(sim, i, across);

    Command end_turn = command_named("end_turn");
    double started = processor_ms();
    for (int32_t round = 0; round < ROUNDS; round++)
        CHECK(sim_submit(sim, 0, &end_turn, NULL) == ERR_NONE);
    printf("{\"ms\": %f, \"kib\": %f}\n", (processor_ms() - started) / ROUNDS,
           heap_kib() - empty_kib);
    CHECK(sim_read(sim)->state.tables[TABLE_PIECE].rows.count == pieces + 1);
    sim_free(sim);
    pack_free(pack);
    return 0;
}
