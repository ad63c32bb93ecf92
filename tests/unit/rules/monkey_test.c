/* A player who clicks anything that a menu offers, in a sandbox, where anything can be placed. The
 * fixture holds each command to its preview and to the ranges of the field table. */
#include "sim/view/advice.h"
#include "sim/world/spots.h"
#include "tests/unit/rules/fixture.h"

static Id any_piece_of(int32_t seat, uint64_t *seed)
{
    Id chosen = 0;
    int32_t count = 0;
    EACH_ROW (Piece, row, &world->state) {
        if (row->seat == seat && !test_random(seed, ++count))
            chosen = row->id;
    }
    return chosen;
}

/* Each type of command is as likely as any other, however many offers it has. */
static Command any_offer(Menu menu, uint64_t *seed)
{
    const CommandType *type = NULL;
    for (int32_t i = 0, types = 0; i < menu.count; i++) {
        if ((i == 0 || menu.items[i].type != menu.items[i - 1].type) && !test_random(seed, ++types))
            type = menu.items[i].type;
    }
    Command chosen = command_named("end_turn");
    int32_t count = 0;
    EACH_ITEM (Command, offer, menu) {
        if (offer->type == type && type != command_named("resign").type &&
            !test_random(seed, ++count))
            chosen = *offer;
    }
    return chosen;
}

static void assert_board_is_whole(void)
{
    EACH_ROW (Piece, row, &world->state) {
        assert_in_range(row->health, 1, row->max_health);
        assert_in_range(row->points, 0, row->max_points);
        Footprint footprint = piece_footprint(world, row);
        EACH_ITEM (Hex, at, footprint)
            assert_true(piece_kind(world, row)->slight || solid_at(world, *at) == row);
        if (row->carrier)
            assert_int_equal(piece_distance(world, piece(row->carrier), row->at), 0);
    }
    EACH_ROW (Task, task, &world->state)
        assert_true(task->piece ? stands(task->piece) : task->type == TASK_RESEARCH);
}

static void play_at_random(int32_t games)
{
    uint64_t seed = 3;
    int32_t accepted = 0, clicks = 600;
    for (int32_t game = 0; game < games; game++) {
        begin("sandbox", .seats = 2, .as_made = true);
        Hex centre = game % 4 ? world->seats[0]->home : (Hex){0, 0};
        for (int32_t click = 0; click < clicks; click++) {
            int32_t seat = sim_awaits(sim, click % 2) ? click % 2 : 1 - click % 2;
            Id id = test_random(&seed, 2) ? any_piece_of(seat, &seed) : 0;
            Menu menu = advice_menu(sim_view(sim, 0), seat, id);
            Command command = any_offer(menu, &seed);
            free(menu.items);
            if (!test_random(&seed, 12))
                command = command_named("end_turn");
            if (command_argument(command.type, SLOT_TILE))
                command =
                    command_aimed(command, hex_spiral(id ? piece(id)->at : centre,
                                                      test_random(&seed, hex_area(1 + click % 4))));
            if (command_argument(command.type, SLOT_TEXT))
                strcpy(command.text, "circle(0, 0, 8) + noise(20, 10)");
            command.rotation = test_random(&seed, HEX_DIRECTIONS);
            accepted += submit(seat, &command) == ERR_NONE;
            assert_board_is_whole();
            assert_false(sim_is_over(sim));
        }
    }
    assert_true(accepted > games * clicks / 3);
}

TEST(nothing_that_the_test_pack_offers_breaks_the_board)
{
    play_at_random(test_cases(4, 100));
}

TEST(nothing_that_the_standard_pack_offers_breaks_the_board)
{
    use_pack(standard_pack_files, bytes_of("{}"));
    play_at_random(test_cases(4, 100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_that_the_test_pack_offers_breaks_the_board),
        cmocka_unit_test(nothing_that_the_standard_pack_offers_breaks_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
