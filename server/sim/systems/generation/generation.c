/* Generation. Paints the map, imprints the starts and features, and then lays roads until every
 * one of them, and each shore at which a wave can land, is joined to the centre for every mode. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/prefab.h"
#include "sim/world/route.h"
#include "sim/world/tile.h"

enum { MAX_FEATURE_COPIES = 64, FEATURE_TRIES = 32 };

typedef ARRAY_OF(Imprint) Imprints;
typedef ARRAY_OF(Hex) Tiles;

static int32_t roll(const World *world, const char *purpose, int32_t count, int32_t sides)
{
    return dice_roll_timeless(world, (Roll){purpose, .count = count}, sides);
}

static void add_imprint(World *world, Imprints *imprints, Imprint imprint)
{
    if (imprint.prefab)
        prefab_imprint_ground(world, &imprint);
    ARRAY_PUSH(*imprints, imprint);
}

/* Teams take their places in a shuffled order, so that the turn order says nothing about who is
 * whose neighbour. */
static void shuffle_teams(const World *world, int32_t *teams)
{
    for (int32_t i = 0; i < world->team_count; i++) {
        int32_t other = roll(world, "team places", i, i + 1);
        teams[i] = teams[other];
        teams[other] = i;
    }
}

/* Starts are alike, evenly spaced on a ring, and face the centre. Allies are side by side. */
static void add_starts(World *world, Imprints *imprints)
{
    const MapDef *map = &world->scenario->map;
    Scope scope = scope_of_game(world);
    Hex centre = map_centre(world);
    int32_t radius = int_clamp(formula_value(map->start_distance, &scope), 0,
                               (int_min(map->width, map->height) - 1) / 2);
    int32_t teams[MAX_TEAMS] = {0}, placed = 0, first = roll(world, "first start", 0, 6);
    shuffle_teams(world, teams);
    for (int32_t i = 0; i < world->team_count; i++) {
        EACH_SEAT (seat, world) {
            if (seat_team(world, seat) != teams[i])
                continue;
            int32_t ring = HEX_DIRECTIONS * radius;
            int32_t along = first * radius + placed++ * ring / world->setup.seat_count;
            Hex home = radius ? hex_ring(centre, radius, along % ring) : centre;
            if (world->scenario->role == ROLE_MISSION)
                home = world->seats[seat]->home;
            EDIT(Seat, world, world->seats[seat])->home = home;
            add_imprint(world, imprints,
                        (Imprint){map->start ? DEF(world->rules, prefabs, map->start) : NULL, home,
                                  radius ? hex_direction(home, centre) : first, seat});
        }
    }
}

static Tiles tiles_inside(const World *world, const Formula *outline)
{
    Tiles tiles = {0};
    Scope scope = scope_of_game(world);
    Extent extent = world->state.extent;
    for (scope.at.r = 0; scope.at.r < extent.height && world_burn(world, extent.width);
         scope.at.r++) {
        for (scope.at.q = 0; scope.at.q < extent.width; scope.at.q++) {
            if (outline ? formula_value(outline, &scope) < 0 : tile_is_open(world, scope.at))
                ARRAY_PUSH(tiles, scope.at);
        }
    }
    return tiles;
}

/* The first tile tried that is far enough from all the others, or failing that the farthest. */
static Hex pick_site(const World *world, Tiles tiles, const Imprints *imprints, int32_t apart)
{
    Hex best = {0};
    int32_t best_gap = -1;
    for (int32_t i = 0; i < FEATURE_TRIES && best_gap < apart; i++) {
        Hex tile =
            tiles.items[roll(world, "feature", imprints->count * FEATURE_TRIES + i, tiles.count)];
        int32_t gap = MAX_AMOUNT;
        EACH_ITEM (Imprint, other, *imprints)
            gap = int_min(gap, hex_distance(tile, other->at));
        world_burn(world, imprints->count);
        if (gap > best_gap) {
            best = tile;
            best_gap = gap;
        }
    }
    return best;
}

static void add_features(World *world, const FeatureDef *feature, Imprints *imprints)
{
    Scope scope = scope_of_game(world);
    int32_t copies = int_min(formula_value(feature->count, &scope), MAX_FEATURE_COPIES);
    Tiles tiles = tiles_inside(world, feature->outline);
    for (int32_t i = 0; i < copies && tiles.count && world_burn(world, 1); i++) {
        Imprint imprint = {DEF(world->rules, prefabs, feature->prefab), .seat = NO_SEAT};
        imprint.buried = feature->buried;
        imprint.at = pick_site(world, tiles, imprints, feature->apart);
        imprint.rotation = roll(world, "feature rotation", imprints->count, HEX_DIRECTIONS);
        add_imprint(world, imprints, imprint);
    }
    free(tiles.items);
}

static bool joins_centre(const World *world, Hex tile)
{
    EACH_REF (mode, world->rules, modes) {
        if (DEF(world->rules, modes, mode)->passing)
            continue;
        Walker walker = {mode, ALL_KNOWING};
        Route there, back;
        route_find(world, &walker, tile, map_centre(world), 0, &there);
        route_find(world, &walker, map_centre(world), tile, 0, &back);
        if (!there.arrives || !back.arrives)
            return false;
    }
    return true;
}

/* Every road is as high as the centre, so that no road can cut another. */
static void lay_road(World *world, Hex to)
{
    Hex centre = map_centre(world);
    for (int32_t step = 0; step <= hex_distance(centre, to); step++) {
        Hex tile = step ? hex_line(centre, to, step, 1) : centre;
        if (!tile_is_open(world, tile))
            tile_set_terrain(world, tile, world->scenario->map.road);
        tile_set(world, LAYER_HEIGHT, tile, tile_get(world, LAYER_HEIGHT, centre));
    }
}

static void lay_roads(World *world, const Imprints *imprints)
{
    Tiles ends = {0};
    EACH_ITEM (Imprint, imprint, *imprints) {
        if (!imprint->buried)
            ARRAY_PUSH(ends, imprint->at);
    }
    for (int32_t side = 0; world->scenario->waves.count && side < HEX_DIRECTIONS; side++)
        ARRAY_PUSH(ends, map_shore(world, side));
    /* A new road may cut a way that nature made, so each one starts the checks again. */
    for (int32_t i = 0; i < ends.count && world_burn(world, 1); i++) {
        if (!joins_centre(world, ends.items[i])) {
            lay_road(world, ends.items[i]);
            ends.items[i] = ends.items[--ends.count];
            i = -1;
        }
    }
    free(ends.items);
}

static void generate(World *world)
{
    /* A mission may have been handed its map. */
    if (tile_terrain(world, (Hex){0}))
        return;
    const MapDef *map = &world->scenario->map;
    Scope scope = scope_of_game(world);
    EACH_ITEM (PaintDef, paint, map->paints)
        paint_map(world, &scope, paint);

    Imprints imprints = {0};
    if (map->patch)
        add_imprint(world, &imprints,
                    (Imprint){DEF(world->rules, prefabs, map->patch), map_centre(world)});
    add_starts(world, &imprints);
    int32_t fixed = imprints.count;
    EACH_ITEM (FeatureDef, feature, map->features)
        add_features(world, feature, &imprints);
    /* On a crowded map a feature may have landed on a start, which must stay whole. */
    for (int32_t i = map->patch != 0; map->start && i < fixed; i++)
        prefab_imprint_ground(world, &imprints.items[i]);
    if (map->road)
        lay_roads(world, &imprints);
    EACH_ITEM (Imprint, imprint, imprints) {
        if (imprint->prefab)
            prefab_imprint_pieces(world, imprint);
    }
    free(imprints.items);
}

const System generation_system = {.name = "generation", .phase = {[PHASE_GENERATE] = generate}};
