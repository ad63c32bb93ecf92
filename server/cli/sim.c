/* skepd sim: bots play one game, and it is written as a signed run. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "cli/gang.h"
#include "host/replay.h"
#include "protocol/file.h"
#include "protocol/json.h"

static void note_command(void *journal, const Sim *sim, int32_t seat, const Command *command)
{
    replay_note(journal, sim, seat, command);
}

static void write_run(const Sim *sim, const Pack *pack, const Journal *journal,
                      const Identity *identity, Buffer *out)
{
    Terms terms = terms_of(pack, KIND_SET_SEED, sim_setup(sim));
    PublicKey keys[MAX_SEATS] = {identity->key};
    for (int32_t seat = 1; seat < terms.seat_count; seat++)
        keys[seat] = identity_generate().key;
    Buffer body = {0};
    replay_write_body(sim, &terms, keys, journal, &body);
    Hash digest = hash_of(buffer_bytes(&body));
    Signer signer = {identity->key, run_sign(identity, &digest)};
    run_file_write(&(RunFile){buffer_bytes(&body), pack_bytes(pack), {signer}, 1}, out);
    buffer_free(&body);
    terms_free(&terms);
}

static void print_ending(const Sim *sim, bool as_json)
{
    Result result = sim_result(sim, sim_setup(sim)->teams[0]);
    Hash hash = sim_hash(sim);
    if (as_json) {
        Buffer report = {0};
        put_map(&report, RESULT_PAIRS);
        cli_put_result(&result, &hash, &report);
        json_print(buffer_bytes(&report));
        buffer_free(&report);
    } else {
        cli_print_result(&result);
        printf("Hash: %s\n", hash_hex(&hash).text);
    }
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static Err play(const Arguments *arguments, BotGame *game, Fault *fault)
{
    const char *key_path = arguments_text(arguments, "key");
    const char *run_path = arguments_text(arguments, "out");
    Identity identity = identity_generate();
    if (key_path)
        TRY(identity_load(key_path, &identity, fault));
    if (key_path && run_path && is_same_file(key_path, run_path))
        return fault_set(fault, ERR_EXISTS, "--out would write over the key in %s.", key_path);
    if (run_path && setup_is_campaign(&game->setup))
        return fault_set(fault, ERR_NOT_ALLOWED,
                         "A campaign has no run file, so --out cannot be given.");
    TRY(setup_seed(&game->setup, bytes_of(arguments_text(arguments, "seed")), fault));

    Sim *sim = sim_new(&game->setup);
    Gang *gang = gang_new(GANG_OF_ALL_CORES);
    sim_set_parallel(sim, gang_parallel(gang));
    Journal journal = {0};
    bot_play(sim, game->bots, note_command, &journal);
    Err err = ERR_NONE;
    if (run_path) {
        Buffer file = {0};
        write_run(sim, game->pack, &journal, &identity, &file);
        err = file_write(run_path, buffer_bytes(&file), fault);
        buffer_free(&file);
    }
    if (!err)
        print_ending(sim, arguments_switch(arguments, "json"));
    journal_free(&journal);
    sim_free(sim);
    gang_free(gang);
    return err;
}

static int run(const Arguments *arguments)
{
    BotGame game;
    int status = cli_read_game(arguments, &game);
    if (status != EXIT_SUCCESS)
        return status;
    Fault fault;
    if (play(arguments, &game, &fault))
        status = program_fail(arguments, &fault);
    pack_free(game.pack);
    return status;
}

static const Flag flags[] = {
    GAME_FLAGS,
    {"seed", "TEXT", "The seed of the world and its dice", .required = true},
    {"key", "FILE", "Sign for seat 0 with this key (default: a throw-away one)"},
    {"out", "FILE", "Write the run file here"},
    JSON_FLAG,
};

const Subcommand sim_subcommand = {"sim", "Have bots play one game, and write it as a signed run",
                                   .flags = SLICE(flags), .run = run};
