/* The meadow. Flowers live and die by a Life-like rule, once a day. The buds are its back buffer:
 * they always hold the next generation, which is how a player can see it. Perennials never die. */
#include "sim/kernel/system.h"
#include "sim/world/life.h"
#include "sim/world/piece.h"
#include "sim/world/tile.h"

/* A pass over some chunks, in which none is done twice. */
typedef struct Budding {
    World *world;
    uint8_t perennials[MAX_TERRAINS_REF];
    int32_t perennial_count;
    bool fertile[MAX_TERRAINS_REF + 1]; /* by terrain */
    uint64_t done[MAX_CHUNKS / 64 + 1];
} Budding;

static void set_buds(const Budding *budding, int32_t chunk)
{
    World *world = budding->world;
    const Layer *layers = world->state.layers[0];
    const uint8_t *terrain = tiles_of(&layers[LAYER_TERRAIN], chunk);
    Hex corner = chunk_tile(world->state.extent, chunk, 0);
    uint64_t alive[CHUNK_SIDE];
    life_step_chunk(world->scenario->meadow.rule, &layers[LAYER_FLOWERS], chunk, alive);
    world_burn(world, CHUNK_TILES);
    for (int32_t i = 0; i < budding->perennial_count; i++) {
        for (int32_t r = 0; r < CHUNK_SIDE; r++)
            alive[r] |= chunk_row_bits((ChunkRow)(chunk_row(terrain, r) == budding->perennials[i]));
    }
    const SpotChunk *spots = world->spots[chunk];
    const uint8_t *buds = tiles_of(&layers[LAYER_BUDS], chunk);
    for (int32_t r = 0; r < CHUNK_SIDE; r++) {
        uint64_t had = chunk_row_filled(chunk_row(buds, r)), has = 0;
        for (uint64_t left = alive[r]; left;) {
            int32_t q = bits_take(&left);
            has |= (uint64_t)budding->fertile[terrain[r * CHUNK_SIDE + q]] << q;
        }
        for (uint64_t left = spots ? has & spots->solid.rows[r] : 0; left;) {
            int32_t q = bits_take(&left);
            has ^= (uint64_t)!tile_can_flower(world, hex_add(corner, (Hex){q, r})) << q;
        }
        for (uint64_t left = has ^ had; left;) {
            int32_t q = bits_take(&left);
            tile_set(world, LAYER_BUDS, hex_add(corner, (Hex){q, r}), has >> q & 1);
        }
    }
}

static Budding budding_in(World *world)
{
    Budding budding = {world};
    EACH_REF (terrain, world->rules, terrains) {
        budding.fertile[terrain] = DEF(world->rules, terrains, terrain)->fertile;
        if (DEF(world->rules, terrains, terrain)->perennial)
            budding.perennials[budding.perennial_count++] = (uint8_t)terrain;
    }
    return budding;
}

/* In a chunk and its neighbours. */
static void set_buds_around(Budding *budding, int32_t centre)
{
    Extent extent = budding->world->state.extent;
    Hex middle = chunk_tile(extent, centre, 0);
    for (int32_t r = middle.r - CHUNK_SIDE; r <= middle.r + CHUNK_SIDE; r += CHUNK_SIDE) {
        for (int32_t q = middle.q - CHUNK_SIDE; q <= middle.q + CHUNK_SIDE; q += CHUNK_SIDE) {
            int32_t chunk = extent_holds(extent, (Hex){q, r}) ? chunk_of(extent, (Hex){q, r}) : -1;
            if (chunk >= 0 && !(budding->done[chunk / 64] >> chunk % 64 & 1)) {
                budding->done[chunk / 64] |= (uint64_t)1 << chunk % 64;
                set_buds(budding, chunk);
            }
        }
    }
}

/* Only around the chunks that this command has changed, so a quiet meadow costs nothing. */
static void refresh_buds(World *world)
{
    const Layer *flowers = &world->state.layers[0][LAYER_FLOWERS];
    const Layer *terrain = &world->state.layers[0][LAYER_TERRAIN];
    if (!world->scenario->meadow.loads || !(flowers->touched.count || terrain->touched.count))
        return;
    Budding budding = budding_in(world);
    EACH_ITEM (int32_t, chunk, flowers->touched)
        set_buds_around(&budding, *chunk);
    EACH_ITEM (int32_t, chunk, terrain->touched)
        set_buds_around(&budding, *chunk);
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
    if (!world->scenario->meadow.loads || !piece_is_building(world, event->piece))
        return;
    Budding budding = budding_in(world);
    set_buds_around(&budding, chunk_of(world->state.extent, event->at));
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
