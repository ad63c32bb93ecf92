/* Flocks. A "dunlin" has all three urges and no home. Each of the others has one alone. */
#include "sim/kernel/system.h"
#include "tests/unit/rules/standard.h"

static const char sky_pack[] =
    "{\"scenarios\": {\"sky\": {\"turns\": 100, \"featured_seed\": \"sky\", \"map\":"
    "  {\"width\": 160, \"height\": 160, \"paints\": [{\"terrain\": \"grass\"}]}}},"
    "\"pieces\": {"
    "  \"dunlin\": {\"like\": \"swallow\", \"stats\": {\"speed\": 3},"
    "               \"flock\": {\"roam\": 1000}},"
    "  \"dull\": {\"like\": \"dunlin\", \"flock\": {\"separation_percent\": 0,"
    "           \"alignment_percent\": 0, \"cohesion_percent\": 0, \"whim_percent\": 0}},"
    "  \"shy\": {\"like\": \"dull\", \"flock\": {\"separation_percent\": 100}},"
    "  \"meek\": {\"like\": \"dull\", \"flock\": {\"alignment_percent\": 50}},"
    "  \"fond\": {\"like\": \"dull\", \"flock\": {\"cohesion_percent\": 25}}}}";

static int use_sky(void **state UNUSED)
{
    use_pack(standard_pack_files, bytes_of(sky_pack));
    return 0;
}

static Id launch(const char *kind, Hex at, Point velocity)
{
    Id bird = put(kind, NEUTRAL, at.q, at.r);
    set_field(bird, velocity[0], velocity.x);
    set_field(bird, velocity[1], velocity.y);
    return bird;
}

static void assert_velocity(Id bird, int32_t x, int32_t y)
{
    assert_int_equal(piece(bird)->velocity[0], x);
    assert_int_equal(piece(bird)->velocity[1], y);
}

TEST(with_no_urges_a_bird_flies_straight_and_keeps_the_fractions)
{
    begin("sky");
    Id bird = launch("dull", (Hex){50, 50}, (Point){2600, 0});
    pass(5);
    assert_at(bird, 63, 50);
}

TEST(separation_alignment_and_cohesion_each_pull_their_way)
{
    begin("sky");
    Id shy[] = {launch("shy", (Hex){50, 50}, (Point){0, 2500}),
                launch("shy", (Hex){51, 50}, (Point){0, 2500})};
    Id meek[] = {launch("meek", (Hex){50, 50}, (Point){1000, 2500}),
                 launch("meek", (Hex){52, 50}, (Point){-1000, 2500})};
    Id fond[] = {launch("fond", (Hex){50, 50}, (Point){0, 2500}),
                 launch("fond", (Hex){52, 50}, (Point){0, 2500})};
    pass(1);
    for (int32_t i = 0; i < 2; i++) {
        assert_velocity(shy[i], i ? 200 : -200, 2500);
        assert_velocity(meek[i], 0, 2500);
        assert_velocity(fond[i], i ? -500 : 500, 2500);
    }
}

TEST(a_scattered_flock_comes_to_fly_one_way_and_together)
{
    enum { BIRDS = 12 };
    begin("sky");
    Id birds[BIRDS];
    for (int32_t i = 0; i < BIRDS; i++)
        birds[i] = put("dunlin", NEUTRAL, 80 + i % 3, 80 + i / 3);
    pass(20);
    Point sum = {0};
    int32_t speeds = 0;
    for (int32_t i = 0; i < BIRDS; i++) {
        const Piece *bird = piece(birds[i]);
        int32_t fellows = 0;
        for (int32_t j = 0; j < BIRDS; j++)
            fellows += j != i && hex_distance(bird->at, piece(birds[j])->at) <= 3;
        assert_true(fellows >= 2);
        sum = (Point){sum.x + bird->velocity[0], sum.y + bird->velocity[1]};
        speeds += vector_length(bird->velocity[0], bird->velocity[1]);
    }
    assert_true(vector_length(sum.x, sum.y) * 10 >= speeds * 8);
}

TEST(a_flock_keeps_near_home_and_off_ground_that_it_cannot_cross)
{
    begin("sky");
    for (int32_t i = 0; i < 6 * 4; i += 2) {
        Hex rock = hex_ring((Hex){50, 50}, 4, i);
        lay("rock", rock.q, rock.r);
    }
    Id birds[5];
    for (int32_t i = 0; i < COUNT_OF(birds); i++)
        birds[i] = put("swallow", NEUTRAL, 50, 50);
    for (int32_t round = 0; round < 60; round++) {
        pass(1);
        for (int32_t i = 0; i < COUNT_OF(birds); i++) {
            Hex at = piece(birds[i])->at;
            assert_true(hex_distance(at, (Hex){50, 50}) <= 2 * kind_def("swallow")->flock.roam + 3);
            assert_string_equal(terrain_at(at.q, at.r), "grass");
        }
    }
    assert_in_range(heard(EVENT_MOVED), 60 * COUNT_OF(birds), INT32_MAX);
}

TEST(a_bird_eats_a_stray_worker_and_is_then_sated)
{
    begin("sky");
    Id bird = put("swallow", NEUTRAL, 50, 50), stray = put("worker", 0, 53, 50);
    pass(1);
    assert_false(stands(stray));
    stray = put("worker", 0, piece(bird)->at.q, piece(bird)->at.r);
    pass(kind_def("swallow")->flock.sated_turns - 1);
    assert_true(stands(stray));
}

TEST(a_bee_is_safe_in_company_or_in_cover)
{
    begin("sky");
    put("swallow", NEUTRAL, 50, 50);
    put("prowler", 0, 52, 50);
    put("prowler", 0, 54, 50);
    put("swallow", NEUTRAL, 50, 90);
    lay("tall-grass", 51, 90);
    put("prowler", 0, 51, 90);
    pass(10);
    assert_int_equal(heard(EVENT_HURT), 0);
    assert_says_number(SECTION_PIECES, "swallow", kind_def("swallow")->flock.company);
}

/* Of one round's flying, for one flock that fills a disc. */
static int64_t fuel_for(int32_t count)
{
    begin("sky");
    for (int32_t i = 0; i < count; i++) {
        Placement bird = {ref(SECTION_PIECES, "dunlin"), TEAM_NEUTRAL, NO_SEAT,
                          hex_spiral((Hex){80, 80}, i)};
        assert_non_null(piece_add(world, bird));
    }
    publish();
    pass(10);
    systems_run(world, PHASE_ACT);
    return world->scratch->fuel_burnt;
}

TEST(ten_times_the_birds_cost_about_ten_times_the_fuel)
{
    int64_t few = fuel_for(70), many = fuel_for(700);
    print_message("%d a bird among 70, and %d among 700\n", (int)few / 70, (int)many / 700);
    assert_true(many <= 11 * few);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_urges_a_bird_flies_straight_and_keeps_the_fractions),
        cmocka_unit_test(separation_alignment_and_cohesion_each_pull_their_way),
        cmocka_unit_test(a_scattered_flock_comes_to_fly_one_way_and_together),
        cmocka_unit_test(a_flock_keeps_near_home_and_off_ground_that_it_cannot_cross),
        cmocka_unit_test(a_bird_eats_a_stray_worker_and_is_then_sated),
        cmocka_unit_test(a_bee_is_safe_in_company_or_in_cover),
        cmocka_unit_test(ten_times_the_birds_cost_about_ten_times_the_fuel),
    };
    return cmocka_run_group_tests(tests, use_sky, end_games);
}
