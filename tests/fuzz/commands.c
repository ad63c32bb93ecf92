/* Commands in a live game. The first byte picks the scenario, and how far bots have played it. */
#include "bot/bot.h"
#include "sim/kernel/rules.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_GAMES = 32, TURNS_PLAYED = 11, MAX_COMMANDS = 64 };

static Sim *begin(int32_t number)
{
    static Buffer saves[MAX_GAMES];
    const Rules *rules = pack_rules(fuzz_pack());
    int32_t count = rules->scenarios.count;
    number %= int_min(2 * count, MAX_GAMES);
    Setup setup;
    CHECK(!setup_init(&setup, rules, bytes_of(rules->scenarios.items[number % count].id), NULL));
    Sim *sim;
    if (saves[number].size) {
        CHECK(!sim_load(&setup, buffer_bytes(&saves[number]), &sim, NULL));
        return sim;
    }
    sim = sim_new(&setup);
    for (int32_t seat = 0; number >= count && sim_turn(sim) < TURNS_PLAYED && !sim_is_over(sim);) {
        Command command = bot_decide(bot_strongest(), sim, seat);
        CHECK(!sim_submit(sim, seat, &command, NULL));
        for (seat = 0; seat + 1 < setup.seat_count && !sim_awaits(sim, seat);)
            seat++;
    }
    sim_save(sim, &saves[number]);
    return sim;
}

static void give(Sim *sim, const Value *entry)
{
    const Setup *setup = sim_setup(sim);
    Command command;
    Fault fault;
    int32_t seat;
    if (!wire_int32(wire_at(entry, 0), NO_SEAT, setup->seat_count - 1, &seat) ||
        command_read(setup->rules, wire_at(entry, 1), &command, &fault))
        return;
    Buffer advice = {0};
    sim_menu(sim, int_max(seat, 0), command.piece, 0, &advice);
    sim_preview(sim, int_max(seat, 0), &command, 0, &advice);
    buffer_free(&advice);
    sim_submit(sim, seat, &command, &fault);
}

void fuzz(Bytes input)
{
    if (input.size == 0)
        return;
    Sim *sim = begin(input.data[0]);
    Bytes rest = {input.data + 1, input.size - 1}, part;
    for (int32_t count = 0; count < MAX_COMMANDS && fuzz_next(&rest, &part); count++) {
        Document document = {0};
        if (!wire_decode(part, WIRE_CLIENT_LIMITS, &document, NULL))
            give(sim, &document.root);
        wire_free(&document);
    }
    /* Whatever state they led to must be one that a restart can load. */
    Buffer saved = {0};
    Sim *again;
    sim_save(sim, &saved);
    CHECK(!sim_load(sim_setup(sim), buffer_bytes(&saved), &again, NULL));
    buffer_free(&saved);
    sim_free(again);
    sim_free(sim);
}
