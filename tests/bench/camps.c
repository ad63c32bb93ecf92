/* The simulation's share of the benchmark `updates`, with no server around it. The matches take
 * turns, so that with many of them each is as cold in the cache as it is on a server.
 *
 *     bench_camps MATCHES COMMANDS_EACH */
#include <stdio.h>

#include "sim/kernel/command_type.h"
#include "tests/bench/stage.h"

enum { SEATS = 4, FIRST_CAMP = 16 };

static void update(Sim *sim, const Command *command, Buffer *sent)
{
    CHECK(sim_submit(sim, 0, command, NULL) == ERR_NONE);
    for (int32_t team = 0; team < SEATS; team++) {
        sent->size = 0;
        delta_write(sim_delta(sim, team), 0, sent);
    }
    sim_rest(sim);
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    int32_t matches = stage_number(argv[1]), commands = matches * stage_number(argv[2]);
    Pack *pack;
    Setup setup;
    CHECK(pack_from_directory(HOST_PACK_PATH, NULL, &pack, NULL) == ERR_NONE);
    CHECK(setup_init(&setup, pack_rules(pack), bytes_of("camps"), NULL) == ERR_NONE);
    CHECK(setup_seats(&setup, SEATS, NULL, NULL) == ERR_NONE);
    (void)snprintf(setup.seed, sizeof setup.seed, "bench");
    Command command = command_aimed(command_named("act"), (Hex){0});
    command.piece = FIRST_CAMP;
    command.subject = rules_find(setup.rules, SECTION_ACTIONS, bytes_of("turn-tide"));

    Sim **sims = memory_new((size_t)matches, sizeof *sims);
    double empty_kib = heap_kib();
    for (int32_t i = 0; i < matches; i++)
        sims[i] = sim_new(&setup);
    Buffer sent = {0};
    double started = processor_ms();
    for (int32_t i = 0; i < commands; i++)
        update(sims[i % matches], &command, &sent);
    printf("{\"commandMs\": %f, \"matchKib\": %f}\n", (processor_ms() - started) / commands,
           (heap_kib() - empty_kib) / matches);

    for (int32_t i = 0; i < matches; i++)
        sim_free(sims[i]);
    free(sims);
    buffer_free(&sent);
    pack_free(pack);
    return 0;
}
