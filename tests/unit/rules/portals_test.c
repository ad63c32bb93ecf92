/* Portals and the growth ray, with all that goes through or is enlarged. */
#include "sim/world/stakes.h"
#include "sim/world/tactics.h"
#include "tests/unit/rules/gadgets.h"

static Id near, far;

/* What goes east into [8, 5] comes out of [15, 12], heading south-east. */
static Id begin_with_a_pair(const char *kind)
{
    begin("yard");
    near = put_portal(0, 8, 5, WEST);
    far = put_portal(0, 15, 12, SOUTH_EAST);
    return put(kind, 0, 5, 5);
}

/* A lane from [4, 5] to [7, 5] that leads into itself. */
static void begin_with_facing_portals(void)
{
    begin("yard");
    near = put_portal(0, 8, 5, WEST);
    far = put_portal(0, 3, 5, EAST);
}

TEST(a_portal_opens_on_a_wall_and_a_third_closes_the_oldest)
{
    begin("yard");
    Id flier = put("flier", 0, 5, 5);
    lay("rock", 8, 5);
    lay("rock", 5, 8);
    lay("forest", 2, 5);
    put("wax-wall", NEUTRAL, 5, 2);
    refuse(ERR_TILE_UNFIT, "act piece=%d action=portal tile=7,5", flier);
    refuse(ERR_TILE_UNFIT, "act piece=%d action=portal tile=2,5", flier);
    act(flier, "portal", 8, 5);
    Id first = newest("portal");
    assert_int_equal(piece(first)->facing, WEST);
    act(flier, "portal", 5, 8);
    act(flier, "portal", 5, 8);
    assert_true(stands(first));
    act(flier, "portal", 5, 2);
    assert_false(stands(first));
    assert_int_equal(count_of("portal"), 2);
}

TEST(a_portal_goes_with_its_wall)
{
    Id flier = begin_with_a_pair("flier");
    lay("grass", 15, 12);
    assert_int_equal(marks(foresee("act piece=%d action=dart tile=8,5", flier), MARK_AREA), 3);
    pass(1);
    assert_false(stands(far));
    set_field(put("wax-wall", NEUTRAL, 5, 8), fuse_turns, 1);
    act(flier, "portal", 5, 8);
    pass(1);
    assert_int_equal(count_of("portal"), 1);
}

TEST(a_unit_comes_out_turned_with_the_movement_it_had_left)
{
    Id hiker = begin_with_a_pair("hiker");
    set_field(hiker, points, 5);
    assert_true(is_marked(foresee("move piece=%d", hiker), MARK_OPTION, 15, 15));
    move(hiker, 15, 13);
    assert_int_equal(piece(hiker)->facing, SOUTH_EAST);
    assert_int_equal(piece(hiker)->points, 2);
    assert_int_equal(heard_at(EVENT_PORTED, 0).other, far);
    refuse(ERR_NOT_ALLOWED, "undo");
}

TEST(a_portal_is_a_wall_from_behind_alone_or_with_its_mouth_taken)
{
    Id flier = begin_with_a_pair("flier"), behind = put("flier", 0, 10, 5);
    assert_int_equal(marks(foresee("act piece=%d action=dart tile=8,5", behind), MARK_AREA), 2);
    for (int32_t side = EAST; side <= SOUTH_WEST; side++)
        put("flier", 0, hex_step((Hex){15, 12}, side, 1).q, hex_step((Hex){15, 12}, side, 1).r);
    assert_true(foresee("move piece=%d tile=15,14", flier)->points > 15);

    begin("yard");
    put_portal(0, 8, 5, WEST);
    put_portal(NEUTRAL, 15, 12, SOUTH_EAST);
    act(put("flier", 0, 5, 5), "dart", 8, 5);
    assert_at(newest("bolt"), 7, 5);
}

TEST(a_bolt_comes_out_turned_with_the_range_it_had_left)
{
    Id flier = begin_with_a_pair("flier"), beyond = put("dummy", WILD, 15, 19);
    act(flier, "dart", 8, 5);
    assert_at(newest("bolt"), 15, 18);
    assert_int_equal(health(beyond), FULL);
    assert_true(hex_equal(heard_at(EVENT_ACTED, 0).at, piece(near)->at));
    assert_true(hex_equal(heard_at(EVENT_FLEW, 0).from, piece(far)->at));

    Id dummy = put("dummy", WILD, 15, 18);
    assert_hit(foresee("act piece=%d action=dart tile=6,5", flier), dummy, 100, 10, 10);
    act(flier, "dart", 6, 5);
    assert_int_equal(health(dummy), FULL - 10);
}

TEST(a_slanting_bolt_keeps_its_slant)
{
    begin_with_a_pair("flier");
    act(put("flier", 0, 8, 3), "dart", 8, 5);
    assert_at(newest("bolt"), 8, 19);
}

TEST(a_bolt_and_a_grapple_go_through_two_pairs)
{
    Id flier = begin_with_a_pair("flier");
    put_portal(NEUTRAL, 15, 15, NORTH_WEST);
    put_portal(NEUTRAL, 20, 3, WEST);
    Id dummy = put("dummy", WILD, 16, 3);
    act(flier, "dart", 8, 5);
    assert_int_equal(health(dummy), FULL - 10);
    assert_int_equal(heard(EVENT_FLEW), 2);
    assert_int_equal(marks(foresee("act piece=%d action=hook tile=8,5", flier), MARK_PATH), 7);
    act(flier, "hook", 8, 5);
    assert_at(dummy, 6, 5);
    assert_at(newest("bolt"), 6, 5);
    assert_int_equal(heard(EVENT_PORTED), 2);
    assert_int_equal(piece(dummy)->facing, WEST);
}

TEST(a_grapple_draws_the_actor_through_a_portal_to_a_wall)
{
    Id hiker = begin_with_a_pair("hiker");
    lay("rock", 15, 16);
    act(hiker, "hook", 8, 5);
    assert_at(hiker, 15, 15);
    assert_int_equal(piece(hiker)->facing, SOUTH_EAST);
}

TEST(a_bomb_and_a_dagger_are_thrown_through)
{
    Id flier = begin_with_a_pair("flier"), dummy = put("dummy", WILD, 15, 14);
    const Preview *preview = foresee("act piece=%d action=toss tile=8,5", flier);
    assert_true(is_marked(preview, MARK_AREA, 15, 16));
    assert_true(is_marked(preview, MARK_FUSE, 15, 18));
    act(flier, "toss", 8, 5);
    assert_at(newest("bomb"), 15, 16);
    act(flier, "dagger", 8, 5);
    assert_false(stands(dummy));
    assert_at(flier, 15, 14);
}

TEST(a_knock_back_and_a_thruster_go_through_and_on)
{
    Id hiker = begin_with_a_pair("hiker"), dummy = put("dummy", WILD, 6, 5);
    act(hiker, "buffet", 6, 5);
    assert_at(dummy, 15, 15);
    act(hiker, "buffet", 8, 5);
    assert_at(dummy, 15, 19);
    act(hiker, "jet", 11, 5);
    assert_at(hiker, 15, 16);
    assert_int_equal(piece(hiker)->facing, NORTH_WEST);
}

TEST(between_facing_portals_a_bolt_hits_its_shooter_and_a_line_ends)
{
    begin_with_facing_portals();
    Id flier = put("flier", 0, 5, 5);
    assert_hit(foresee("act piece=%d action=dart tile=6,5", flier), flier, 100, 10, 10);
    act(flier, "dart", 6, 5);
    assert_int_equal(health(flier), FULL - 10);
    act(flier, "hook", 6, 5);
    assert_at(flier, 5, 5);

    begin_with_facing_portals();
    Id hiker = put("hiker", 0, 5, 5), dummy = put("dummy", WILD, 7, 5);
    act(hiker, "skewer", 6, 5);
    assert_int_equal(heard(EVENT_FLEW), 4);
    assert_int_equal(health(dummy), FULL - 10);
}

TEST(between_facing_portals_a_thrust_and_an_endless_slide_come_to_rest)
{
    begin_with_facing_portals();
    Id hiker = put("hiker", 0, 5, 5);
    act(hiker, "jet", 14, 5);
    assert_at(hiker, 6, 5);
    lay_row("ice", 4, 5, 4);
    forget_events();
    act(hiker, "jet", 7, 5);
    assert_int_equal(heard(EVENT_MOVED), MAX_COURSE_STEPS);
    lay_row("spring-pad", 4, 5, 4);
    act(hiker, "jet", 7, 5);
    assert_int_equal(piece(hiker)->at.r, 5);
}

TEST(the_ray_enlarges_a_unit_a_wall_or_the_portal_on_that_wall)
{
    begin("yard");
    Id flier = put("flier", 0, 5, 5), dummy = put("dummy", WILD, 5, 7);
    Id wall = put("wax-wall", NEUTRAL, 8, 5), behind = put("flier", 0, 10, 5);
    for (int32_t i = 0; i < 3; i++)
        act(flier, "ray", 5, 7);
    assert_int_equal(piece(dummy)->size, 3);
    assert_int_equal(health(dummy), FULL * 160 / 100);
    int32_t before = health(wall);
    act(flier, "ray", 8, 5);
    assert_int_equal(piece(wall)->size, 2);
    assert_true(health(wall) > before);
    act(flier, "portal", 8, 5);
    Id portal = newest("portal"), twin = put_portal(0, 15, 12, SOUTH_EAST);
    act(flier, "ray", 8, 5);
    assert_int_equal(piece(portal)->size, 2);
    assert_int_equal(piece(wall)->size + piece(twin)->size, 3);
    act(behind, "ray", 8, 5);
    assert_int_equal(piece(wall)->size, 3);
}

/* The portal is inert, and is the only foe. */
TEST(a_portal_is_at_stake_for_a_card_that_hits_portals)
{
    begin("yard");
    put_portal(WILD, 8, 5, WEST);
    ActionDef ray = *DEF(world->rules, actions, ref(SECTION_ACTIONS, "ray"));
    ray.foe_worth = 1;
    Scope scope = scope_of_seat(world, 0);
    scope.from = (Hex){5, 5};
    scope.at = (Hex){8, 5};
    Stakes stakes;
    assert_true(tactics_worth(&scope, &ray) > 0);
    assert_true(stakes_of_team(world, 0, &ray, &stakes));
    assert_true(stakes_may_be_hit(&stakes, &scope, &ray));
}

TEST(a_grown_unit_stays_out_of_a_small_portal)
{
    Id flier = begin_with_a_pair("flier"), hiker = put("hiker", 0, 7, 5);
    act(flier, "ray", 7, 5);
    assert_false(is_marked(foresee("act piece=%d action=jet tile=10,5", hiker), MARK_PATH, 15, 13));
    assert_true(foresee("move piece=%d tile=15,13", hiker)->points > 10);
    int32_t before = health(hiker);
    act(hiker, "jet", 10, 5);
    assert_at(hiker, 7, 5);
    assert_int_equal(health(hiker), before - 6);
    resize(near, 2);
    assert_int_equal(foresee("move piece=%d tile=15,13", hiker)->points, 1);
}

TEST(a_grapple_cannot_reel_through_what_is_too_big)
{
    Id hiker = begin_with_a_pair("hiker"), dummy = put("dummy", WILD, 15, 14);
    resize(hiker, 2);
    resize(dummy, 2);
    act(hiker, "hook", 8, 5);
    assert_at(dummy, 15, 13);
    assert_int_equal(heard(EVENT_COLLIDED), 1);
}

TEST(size_scales_between_unequal_portals_and_heals_nothing)
{
    Id flier = begin_with_a_pair("flier");
    resize(far, 3);
    set_field(flier, health, 50);
    move(flier, 15, 13);
    assert_int_equal(piece(flier)->size, 3);
    assert_int_equal(health(flier), 80);
    assert_int_equal(piece(flier)->power, 50);
    move(flier, 7, 5);
    assert_int_equal(piece(flier)->size, 1);
    assert_int_equal(piece(flier)->growth, 0);
    assert_int_equal(health(flier), 50);
}

TEST(missiles_scale_too)
{
    Id flier = begin_with_a_pair("flier"), dummy = put("dummy", WILD, 15, 14);
    resize(far, 2);
    assert_hit(foresee("act piece=%d action=dart tile=8,5", flier), dummy, 100, 20, 20);
    act(flier, "dart", 8, 5);
    assert_int_equal(health(dummy), FULL - 20);
    act(flier, "toss", 8, 5);
    assert_int_equal(piece(newest("bomb"))->size, 2);
}

/* With a rival's portal in sight, and its twin and a victim in the dark or not there at all. */
static Buffer preview_bytes(bool twinned, const char *name, const char *action, Hex tile)
{
    begin("yard", .fog = true);
    put_portal(NEUTRAL, 8, 5, WEST);
    if (twinned) {
        put_portal(NEUTRAL, 15, 12, SOUTH_EAST);
        put("dummy", WILD, 15, 14);
    }
    Command command = command_aimed(command_named(name), tile);
    command.piece = put("flier", 0, 6, 5);
    command.subject = action ? ref(SECTION_ACTIONS, action) : 0;
    Buffer bytes = {0};
    sim_preview(sim, 0, &command, 0, &bytes);
    return bytes;
}

TEST(a_preview_tells_nothing_of_an_unseen_twin)
{
    const char *const actions[] = {"dart", "toss", "hook", "dagger", NULL};
    for (int32_t i = 0; i < COUNT_OF(actions); i++) {
        const char *name = actions[i] ? "act" : "move";
        Hex tile = actions[i] ? (Hex){8, 5} : (Hex){15, 13};
        Buffer with = preview_bytes(true, name, actions[i], tile);
        Buffer without = preview_bytes(false, name, actions[i], tile);
        assert_int_equal(with.size, without.size);
        assert_memory_equal(with.data, without.data, with.size);
        buffer_free(&with);
        buffer_free(&without);
    }
}

TEST(a_bolt_goes_through_an_unseen_twin_and_nothing_of_it_is_told)
{
    begin("yard", .fog = true);
    put_portal(NEUTRAL, 8, 5, WEST);
    put_portal(NEUTRAL, 15, 12, SOUTH_EAST);
    Id dummy = put("dummy", WILD, 15, 14), flier = put("flier", 0, 6, 5);
    forget_events();
    act(flier, "dart", 8, 5);
    assert_int_equal(health(dummy), FULL - 10);
    assert_true(hex_equal(heard_at(EVENT_ACTED, 0).at, (Hex){8, 5}));
    assert_int_equal(heard(EVENT_FLEW) + heard(EVENT_HURT) + heard(EVENT_APPEARED), 0);
    move(flier, 15, 13);
    assert_int_equal(heard(EVENT_PORTED), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_portal_opens_on_a_wall_and_a_third_closes_the_oldest),
        cmocka_unit_test(a_portal_goes_with_its_wall),
        cmocka_unit_test(a_unit_comes_out_turned_with_the_movement_it_had_left),
        cmocka_unit_test(a_portal_is_a_wall_from_behind_alone_or_with_its_mouth_taken),
        cmocka_unit_test(a_bolt_comes_out_turned_with_the_range_it_had_left),
        cmocka_unit_test(a_slanting_bolt_keeps_its_slant),
        cmocka_unit_test(a_bolt_and_a_grapple_go_through_two_pairs),
        cmocka_unit_test(a_grapple_draws_the_actor_through_a_portal_to_a_wall),
        cmocka_unit_test(a_bomb_and_a_dagger_are_thrown_through),
        cmocka_unit_test(a_knock_back_and_a_thruster_go_through_and_on),
        cmocka_unit_test(between_facing_portals_a_bolt_hits_its_shooter_and_a_line_ends),
        cmocka_unit_test(between_facing_portals_a_thrust_and_an_endless_slide_come_to_rest),
        cmocka_unit_test(the_ray_enlarges_a_unit_a_wall_or_the_portal_on_that_wall),
        cmocka_unit_test(a_portal_is_at_stake_for_a_card_that_hits_portals),
        cmocka_unit_test(a_grown_unit_stays_out_of_a_small_portal),
        cmocka_unit_test(a_grapple_cannot_reel_through_what_is_too_big),
        cmocka_unit_test(size_scales_between_unequal_portals_and_heals_nothing),
        cmocka_unit_test(missiles_scale_too),
        cmocka_unit_test(a_preview_tells_nothing_of_an_unseen_twin),
        cmocka_unit_test(a_bolt_goes_through_an_unseen_twin_and_nothing_of_it_is_told),
    };
    return cmocka_run_group_tests(tests, use_gadgets, end_games);
}
