/* The meadow. Flowers live and die by a Life-like rule, once a day. The buds are its back buffer:
 * they always hold the next generation, which is how a player can see it. Perennials never die. */
#include <string.h>

#include "sim/kernel/system.h"
#include "sim/world/life.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

static void add_perennials(const World *world, int32_t chunk, uint64_t alive[CHUNK_SIDE])
{
    const uint8_t *tiles = layer_chunk(&world->state.layers[0][LAYER_TERRAIN], chunk);
    EACH_REF (terrain, world->rules, terrains) {
        const uint8_t *at = DEF(world->rules, terrains, terrain)->perennial ? tiles : NULL;
        for (; at && (at = memchr(at, terrain, (size_t)(tiles + CHUNK_TILES - at))); at++)
            alive[(at - tiles) / CHUNK_SIDE] |= 1U << (at - tiles) % CHUNK_SIDE;
    }
}

/* Each tile burns a unit of fuel, though only those that change are written. */
static void set_buds(World *world, int32_t chunk)
{
    const Layer *layers = world->state.layers[0];
    Extent extent = world->state.extent;
    Hex corner = chunk_tile(extent, chunk, 0);
    int32_t width = int_min(CHUNK_SIDE, extent.width - corner.q);
    int32_t height = int_min(CHUNK_SIDE, extent.height - corner.r), unwritten = width * height;
    uint64_t alive[CHUNK_SIDE];
    life_step_chunk(world->scenario->meadow.rule, &layers[LAYER_FLOWERS], chunk, alive);
    add_perennials(world, chunk, alive);
    for (int32_t r = 0; r < height; r++) {
        uint64_t buds =
            layer_run_above(&layers[LAYER_BUDS], hex_add(corner, (Hex){0, r}), width, 0);
        for (uint64_t left = alive[r] | buds; left;) {
            int32_t q = bits_take(&left);
            Hex tile = hex_add(corner, (Hex){q, r});
            bool budding = alive[r] >> q & 1 && tile_can_flower(world, tile);
            if (budding != (buds >> q & 1)) {
                tile_set(world, LAYER_BUDS, tile, budding);
                unwritten--;
            }
        }
    }
    world_burn(world, unwritten);
}

/* In those chunks and their neighbours, once each. */
static void set_buds_around(World *world, const int32_t *chunks, int32_t count)
{
    if (!count || !world->scenario->meadow.loads)
        return;
    Extent extent = world->state.extent;
    uint64_t done[MAX_CHUNKS / 64 + 1] = {0};
    for (int32_t i = 0; i < count * 9; i++) {
        Hex shift = {(i % 3 - 1) * CHUNK_SIDE, (i % 9 / 3 - 1) * CHUNK_SIDE};
        Hex corner = hex_add(chunk_tile(extent, chunks[i / 9], 0), shift);
        int32_t chunk = extent_holds(extent, corner) ? chunk_of(extent, corner) : -1;
        if (chunk >= 0 && !(done[chunk / 64] >> chunk % 64 & 1)) {
            done[chunk / 64] |= (uint64_t)1 << chunk % 64;
            set_buds(world, chunk);
        }
    }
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
