/* Verifies run files as a host does that has their pack loaded, and prints the mean cost as JSON.
 *
 *     bench_verify FILE... */
#include <stdio.h>

#include "host/replay.h"
#include "protocol/file.h"
#include "tests/bench/stage.h"

static Err verify(Bytes bytes, const Pack *pack)
{
    RunFile file;
    RunBody body;
    Verdict verdict = {0};
    TRY(run_file_read(bytes, &file, NULL));
    TRY(run_body_read(file.body, &body, NULL));
    TRY(run_check_seals(&file, &body.facts, NULL));
    TRY(replay_verify(&body, pack, (Parallel){0}, &verdict, NULL));
    verdict_free(&verdict);
    run_body_free(&body);
    return ERR_NONE;
}

int main(int argc, char **argv)
{
    Pack *pack = pack_standard();
    double total_ms = 0;
    for (int i = 1; i < argc; i++) {
        Buffer bytes = {0};
        CHECK(file_read(argv[i], MAX_RUN_BYTES, &bytes, NULL) == ERR_NONE);
        double started = processor_ms();
        CHECK(verify(buffer_bytes(&bytes), pack) == ERR_NONE);
        total_ms += processor_ms() - started;
        buffer_free(&bytes);
    }
    printf("{\"ms\": %f}\n", total_ms / (argc - 1));
    pack_free(pack);
    return 0;
}
