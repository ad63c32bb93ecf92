/* Fog as it changes over time. What a team knows is in world/fog.h. */
#include "sim/world/fog.h"
#include "sim/kernel/system.h"

static void reveal(World *world, const Impact *impact, const Effect *effect)
{
    fog_light(world, impact->scope.team, impact->scope.at, effect->turns);
}

static const EffectType effects[] = {
    {"reveal", PER_TILE, reveal, TAKES_TURNS, .doc = "Lights the tile for `turns` more rounds."},
};

const System fog_system = {
    .name = "fog", .effects = SLICE(effects), .phase = {[PHASE_FOG] = fog_fade}};
