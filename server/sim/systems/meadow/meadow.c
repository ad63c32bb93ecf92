/* The meadow. Flowers live and die by a Life-like rule, once a day. The buds are its back buffer:
 * they always hold the next generation, which is how a player can see it. Perennials never die. */
#include "sim/kernel/system.h"
#include "sim/world/life.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

static void set_bud(void *context, Hex tile, bool alive)
{
    World *world = context;
    tile_set(world, LAYER_BUDS, tile,
             tile_can_flower(world, tile) && (alive || tile_terrain(world, tile)->perennial));
}

static void set_buds_around(World *world, const int32_t *chunks, int32_t count)
{
    const Layer *flowers = &world->state.layers[0][LAYER_FLOWERS];
    const Life life = {world->scenario->meadow.rule, flowers, false, set_bud, world};
    if (world->scenario->meadow.loads)
        life_sweep(&life, chunks, count);
}

/* Only around the chunks that this command has changed, so a quiet meadow costs nothing. */
static void refresh_buds(World *world)
{
    const Layer *layers = world->state.layers[0];
    set_buds_around(world, layers[LAYER_FLOWERS].touched.items,
                    layers[LAYER_FLOWERS].touched.count);
    set_buds_around(world, layers[LAYER_TERRAIN].touched.items,
                    layers[LAYER_TERRAIN].touched.count);
}

static void wither(World *world, Hex tile, int32_t loads UNUSED, int32_t plane UNUSED)
{
    if (!tile_get(world, LAYER_BUDS, tile))
        tile_set_flowers(world, tile, 0);
}

static void blossom(World *world, Hex tile, int32_t bud UNUSED, int32_t plane UNUSED)
{
    tile_set_flowers(world, tile, world->scenario->meadow.loads);
}

static void step(World *world, const Event *event UNUSED)
{
    if (!world->scenario->meadow.loads)
        return;
    refresh_buds(world);
    tiles_visit(world, 0, LAYER_FLOWERS, wither);
    tiles_visit(world, 0, LAYER_BUDS, blossom);
}

static void clear_ground(World *world, const Event *event)
{
    if (!piece_is_built(world, event->piece))
        return;
    Footprint footprint = piece_footprint(world, event->piece);
    EACH_ITEM (Hex, tile, footprint) {
        tile_set_flowers(world, *tile, 0);
        tile_set(world, LAYER_BUDS, *tile, 0);
    }
}

/* No layer changes when a building goes. Its shape cannot reach past the chunks next to its own. */
static void free_ground(World *world, const Event *event)
{
    if (piece_is_building(world, event->piece))
        set_buds_around(world, &(int32_t){chunk_of(world->state.extent, event->at)}, 1);
}

static void bloom(World *world, const Impact *impact, const Effect *effect)
{
    tile_set_flowers(world, impact->scope.at, effect_amount(impact, effect));
}

static const EffectType effects[] = {
    {"bloom", PER_TILE, bloom, TAKES_AMOUNT,
     .doc = "Sets the loads in a fertile tile's flowers to `amount`."},
};

const System meadow_system = {
    .name = "meadow",
    .effects = SLICE(effects),
    .phase = {[PHASE_TIDY] = refresh_buds},
    .on = {[EVENT_DAY_BEGAN] = step,
           [EVENT_APPEARED] = clear_ground,
           [EVENT_BUILT] = clear_ground,
           [EVENT_DIED] = free_ground,
           [EVENT_VANISHED] = free_ground},
};
