/* skepd meadow: steps a Golly pattern with the code that steps the game's flowers. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/rle.h"
#include "protocol/file.h"
#include "protocol/json.h"

enum { MAX_GENERATIONS = 1000000 };

typedef struct Step {
    const Layer *cells;
    ARRAY_OF(Hex) flips;
} Step;

static void note_next(void *context, Hex tile, bool alive)
{
    Step *step = context;
    if (alive != layer_get(step->cells, tile))
        ARRAY_PUSH(step->flips, tile);
}

/* Steps only what is near the last generation's changes, which the layer remembers. */
static void advance(Pattern *pattern)
{
    Layer *cells = &pattern->cells;
    Step step = {cells};
    life_sweep(&(Life){pattern->rule, cells, pattern->torus, note_next, &step},
               cells->touched.items, cells->touched.count);
    layer_settle(cells);
    EACH_ITEM (Hex, tile, step.flips)
        layer_set(cells, *tile, !layer_get(cells, *tile));
    free(step.flips.items);
}

/* Whether the next step could need cells beyond those that are kept of an unbounded grid. */
static bool is_at_open_edge(const Pattern *pattern)
{
    const Layer *cells = &pattern->cells;
    bool found = false;
    for (int32_t r = 0; !pattern->x.bounded && r < pattern->y.size; r++)
        found |= layer_get(cells, (Hex){0, r}) || layer_get(cells, (Hex){pattern->x.size - 1, r});
    for (int32_t q = 0; !pattern->y.bounded && q < pattern->x.size; q++)
        found |= layer_get(cells, (Hex){q, 0}) || layer_get(cells, (Hex){q, pattern->y.size - 1});
    return found;
}

static void print_population(const Layer *cells, bool as_json)
{
    int32_t population = 0;
    for (int32_t r = 0; r < cells->extent.height; r++) {
        for (int32_t q = 0; q < cells->extent.width; q++)
            population += layer_get(cells, (Hex){q, r});
    }
    if (!as_json) {
        printf("Population: %d\n", population);
        return;
    }
    Buffer report = {0};
    put_map(&report, 1);
    put_int_at(&report, "population", population);
    json_print(buffer_bytes(&report));
    buffer_free(&report);
}

static Err load(const char *path, Pattern *pattern, Fault *fault)
{
    Buffer text = {0};
    Fault cause;
    Err err = file_read(path, MAX_RLE_BYTES, &text, fault);
    if (!err && rle_read(buffer_bytes(&text), pattern, &cause))
        err = fault_set(fault, cause.code, "%s: %s", path, cause.message);
    buffer_free(&text);
    return err;
}

static Err grow(const Arguments *arguments, int32_t generations, Pattern *pattern, Fault *fault)
{
    TRY(load(arguments_operand(arguments, 0), pattern, fault));
    for (int32_t done = 0; done < generations && pattern->cells.touched.count; done++) {
        if (is_at_open_edge(pattern))
            return fault_set(fault, ERR_TOO_LARGE,
                             "In generation %d the pattern outgrows the %d cells that a map can "
                             "span. End its rule with a grid, such as :T700,700 or :P700,700.",
                             done, MAX_MAP_SIDE);
        advance(pattern);
    }
    const char *path = arguments_text(arguments, "out");
    if (!path)
        return ERR_NONE;
    Buffer text = {0};
    rle_write(pattern, &text);
    Err err = file_write(path, buffer_bytes(&text), fault);
    buffer_free(&text);
    return err;
}

static int run(const Arguments *arguments)
{
    int32_t generations = 0;
    if (!arguments_int(arguments, "generations", 0, MAX_GENERATIONS, &generations))
        return EXIT_USAGE;
    Pattern pattern = {0};
    Fault fault;
    Err err = grow(arguments, generations, &pattern, &fault);
    if (!err)
        print_population(&pattern.cells, arguments_switch(arguments, "json"));
    layer_free(&pattern.cells);
    return err ? program_fail(arguments, &fault) : EXIT_SUCCESS;
}

static const Flag flags[] = {
    {"generations", "N", "How many steps to take", .required = true},
    {"out", "FILE.rle", "Write the pattern that they lead to"},
    JSON_FLAG,
};

const Subcommand meadow_subcommand = {
    "meadow", "Step a Golly pattern with the meadow's own code", "FILE.rle", 1, 1, SLICE(flags),
    run};
