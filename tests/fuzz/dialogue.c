/* A dialogue file, and perhaps its translation. One that is accepted must also be playable, and
 * must load again from a run file's bytes. */
#include <stdlib.h>

#include "bot/bot.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/tools/scripted.h"

enum { COMMANDS = 40 };

static void play(const Pack *pack)
{
    Sim *sim = scripted_start(pack, 1);
    Buffer shown = {0};
    for (int32_t i = 0; i < COMMANDS && sim_awaits(sim, 0); i++) {
        pack_write_conversation(pack, pack, pack_language(pack, bytes_of("de")), sim, 0, &shown);
        Command command = command_named("answer");
        command.amount = pack_hash(pack)->bytes[i % 32] % 4;
        if (sim_submit(sim, 0, &command, NULL) == ERR_NONE)
            continue;
        command = bot_decide(bot_strongest(), sim, 0);
        CHECK(!sim_submit(sim, 0, &command, NULL));
    }
    buffer_free(&shown);
    sim_free(sim);
}

void fuzz(Bytes input)
{
    Bytes script = {0}, part;
    Buffer german = {0}, faults = {0};
    fuzz_next(&input, &script);
    if (fuzz_next(&input, &part)) {
        buffer_append(&german, part.data, part.size);
        buffer_append(&german, "", 1);
    }
    Pack *pack = scripted_load(script, (const char *)german.data, &faults), *again = NULL;
    if (pack) {
        play(pack);
        CHECK(!pack_from_bytes(pack_bytes(pack), &again, NULL));
    }
    pack_free(again);
    pack_free(pack);
    buffer_free(&german);
    buffer_free(&faults);
}
