/* Chains of bombs, and that a preview of any flight is what then happens. */
#include "sim/world/foresight.h"
#include "tests/unit/rules/gadgets.h"

TEST(a_preview_follows_a_chain_of_bombs)
{
    begin("yard");
    Id flier = put("flier", 0, 2, 5), dummy = put("dummy", WILD, 13, 5);
    for (int32_t q = 8; q <= 12; q += 2)
        put("bomb", NEUTRAL, q, 5);
    Id apart = put("bomb", NEUTRAL, 15, 5);
    const Preview *preview = foresee("act piece=%d action=dart tile=8,5", flier);
    assert_true(is_marked(preview, MARK_AREA, 14, 5));
    assert_false(is_marked(preview, MARK_AREA, 15, 5));
    assert_hit(preview, dummy, 100, 7, 10);
    preview = foresee("act piece=%d action=toss tile=6,5", flier);
    assert_true(is_marked(preview, MARK_FUSE, 14, 5));
    assert_int_equal(preview->hits.count, 0);
    act(flier, "dart", 8, 5);
    assert_in_range(FULL - health(dummy), 7, 10);
    assert_true(stands(apart));
}

TEST(a_preview_leaves_out_an_unseen_link)
{
    begin("yard", .fog = true);
    Id flier = put("flier", 0, 2, 5);
    put("bomb", NEUTRAL, 5, 5);
    put("bomb", NEUTRAL, 7, 5);
    assert_false(is_marked(foresee("act piece=%d action=dart tile=5,5", flier), MARK_AREA, 8, 5));
    act(flier, "dart", 5, 5);
    assert_int_equal(count_of("bomb"), 0);
}

/* One team's share of the table is too small for them all. */
TEST(a_thousand_bombs_go_off_in_one_chain)
{
    enum { BOMBS = 1000, COLUMNS = 36 };
    begin("yard");
    Id flier = put("flier", 0, 0, 0);
    for (int32_t i = 0; i < BOMBS; i++)
        put("bomb", i % 2 ? NEUTRAL : WILD, 4 + i % COLUMNS, i / COLUMNS);
    const Preview *preview = foresee("act piece=%d action=dart tile=4,0", flier);
    assert_in_range(preview->hits.count, MAX_FORESEEN_LINKS, 2 * MAX_FORESEEN_LINKS);
    act(flier, "dart", 4, 0);
    assert_int_equal(count_of("bomb"), 0);
    assert_int_equal(heard(EVENT_ACTED), 1 + BOMBS);
    assert_int_equal(heard(EVENT_RUNAWAY), 0);
}

enum { SIDE = 12, UNITS = 8 };

static Hex any_tile(uint64_t *seed)
{
    int32_t q = 1 + test_random(seed, SIDE);
    return (Hex){q, 1 + test_random(seed, SIDE)};
}

static void scatter_ground(uint64_t *seed)
{
    const char *const terrains[] = {"ice",  "ice",  "deep-water", "pit",
                                    "lake", "rock", "spring-pad"};
    for (int32_t i = 0; i < 60; i++) {
        Hex tile = any_tile(seed);
        lay(terrains[test_random(seed, COUNT_OF(terrains))], tile.q, tile.r);
        set_tile(LAYER_HEIGHT, tile.q, tile.r, test_random(seed, 4));
    }
    for (int32_t i = 0; i < 6; i++) {
        Hex tile = any_tile(seed);
        Id portal = put_portal(-(i / 2), tile.q, tile.r, test_random(seed, HEX_DIRECTIONS));
        resize(portal, 1 + test_random(seed, 2));
    }
    EDIT(Game, world, world->game)->wind = test_random(seed, HEX_DIRECTIONS);
}

static Id put_anywhere(const char *kind, int32_t seat, uint64_t *seed)
{
    const KindDef *def = DEF(world->rules, pieces, ref(SECTION_PIECES, kind));
    Hex tile = any_tile(seed);
    while (!kind_fits(world, def, tile, 0))
        tile = any_tile(seed);
    return put(kind, seat, tile.q, tile.r);
}

/* Gives how many steps were taken. */
static int32_t hold_to_preview(const char *command)
{
    const Preview *preview = foresee("%s", command);
    ARRAY_OF(Hex) path = {0};
    int64_t foretold = 0, lost = 0;
    EACH_ITEM (MarkedTile, marked, preview->marks) {
        if (marked->mark == MARK_PATH)
            ARRAY_PUSH(path, marked->tile);
    }
    EACH_ITEM (Hit, hit, preview->hits)
        foretold += hit->most;
    bool whole = !marks(preview, MARK_LATER);
    forget_events();
    int32_t steps = attempt(0, "%s", command) ? -1 : heard(EVENT_MOVED) - heard(EVENT_FELL);
    for (int32_t i = 0, next = 0; i < steps; i++, next++) {
        while (next < path.count && !hex_equal(path.items[next], heard_at(EVENT_MOVED, i).at))
            next++;
        if (next == path.count || (i == steps - 1 && next != path.count - 1))
            fail_msg("Step %d of \"%s\" is not as its preview had it.", i, command);
    }
    for (int32_t i = 0; i < heard(EVENT_HURT); i++)
        lost += heard_at(EVENT_HURT, i).amount;
    if (steps >= 0 && whole)
        assert_int_equal(lost, foretold);
    if (!steps && path.count)
        fail_msg("\"%s\" moved nothing.", command);
    free(path.items);
    return int_max(0, steps);
}

TEST(every_flight_goes_and_hurts_as_its_preview_says)
{
    const char *const deeds[] = {"move", "act action=jet", "act action=sail", "act action=hook",
                                 "act action=buffet"};
    int32_t steps = 0, passages = 0;
    for (int32_t game = 0; game < test_cases(25, 1500); game++) {
        uint64_t seed = (uint64_t)game;
        begin("yard");
        scatter_ground(&seed);
        Id hiker = put_anywhere("hiker", 0, &seed);
        for (int32_t i = 0; i < UNITS; i++)
            put_anywhere(i % 2 ? "dummy" : "plodder", WILD, &seed);
        for (int32_t i = 0; i < 60; i++) {
            set_field(hiker, points, 20);
            EACH_PIECE (hurt, world)
                EDIT(Piece, world, hurt)->health = hurt->max_health;
            publish();
            char command[100];
            Hex tile = any_tile(&seed);
            if (i % 2)
                tile = hex_step(piece(hiker)->at, i / 2, 1 + test_random(&seed, 6));
            (void)snprintf(command, sizeof command, "%s piece=%d tile=%d,%d",
                           deeds[test_random(&seed, COUNT_OF(deeds))], hiker, tile.q, tile.r);
            steps += hold_to_preview(command);
            passages += heard(EVENT_PORTED);
        }
    }
    assert_true(steps > 1000 && passages > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_follows_a_chain_of_bombs),
        cmocka_unit_test(a_preview_leaves_out_an_unseen_link),
        cmocka_unit_test(a_thousand_bombs_go_off_in_one_chain),
        cmocka_unit_test(every_flight_goes_and_hurts_as_its_preview_says),
    };
    return cmocka_run_group_tests(tests, use_gadgets, end_games);
}
