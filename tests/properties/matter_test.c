/* Matter is conserved, comes to rest, and is the same whether or not it sleeps or was reloaded. */
#include "sim/systems/materials/steps.h"
#include "tests/properties/corpus.h"
#include "tests/properties/flood.h"
#include "tests/unit/test.h"

/* Three chunks and a bit, so that the map's far edges cut through chunks. */
enum { SIDE = 53, ROUNDS = 40 };

static Pack *pack;

#define EACH_TILE(tile)                 \
    for (Hex tile = {0}; tile.r < SIDE; \
         tile = (Hex){(tile.q + 1) % SIDE, tile.r + (tile.q + 1) / SIDE})

static int64_t total_of(const World *world, Ref material)
{
    int64_t total = 0;
    EACH_TILE (tile)
        total += tile_get(world, material_layer(material), tile);
    return total;
}

static void scatter(Sim *sim, const char *id, int32_t heaps, int32_t most, uint64_t *luck)
{
    World *world = sim_world(sim);
    for (; heaps > 0; heaps--) {
        Hex tile = {test_random(luck, SIDE)};
        tile.r = test_random(luck, SIDE);
        Column column = matter_get(world, tile);
        column_pour(world, &column, flood_ref(world, SECTION_MATERIALS, id),
                    1 + test_random(luck, most));
        matter_set(world, tile, &column);
    }
    sim_publish(sim);
}

static void assert_same(const Sim *a, const Sim *b)
{
    Buffer saves[2] = {0};
    sim_save(a, &saves[0]); /* which holds the fuel too */
    sim_save(b, &saves[1]);
    assert_true(bytes_equal(buffer_bytes(&saves[0]), buffer_bytes(&saves[1])));
    buffer_free(&saves[0]);
    buffer_free(&saves[1]);
}

/* A copy of the rules in which every reaction is announced, and nothing expires. */
typedef struct Ledger {
    Rules rules;
    MaterialDef materials[MAX_MATERIALS];
    ReactionDef reactions[MAX_REACTIONS_REF];
} Ledger;

static void open_ledger(Ledger *ledger, World *world)
{
    ledger->rules = *world->rules;
    EACH_REF (ref, world->rules, materials) {
        ledger->materials[ref - 1] = *DEF(world->rules, materials, ref);
        ledger->materials[ref - 1].lifetime = 0;
    }
    EACH_REF (ref, world->rules, reactions) {
        ledger->reactions[ref - 1] = *DEF(world->rules, reactions, ref);
        ledger->reactions[ref - 1].announced = true;
    }
    ledger->rules.materials.items = ledger->materials;
    ledger->rules.reactions.items = ledger->reactions;
    world->rules = &ledger->rules;
}

TEST(matter_is_conserved_but_for_its_stated_reactions)
{
    int32_t times[MAX_REACTIONS_REF + 1] = {0};
    for (int32_t number = 0; number < test_cases(1, 100); number++) {
        uint64_t luck = (uint64_t)number;
        Sim *sim = flood_begin(pack, number);
        World *world = sim_world(sim);
        Ledger ledger;
        open_ledger(&ledger, world);
        for (int32_t round = 0; round < ROUNDS; round++) {
            for (int32_t i = 0; i < 12; i++)
                flood_disturb(sim, &luck);
            int64_t expected[MAX_MATERIALS];
            EACH_REF (material, world->rules, materials)
                expected[material - 1] = total_of(world, material);
            matter_step(world);
            EACH_ITEM (Event, event, world->events.waiting) {
                const ReactionDef *def = DEF(world->rules, reactions, event->subject);
                times[event->subject] += event->amount;
                for (int32_t i = 0; i < world->rules->materials.count; i++)
                    expected[i] += (int64_t)event->amount * (def->gives.of[i] - def->takes.of[i]);
            }
            EACH_REF (material, world->rules, materials)
                assert_int_equal(total_of(world, material), expected[material - 1]);
            flood_pass(sim);
        }
        sim_free(sim);
    }
    int32_t seen = 0;
    EACH_REF (reaction, pack_rules(pack), reactions)
        seen += times[reaction] > 0;
    assert_true(seen > pack_rules(pack)->reactions.count * 2 / 3);
}

static int32_t level_of(const World *world, Ref material, Hex tile)
{
    int32_t level = tile_get(world, LAYER_HEIGHT, tile) * MEASURES_PER_STEP;
    EACH_ITEM (Ref, stratum, world->rules->strata) {
        level += tile_get(world, material_layer(*stratum), tile);
        if (*stratum == material)
            break;
    }
    return level;
}

static void assert_within_slope(const World *world, Ref material, Hex tile)
{
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex next = hex_step(tile, direction, 1);
        if (tile_terrain(world, next) && !terrain_is_wall(tile_terrain(world, next)))
            assert_true(level_of(world, material, tile) - level_of(world, material, next) <=
                        DEF(world->rules, materials, material)->slope);
    }
}

TEST(a_closed_basin_comes_to_rest_and_then_costs_nothing)
{
    for (int32_t number = 0; number < test_cases(1, 50); number++) {
        uint64_t luck = (uint64_t)number;
        Sim *sim = flood_begin(pack, number);
        World *world = sim_world(sim);
        EDIT(Game, world, world->game)->season_days = 0;
        scatter(sim, "sand", 30, MAX_DEPTH, &luck);
        scatter(sim, "honey", 30, 60, &luck);
        scatter(sim, "water", 100, MAX_DEPTH, &luck);
        scatter(sim, "resin", 10, 30, &luck);
        scatter(sim, "fire", 30, 3, &luck);
        int64_t stepped = -1;
        for (flood_pass(sim); world->unrest->chunks_stepped != stepped; flood_pass(sim)) {
            stepped = world->unrest->chunks_stepped;
            assert_in_range(sim_turn(sim), 1, 2000);
        }

        Hash rest = sim_hash(sim);
        matter_step(world);
        assert_int_equal(world->unrest->chunks_stepped, stepped);
        assert_int_equal(world->scratch->fuel_burnt, 0);
        assert_null(world->unrest->room);
        world->unrest->sleepless = true;
        matter_step(world);
        Hash after = sim_hash(sim);
        assert_true(hash_equal(&rest, &after));
        assert_int_equal(world->scratch->fuel_burnt, 0);
        EACH_TILE (tile) {
            EACH_MATERIAL (material, matter_get(world, tile).present) {
                if (!terrain_is_wall(tile_terrain(world, tile)))
                    assert_within_slope(world, material, tile);
            }
        }
        sim_free(sim);
    }
}

/* Disturbances are rare, so that much is asleep when one comes. */
TEST(sleeping_and_reloading_equal_stepping_everything)
{
    enum { USUAL, SLEEPLESS, RELOADED, WAYS };
    for (int32_t number = 0; number < test_cases(2, 200); number++) {
        Sim *sims[WAYS];
        uint64_t luck[WAYS];
        for (int32_t way = 0; way < WAYS; way++) {
            sims[way] = flood_begin(pack, number);
            luck[way] = (uint64_t)number;
            matter_wake_all(sim_world(sims[way]));
        }
        sim_world(sims[SLEEPLESS])->unrest->sleepless = true;
        for (int32_t round = 0; round < ROUNDS; round++) {
            for (int32_t way = 0; way < WAYS; way++) {
                for (int32_t i = round % 10 ? 3 : 10 * ((number + 1) % 4); i > 0; i--)
                    flood_disturb(sims[way], &luck[way]);
                flood_pass(sims[way]);
            }
            assert_same(sims[USUAL], sims[SLEEPLESS]);
            assert_same(sims[USUAL], sims[RELOADED]);
            Sim *loaded = sim_copy(sims[RELOADED], sim_setup(sims[RELOADED]));
            sim_free(sims[RELOADED]);
            sims[RELOADED] = loaded;
        }
        assert_true(sim_world(sims[USUAL])->unrest->chunks_stepped <
                    sim_world(sims[SLEEPLESS])->unrest->chunks_stepped);
        for (int32_t way = 0; way < WAYS; way++)
            sim_free(sims[way]);
    }
}

TEST(a_team_knows_the_matter_on_lit_tiles_and_nothing_of_the_rest)
{
    uint64_t luck = 0;
    Sim *sim = flood_begin(pack, 0);
    const World *world = sim_world(sim), *view = sim_view(sim, 0);
    int32_t seen = 0;
    for (int32_t round = 0; round < 12; round++) {
        for (int32_t i = 0; i < 30; i++)
            flood_disturb(sim, &luck);
        flood_pass(sim);
        EACH_TILE (tile) {
            bool lit = tile_get(view, LAYER_LIT, tile);
            for (LayerId layer = LAYER_SMOKE; layer <= LAYER_MATTER_10; layer++) {
                assert_int_equal(tile_get(view, layer, tile),
                                 lit ? tile_get(world, layer, tile) : 0);
                seen += tile_get(view, layer, tile) > 0;
            }
        }
    }
    assert_true(seen > 100);
    sim_free(sim);
}

int main(void)
{
    pack = flood_pack(SIDE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matter_is_conserved_but_for_its_stated_reactions),
        cmocka_unit_test(a_closed_basin_comes_to_rest_and_then_costs_nothing),
        cmocka_unit_test(sleeping_and_reloading_equal_stepping_everything),
        cmocka_unit_test(a_team_knows_the_matter_on_lit_tiles_and_nothing_of_the_rest),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pack_free(pack);
    return failures;
}
