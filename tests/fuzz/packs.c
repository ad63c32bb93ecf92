/* Packs, as JSON and as the bytes in a run file. One that is accepted must also be playable. */
#include "bot/bot.h"
#include "sim/kernel/rules.h"
#include "tests/fuzz/fuzz.h"

/* A larger map is only slower. */
enum { MAX_TILES = 50 * 50, COMMANDS = 8 };

static void play(const Rules *rules, const ScenarioDef *scenario)
{
    Setup setup;
    if (scenario->map.width * scenario->map.height > MAX_TILES)
        return;
    CHECK(!setup_init(&setup, rules, bytes_of(scenario->id), NULL));
    Sim *sim = sim_new(&setup);
    for (int32_t i = 0; i < COMMANDS; i++) {
        int32_t seat = i % setup.seat_count;
        if (!sim_awaits(sim, seat))
            continue;
        Command command = bot_decide(bot_strongest(), sim, seat);
        CHECK(!sim_submit(sim, seat, &command, NULL));
    }
    sim_free(sim);
}

void fuzz(Bytes input)
{
    Pack *pack;
    Fault fault;
    EmbeddedFile file = {"pack.json", input};
    bool is_wire = input.size && wire_starts_map(input.data[0]);
    if (is_wire ? pack_from_bytes(input, &pack, &fault)
                : pack_from_files((EmbeddedFiles){&file, 1}, NULL, &pack, &fault))
        return;
    Buffer shown = {0};
    pack_write_catalogue(pack, pack, OWN_LANGUAGE, &shown);
    pack_write_scenarios(pack, OWN_LANGUAGE, &shown);
    buffer_free(&shown);
    const Rules *rules = pack_rules(pack);
    play(rules, &rules->scenarios.items[pack_hash(pack)->bytes[0] % rules->scenarios.count]);
    pack_free(pack);
}
