/* Two worlds that differ only in what a team cannot know give that team the same bytes. */
#include <stdio.h>

#include "sim/view/advice.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "tests/properties/corpus.h"
#include "tests/properties/scramble.h"
#include "tests/unit/test.h"

enum { PROBES = 12, STEPS_APART = 8 };

/* A fault that is planted on purpose. It may change the world, or add to what the team is told. */
typedef void Leak(World *world, int32_t team, const Command *command, Buffer *told);

static void put_refusal(Buffer *told, Err err, const Fault *fault)
{
    put_text(told, err_code(err));
    put_text(told, err ? fault->message : "");
}

/* These roll no dice and light no tile, so even what they change must be the same. */
static bool reveals_nothing(const Command *command)
{
    const char *const names[] = {"build", "train", "research", "upgrade",
                                 "guard", "rally", "staff",    "discard"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(command->type->name, names[i]) == 0)
            return true;
    }
    return false;
}

/* All that a seat gets: its snapshot, its menus, and the answers to some commands. Frees the sim.
 */
static Buffer interrogate(Sim *sim, int32_t seat, const Command *commands, Leak *leak)
{
    Buffer told = {0};
    int32_t team = sim_setup(sim)->teams[seat];
    for (int32_t i = 0; leak && i < PROBES; i++)
        leak(sim_world(sim), team, &commands[i], &told);
    sim_publish(sim);
    snapshot_write(sim_view_state(sim, team), 0, &told);
    bot_menu(sim, seat, 0, 0, &told);
    sim_menu(sim, seat, commands[0].piece, 0, &told);
    if (sim_awaits(sim, seat)) {
        Command decided = bot_decide(bot_strongest(), sim, seat);
        command_write(sim_setup(sim)->rules, &decided, &told);
    }
    for (int32_t i = 0; i < PROBES; i++) {
        Fault fault;
        sim_preview(sim, seat, &commands[i], 0, &told);
        if (!reveals_nothing(&commands[i]) &&
            !advice_check(sim_view(sim, team), seat, &commands[i], NULL))
            continue;
        Err err = sim_submit(sim, seat, &commands[i], &fault);
        put_refusal(&told, err, &fault);
        if (!err)
            delta_write(sim_delta(sim, team), 0, &told);
    }
    sim_free(sim);
    return told;
}

static bool can_tell_apart(Sim *sim, int32_t seat, Command next, uint64_t *luck, Leak *leak)
{
    Command commands[PROBES] = {next};
    for (int32_t i = 1; i < PROBES; i++)
        commands[i] = random_command(sim, seat, luck);
    Hex tiles[PROBES];
    for (int32_t i = 0; i < PROBES; i++)
        tiles[i] = commands[i].tile;
    Buffer real = interrogate(sim_copy(sim, sim_setup(sim)), seat, commands, leak);
    Buffer other =
        interrogate(scrambled(sim, sim_setup(sim)->teams[seat], (Hexes)SLICE(tiles), luck), seat,
                    commands, leak);
    bool differ = !bytes_equal(buffer_bytes(&real), buffer_bytes(&other));
    buffer_free(&real);
    buffer_free(&other);
    return differ;
}

/* Gives the first turn at which a
 * team could tell, or 0. */
static int32_t find_leak(const Pack *pack, int32_t number, Leak *leak, int32_t *checks)
{
    Match match = match_begin(pack, number);
    uint64_t luck = (uint64_t)number;
    int32_t turn = 0;
    for (int32_t step = 0; !turn && !sim_is_over(match.sim); step++) {
        int32_t seat;
        Command command = match_choose(&match, &seat);
        if (step % STEPS_APART == 0) {
            turn = can_tell_apart(match.sim, seat, command, &luck, leak) ? sim_turn(match.sim) : 0;
            ++*checks;
        }
        match_submit(&match, seat, &command, NULL);
    }
    sim_free(match.sim);
    return turn;
}

TEST(scrambling_what_a_team_cannot_know_changes_nothing_that_it_gets)
{
    Pack *pack = pack_standard();
    int32_t checks = 0;
    for (int32_t number = 0; number < corpus_size(); number++) {
        int32_t turn = find_leak(pack, number, NULL, &checks);
        if (turn)
            fail_msg("Game %d leaks in turn %d", number, turn);
    }
    print_message("%d games, %d scrambled worlds\n", corpus_size(), checks);
    pack_free(pack);
}

static void leak_piece(World *world, int32_t team, const Command *command UNUSED,
                       Buffer *told UNUSED)
{
    EACH_ROW (Piece, piece, &world->state) {
        if (piece_is_hidden(world, team, piece) && piece->team == TEAM_WILD) {
            EDIT(Piece, world, piece)->seen_as[team] = id_make(OWNER_STRANGER, MAX_ID_SERIAL);
            return;
        }
    }
}

static void leak_tile(World *world, int32_t team, const Command *command, Buffer *told UNUSED)
{
    layer_set(&world->state.layers[1 + team][LAYER_HEIGHT], command->tile,
              state_tile(&world->state, LAYER_HEIGHT, command->tile));
}

/* As a check would that looked at the world, and not at the view. */
static void leak_refusal(World *world, int32_t team UNUSED, const Command *command, Buffer *told)
{
    put_bool(told, command->aimed && solid_at(world, command->tile));
}

static void leak_stock(World *world, int32_t team, const Command *command UNUSED,
                       Buffer *told UNUSED)
{
    EACH_ROW (Seat, seat, &world->state) {
        if (seat->team != team)
            EDIT(Game, world, world->game)->wind = seat->stock[0] % HEX_DIRECTIONS;
    }
}

static void leak_dice(World *world, int32_t team UNUSED, const Command *command UNUSED,
                      Buffer *told)
{
    put_bin(told, (Bytes){world->dice_key, 2});
}

TEST(each_leak_that_is_planted_is_found)
{
    Leak *const leaks[] = {leak_piece, leak_tile, leak_refusal, leak_stock, leak_dice};
    Pack *pack = pack_standard();
    int32_t skirmish = corpus_number_of(pack, "skirmish");
    for (int32_t i = 0, checks = 0; i < COUNT_OF(leaks); i++) {
        if (!find_leak(pack, skirmish, leaks[i], &checks))
            fail_msg("Leak %d was not found", i);
    }
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scrambling_what_a_team_cannot_know_changes_nothing_that_it_gets),
        cmocka_unit_test(each_leak_that_is_planted_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
