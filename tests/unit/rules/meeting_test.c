/* The systems meet, with nothing but the standard pack between them: a bomb thrown through a portal
 * cracks a ceiling, the sand dams a stream, and the pool carries a shock. */
#include "sim/world/matter.h"
#include "tests/unit/rules/gadgets.h"

/* A stream runs east along this row, in a gully, from a spring to a lake. */
enum { STREAM = 20, SPRING = 10, DAM = 15, LAKE = 19 };
enum { BED = 1, LEDGE = 2, SOURCE = 3, BANK = 6 };
enum { FILLING_ROUNDS = 15 };

static Id sapper, wasp;

static void shape(const char *terrain, int32_t q, int32_t r, int32_t height)
{
    lay(terrain, q, r);
    set_tile(LAYER_HEIGHT, q, r, height);
}

static int32_t depth(const char *material, int32_t q, int32_t r)
{
    return tile(material_layer(ref(SECTION_MATERIALS, material)), q, r);
}

/* Four pillars of rock stand on the bank, and a wasp waits on a dry ledge upstream of them. The
 * sapper is far away, and has only a portal to throw through. */
static void begin_at_the_stream(void)
{
    begin("yard");
    for (int32_t r = STREAM - 6; r <= STREAM + 3; r++) {
        for (int32_t q = SPRING - 2; q <= LAKE + 2; q++)
            shape("floor", q, r, r == STREAM && q > SPRING && q < LAKE ? BED : BANK);
    }
    shape("spring", SPRING, STREAM, SOURCE);
    shape("lake", LAKE, STREAM, 0);
    shape("floor", SPRING + 2, STREAM + 1, LEDGE);
    for (int32_t q = DAM - 1; q <= DAM + 2; q++)
        shape("cave-rock", q, STREAM - 1, BANK);
    put_portal(0, 8, 5, WEST);
    put_portal(0, DAM + 5, STREAM - 6, SOUTH_WEST);
    sapper = put("flier", 0, 5, 5);
    wasp = put("dummy", WILD, SPRING + 2, STREAM + 1);
    pass(5);
}

/* At the stream, two tiles from the wasp, which the blast itself does not reach. */
static void strike_the_water(void)
{
    Id tower = put("storm-tower", 0, SPRING + 4, STREAM - 3);
    set_field(tower, accuracy, 1000);
    act(tower, "lightning", SPRING + 4, STREAM);
}

TEST(left_alone_the_stream_runs_off_and_a_shock_stays_in_it)
{
    begin_at_the_stream();
    pass(FILLING_ROUNDS);
    assert_true(depth("water", DAM, STREAM) > 0);
    assert_int_equal(depth("water", SPRING + 2, STREAM + 1), 0);
    strike_the_water();
    assert_int_equal(health(wasp), FULL);
}

TEST(a_bomb_through_a_portal_brings_down_a_dam_whose_pool_carries_a_shock)
{
    begin_at_the_stream();
    act(sapper, "toss", 8, 5);
    assert_at(newest("bomb"), DAM + 1, STREAM - 2);

    pass(2);
    assert_int_equal(heard(EVENT_CRACKED), 4);
    assert_int_equal(depth("sand", DAM, STREAM), 0);
    pass(1);
    assert_int_equal(heard(EVENT_CRUMBLED), 4);

    pass(FILLING_ROUNDS);
    assert_true(depth("sand", DAM, STREAM) > MEASURES_PER_STEP);
    assert_true(depth("water", SPRING + 2, STREAM + 1) > 0);
    assert_int_equal(health(wasp), FULL);
    strike_the_water();
    assert_true(health(wasp) < FULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_the_stream_runs_off_and_a_shock_stays_in_it),
        cmocka_unit_test(a_bomb_through_a_portal_brings_down_a_dam_whose_pool_carries_a_shock),
    };
    return cmocka_run_group_tests(tests, use_gadgets, end_games);
}
