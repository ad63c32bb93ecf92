/* Save files. */
#include "host/save_file.h"
#include "tests/fuzz/fuzz.h"

void fuzz(Bytes input)
{
    Document document = {0};
    Journal journal = {0};
    Sim *sim = NULL;
    Hash pack;
    Fault fault;
    if (!save_file_open(input, &document, &pack, &fault))
        save_file_play(&document, fuzz_pack(), &sim, &journal, &fault);
    sim_free(sim);
    journal_free(&journal);
    wire_free(&document);
}
