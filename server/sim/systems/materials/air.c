/* What befalls a tile once a round: gas drifts, heat spreads, matter ages and reacts. Each tile is
 * worked out from the map as it was, so a cloud moves one tile and a fire spreads evenly. */
#include "sim/systems/materials/steps.h"

/* A tile keeps 4 twelfths of its heat and passes 1 to each neighbour. The air takes the rest. */
enum { HEAT_KEPT = 4, HEAT_WHOLE = 12 };

static int16_t heat_after(const World *world, const Window *window, Cell cell)
{
    int32_t held =
        DEF(world->rules, terrains, window_get(window, LAYER_TERRAIN, cell))->temperature;
    if (held)
        return heat_at(world, held);
    if (!(window->loaded >> LAYER_HEAT & 1))
        return 0;
    const uint8_t *heat = window->sheets[LAYER_HEAT];
    int32_t sum = HEAT_KEPT * heat_of_byte(heat[cell]);
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++)
        sum += heat_of_byte(heat[cell + cell_steps[direction]]);
    return (int16_t)(sum / HEAT_WHOLE);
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
    if (stirs || reacted || is_restless(rules, column)) {
        marks_add(&window->wakes[STIR_AIR], place, 1);
        window->fuel += TILE_FUEL;
    }
    Surface surface = column_surface(rules, column);
    put(window, LAYER_COVER, place, surface.cover);
    put(window, LAYER_PILE, place, surface.pile);
    put(window, LAYER_SMOKE, place, surface.smoke);
}

/* The tiles of a row on which there is matter or heat, or to which some may come. On the others,
 * nothing happens unless the terrain is a source. */
static uint32_t tiles_astir(const World *world, const Window *window, int32_t r)
{
    Cell first = cell_at(0, r);
    ChunkRow any = {0};
    for (uint64_t left = window->loaded & ~(1U << LAYER_TERRAIN); left;)
        any |= sheet_row(window->sheets[bits_take(&left)], first);
    EACH_MATERIAL (material, window_materials(window)) {
        if (DEF(world->rules, materials, material)->form == MATTER_GAS)
            any |= sheet_row(window->sheets[material_layer(material)],
                             first - cell_steps[world->game->wind]);
    }
    for (int32_t i = 0; window->loaded >> LAYER_HEAT & 1 && i < HEX_DIRECTIONS; i++)
        any |= sheet_row(window->sheets[LAYER_HEAT], first + cell_steps[i]);
    return chunk_row_filled(any);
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
    int32_t count = 0;
    for (int32_t r = 0; r < CHUNK_SIDE; r++) {
        if (!window->awake.rows[r])
            continue;
        uint32_t astir = world->unrest->sleepless ? UINT16_MAX : tiles_astir(world, window, r);
        for (uint32_t left = window->awake.rows[r]; left; left &= left - 1) {
            Hex place = {__builtin_ctz(left), r};
            Ref terrain = window_get(window, LAYER_TERRAIN, cell_at(place.q, r));
            const TerrainDef *def = terrain ? DEF(world->rules, terrains, terrain) : NULL;
            if (!def || !(astir >> place.q & 1 || terrain_is_source(def)))
                continue;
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
}
