/* Prints the fuel that a run file burns.
 *
 *     fuel FILE */
#include <inttypes.h>
#include <stdio.h>

#include "host/replay.h"
#include "protocol/file.h"
#include "sim/inside.h"

static Err print_fuel(const RunBody *body, const Pack *pack, Fault *fault)
{
    const RunFacts *facts = &body->facts;
    Setup setup;
    TRY(setup_init(&setup, pack_rules(pack), facts->scenario, fault));
    TRY(setup_seed(&setup, facts->seed, fault));
    TRY(setup_options(&setup, body->options, fault));
    TRY(setup_seats(&setup, facts->seat_count, facts->teams, fault));
    Sim *sim = sim_new(&setup);
    Err err = replay_commands(sim, body->commands, NULL, fault);
    if (!err)
        printf("%" PRId64 "\n", sim_fuel(sim));
    sim_free(sim);
    return err;
}

static Err play(Bytes bytes, Fault *fault)
{
    RunFile file;
    RunBody body;
    Pack *pack;
    TRY(run_file_read(bytes, &file, fault));
    TRY(pack_from_bytes(file.pack, &pack, fault));
    Err err = run_body_read(file.body, &body, fault);
    if (!err)
        err = print_fuel(&body, pack, fault);
    run_body_free(&body);
    pack_free(pack);
    return err;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    Buffer bytes = {0};
    Fault fault;
    Err err = file_read(argv[1], MAX_RUN_BYTES, &bytes, &fault);
    if (!err)
        err = play(buffer_bytes(&bytes), &fault);
    if (err)
        fprintf(stderr, "%s: %s\n", argv[1], fault.message);
    buffer_free(&bytes);
    return err != ERR_NONE;
}
