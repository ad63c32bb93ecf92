/* What the sandbox saves, a pack loads, and it gives the same ground and pieces. */
#include "sim/inside.h"
#include "sim/world/matter.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"
#include "tests/unit/test.h"
#include "tests/unit/tools/modded.h"

enum { RADIUS = 4 };

#define COMMAND(sim, ...)                                  \
    do {                                                   \
        Fault refusal;                                     \
        if (modded_command(sim, 0, &refusal, __VA_ARGS__)) \
            fail_msg("%s", refusal.message);               \
    } while (0)

static Sim *start(const Pack *pack, const char *scenario, const char *seed)
{
    Setup setup;
    assert_int_equal(setup_init(&setup, pack_rules(pack), bytes_of(scenario), NULL), ERR_NONE);
    assert_int_equal(setup_seed(&setup, bytes_of(seed), NULL), ERR_NONE);
    return sim_new(&setup);
}

static const Piece *newest_own_piece(Sim *sim)
{
    const Piece *newest = NULL;
    EACH_OWNED (piece, sim_world(sim), 0)
        newest = piece;
    assert_non_null(newest);
    return newest;
}

static void wire_up_a_lift(Sim *sim, Hex cell, Hex lift)
{
    COMMAND(sim, "{\"do\": \"place\", \"kind\": \"cell\", \"tile\": [%d, %d]}", cell.q, cell.r);
    COMMAND(sim, "{\"do\": \"place\", \"kind\": \"lift\", \"tile\": [%d, %d]}", lift.q, lift.r);
    COMMAND(sim, "{\"do\": \"charge\", \"tile\": [%d, %d]}", cell.q, cell.r);
    COMMAND(sim, "{\"do\": \"wire\", \"tile\": [%d, %d]}", cell.q, cell.r);
    COMMAND(sim, "{\"do\": \"wire\", \"tile\": [%d, %d]}", lift.q, lift.r);
}

/* A clearing away from the colony, with something of each of the editor's sorts in it. */
static Sim *edited_sandbox(const Pack *pack, const char *seed, Hex *centre)
{
    Sim *sim = start(pack, "sandbox", seed);
    *centre = hex_add(map_centre(sim_world(sim)), (Hex){10, 0});
    int32_t q = centre->q, r = centre->r;
    COMMAND(sim, "{\"do\": \"shape\", \"terrain\": \"grass\", \"text\": \"circle(100, 0, 45)\"}");
    COMMAND(sim, "{\"do\": \"paint\", \"terrain\": \"lake\", \"tile\": [%d, %d]}", q + 3, r);
    COMMAND(sim, "{\"do\": \"raise\", \"tile\": [%d, %d]}", q - 3, r);
    COMMAND(sim, "{\"do\": \"pour\", \"material\": \"sand\", \"tile\": [%d, %d]}", q + 2, r - 1);
    COMMAND(sim, "{\"do\": \"pour\", \"material\": \"honey\", \"tile\": [%d, %d]}", q + 2, r - 1);
    COMMAND(sim, "{\"do\": \"sow\", \"tile\": [%d, %d]}", q, r + 3);
    COMMAND(sim, "{\"do\": \"place\", \"kind\": \"barracks\", \"tile\": [%d, %d], \"rotation\": 1}",
            q, r - 2);
    COMMAND(sim, "{\"do\": \"place\", \"kind\": \"wax-wall\", \"tile\": [%d, %d]}", q - 2, r + 1);
    COMMAND(sim,
            "{\"do\": \"place_foe\", \"kind\": \"raider\", \"tile\": [%d, %d], \"rotation\": 4}",
            q - 2, r + 3);
    wire_up_a_lift(sim, (Hex){q - 3, r + 1}, (Hex){q - 2, r});
    COMMAND(sim, "{\"do\": \"place\", \"kind\": \"guard\", \"tile\": [%d, %d]}", q, r);
    Id guard = newest_own_piece(sim)->id;
    COMMAND(sim, "{\"do\": \"patrol\", \"piece\": %d, \"tile\": [%d, %d]}", guard, q + 1, r + 1);
    assert_true(newest_own_piece(sim)->waypoints > 0);
    COMMAND(sim, "{\"do\": \"release\", \"piece\": %d}", guard);
    return sim;
}

static Pack *pack_with_export(const Pack *pack, Sim *sim, Export export)
{
    Buffer json = {0}, faults = {0};
    assert_int_equal(pack_export(pack, sim, 0, &export, &json, NULL), ERR_NONE);
    EmbeddedFile file = {"saved.json", buffer_bytes(&json)};
    Pack *modded = modded_load((EmbeddedFiles){&file, 1}, &faults);
    assert_string_equal((const char *)faults.data, "");
    buffer_free(&json);
    buffer_free(&faults);
    return modded;
}

/* A disc of one world, and how far it has been moved in the other. */
typedef struct Region {
    Hex centre, shift;
    int32_t radius;
    int32_t bystanders; /* pieces that were there in the other world before the copies came */
} Region;

static bool is_copy(const Piece *piece, const Piece *copy, Hex shift)
{
    bool same = piece->kind == copy->kind && piece->team == copy->team &&
                piece->facing == copy->facing && hex_equal(hex_add(piece->at, shift), copy->at) &&
                piece->waypoints == copy->waypoints && piece->charges == copy->charges &&
                piece->lifted == copy->lifted && piece->wired == copy->wired &&
                (!piece->wired || hex_equal(hex_add(piece->wire, shift), copy->wire));
    for (int32_t i = 0; same && i < piece->waypoints; i++)
        same = hex_equal(hex_add(piece_waypoint(piece, i), shift), piece_waypoint(copy, i));
    return same;
}

static void assert_same_pieces(const World *world, const World *other, Region region)
{
    int32_t count = 0, copies = 0;
    EACH_ROW (Piece, piece, &world->state) {
        if (hex_distance(piece->at, region.centre) > region.radius)
            continue;
        bool found = false;
        EACH_ROW (Piece, copy, &other->state)
            found |= is_copy(piece, copy, region.shift);
        if (!found)
            fail_msg("The %s at %d, %d is missing.", piece_kind(world, piece)->id, piece->at.q,
                     piece->at.r);
        count++;
    }
    EACH_ROW (Piece, copy, &other->state)
        copies += hex_distance(copy->at, hex_add(region.centre, region.shift)) <= region.radius;
    assert_true(count >= 4);
    assert_int_equal(copies, count + region.bystanders);
}

static void assert_same(const World *world, const World *other, Region region)
{
    static const LayerId layers[] = {LAYER_TERRAIN, LAYER_HEIGHT, LAYER_FLOWERS, LAYER_COVER,
                                     LAYER_PILE};
    assert_memory_equal(&world->state.extent, &other->state.extent, sizeof(Extent));
    for (Hex tile = {0}; tile.r < world->state.extent.height; tile.r++) {
        for (tile.q = 0; tile.q < world->state.extent.width; tile.q++) {
            for (int32_t i = 0;
                 i < COUNT_OF(layers) && hex_distance(tile, region.centre) <= region.radius; i++)
                assert_int_equal(tile_get(other, layers[i], hex_add(tile, region.shift)),
                                 tile_get(world, layers[i], tile));
            Column here = matter_get(world, tile),
                   there = matter_get(other, hex_add(tile, region.shift));
            if (hex_distance(tile, region.centre) <= region.radius)
                assert_memory_equal(here.depth, there.depth, sizeof here.depth);
        }
    }
    assert_same_pieces(world, other, region);
}

static const char *const seeds[] = {"one", "two", "three", "four"};

TEST(a_saved_scenario_is_the_same_on_any_seed)
{
    Pack *pack = pack_standard();
    for (int32_t i = 0; i < COUNT_OF(seeds); i++) {
        Hex centre;
        Sim *sandbox = edited_sandbox(pack, seeds[i], &centre);
        COMMAND(sandbox, "{\"do\": \"set_season\", \"season\": \"autumn\"}");
        Pack *modded = pack_with_export(pack, sandbox, (Export){true, bytes_of("my-isle")});
        Sim *game = start(modded, "my-isle", "another");
        assert_same(sim_world(sandbox), sim_world(game),
                    (Region){centre, .radius = 2 * MAX_MAP_SIDE});
        assert_int_equal(sim_world(game)->game->season, sim_world(sandbox)->game->season);
        assert_int_equal(modded_command(game, 0, NULL, "{\"do\": \"toggle_fog\"}"),
                         ERR_NOT_ALLOWED);
        COMMAND(game, "{\"do\": \"end_turn\"}");
        assert_false(sim_is_over(game));
        sim_free(game);
        pack_free(modded);
        sim_free(sandbox);
    }
    pack_free(pack);
}

TEST(a_route_that_was_recorded_by_playing_it_is_patrolled_in_the_saved_scenario)
{
    Pack *pack = pack_standard();
    Hex centre;
    Sim *sandbox = edited_sandbox(pack, "one", &centre);
    COMMAND(sandbox,
            "{\"do\": \"shape\", \"terrain\": \"grass\", \"text\": \"circle(0, 210, 60)\"}");
    const Hex route[] = {{8, 40}, {10, 40}, {8, 42}};
    COMMAND(sandbox, "{\"do\": \"place\", \"kind\": \"catcher\", \"tile\": [8, 40]}");
    Id tame = newest_own_piece(sandbox)->id;
    COMMAND(sandbox, "{\"do\": \"record\", \"piece\": %d}", tame);
    for (int32_t i = 1; i < COUNT_OF(route); i++)
        COMMAND(sandbox, "{\"do\": \"move\", \"piece\": %d, \"tile\": [%d, %d]}", tame, route[i].q,
                route[i].r);
    COMMAND(sandbox, "{\"do\": \"release\", \"piece\": %d}", tame);

    Pack *modded = pack_with_export(pack, sandbox, (Export){true, bytes_of("my-beat")});
    Sim *games[] = {sandbox, start(modded, "my-beat", "another")};
    for (int32_t i = 0; i < COUNT_OF(games); i++) {
        const Piece *catcher = solid_at(sim_world(games[i]), route[2]);
        assert_int_equal(catcher->team, TEAM_WILD);
        for (int32_t round = 0; round < 2 * COUNT_OF(route); round++) {
            COMMAND(games[i], "{\"do\": \"end_turn\"}");
            assert_true(hex_equal(catcher->at, route[round % COUNT_OF(route)]));
        }
        sim_free(games[i]);
    }
    pack_free(modded);
    pack_free(pack);
}

TEST(a_saved_prefab_is_the_same_where_it_is_stamped)
{
    Pack *pack = pack_standard();
    for (int32_t i = 0; i < COUNT_OF(seeds); i++) {
        Hex centre, shift = {-19, 1};
        Sim *sandbox = edited_sandbox(pack, seeds[i], &centre);
        Pack *modded =
            pack_with_export(pack, sandbox, (Export){false, bytes_of("my-patch"), centre, RADIUS});
        Sim *other = start(modded, "sandbox", "another");
        Region region = {centre, shift, RADIUS};
        EACH_ROW (Piece, piece, &sim_world(other)->state)
            region.bystanders += hex_distance(piece->at, hex_add(centre, shift)) <= RADIUS;
        COMMAND(other, "{\"do\": \"stamp\", \"prefab\": \"my-patch\", \"tile\": [%d, %d]}",
                centre.q + shift.q, centre.r + shift.r);
        assert_same(sim_world(sandbox), sim_world(other), region);
        sim_free(other);
        pack_free(modded);
        sim_free(sandbox);
    }
    pack_free(pack);
}

TEST(what_could_not_be_loaded_is_not_saved)
{
    Pack *pack = pack_standard();
    Sim *sandbox = start(pack, "sandbox", "one"), *year = start(pack, "year", "one");
    const struct {
        Sim *sim;
        Export export;
        Err err;
    } cases[] = {
        {year, {true, bytes_of("mine")}, ERR_NOT_ALLOWED},
        {sandbox, {true, bytes_of("My Isle")}, ERR_BAD_NAME},
        {sandbox, {true, bytes_of("year")}, ERR_EXISTS},
        {sandbox, {false, bytes_of("colony")}, ERR_EXISTS},
        {sandbox, {false, bytes_of("mine"), {-1, 0}}, ERR_OFF_MAP},
        {sandbox, {false, bytes_of("mine"), {5, 5}, 101}, ERR_OUT_OF_RANGE},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer json = {0};
        assert_int_equal(pack_export(pack, cases[i].sim, 0, &cases[i].export, &json, NULL),
                         cases[i].err);
        assert_int_equal(json.size, 0);
    }
    sim_free(sandbox);
    sim_free(year);
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_scenario_is_the_same_on_any_seed),
        cmocka_unit_test(
            a_route_that_was_recorded_by_playing_it_is_patrolled_in_the_saved_scenario),
        cmocka_unit_test(a_saved_prefab_is_the_same_where_it_is_stamped),
        cmocka_unit_test(what_could_not_be_loaded_is_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
