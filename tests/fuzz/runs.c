/* Run files. Anyone can sign what they have altered, so an input is also taken as a bare body, and
 * as a bare receipt. */
#include "host/replay.h"
#include "tests/fuzz/fuzz.h"

void fuzz(Bytes input)
{
    RunFile file;
    RunBody body;
    Verdict verdict = {0};
    Fault fault;
    receipt_read(input, &(Receipt){0}, &fault);
    bool is_file = !run_file_read(input, &file, &fault);
    if (!run_body_read(is_file ? file.body : input, &body, &fault) &&
        !(is_file && run_check_seals(&file, &body.facts, &fault)))
        replay_verify(&body, fuzz_pack(), (Parallel){0}, &verdict, &fault);
    verdict_free(&verdict);
    run_body_free(&body);
}
