#include "cli/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_fault(void *context, const char *line)
{
    *(bool *)context = true;
    (void)fprintf(stderr, "%s\n", line);
}

Pack *cli_load_pack(const Arguments *arguments)
{
    const char *folder = arguments_text(arguments, "pack");
    if (!folder)
        return pack_standard();
    Pack *pack;
    Fault fault;
    bool listed = false;
    if (pack_from_directory(folder, &(PackListener){print_fault, &listed}, &pack, &fault) ==
        ERR_NONE)
        return pack;
    if (listed)
        fault_format(&fault, fault.code, "The pack in %s cannot be used.", folder);
    program_fail(arguments, &fault);
    return NULL;
}

static Err read_bot(const char *name, const Bot **bot, Fault *fault)
{
    *bot = name ? bot_find(name) : bot_strongest();
    if (*bot)
        return ERR_NONE;
    fault_format(fault, ERR_NOT_FOUND, "There is no bot called \"%.40s\". There are", name);
    for (int32_t i = 0; bot_at(i); i++)
        fault_format(fault, ERR_NOT_FOUND, "%s %s%s", fault->message, bot_name(bot_at(i)),
                     bot_at(i + 1) ? "," : ".");
    return ERR_NOT_FOUND;
}

static Err read_game(const Arguments *arguments, int32_t seats, BotGame *game, Fault *fault)
{
    Setup *setup = &game->setup;
    TRY(setup_init(setup, pack_rules(game->pack), bytes_of(arguments_text(arguments, "scenario")),
                   fault));
    const char *option;
    for (int32_t i = 0; (option = arguments_each(arguments, "option", i)); i++) {
        const char *equals = strchr(option, '=');
        if (!equals)
            return fault_set(fault, ERR_BAD_OPTION, "--option takes NAME=CHOICE, not \"%s\".",
                             option);
        Bytes name = {(const uint8_t *)option, (size_t)(equals - option)};
        TRY(setup_option(setup, name, bytes_of(equals + 1), fault));
    }
    if (seats)
        TRY(setup_seats(setup, seats, NULL, fault));
    TRY(read_bot(arguments_text(arguments, "bot"), &game->bots[0], fault));
    for (int32_t seat = 1; seat < MAX_SEATS; seat++)
        game->bots[seat] = game->bots[0];
    return ERR_NONE;
}

int cli_read_game(const Arguments *arguments, BotGame *game)
{
    int32_t seats = 0;
    if (!arguments_int(arguments, "seats", 1, MAX_SEATS, &seats))
        return EXIT_USAGE;
    game->pack = cli_load_pack(arguments);
    if (!game->pack)
        return EXIT_FAILURE;
    Fault fault;
    if (read_game(arguments, seats, game, &fault) == ERR_NONE)
        return EXIT_SUCCESS;
    pack_free(game->pack);
    return program_fail(arguments, &fault);
}

void cli_print_result(const Result *result)
{
    printf("%s in %d turn%s, with %d point%s.\n", result->outcome == OUTCOME_WON ? "Won" : "Lost",
           result->turns, result->turns == 1 ? "" : "s", result->score,
           result->score == 1 ? "" : "s");
}

void cli_put_result(const Result *result, const Hash *hash, Buffer *out)
{
    put_text(out, "result");
    result_write(result, out);
    put_bin_at(out, "hash", hash_bytes(hash));
}
