/* On every generated map, each colony is whole and can reach every objective. */
#include <stdio.h>

#include "pack/pack.h"
#include "sim/inside.h"
#include "sim/kernel/formula.h"
#include "sim/world/piece.h"
#include "sim/world/route.h"
#include "sim/world/tile.h"
#include "sim/world/track.h"
#include "tests/unit/test.h"

/* A plain flood, which shares only the rule for one step with the generator's own search. */
static Layer flood(const World *world, Ref mode, Hex from)
{
    Layer reached = {world->state.extent};
    ARRAY_OF(Hex) queue = {0};
    ARRAY_PUSH(queue, from);
    layer_set(&reached, from, 1);
    for (int32_t i = 0; i < queue.count; i++) {
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Step step = route_step(world, &(Walker){mode, ALL_KNOWING}, queue.items[i], direction);
            if (step.cost && !layer_get(&reached, step.to)) {
                layer_set(&reached, step.to, 1);
                ARRAY_PUSH(queue, step.to);
            }
        }
    }
    free(queue.items);
    return reached;
}

static void require(const World *world, bool holds, const char *what)
{
    if (!holds)
        fail_msg("%s, seed %s, %d seats: %s", world->scenario->id, world->setup.seed,
                 world->setup.seat_count, what);
}

/* Queens, guards and exits are the objectives, and waves come from the shores. */
static void check_ways(const World *world, Ref mode)
{
    Layer reached = flood(world, mode, world->seats[0]->home);
    EACH_ROW (Piece, piece, &world->state)
        require(world, layer_get(&reached, piece->at), "a piece is cut off");
    layer_free(&reached);
    for (int32_t side = 0; world->scenario->waves.count && side < HEX_DIRECTIONS; side++) {
        reached = flood(world, mode, map_shore(world, side));
        require(world, layer_get(&reached, world->seats[0]->home), "a shore is cut off");
        layer_free(&reached);
    }
}

static int32_t figures_in(const World *world, Ref prefab)
{
    return prefab ? DEF(world->rules, prefabs, prefab)->pieces.count : 0;
}

typedef struct Furniture {
    const ThemeDef *theme;
    int32_t count;
} Furniture;

static void count_prop(void *context, const Laid *laid UNUSED, Hex tile UNUSED, char mark)
{
    Furniture *furniture = context;
    furniture->count += theme_paving(furniture->theme, mark)->piece != 0;
}

/* The racers, and the props of the usual track in the usual theme. */
static int32_t figures_in_race(const World *world)
{
    const Rules *rules = world->rules;
    const RaceDef *race = &world->scenario->race;
    if (!race->tracks.count)
        return 0;
    Layout layout = track_layout(rules, DEF(rules, tracks, race->tracks.items[0]), (Hex){0});
    Furniture furniture = {DEF(rules, themes, race->themes.items[0])};
    layout_visit(&layout, count_prop, &furniture);
    return furniture.count + world->setup.seat_count;
}

static void check_pieces(const World *world)
{
    const MapDef *map = &world->scenario->map;
    int32_t wanted =
        figures_in(world, map->start) * world->setup.seat_count + figures_in(world, map->patch);
    wanted += figures_in_race(world);
    EACH_ITEM (FeatureDef, feature, map->features) {
        Scope scope = scope_of_game(world);
        wanted += formula_value(feature->count, &scope) *
                  DEF(world->rules, prefabs, feature->prefab)->pieces.count;
    }
    const Table *tables = world->state.tables;
    require(world, tables[TABLE_PIECE].rows.count + tables[TABLE_SLEEPER].rows.count == wanted,
            "a piece is missing");
    EACH_SEAT (seat, world) {
        int32_t perennials = 0;
        for (int32_t i = 0; i < hex_area(4); i++) {
            const TerrainDef *terrain =
                tile_terrain(world, hex_spiral(world->seats[seat]->home, i));
            perennials += terrain && terrain->perennial;
        }
        require(world, perennials >= 4 || !world->scenario->meadow.loads,
                "a start lacks perennials");
    }
}

TEST(every_objective_is_reachable)
{
    Pack *pack = pack_standard();
    EACH_ITEM (ScenarioDef, def, pack_rules(pack)->scenarios) {
        /* Rooms are shut on purpose. caves_test.c shows that each can be left. */
        if (def->role != ROLE_MATCH || def->rooms.count)
            continue;
        /* From the end, since 993 has a first-wave island too small for all its features. */
        for (int32_t i = 999; i >= 1000 - test_cases(40, 1000); i--) {
            Setup setup;
            char seed[MAX_SEED_BYTES];
            (void)snprintf(seed, sizeof seed, "island-%d", i);
            assert_false(setup_init(&setup, pack_rules(pack), bytes_of(def->id), NULL) ||
                         setup_seed(&setup, bytes_of(seed), NULL) ||
                         setup_seats(&setup,
                                     def->min_seats + i % (def->max_seats - def->min_seats + 1),
                                     NULL, NULL));
            Sim *sim = sim_new(&setup);
            check_pieces(sim_world(sim));
            EACH_REF (mode, setup.rules, modes) {
                if (!DEF(setup.rules, modes, mode)->passing)
                    check_ways(sim_world(sim), mode);
            }
            sim_free(sim);
        }
    }
    pack_free(pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_objective_is_reachable)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
