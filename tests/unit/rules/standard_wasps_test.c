/* The standard pack's six kinds of wasp, and the Hornet Queen, each left to play itself. */
#include "sim/world/harm.h"
#include "tests/unit/rules/standard.h"

/* One that never misses, and is already on the attack. */
static Id put_attacker(const char *kind, int32_t q, int32_t r)
{
    Id wasp = put_sure(kind, WILD, q, r);
    set_field(wasp, mood, MOOD_ATTACK);
    return wasp;
}

static int32_t uses_of(const char *action)
{
    int32_t count = 0;
    for (int32_t i = 0; i < heard(EVENT_ACTED); i++)
        count += heard_at(EVENT_ACTED, i).subject == ref(SECTION_ACTIONS, action);
    return count;
}

static int32_t resistance(const char *kind, const char *element)
{
    return kind_def(kind)->resist[ref(SECTION_ELEMENTS, element) - 1];
}

TEST(each_is_weak_to_what_its_description_says)
{
    const char *const weaknesses[][2] = {{"raider", "fire"},        {"spitter", "frost"},
                                         {"bomber", "shock"},       {"shield", "fire"},
                                         {"shield", "shock"},       {"thief", "frost"},
                                         {"wall-breaker", "venom"}, {"hornet-fury", "frost"}};
    for (int32_t i = 0; i < COUNT_OF(weaknesses); i++) {
        assert_says(SECTION_PIECES, weaknesses[i][0], weaknesses[i][1]);
        assert_true(resistance(weaknesses[i][0], weaknesses[i][1]) < 0);
    }
    assert_true(resistance("shield", "sting") > 0);
}

TEST(a_raider_passes_a_nearer_building_to_sting_a_bee)
{
    begin("yard");
    Id lantern = put("lantern", 0, 10, 12), mate = put("mate", 0, 13, 10);
    put_attacker("raider", 10, 10);
    pass(1);
    assert_blow(mate, "wasp-sting", "sting", 100 * uses_of("wasp-sting"));
    assert_int_equal(health(lantern), piece(lantern)->max_health);
}

TEST(a_spitter_poisons_from_afar_and_falls_back_when_hurt)
{
    begin("yard");
    int32_t range = action_def("spit")->range;
    assert_says_number(SECTION_PIECES, "spitter", range);
    Id spitter = put_attacker("spitter", 10, 10), mate = put("mate", 0, 10 + range, 10);
    pass(1);
    assert_at(spitter, 10, 10);
    assert_int_equal(heard_at(EVENT_HURT, 0).subject, ref(SECTION_ELEMENTS, "venom"));
    assert_true(piece(mate)->regen < 0);
    set_field(spitter, post, ((Hex){2, 10}));
    harm_deal(world, piece(spitter), piece(mate), 0, health(spitter) - 1);
    publish();
    pass(1);
    assert_true(piece(spitter)->at.q < 10);
}

TEST(a_bomber_lobs_at_a_building_and_leaves_a_turn_to_step_away)
{
    begin("yard");
    Id hive = put("hive", 0, 14, 10);
    put_attacker("bomber", 10, 10);
    pass(1);
    assert_at(newest("bomb"), 14, 10);
    assert_int_equal(health(hive), piece(hive)->max_health);
    forget_events();
    pass(1);
    Report blast = heard_at(EVENT_HURT, heard(EVENT_HURT) - 1);
    assert_int_equal(uses_of("explode"), 1);
    assert_int_equal(blast.subject, ref(SECTION_ELEMENTS, "fire"));
    assert_true(health(hive) < piece(hive)->max_health);
}

TEST(a_shield_hardens_the_wasps_beside_it_and_shoves)
{
    begin("yard");
    Id fellow = put("dummy", WILD, 9, 10), mate = put("mate", 0, 11, 10);
    put_attacker("shield", 10, 10);
    pass(1);
    assert_true(piece(fellow)->armour > 0);
    assert_int_equal(piece(mate)->armour, 0);
    assert_at(mate, 11 + amount_of("shove", "push"), 10);
}

TEST(a_thief_steals_honey_and_flees)
{
    begin("yard");
    put("honey-store", 0, 11, 10);
    Id thief = put_attacker("thief", 10, 10);
    set_field(thief, post, ((Hex){0, 10}));
    set_stock(0, "honey", 80);
    pass(1);
    assert_int_equal(heard(EVENT_ROBBED), 1);
    assert_int_equal(piece(thief)->loot[ref(SECTION_RESOURCES, "honey") - 1],
                     amount_of("steal", "steal"));
    pass(5);
    assert_false(stands(thief));
}

TEST(a_wall_breaker_rams_walls_and_buildings_for_triple)
{
    const char *const victims[] = {"mate", "hive", "wax-wall"};
    for (int32_t i = 0; i < COUNT_OF(victims); i++) {
        begin("yard");
        Id victim = put(victims[i], i < 2 ? 0 : NEUTRAL, 11, 10);
        set_field(victim, max_health, DUMMY_HEALTH);
        set_field(victim, health, DUMMY_HEALTH);
        put_attacker("wall-breaker", 10, 10);
        pass(1);
        int32_t blow = amount_of("ram", "damage") * (i ? 3 : 1),
                spread = effect_of("ram", "damage")->spread;
        assert_in_range(heard_at(EVENT_HURT, 0).amount, blow - spread, blow + spread);
    }
    assert_says(SECTION_PIECES, "wall-breaker", "triple");
}

TEST(the_hornet_queen_marks_her_dive_a_turn_ahead)
{
    for (int32_t dodges = 0; dodges <= 1; dodges++) {
        begin("yard");
        Id boss = put_attacker("hornet-queen", 5, 10), mate = put("mate", 0, 10, 10);
        set_field(boss, speed, 0);
        pass(1);
        assert_int_equal(count_of("danger"), hex_area(action_def("dive")->radius));
        assert_int_equal(health(mate), DUMMY_HEALTH);
        if (dodges)
            piece_move(world, piece(mate), (Hex){10, 14}, 0);
        publish();
        pass(1);
        if (dodges)
            assert_int_equal(health(mate), DUMMY_HEALTH);
        else
            assert_blow(mate, "impact", "shock", 100);
    }
}

TEST(she_changes_twice_as_she_is_hurt_and_calls_for_help_each_time)
{
    const char *const phases[] = {"hornet-queen", "hornet-fury", "hornet-storm"};
    begin("yard");
    Id boss = put("hornet-queen", WILD, 5, 5);
    int32_t phase = 0, full = health(boss);
    for (int32_t lost = 1; lost < full; lost++) {
        int32_t wasps = world->rows_owned[TABLE_PIECE][TEAM_WILD];
        harm_deal(world, piece(boss), NULL, 0, 1);
        publish();
        phase += world->rows_owned[TABLE_PIECE][TEAM_WILD] > wasps;
        assert_string_equal(kind_of(boss), phases[int_min(phase, 2)]);
        assert_int_equal(health(boss), full - lost);
    }
    assert_int_equal(phase, 2);
}

TEST(enraged_she_breathes_fire_and_desperate_she_marks_a_line)
{
    begin("yard");
    set_field(put_attacker("hornet-fury", 10, 10), speed, 0);
    Id mate = put("mate", 0, 13, 10);
    pass(1);
    assert_blow(mate, "scorch", "fire", 100);
    begin("yard");
    int32_t range = action_def("lance")->range;
    set_field(put_attacker("hornet-storm", 5, 10), speed, 0);
    mate = put("mate", 0, 5 + range, 10);
    pass(1);
    assert_int_equal(uses_of("lance"), 1);
    assert_at(newest("danger"), 5 + range, 10);
    assert_int_equal(health(mate), DUMMY_HEALTH);
    pass(1);
    assert_blow(mate, "impact", "shock", 100 * (1 + uses_of("dive")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_weak_to_what_its_description_says),
        cmocka_unit_test(a_raider_passes_a_nearer_building_to_sting_a_bee),
        cmocka_unit_test(a_spitter_poisons_from_afar_and_falls_back_when_hurt),
        cmocka_unit_test(a_bomber_lobs_at_a_building_and_leaves_a_turn_to_step_away),
        cmocka_unit_test(a_shield_hardens_the_wasps_beside_it_and_shoves),
        cmocka_unit_test(a_thief_steals_honey_and_flees),
        cmocka_unit_test(a_wall_breaker_rams_walls_and_buildings_for_triple),
        cmocka_unit_test(the_hornet_queen_marks_her_dive_a_turn_ahead),
        cmocka_unit_test(she_changes_twice_as_she_is_hurt_and_calls_for_help_each_time),
        cmocka_unit_test(enraged_she_breathes_fire_and_desperate_she_marks_a_line),
    };
    return cmocka_run_group_tests(tests, use_standard_pack, end_games);
}
