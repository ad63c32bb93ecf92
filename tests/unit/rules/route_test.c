/* A* against a plain Dijkstra, which has its own reading of what a step costs. */
#include "tests/unit/rules/fixture.h"

enum { SIDE = 25, FAR = 1000000 };

typedef struct Ground {
    const char *terrain;
    int32_t fly, walk; /* as in the pack, with 0 for no way in */
} Ground;

static const Ground grounds[] = {
    {"grass", 1, 1}, {"sand", 1, 2}, {"mud", 3, 6}, {"lake", 1, 0}, {"rock", 0, 0}};
enum { GRASS = 0, LAKE = 3 };

typedef struct Map {
    int32_t ground[SIDE][SIDE], height[SIDE][SIDE], cost[SIDE][SIDE];
    bool walks;
} Map;

static bool on_map(Hex at)
{
    return at.q >= 0 && at.q < SIDE && at.r >= 0 && at.r < SIDE;
}

/* A walker climbs one step, and pays one more for each step past the first that it drops. */
static int32_t entry_cost(const Map *map, Hex from, Hex to)
{
    if (!on_map(to))
        return 0;
    const Ground *ground = &grounds[map->ground[to.q][to.r]];
    int32_t rise = map->height[to.q][to.r] - map->height[from.q][from.r];
    if (!map->walks)
        return ground->fly;
    return !ground->walk || rise > 1 ? 0 : ground->walk + int_max(0, -rise - 1);
}

/* 0 unless `to` is one step, or one jump over a lake, from `from`. */
static int32_t step_cost(const Map *map, Hex from, Hex to)
{
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex next = hex_step(from, direction, 1);
        if (hex_equal(next, to))
            return entry_cost(map, from, to);
        if (hex_equal(hex_step(from, direction, 2), to) && map->walks &&
            entry_cost(map, from, to) && map->ground[next.q][next.r] == LAKE)
            return entry_cost(map, from, to) + 1;
    }
    return 0;
}

/* Settles the tiles cost by cost, with no heap. */
static void dijkstra(Map *map, Hex start)
{
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        map->cost[i / SIDE][i % SIDE] = FAR;
    map->cost[start.q][start.r] = 0;
    for (int32_t settling = 0, dearest = 0; settling <= dearest; settling++) {
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            Hex from = {i / SIDE, i % SIDE};
            for (int32_t way = 0; map->cost[from.q][from.r] == settling && way < 2 * HEX_DIRECTIONS;
                 way++) {
                Hex to = hex_step(from, way, 1 + way / HEX_DIRECTIONS);
                int32_t cost = step_cost(map, from, to);
                if (cost && settling + cost < map->cost[to.q][to.r]) {
                    map->cost[to.q][to.r] = settling + cost;
                    dearest = int_max(dearest, settling + cost);
                }
            }
        }
    }
}

static void scatter(Map *map, uint64_t *seed)
{
    int32_t roughness = test_random(seed, 90), heights = 1 + test_random(seed, 5);
    Ref terrains[COUNT_OF(grounds)];
    for (int32_t i = 0; i < COUNT_OF(grounds); i++)
        terrains[i] = ref(SECTION_TERRAINS, grounds[i].terrain);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        Hex at = {i / SIDE, i % SIDE};
        int32_t ground = test_random(seed, 100) < roughness
                             ? 1 + test_random(seed, COUNT_OF(grounds) - 1)
                             : GRASS;
        map->ground[at.q][at.r] = ground;
        map->height[at.q][at.r] = test_random(seed, heights);
        tile_set_terrain(world, at, terrains[ground]);
        tile_set(world, LAYER_HEIGHT, at, map->height[at.q][at.r]);
    }
    publish();
}

static Hex any_tile(uint64_t *seed)
{
    int32_t q = test_random(seed, SIDE);
    return (Hex){q, test_random(seed, SIDE)};
}

TEST(a_star_agrees_with_dijkstra_on_random_maps)
{
    int32_t cases = test_cases(1000, 10000), arrivals = 0;
    uint64_t seed = 1;
    begin("field", .as_made = true);
    for (int32_t i = 0; i < cases; i++) {
        Map map = {.walks = i % 3 > 0};
        scatter(&map, &seed);
        Hex at = any_tile(&seed), goal = any_tile(&seed);
        dijkstra(&map, at);
        Walker walker = {ref(SECTION_MODES, map.walks ? "walk" : "fly"), ALL_KNOWING};
        Route route;
        route_find(world, &walker, at, goal, 0, &route);
        assert_int_equal(route.arrives, map.cost[goal.q][goal.r] < FAR);
        int32_t total = 0;
        EACH_ITEM (Step, step, route) {
            assert_true(step->cost > 0);
            assert_int_equal(step->cost, step_cost(&map, at, step->to));
            total += step->cost;
            at = step->to;
        }
        assert_int_equal(hex_equal(at, goal), route.arrives);
        assert_int_equal(total, map.cost[at.q][at.r]);
        assert_int_equal(route.cost, total);
        arrivals += route.arrives;
    }
    assert_in_range(arrivals, cases / 2, cases - cases / 10);
}

TEST(of_equal_ways_the_first_in_reading_order_is_taken)
{
    begin("field");
    Id guard = put("guard", 0, 5, 5);
    assert_true(is_marked(foresee("move piece=%d tile=6,6", guard), MARK_PATH, 6, 5));
    assert_true(is_marked(foresee("move piece=%d tile=4,4", guard), MARK_PATH, 5, 4));
}

TEST(a_unit_ends_its_move_where_the_preview_said)
{
    uint64_t seed = 2;
    for (int32_t i = 0; i < test_cases(100, 2000); i++) {
        Map map;
        begin("field");
        scatter(&map, &seed);
        lay("grass", 12, 12);
        Id unit = put(i % 2 ? "walker" : "guard", 0, 12, 12);
        for (int32_t k = 1; k < hex_area(2); k++) {
            Hex at = hex_spiral(piece(unit)->at, k);
            if (!test_random(&seed, 3) && tile_is_open(world, at))
                put("dummy", test_random(&seed, 4) ? 0 : WILD, at.q, at.r);
        }
        Hex goal = hex_spiral(piece(unit)->at, 1 + test_random(&seed, hex_area(4) - 1)),
            end = piece(unit)->at;
        bool option = is_marked(foresee("move piece=%d", unit), MARK_OPTION, goal.q, goal.r);
        const Preview *preview = foresee("move piece=%d tile=%d,%d", unit, goal.q, goal.r);
        int32_t points = preview->points;
        EACH_ITEM (MarkedTile, marked, preview->marks)
            end = marked->mark == MARK_PATH ? marked->tile : end;
        attempt(0, "move piece=%d tile=%d,%d", unit, goal.q, goal.r);
        assert_at(unit, end.q, end.r);
        assert_int_equal(piece(unit)->points, 2 - points);
        assert_int_equal(hex_equal(end, goal), option);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_agrees_with_dijkstra_on_random_maps),
        cmocka_unit_test(of_equal_ways_the_first_in_reading_order_is_taken),
        cmocka_unit_test(a_unit_ends_its_move_where_the_preview_said),
    };
    return cmocka_run_group_tests(tests, NULL, end_games);
}
