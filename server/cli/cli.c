#include "cli/cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_fault(void *context, const char *line)
{
    *(bool *)context = true;
    (void)fprintf(stderr, "%s\n", line);
}

Pack *cli_read_pack(const Arguments *arguments, const char *folder)
{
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

Pack *cli_load_pack(const Arguments *arguments)
{
    const char *folder = arguments_text(arguments, "pack");
    return folder ? cli_read_pack(arguments, folder) : pack_standard();
}

static Err read_bot(Bytes name, const Bot **bot, Fault *fault)
{
    for (int32_t i = 0; (*bot = bot_at(i)); i++) {
        if (bytes_are(name, bot_name(*bot)))
            return ERR_NONE;
    }
    fault_format(fault, ERR_NOT_FOUND, "There is no bot called \"%.*s\". There are",
                 name.size > 40 ? 40 : (int)name.size, (const char *)name.data);
    for (int32_t i = 0; bot_at(i); i++)
        fault_format(fault, ERR_NOT_FOUND, "%s %s%s", fault->message, bot_name(bot_at(i)),
                     bot_at(i + 1) ? "," : ".");
    return ERR_NOT_FOUND;
}

/* One name is for every seat. Several are for one seat each, and so say how many there are. */
static Err read_bots(const Arguments *arguments, BotGame *game, int32_t *seats, Fault *fault)
{
    int32_t count = 0;
    const char *names;
    for (int32_t i = 0; (names = arguments_each(arguments, "bot", i)); i++) {
        do {
            if (count == MAX_SEATS)
                return fault_set(fault, ERR_BAD_OPTION, "--bot takes at most %d names.", MAX_SEATS);
            Bytes name = {(const uint8_t *)names, strcspn(names, ",")};
            TRY(read_bot(name, &game->bots[count++], fault));
            names += name.size;
        } while (*names++);
    }
    if (count > 1 && *seats && *seats != count)
        return fault_set(fault, ERR_BAD_OPTION, "--bot has %d names, but --seats is %d.", count,
                         *seats);
    if (count > 1)
        *seats = count;
    for (int32_t seat = count; seat < MAX_SEATS; seat++)
        game->bots[seat] = count ? game->bots[0] : bot_strongest();
    return ERR_NONE;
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
    TRY(read_bots(arguments, game, &seats, fault));
    return seats ? setup_seats(setup, seats, NULL, fault) : ERR_NONE;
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
