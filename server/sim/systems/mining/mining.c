/* Mining. Rock is worn away from its faces. A dug tile that nothing holds up cracks at once, is
 * marked as falling when the next round begins, and crumbles when that round ends. So whatever
 * cracked it, every team has one whole turn to prop it or to leave. */
#include "sim/kernel/system.h"
#include "sim/systems/mining/buried.h"
#include "sim/world/action.h"
#include "sim/world/piece.h"
#include "sim/world/roof.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

static Event event_at(EventType type, Hex tile)
{
    Event event = event_of_game(type);
    event.at = event.from = tile;
    return event;
}

/* Cracks or mends each roof that a change on this tile can matter to. */
static void survey(World *world, Hex changed)
{
    for (int32_t i = 0; i < hex_area(MAX_ROOF_SPAN) && world_burn(world, 1); i++) {
        Hex tile = hex_spiral(changed, i);
        if (!roof_is_loose(world, tile, NULL)) {
            tile_set(world, LAYER_CRACKS, tile, ROOF_SOUND);
        } else if (!tile_get(world, LAYER_CRACKS, tile)) {
            tile_set(world, LAYER_CRACKS, tile, ROOF_CRACKED);
            event_raise(world, event_at(EVENT_CRACKED, tile), 0, 0);
        }
    }
}

/* Finds the open tile beside a rock that is nearest to the digger. `dug` is as in roof_is_loose. */
static bool find_face(const Scope *scope, const Layer *dug, Hex *face)
{
    int32_t nearest = INT32_MAX;
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex tile = hex_step(scope->at, direction, 1);
        const TerrainDef *terrain = tile_terrain(scope->world, tile);
        bool open = (terrain && terrain_is_passable(terrain)) || (dug && layer_get(dug, tile));
        if (open && hex_distance(tile, scope->from) < nearest) {
            nearest = hex_distance(tile, scope->from);
            *face = tile;
        }
    }
    return nearest != INT32_MAX;
}

/* The tile's wear after the blow. A disc's first tile is its centre. */
static int32_t wear_after(const Impact *impact, const Effect *effect)
{
    const Scope *scope = &impact->scope;
    int64_t share = 100;
    if (impact->action)
        share = int_max(0, 100 - impact->action->falloff_percent *
                                     hex_distance(impact->tiles.items[0], scope->at));
    return tile_get(scope->world, LAYER_WEAR, scope->at) +
           int_clamp(effect_amount(impact, effect) * share / 100, 0, UINT8_MAX);
}

static void break_rock(World *world, const Impact *impact, Hex face)
{
    Scope scope = impact->scope;
    Ref terrain = tile_get(world, LAYER_TERRAIN, scope.at);
    const RockDef *rock = tile_rock(world, scope.at);
    tile_set(world, LAYER_ROOF, scope.at, rock->span ? terrain : 0);
    tile_set_terrain(world, scope.at, rock->leaves);
    Event event = event_at(EVENT_DUG, scope.at);
    event.other = scope.self;
    event_raise(world, event, terrain, 0);
    if (!tile_rock(world, scope.at)) {
        tile_set(world, LAYER_HEIGHT, scope.at, tile_get(world, LAYER_HEIGHT, face));
        buried_expose(world, scope.at);
    }
    scope.target = scope.self;
    Impact yield = {scope, .tiles = {&scope.at, 1}, .targets = {&scope.target, 1},
                    .depth = impact->depth + 1};
    if (yield.depth <= MAX_EFFECT_DEPTH)
        effects_apply(world, &yield, rock->yields);
}

static void dig(World *world, const Impact *impact, const Effect *effect)
{
    Hex tile = impact->scope.at, face;
    if (!tile_rock(world, tile) || !find_face(&impact->scope, NULL, &face))
        return;
    /* The face may have been opened by something other than digging. */
    if (tile_get(world, LAYER_BURIED, tile))
        buried_expose(world, face);
    const RockDef *rock = tile_rock(world, tile);
    int32_t wear = wear_after(impact, effect);
    if (rock && wear < rock->hardness)
        tile_set(world, LAYER_WEAR, tile, wear);
    else if (rock)
        break_rock(world, impact, face);
    if (!tile_rock(world, tile))
        survey(world, tile);
}

static void warn_of_cracks(const Impact *impact, const Effect *effect, Preview *preview)
{
    const World *view = impact->scope.world;
    Layer dug = {view->state.extent}, marked = {view->state.extent};
    Impact blow = *impact;
    EACH_ITEM (Hex, tile, impact->tiles) {
        const RockDef *rock = tile_rock(view, *tile);
        Hex face;
        blow.scope.at = *tile;
        if (rock && formula_holds(effect->condition, &blow.scope) &&
            find_face(&blow.scope, &dug, &face) && wear_after(&blow, effect) >= rock->hardness)
            layer_set(&dug, *tile, !DEF(view->rules, terrains, rock->leaves)->rock.hardness);
    }
    EACH_ITEM (Hex, tile, impact->tiles) {
        for (int32_t i = 0; layer_get(&dug, *tile) && i < hex_area(MAX_ROOF_SPAN); i++) {
            Hex near = hex_spiral(*tile, i);
            if (layer_get(&marked, near) || tile_get(view, LAYER_CRACKS, near) ||
                !roof_is_loose(view, near, &dug))
                continue;
            layer_set(&marked, near, 1);
            preview_mark(preview, MARK_RISK, near);
        }
    }
    layer_free(&dug);
    layer_free(&marked);
}

static void sound(World *world, const Impact *impact, const Effect *effect UNUSED)
{
    buried_sound(world, impact->scope.at);
}

static const EffectType effects[] = {
    {"dig", PER_TILE, dig, TAKES_AMOUNT, .raises = EVENT_DUG, .spends = true,
     .doc = "Wears `amount` off rock that is beside open ground, less the action's falloff.",
     .warn = warn_of_cracks},
    {"sound", PER_TILE, sound,
     .doc = "Shows the vein that the tile's rock hides, or turns it `hollow` if it hides a cave."},
};

static void crumble(World *world, Hex tile, int32_t cracks, int32_t plane UNUSED)
{
    if (cracks != ROOF_FALLING)
        return;
    tile_set(world, LAYER_CRACKS, tile, ROOF_SOUND);
    if (!roof_is_loose(world, tile, NULL))
        return;
    const RockDef *rock = &DEF(world->rules, terrains, tile_get(world, LAYER_ROOF, tile))->rock;
    tile_set(world, LAYER_ROOF, tile, 0);
    event_raise(world, event_at(EVENT_CRUMBLED, tile), 0, 0);

    const Piece *under[MAX_TARGETS];
    Impact impact = {scope_of_game(world), .tiles = {&tile, 1}, .targets = {under, 0}};
    impact.scope.from = impact.scope.at = tile;
    EACH_AT (piece, world, tile) {
        if (piece_is_exposed(world, piece) && impact.targets.count < MAX_TARGETS)
            under[impact.targets.count++] = piece;
    }
    effects_apply(world, &impact, rock->collapse);
}

static void crumble_all(World *world)
{
    tiles_visit(world, 0, LAYER_CRACKS, crumble);
}

static void loosen(World *world, Hex tile, int32_t cracks UNUSED, int32_t plane UNUSED)
{
    tile_set(world, LAYER_CRACKS, tile, ROOF_FALLING);
}

static void loosen_all(World *world)
{
    tiles_visit(world, 0, LAYER_CRACKS, loosen);
}

static void on_prop(World *world, const Event *event)
{
    bool held = event->type == EVENT_CHANGED && DEF(world->rules, pieces, event->subject)->holds;
    if (!held && !piece_kind(world, event->piece)->holds)
        return;
    survey(world, event->at);
    if (!hex_equal(event->from, event->at))
        survey(world, event->from);
}

FUNCTION(hardness)
{
    const RockDef *rock = tile_rock(scope->world, scope->at);
    return rock ? int_max(1, rock->hardness - tile_get(scope->world, LAYER_WEAR, scope->at)) : 0;
}

FUNCTION(cracks)
{
    return tile_get(scope->world, LAYER_CRACKS, scope->at);
}

static const Function functions[] = {
    {"hardness", hardness, .pure = true,
     .doc = "The digging that the tile still takes, or 0 if it is not rock."},
    {"cracks", cracks, .pure = true,
     .doc = "2 if the tile's roof falls this round, 1 if it falls the next, and otherwise 0."},
};

const System mining_system = {
    .name = "mining",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_FOUND] = buried_expose_map,
              [PHASE_TIMERS] = crumble_all,
              [PHASE_DAWN] = loosen_all},
    .on = {[EVENT_APPEARED] = on_prop,
           [EVENT_MOVED] = on_prop,
           [EVENT_CHANGED] = on_prop,
           [EVENT_DIED] = on_prop,
           [EVENT_VANISHED] = on_prop},
};
