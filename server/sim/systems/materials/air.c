/* What befalls a tile once a round: gas drifts, heat spreads, matter ages and reacts. Each tile is
 * worked out from the map as it was, so a cloud moves one tile and a fire spreads evenly. */
#include "sim/systems/materials/steps.h"

/* A tile keeps 4 twelfths of its heat and passes 1 to each neighbour. The air takes the rest. */
enum { HEAT_KEPT = 4, HEAT_WHOLE = 12 };

static ALWAYS_INLINE int16_t heat_spread(const uint8_t *heat, Cell cell)
{
    int32_t sum = HEAT_KEPT * heat_of_byte(heat[cell]);
#pragma GCC unroll 6
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++)
        sum += heat_of_byte(heat[cell + cell_steps[direction]]);
    return (int16_t)((int16_t)sum / HEAT_WHOLE);
}

static int16_t heat_after(const World *world, const Window *window, Cell cell)
{
    int32_t held =
        DEF(world->rules, terrains, window_get(window, LAYER_TERRAIN, cell))->temperature;
    if (held)
        return heat_at(world, held);
    if (!(window->loaded >> LAYER_HEAT & 1))
        return 0;
    return heat_spread(window->sheets[LAYER_HEAT], cell);
}

/* Both tiles work this out alike, so what one loses the other gains. */
static int32_t drift(const Pass *pass, const Window *window, Ref gas, Cell from, Cell to)
{
    const uint8_t *depth = window->sheets[material_layer(gas)];
    int32_t measures = int_min(int_min(depth[from], MAX_DEPTH - depth[to]),
                               DEF(pass->world->rules, materials, gas)->flow);
    return measures && !window_is_dam(window, pass, to) ? measures : 0;
}

static Column column_after_drift(const Pass *pass, const Window *window, Cell cell)
{
    const World *world = pass->world;
    Column column = {.heat = heat_after(world, window, cell)};
    Cell downwind = cell_steps[world->game->wind];
    EACH_MATERIAL (material, window_materials(window)) {
        int32_t depth = window->sheets[material_layer(material)][cell];
        if (DEF(world->rules, materials, material)->form == MATTER_GAS)
            depth += drift(pass, window, material, cell - downwind, cell) -
                     drift(pass, window, material, cell, cell + downwind);
        column_add(&column, material, depth);
    }
    return column;
}

static void age(const World *world, Column *column)
{
    Materials expired = 0;
    EACH_MATERIAL (material, column->present) {
        int32_t lifetime = DEF(world->rules, materials, material)->lifetime;
        if (lifetime && world->game->turn % lifetime == 0) {
            column_add(column, material, -1);
            expired |= material_bit(material);
        }
    }
    EACH_MATERIAL (material, expired) {
        if (DEF(world->rules, materials, material)->leaves)
            column_add(column, DEF(world->rules, materials, material)->leaves, 1);
    }
}

/* Whether time or a turn of the wind could change it, though nothing else did. */
static bool is_restless(const Rules *rules, const Column *column)
{
    EACH_MATERIAL (material, column->present) {
        const MaterialDef *def = DEF(rules, materials, material);
        if (def->lifetime || (def->form == MATTER_GAS && def->flow))
            return true;
    }
    return false;
}

static inline bool put(Window *window, LayerId layer, Hex place, int32_t value)
{
    Cell cell = cell_at(place.q, place.r);
    if (window_get(window, layer, cell) == value)
        return false;
    window_edit(window, layer)[cell] = (uint8_t)value;
    marks_add(&window->changed, place, 0);
    return true;
}

static void stir(Window *window, Hex place)
{
    marks_add(&window->wakes[STIR_AIR], place, 1);
    window->fuel += TILE_FUEL;
}

static void put_column(const Rules *rules, Window *window, Hex place, const Column *column,
                       bool reacted)
{
    bool stirs = put(window, LAYER_HEAT, place, (uint8_t)column->heat), flows = false;
    EACH_MATERIAL (material, window_materials(window) | column->present) {
        if (put(window, material_layer(material), place, column->depth[material - 1])) {
            stirs = true;
            flows |= DEF(rules, materials, material)->form != MATTER_GAS;
        }
    }
    if (flows)
        marks_add(&window->wakes[STIR_FLOW], place, FLOW_REACH);
    if (stirs || reacted || is_restless(rules, column))
        stir(window, place);
    Surface surface = column_surface(rules, column);
    put(window, LAYER_COVER, place, surface.cover);
    put(window, LAYER_PILE, place, surface.pile);
    put(window, LAYER_SMOKE, place, surface.smoke);
}

/* The tiles of a row on which there is matter, or to which some may come. */
static uint32_t tiles_with_matter(const World *world, const Window *window, int32_t r)
{
    Cell first = cell_at(0, r);
    ChunkRow any = {0};
    for (uint64_t left = window->loaded & ~(1U << LAYER_TERRAIN | 1U << LAYER_HEAT); left;)
        any |= sheet_row(window->sheets[bits_take(&left)], first);
    EACH_MATERIAL (material, window_materials(window)) {
        if (DEF(world->rules, materials, material)->form == MATTER_GAS)
            any |= sheet_row(window->sheets[material_layer(material)],
                             first - cell_steps[world->game->wind]);
    }
    return chunk_row_filled(any);
}

/* The tiles of a row whose terrain is one of some. */
static ALWAYS_INLINE uint32_t tiles_among(const Window *window, int32_t r, const bool *terrains)
{
    const uint8_t *terrain = &window->sheets[LAYER_TERRAIN][cell_at(0, r)];
    uint32_t tiles = 0;
#pragma GCC unroll 16
    for (int32_t q = 0; q < CHUNK_SIDE; q++)
        tiles |= (uint32_t)terrains[terrain[q]] << q;
    return tiles;
}

/* The heat that a row is to have, on the tiles where nothing but that changes. */
typedef struct Warming {
    uint64_t tiles;
    uint8_t heat[CHUNK_SIDE];
} Warming;

/* `tiles` have no matter and no spring, and the terrain of those that are `held` has a temperature.
 */
static void warm_row(const World *world, const Window *window, int32_t r, uint32_t tiles,
                     uint64_t held, Warming *warming)
{
    uint8_t heat[CHUNK_SIDE] = {0};
    ChunkRow before = {0};
    if (window->loaded >> LAYER_HEAT & 1) {
        before = sheet_row(window->sheets[LAYER_HEAT], cell_at(0, r));
        for (int32_t q = 0; q < CHUNK_SIDE; q++)
            heat[q] = (uint8_t)heat_spread(window->sheets[LAYER_HEAT], cell_at(q, r));
    }
    while (held) {
        int32_t q = bits_take(&held);
        heat[q] = (uint8_t)heat_after(world, window, cell_at(q, r));
    }
    memcpy(warming->heat, heat, sizeof heat);
    warming->tiles = tiles & chunk_row_filled(chunk_row(heat, 0) ^ before);
}

static void put_warming(Window *window, int32_t r, const Warming *warming)
{
    for (uint64_t left = warming->tiles; left;) {
        Hex place = {bits_take(&left), r};
        put(window, LAYER_HEAT, place, warming->heat[place.q]);
        stir(window, place);
    }
}

void air_step(const Pass *pass, Window *window)
{
    static const LayerId own[] = {LAYER_COVER, LAYER_PILE, LAYER_SMOKE};
    const World *world = pass->world;
    window_load(window, world, 1);
    EACH_REF (material, world->rules, materials)
        window_load_layer(window, world, material_layer(material), 1);
    window_load_layer(window, world, LAYER_HEAT, 1);
    for (int32_t i = 0; i < COUNT_OF(own); i++)
        window_load_layer(window, world, own[i], 0);

    struct {
        Hex place;
        Column column;
        bool reacted;
    } next[CHUNK_TILES];
    Warming warmings[CHUNK_SIDE];
    int32_t count = 0;
    for (int32_t r = 0; r < CHUNK_SIDE; r++) {
        uint32_t awake = window->awake.rows[r] &
                         chunk_row_filled(sheet_row(window->sheets[LAYER_TERRAIN], cell_at(0, r)));
        warmings[r].tiles = 0;
        if (!awake)
            continue;
        uint32_t busy = awake;
        if (!world->unrest->sleepless) {
            uint32_t sources = awake & tiles_among(window, r, pass->sources);
            busy &= tiles_with_matter(world, window, r) |
                    (sources ? tiles_among(window, r, pass->springs) : 0);
            warm_row(world, window, r, awake & ~busy, sources & ~busy, &warmings[r]);
        }
        for (uint64_t left = busy; left;) {
            Hex place = {bits_take(&left), r};
            const TerrainDef *def =
                DEF(world->rules, terrains, window->sheets[LAYER_TERRAIN][cell_at(place.q, r)]);
            next[count].place = place;
            next[count].column = column_after_drift(pass, window, cell_at(place.q, r));
            age(world, &next[count].column);
            next[count].reacted =
                reactions_run(world, def->reactions, hex_add(window->corner, place),
                              &next[count].column, &window->announced);
            count++;
        }
    }
    for (int32_t i = 0; i < count; i++)
        put_column(world->rules, window, next[i].place, &next[i].column, next[i].reacted);
    for (int32_t r = 0; r < CHUNK_SIDE; r++)
        put_warming(window, r, &warmings[r]);
}
