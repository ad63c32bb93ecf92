#include "sim/world/matter.h"

int16_t heat_at(const World *world, int64_t degrees)
{
    int64_t above = degrees - world->game->air, half = DEGREES_PER_HEAT / 2;
    return (int16_t)int_clamp((above + (above < 0 ? -half : half)) / DEGREES_PER_HEAT, INT8_MIN,
                              INT8_MAX);
}

void column_pour(const World *world, Column *column, Ref material, int32_t measures)
{
    int32_t degrees = DEF(world->rules, materials, material)->temperature;
    if (column_add(column, material, measures) > 0 && degrees)
        column->heat = heat_at(world, degrees);
}

/* The lightest material that is deep enough gives the terrain. A traveller stands on the uppermost
 * that bears it, which is anything but a shallow liquid. */
Surface column_surface(const Rules *rules, const Column *column)
{
    Surface surface = {0};
    int32_t lightest = INT32_MAX, smoke = 0, total = 0;
    EACH_MATERIAL (material, column->present) {
        const MaterialDef *def = DEF(rules, materials, material);
        smoke += def->blinds ? column->depth[material - 1] : 0;
        if (def->terrain && column->depth[material - 1] >= def->deep && def->density <= lightest) {
            lightest = def->density;
            surface.cover = (uint8_t)def->terrain;
        }
    }
    surface.smoke = (uint8_t)int_min(smoke, UINT8_MAX);
    for (int32_t i = 0; column->present && i < rules->strata.count; i++) {
        const MaterialDef *def = DEF(rules, materials, rules->strata.items[i]);
        int32_t depth = column->depth[rules->strata.items[i] - 1];
        total += depth;
        if (depth && (def->form != MATTER_LIQUID || (def->terrain && depth >= def->deep)))
            surface.pile = (uint8_t)(total / MEASURES_PER_STEP);
    }
    return surface;
}

Column matter_get(const World *world, Hex tile)
{
    Column column = {.heat = (int16_t)heat_of_byte(tile_get(world, LAYER_HEAT, tile))};
    EACH_REF (material, world->rules, materials)
        column_add(&column, material, tile_get(world, material_layer(material), tile));
    return column;
}

void matter_set(World *world, Hex tile, const Column *column)
{
    Surface surface = column_surface(world->rules, column);
    EACH_REF (material, world->rules, materials)
        tile_set(world, material_layer(material), tile, column->depth[material - 1]);
    tile_set(world, LAYER_HEAT, tile, (uint8_t)column->heat);
    tile_set(world, LAYER_COVER, tile, surface.cover);
    tile_set(world, LAYER_PILE, tile, surface.pile);
    tile_set(world, LAYER_SMOKE, tile, surface.smoke);
}

void matter_lay(World *world, Hex tile, const Measures *measures)
{
    Column column = {0};
    EACH_REF (material, world->rules, materials)
        column_pour(world, &column, material, measures->of[material - 1]);
    matter_set(world, tile, &column);
}
