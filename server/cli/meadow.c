/* skepd meadow: steps a Golly pattern with the code that steps the game's flowers. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/rle.h"
#include "protocol/file.h"
#include "protocol/json.h"

enum { MAX_GENERATIONS = 1000000 };

static void print_population(int32_t population, bool as_json)
{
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

static Err advance(Pattern *pattern, int32_t generations, Fault *fault)
{
    int32_t done = pattern_advance(pattern, generations);
    if (done < generations)
        return fault_set(fault, ERR_TOO_LARGE,
                         "In generation %d the pattern outgrows the %d cells that a map can span. "
                         "End its rule with a grid, such as :T700,700 or :P700,700.",
                         done, MAX_MAP_SIDE);
    return ERR_NONE;
}

static Err grow(const Arguments *arguments, int32_t generations, Pattern *pattern, Fault *fault)
{
    TRY(load(arguments_operand(arguments, 0), pattern, fault));
    TRY(advance(pattern, generations, fault));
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
        print_population(pattern_population(&pattern), arguments_switch(arguments, "json"));
    pattern_free(&pattern);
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
