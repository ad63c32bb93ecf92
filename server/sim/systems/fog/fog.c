/* Fog and smoke as they change over time. What a team knows is in world/fog.h. */
#include "sim/world/fog.h"
#include "sim/kernel/system.h"
#include "sim/world/tile.h"

static void reveal(World *world, const Impact *impact, const Effect *effect)
{
    fog_light(world, impact->scope.team, impact->scope.at, effect->turns);
}

static void raise_smoke(World *world, const Impact *impact, const Effect *effect)
{
    Hex tile = impact->scope.at;
    tile_set(world, LAYER_SMOKE, tile, int_max(effect->turns, tile_get(world, LAYER_SMOKE, tile)));
}

static const EffectType effects[] = {
    {"reveal", PER_TILE, reveal, TAKES_TURNS, .doc = "Lights the tile for `turns` more rounds."},
    {"smoke", PER_TILE, raise_smoke, TAKES_TURNS, .doc = "Blocks sight for `turns` rounds."},
};

static void thin_smoke(World *world, Hex tile, int32_t turns, int32_t plane UNUSED)
{
    tile_set(world, LAYER_SMOKE, tile, turns - 1);
}

static void fade(World *world)
{
    tiles_visit(world, 0, LAYER_SMOKE, thin_smoke);
    fog_fade(world);
}

const System fog_system = {.name = "fog", .effects = SLICE(effects), .phase = {[PHASE_FOG] = fade}};
