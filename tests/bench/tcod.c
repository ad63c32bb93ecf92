/* Finds routes and fields of view on one map with a fifth of its tiles blocked, with Skep's code
 * and with libtcod's in turn. Prints the mean microseconds of each as JSON. */
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdio.h>

#include "sim/world/field.h"
#include "sim/world/route.h"
#include "tests/bench/stage.h"
#include "tests/unit/test.h"

enum { SIDE = 256, BLOCKED_PERCENT = 20, CASES = 200, DISTANCE = 64, RADIUS = 8, REPEATS = 20 };
enum { CROP_SIDE = 2 * RADIUS + 1 };

typedef struct Case {
    const Piece *piece;
    Hex goal;
    TCOD_Map *crop; /* what is within RADIUS of the piece */
} Case;

typedef struct Field {
    World *world;
    TCOD_Map *map;
    TCOD_path_t path;
    Case cases[CASES];
} Field;

static TCOD_Map *copy_for_tcod(const World *world, Hex corner, int32_t side)
{
    TCOD_Map *map = TCOD_map_new(side, side);
    for (int32_t i = 0; i < side * side; i++) {
        bool open = tile_is_open(world, hex_add(corner, (Hex){i % side, i / side}));
        TCOD_map_set_properties(map, i % side, i / side, open, open);
    }
    return map;
}

static void scatter_rocks(World *world, uint64_t *luck)
{
    Ref rock = rules_find(world->rules, SECTION_TERRAINS, bytes_of("rock"));
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        if (test_random(luck, 100) < BLOCKED_PERCENT)
            tile_set_terrain(world, (Hex){i % SIDE, i / SIDE}, rock);
    }
}

static bool is_free(const World *world, Hex tile)
{
    return tile_is_open(world, tile) && !known_solid(world, ALL_KNOWING, tile);
}

static bool note_tile(void *context, Hex tile)
{
    Hex *goal = context;
    *goal = hex_equal(tile, *goal) ? (Hex){-1, -1} : *goal;
    return goal->q >= 0;
}

/* A search that is not guided reaches the goal for the route's cost, and not for less. */
static bool is_shortest(const World *world, const Case *one, int32_t cost)
{
    Walker walker = {walker_of(world, one->piece).mode, ALL_KNOWING};
    Hex cheaper = one->goal, equal = one->goal;
    route_flood(world, &walker, one->piece->at, cost - 1, note_tile, &cheaper);
    route_flood(world, &walker, one->piece->at, cost, note_tile, &equal);
    return cheaper.q >= 0 && equal.q < 0;
}

static Case draw_case(World *world, uint64_t *luck)
{
    for (;;) {
        Hex from = {DISTANCE + test_random(luck, SIDE - 2 * DISTANCE)};
        from.r = DISTANCE + test_random(luck, SIDE - 2 * DISTANCE);
        Hex goal = hex_ring(from, DISTANCE, test_random(luck, HEX_DIRECTIONS * DISTANCE));
        if (is_free(world, from) && is_free(world, goal))
            return (Case){
                stage_place(world, "field-watcher", TEAM_WILD, from), goal,
                copy_for_tcod(world, hex_subtract(from, (Hex){RADIUS, RADIUS}), CROP_SIDE)};
    }
}

static int32_t skep_route(const Field *field, const Case *one)
{
    Walker walker = {walker_of(field->world, one->piece).mode, ALL_KNOWING};
    Route route;
    route_find(field->world, &walker, one->piece->at, one->goal, 0, &route);
    CHECK(route.arrives);
    return route.cost;
}

static int32_t tcod_route(const Field *field, const Case *one)
{
    Hex from = one->piece->at;
    CHECK(TCOD_path_compute(field->path, from.q, from.r, one->goal.q, one->goal.r));
    return TCOD_path_size(field->path);
}

static int32_t skep_sight(const Field *field, const Case *one)
{
    Disc tiles;
    memset(&tiles, UINT8_MAX, sizeof tiles);
    field_keep_seen(field->world, one->piece, &tiles);
    return tiles.rows[MAX_SIGHT] != 0;
}

static int32_t tcod_sight(const Field *field UNUSED, const Case *one)
{
    return TCOD_map_compute_fov(one->crop, RADIUS, RADIUS, RADIUS, true, FOV_SHADOW);
}

typedef int32_t Work(const Field *field, const Case *one);

static double time_us(const Field *field, Work *work)
{
    field->world->scratch->fuel_burnt = 0;
    double started = processor_ms();
    for (int32_t i = 0; i < CASES; i++)
        work(field, &field->cases[i]);
    return 1000 * (processor_ms() - started) / CASES;
}

int main(void)
{
    Pack *pack = stage_pack();
    Setup setup = stage_setup(pack, "field", 0);
    Sim *sim = sim_new(&setup);
    Field field = {sim_world(sim)};
    uint64_t luck = 0;
    scatter_rocks(field.world, &luck);
    field.map = copy_for_tcod(field.world, (Hex){0}, SIDE);
    field.path = TCOD_path_new_using_map(field.map, 1.41F);
    for (int32_t i = 0; i < CASES; i++) {
        Case *one = &field.cases[i];
        *one = draw_case(field.world, &luck);
        field.world->scratch->fuel_burnt = 0;
        CHECK(is_shortest(field.world, one, skep_route(&field, one)));
    }

    Work *const works[] = {skep_route, tcod_route, skep_sight, tcod_sight};
    double us[COUNT_OF(works)] = {0};
    for (int32_t i = 0; i < REPEATS * COUNT_OF(works); i++)
        us[i % COUNT_OF(works)] += time_us(&field, works[i % COUNT_OF(works)]) / REPEATS;
    printf("{\"skepRoute\": %f, \"tcodRoute\": %f, \"skepSight\": %f, \"tcodSight\": %f}\n", us[0],
           us[1], us[2], us[3]);

    for (int32_t i = 0; i < CASES; i++)
        TCOD_map_delete(field.cases[i].crop);
    TCOD_path_delete(field.path);
    TCOD_map_delete(field.map);
    sim_free(sim);
    pack_free(pack);
    return 0;
}
