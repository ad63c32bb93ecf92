/* Charges, and the standard pack's containers, devices and couriers. */
#include "sim/world/charge.h"
#include "tests/unit/rules/standard.h"

static const char yards[] =
    "{\"scenarios\": {\"yard\": {\"turns\": 1000, \"featured_seed\": \"yard\", \"fog_turns\": 0,"
    "\"map\": {\"width\": 25, \"height\": 25,"
    "\"paints\": [{\"terrain\": \"floor\", \"height\": 1}]}},"
    "\"workshop\": {\"like\": \"yard\", \"sandbox\": true}},"
    "\"pieces\": {\"porter\": {\"like\": \"lamplighter\", \"inert\": false}}}";

static int use_yards(void **state UNUSED)
{
    use_pack(standard_pack_files, bytes_of(yards));
    return 0;
}

static Id put_charged(const char *kind, int32_t seat, int32_t q, int32_t r, int32_t charges)
{
    Id id = put(kind, seat, q, r);
    charge_make(world, piece(id), charges);
    publish();
    return id;
}

static Id put_wired(const char *kind, int32_t q, int32_t r, Id source)
{
    Placement placement = {ref(SECTION_PIECES, kind), TEAM_NEUTRAL, NO_SEAT, {q, r}, .wired = true,
                           .wire = piece(source)->at};
    Id id = piece_add(world, placement)->id;
    publish();
    return id;
}

TEST(charges_change_hands_one_at_a_time_and_refusals_say_why)
{
    begin("yard");
    Id bee = put("lamplighter", 0, 5, 5), friend = put("lamplighter", 0, 4, 5);
    Id battery = put_charged("battery", NEUTRAL, 6, 5, 3), cell = put("cell", NEUTRAL, 5, 6);
    refuse(ERR_TILE_UNFIT, "act piece=%d action=take-charge tile=5,4", bee);
    refuse(ERR_NOT_ALLOWED, "act piece=%d action=take-charge tile=5,6", bee);
    assert_contains(refusal.message, "cell");
    refuse(ERR_NOT_ALLOWED, "act piece=%d action=give-charge tile=5,6", bee);
    assert_contains(refusal.message, "lamplighter");
    for (int32_t i = 0; i < 3; i++)
        act(bee, "take-charge", 6, 5);
    act(bee, "give-charge", 5, 6);
    refuse(ERR_NO_ROOM, "act piece=%d action=give-charge tile=5,6", bee);
    act(bee, "give-charge", 4, 5);
    const Id holders[] = {bee, friend, cell};
    for (int32_t i = 0; i < COUNT_OF(holders); i++)
        assert_int_equal(piece(holders[i])->charges, 1);
    assert_int_equal(piece(battery)->charges, 0);
}

TEST(one_container_works_all_that_is_wired_to_it)
{
    begin("yard");
    Id bee = put_charged("lamplighter", 0, 5, 5, 3), battery = put("battery", NEUTRAL, 6, 5);
    put_wired("gate", 10, 1, battery);
    put_wired("heavy-gate", 10, 2, battery);
    put_wired("contrary-gate", 10, 3, battery);
    put_wired("lift", 10, 4, battery);
    put_wired("drill", 10, 10, battery);
    lay("chalk", 12, 10);
    for (int32_t step = 0; step <= 6; step++) {
        int32_t charges = 3 - abs(step - 3);
        if (step)
            act(bee, step <= 3 ? "give-charge" : "take-charge", 6, 5);
        assert_string_equal(terrain_at(10, 1), charges >= 1 ? "gateway" : "bars");
        assert_string_equal(terrain_at(10, 2), charges >= 2 ? "gateway" : "bars");
        assert_string_equal(terrain_at(10, 3), charges >= 1 ? "bars" : "gateway");
        assert_int_equal(tile(LAYER_HEIGHT, 10, 4), 1 + charges);
        assert_string_equal(terrain_at(12, 10), step >= 3 ? "floor" : "chalk");
    }
}

TEST(a_lift_carries_a_walker_up_to_a_ledge)
{
    begin("yard");
    Id bee = put_charged("lamplighter", 0, 5, 5, 2);
    put_wired("lift", 5, 5, put("battery", NEUTRAL, 6, 5));
    set_tile(LAYER_HEIGHT, 4, 5, 4);
    act(bee, "give-charge", 6, 5);
    refuse(ERR_NO_ROUTE, "move piece=%d tile=4,5", bee);
    act(bee, "give-charge", 6, 5);
    move(bee, 4, 5);
    assert_at(bee, 4, 5);
}

TEST(a_lamp_gives_sight_and_opens_glowcaps_but_not_behind_rock)
{
    begin("yard", .fog = true);
    Id bee = put_charged("lamplighter", 0, 5, 5, 1), far = put("cell", NEUTRAL, 9, 5);
    put("lamp", NEUTRAL, 6, 5);
    put("glowcap", NEUTRAL, 6, 8);
    put("glowcap", NEUTRAL, 6, 2);
    lay("cave-rock", 6, 3);
    assert_false(in_sight(far));
    act(bee, "give-charge", 6, 5);
    Id alias = piece(far)->seen_as[0];
    assert_int_not_equal(alias, 0);
    assert_int_equal(known(LAYER_LIGHT, 9, 5), 1);
    assert_int_equal(tile(LAYER_LIGHT, 10, 5), 0);
    assert_string_equal(terrain_at(6, 8), "cap-bridge");
    assert_string_equal(terrain_at(6, 2), "chasm");
    pass(3);
    assert_int_equal(piece(far)->seen_as[0], alias);
    act(bee, "take-charge", 6, 5);
    assert_string_equal(terrain_at(6, 8), "chasm");
    pass(1);
    assert_false(in_sight(far));
}

TEST(a_moth_carries_a_lit_lamps_charge_home_a_leg_a_round)
{
    begin("yard");
    Id home = put("battery", NEUTRAL, 15, 5), moth = put_wired("moth", 14, 5, home);
    Id cell = put_charged("cell", NEUTRAL, 12, 6, 1);
    pass(1);
    assert_at(moth, 14, 5);
    Id lamp = put_charged("lamp", NEUTRAL, 6, 5, 1);
    pass(1);
    assert_int_equal(piece(moth)->charges, 1);
    assert_int_equal(piece(lamp)->shine, 0);
    pass(1);
    assert_int_equal(piece(home)->charges, 1);
    assert_int_equal(piece(cell)->charges, 1);
}

TEST(a_broken_container_spills_its_charges_where_they_can_be_taken)
{
    begin("yard");
    Id bee = put("lamplighter", 0, 5, 5), battery = put_charged("battery", NEUTRAL, 6, 5, 2);
    put_wired("gate", 15, 5, battery);
    set_field(battery, health, 1);
    put("bomb", NEUTRAL, 7, 5);
    pass(2);
    assert_false(stands(battery));
    assert_int_equal(piece(newest("spark"))->charges, 2);
    act(bee, "take-charge", 6, 5);
    act(bee, "take-charge", 6, 5);
    assert_int_equal(count_of("spark"), 0);
    assert_string_equal(terrain_at(15, 5), "bars");
}

TEST(the_sandbox_lays_and_cuts_wires_and_fills_containers)
{
    begin("yard");
    put("cell", NEUTRAL, 5, 5);
    refuse(ERR_NOT_ALLOWED, "wire tile=5,5");
    refuse(ERR_NOT_ALLOWED, "charge tile=5,5");

    begin("workshop");
    put("cell", NEUTRAL, 5, 5);
    Id lift = put("lift", NEUTRAL, 9, 5);
    refuse(ERR_TILE_UNFIT, "wire tile=9,5");
    refuse(ERR_TILE_UNFIT, "charge tile=9,5");
    play("charge tile=5,5");
    for (int32_t wired = 1; wired >= 0; wired--) {
        play("wire tile=5,5");
        refuse(ERR_TILE_UNFIT, "wire tile=7,7");
        play("wire tile=9,5");
        assert_int_equal(piece(lift)->wired, wired);
        assert_int_equal(tile(LAYER_HEIGHT, 9, 5), 1 + wired);
    }
    play("wire tile=5,5");
    play("wire tile=9,5");
    play("erase tile=9,5");
    assert_int_equal(tile(LAYER_HEIGHT, 9, 5), 1);
    play("erase tile=5,5");
    assert_int_equal(count_of("spark"), 0);
}

static int32_t all_charges(void)
{
    int32_t total = 0;
    EACH_ROW (Piece, holder, &world->state) {
        total += holder->charges;
        assert_true(holder->charges <= piece_kind(world, holder)->energy.capacity);
    }
    return total;
}

static void build_works(uint64_t *luck, Id *bees, int32_t count)
{
    static const char *const containers[] = {"battery", "cell", "lamp"};
    static const char *const wired[] = {"moth", "hoarder", "gate", "lift", "drill", "moth"};
    for (int32_t i = 0; i < 8; i++) {
        Hex at = hex_spiral((Hex){8, 8}, 1 + 4 * i);
        Id source = put_charged(containers[test_random(luck, COUNT_OF(containers))], NEUTRAL, at.q,
                                at.r, test_random(luck, 4));
        at = hex_spiral((Hex){8, 8}, 2 + 4 * i);
        put_wired(wired[test_random(luck, COUNT_OF(wired))], at.q, at.r, source);
        at = hex_spiral((Hex){8, 8}, 3 + 4 * i);
        if (i < count)
            bees[i] = put_charged("porter", 0, at.q, at.r, 1);
    }
}

TEST(charges_are_conserved_whoever_moves_them_and_whatever_breaks)
{
    int32_t handed = 0, broken = 0;
    for (int32_t game = 0; game < test_cases(8, 300); game++) {
        uint64_t luck = (uint64_t)game;
        Id bees[3];
        begin("yard");
        build_works(&luck, bees, COUNT_OF(bees));
        int32_t total = all_charges();
        forget_events();
        for (int32_t step = 0; step < 120; step++) {
            Id bee = bees[test_random(&luck, COUNT_OF(bees))];
            int32_t roll = test_random(&luck, 40);
            Hex at = hex_spiral(stands(bee) ? piece(bee)->at : (Hex){8, 8}, test_random(&luck, 7));
            if (roll == 0)
                put("bomb", NEUTRAL, at.q, at.r);
            else if (roll < 5)
                pass(1);
            else if (roll < 12)
                attempt(0, "move piece=%d tile=%d,%d", bee, at.q, at.r);
            else
                attempt(0, "act piece=%d action=%s-charge tile=%d,%d", bee,
                        roll % 2 ? "take" : "give", at.q, at.r);
            assert_int_equal(all_charges(), total);
        }
        handed += heard(EVENT_CHARGED);
        broken += heard(EVENT_DIED);
    }
    print_message("%d charges handed over, and %d pieces broken\n", handed, broken);
    assert_true(handed > 100 && broken > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(charges_change_hands_one_at_a_time_and_refusals_say_why),
        cmocka_unit_test(one_container_works_all_that_is_wired_to_it),
        cmocka_unit_test(a_lift_carries_a_walker_up_to_a_ledge),
        cmocka_unit_test(a_lamp_gives_sight_and_opens_glowcaps_but_not_behind_rock),
        cmocka_unit_test(a_moth_carries_a_lit_lamps_charge_home_a_leg_a_round),
        cmocka_unit_test(a_broken_container_spills_its_charges_where_they_can_be_taken),
        cmocka_unit_test(the_sandbox_lays_and_cuts_wires_and_fills_containers),
        cmocka_unit_test(charges_are_conserved_whoever_moves_them_and_whatever_breaks),
    };
    return cmocka_run_group_tests(tests, use_yards, end_games);
}
