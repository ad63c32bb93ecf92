/* Measures what a game costs: `year` as it is, and the same island in the largest sea that a map
 * can have. If cost follows change, only generation tells the two apart. */
#include <stdio.h>
#include <time.h>

#include "bot/bot.h"
#include "pack/pack.h"
#include "sim/inside.h"

enum { GAMES = 10 };

static const char wide_year[] = "{\"scenarios\": {\"wide-year\": {\"like\": \"year\", \"map\": "
                                "{\"width\": 1000, \"height\": 1000}}}}";

typedef struct Mean {
    double total;
    int32_t count;
} Mean;

static double processor_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void add(Mean *mean, double value)
{
    mean->total += value;
    mean->count++;
}

enum { GENERATION_MS, COMMAND_MS, ROUND_MS, ROUND_BYTES, SAVE_BYTES, MEASURES };

static void play(const Setup *setup, Mean *means)
{
    double started = processor_ms();
    Sim *sim = sim_new(setup);
    add(&means[GENERATION_MS], processor_ms() - started);
    Buffer bytes = {0};
    while (!sim_is_over(sim)) {
        Command command = bot_decide(bot_strongest(), sim, 0);
        bool ends_round = command.type == command_named("end_turn").type;
        started = processor_ms();
        CHECK(sim_submit(sim, 0, &command, NULL) == ERR_NONE);
        add(&means[ends_round ? ROUND_MS : COMMAND_MS], processor_ms() - started);
        bytes.size = 0;
        delta_write(sim_delta(sim, 0), 0, &bytes);
        if (ends_round)
            add(&means[ROUND_BYTES], (double)bytes.size);
    }
    bytes.size = 0;
    sim_save(sim, &bytes);
    add(&means[SAVE_BYTES], (double)bytes.size);
    buffer_free(&bytes);
    sim_free(sim);
}

static void measure(const Pack *pack, const char *scenario)
{
    Mean means[MEASURES] = {0};
    for (int32_t game = 0; game < GAMES; game++) {
        Setup setup;
        CHECK(setup_init(&setup, pack_rules(pack), bytes_of(scenario), NULL) == ERR_NONE);
        (void)snprintf(setup.seed, sizeof setup.seed, "bench-%d", game);
        play(&setup, means);
    }
    printf("%-10s", scenario);
    for (int32_t i = 0; i < MEASURES; i++)
        printf(" %13.*f", i < ROUND_BYTES ? 3 : 0, means[i].total / means[i].count);
    printf("\n");
}

int main(void)
{
    ARRAY_OF(EmbeddedFile) files = {0};
    EACH_ITEM (EmbeddedFile, file, standard_pack_files)
        ARRAY_PUSH(files, *file);
    ARRAY_PUSH(files, (EmbeddedFile){"wide-year.json", bytes_of(wide_year)});
    Pack *pack;
    CHECK(pack_from_files((EmbeddedFiles){files.items, files.count}, NULL, &pack, NULL) ==
          ERR_NONE);
    printf("%-10s %13s %13s %13s %13s %13s\n", "", "generation ms", "command ms", "round ms",
           "round bytes", "save bytes");
    measure(pack, "year");
    measure(pack, "wide-year");
    pack_free(pack);
    free(files.items);
    return 0;
}
