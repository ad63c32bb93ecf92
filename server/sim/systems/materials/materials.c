/* Materials and heat. Matter moves after the terrain has had its effect on pieces, so a fire that
 * reaches a piece is seen for a turn before it hurts, and before the fog fades, so that sight
 * follows the smoke. Other rules meet it as terrain, height and smoke (world/matter.h). */
#include "sim/kernel/system.h"
#include "sim/systems/materials/steps.h"

/* What an effect sets off is seen at once: the reactions between what lies on the tile. Those that
 * need a terrain, such as springs and drains, keep to their rate. */
static void react_and_set(World *world, Hex tile, Column *column)
{
    Reactions announced = {0};
    if (!extent_holds(world->state.extent, tile))
        return;
    reactions_run(world, world->rules->reactions_anywhere, tile, column, &announced);
    matter_set(world, tile, column);
    EACH_ITEM (Reacted, reacted, announced)
        reaction_announce(world, reacted);
    free(announced.items);
}

static void pour(World *world, const Impact *impact, const Effect *effect)
{
    Column column = matter_get(world, impact->scope.at);
    int32_t amount = effect_amount(impact, effect);
    if (amount <= 0)
        return;
    column_pour(world, &column, effect->subject, amount);
    react_and_set(world, impact->scope.at, &column);
}

/* One event tells of it all, so that a trigger can pay for it. */
static void scoop(World *world, const Impact *impact, const Effect *effect)
{
    Impact at_tile = *impact;
    int32_t total = 0;
    EACH_ITEM (Hex, tile, impact->tiles) {
        at_tile.scope.at = *tile;
        Column column = matter_get(world, *tile);
        int32_t taken =
            -column_add(&column, effect->subject, -int_max(0, effect_amount(&at_tile, effect)));
        if (taken)
            matter_set(world, *tile, &column);
        total += taken;
    }
    if (total && impact->scope.self)
        event_raise(world, event_of_piece(EVENT_SCOOPED, impact->scope.self), effect->subject,
                    total);
}

static void heat(World *world, const Impact *impact, const Effect *effect)
{
    Column column = matter_get(world, impact->scope.at);
    if (!world->rules->materials.count)
        return;
    column.heat =
        heat_at(world, (int64_t)column_degrees(world, &column) + effect_amount(impact, effect));
    react_and_set(world, impact->scope.at, &column);
}

static const EffectType effects[] = {
    {"pour", PER_TILE, pour, TAKES_AMOUNT, "material", SECTION_MATERIALS,
     .doc = "Adds `amount` measures, or as many as fit."},
    {"scoop", ONCE, scoop, TAKES_AMOUNT, "material", SECTION_MATERIALS, .raises = EVENT_SCOOPED,
     .spends = true, .doc = "Takes `amount` measures from each tile, or as many as there are."},
    {"heat", PER_TILE, heat, TAKES_AMOUNT,
     .doc = "Warms the tile by `amount` degrees, or with less than 0 cools it."},
};

FUNCTION(depth)
{
    return tile_get(scope->world, material_layer(arguments[0]), scope->at);
}

FUNCTION(heap)
{
    int32_t total = 0;
    for (int32_t i = 0; i < hex_area(1); i++)
        total += tile_get(scope->world, material_layer(arguments[0]), hex_spiral(scope->at, i));
    return total;
}

FUNCTION(temperature)
{
    return scope->world->game->air +
           DEGREES_PER_HEAT * heat_of_byte(tile_get(scope->world, LAYER_HEAT, scope->at));
}

FUNCTION(reaction)
{
    return scope->event && scope->event->type == EVENT_REACTED &&
           scope->event->subject == arguments[0];
}

static const Function functions[] = {
    {"depth", depth, 1, SECTION_MATERIALS, true, "Measures of the material on the tile."},
    {"heap", heap, 1, SECTION_MATERIALS, true, "The same, with its six neighbours."},
    {"temperature", temperature, .pure = true, .doc = "The tile's, in degrees."},
    {"reaction", reaction, 1, SECTION_REACTIONS, .doc = "Whether the event is that reaction."},
};

static void set_air(World *world, int32_t degrees)
{
    if (!world->rules->materials.count)
        return;
    EDIT(Game, world, world->game)->air = degrees;
    if (world->unrest)
        matter_wake_all(world);
}

static void begin_mild(World *world)
{
    set_air(world, MILD_DEGREES);
}

static void on_season_began(World *world, const Event *event)
{
    set_air(world, DEF(world->rules, seasons, event->subject)->temperature);
}

static void step(World *world)
{
    if (world->rules->materials.count)
        matter_step(world);
}

const System materials_system = {
    .name = "materials",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_GENERATE] = begin_mild, [PHASE_FOG] = step},
    .on = {[EVENT_SEASON_BEGAN] = on_season_began},
};
