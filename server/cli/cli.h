/* skepd's subcommands, one a file, and what they share. */
#ifndef SKEP_CLI_CLI_H
#define SKEP_CLI_CLI_H

#include "bot/bot.h"
#include "pack/pack.h"
#include "protocol/program.h"

extern const Subcommand serve_subcommand, health_subcommand, backup_subcommand,
    rotate_key_subcommand, move_subcommand, sim_subcommand, verify_subcommand, balance_subcommand,
    export_pack_subcommand, check_subcommand, import_miro_subcommand, meadow_subcommand;

#define JSON_FLAG                            \
    {                                        \
        "json", NULL, "Print one JSON value" \
    }

/* The pack in a folder. Prints each fault in it, and then gives NULL. */
Pack *cli_read_pack(const Arguments *arguments, const char *folder);
/* The same for the folder that --pack names. Without one, the standard pack. */
Pack *cli_load_pack(const Arguments *arguments);

/* A game for bots to play, as the flags in GAME_FLAGS describe it. */
typedef struct BotGame {
    Pack *pack;
    Setup setup;
    const Bot *bots[MAX_SEATS];
} BotGame;

// clang-format off
#define GAME_FLAGS \
    {"scenario", "ID", "The scenario to play", .required = true}, \
    {"option", "K=V", "Set one of its options; may be repeated"}, \
    {"seats", "N", "How many seats (default: the scenario's fewest)"}, \
    {"bot", "NAME", "Who plays every seat, or A,B,... for one each (default: the strongest)"}, \
    {"pack", "DIR", "Use this pack in place of the standard one"}
// clang-format on

/* Gives EXIT_SUCCESS, or else says what is wrong and gives the status to exit with. After success
 * the caller frees the pack. */
int cli_read_game(const Arguments *arguments, BotGame *game);

/* Prints a line such as "Won in 14 turns, with 1250 points." */
void cli_print_result(const Result *result);
/* Writes the RESULT_PAIRS pairs `result` and `hash`. */
enum { RESULT_PAIRS = 2 };
void cli_put_result(const Result *result, const Hash *hash, Buffer *out);

#endif
