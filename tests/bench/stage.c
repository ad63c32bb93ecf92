#include "tests/bench/stage.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

#include "protocol/file.h"
#include "protocol/text.h"
#include "sim/world/piece.h"

static void print_line(void *context UNUSED, const char *line)
{
    (void)fprintf(stderr, "%s\n", line);
}

Pack *stage_pack(void)
{
    Buffer stages = {0};
    CHECK(file_read(STAGES_PATH, MAX_PACK_BYTES, &stages, NULL) == ERR_NONE);
    ARRAY_OF(EmbeddedFile) files = {0};
    ARRAY_PUSH(files, (EmbeddedFile){"stages.json", buffer_bytes(&stages)});
    EACH_ITEM (EmbeddedFile, file, standard_pack_files)
        ARRAY_PUSH(files, *file);
    Pack *pack;
    CHECK(pack_from_files((EmbeddedFiles){files.items, files.count}, &(PackListener){print_line},
                          &pack, NULL) == ERR_NONE);
    free(files.items);
    buffer_free(&stages);
    return pack;
}

Setup stage_setup(const Pack *pack, const char *scenario, int32_t seed)
{
    Setup setup;
    CHECK(setup_init(&setup, pack_rules(pack), bytes_of(scenario), NULL) == ERR_NONE);
    (void)snprintf(setup.seed, sizeof setup.seed, "bench-%d", seed);
    return setup;
}

const Piece *stage_place(World *world, const char *kind, int32_t team, Hex tile)
{
    Ref ref = rules_find(world->rules, SECTION_PIECES, bytes_of(kind));
    const Piece *piece = piece_add(world, (Placement){ref, team, team ? NO_SEAT : 0, tile});
    CHECK(piece);
    return piece;
}

int32_t stage_number(const char *argument)
{
    int32_t number;
    CHECK(argument && text_to_int(bytes_of(argument), 1, MAX_AMOUNT, &number));
    return number;
}

double processor_ms(void)
{
    struct timespec now;
    CHECK(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) == 0);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double heap_kib(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1024;
}
