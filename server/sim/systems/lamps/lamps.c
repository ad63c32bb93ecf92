/* Lamplight. A piece that shines lights what it has a clear line to. Its team sees those tiles, or
 * every team if it is nobody's. The light is worked out at the end of each round, and of each
 * command that may have changed it. */
#include "sim/kernel/system.h"
#include "sim/world/charge.h"
#include "sim/world/sight.h"
#include "sim/world/tile.h"

/* Light can work a device that changes the light. A ring of those rests after so many turns of it.
 */
enum { MAX_LIGHT_PASSES = 8 };

typedef struct Lighting {
    Layer light;
    ARRAY_OF(Hex) tiles;
} Lighting;

static void cast_light(World *world, const Piece *lamp, int32_t turns, Lighting *lighting)
{
    for (int32_t i = 0; i < hex_area(lamp->shine) && world_burn(world, 1); i++) {
        Hex tile = hex_spiral(lamp->at, i);
        if (!extent_holds(world->state.extent, tile) ||
            !sight_is_clear(world, ALL_KNOWING, lamp->at, tile))
            continue;
        int32_t before = layer_get(&lighting->light, tile);
        if (!before)
            ARRAY_PUSH(lighting->tiles, tile);
        layer_set(&lighting->light, tile,
                  int_max(before, lamp->shine + 1 - hex_distance(lamp->at, tile)));
        for (int32_t team = 0; team < world->team_count; team++) {
            if (lamp->team == team || lamp->team == TEAM_NEUTRAL)
                fog_light(world, team, tile, turns);
        }
    }
}

static void put_out(World *world, Hex tile, int32_t light UNUSED, int32_t plane UNUSED)
{
    tile_set(world, LAYER_LIGHT, tile, 0);
}

static void relight(World *world, int32_t turns)
{
    Lighting lighting = {{world->state.extent}};
    EACH_PIECE (piece, world) {
        if (piece->shine)
            cast_light(world, piece, turns, &lighting);
    }
    tiles_visit(world, 0, LAYER_LIGHT, put_out);
    EACH_ITEM (Hex, tile, lighting.tiles)
        tile_set(world, LAYER_LIGHT, *tile, layer_get(&lighting.light, *tile));
    layer_free(&lighting.light);
    free(lighting.tiles.items);
    EACH_PIECE (piece, world) {
        if (piece_kind(world, piece)->energy.solar)
            device_listen(world, piece, false);
    }
    events_settle(world);
}

static void spoil(World *world, const Event *event UNUSED)
{
    EDIT(Game, world, world->game)->light_stale = true;
}

static void freshen(World *world)
{
    for (int32_t pass = 0; world->game->light_stale; pass++) {
        EDIT(Game, world, world->game)->light_stale = false;
        if (pass < MAX_LIGHT_PASSES)
            relight(world, world->scenario->fog_turns);
    }
}

/* With a round to spare, since the fog is about to fade. */
static void keep_lit(World *world)
{
    relight(world, world->scenario->fog_turns + 1);
}

static void on_piece(World *world, const Event *event)
{
    if (event->piece->shine || piece_kind(world, event->piece)->opaque)
        spoil(world, event);
}

static void shine(World *world, const Impact *impact, const Effect *effect)
{
    int32_t radius = int_clamp(effect_amount(impact, effect), 0, MAX_SHINE);
    EDIT(Piece, world, impact->scope.target)->shine = radius;
    spoil(world, NULL);
}

static const EffectType effects[] = {
    {"shine", PER_PIECE, shine, TAKES_AMOUNT,
     .doc = "The piece casts light `amount` tiles far (at most 8), or none with 0."},
};

FUNCTION(shining)
{
    return scope->target && scope->target->shine;
}

FUNCTION(lamplit)
{
    return tile_get(scope->world, LAYER_LIGHT, scope->at) > 0;
}

static const Function functions[] = {
    {"shining", shining, .doc = "Whether the target casts light."},
    {"lamplit", lamplit, .pure = true, .doc = "Whether the tile is in lamplight."},
};

const System lamps_system = {
    .name = "lamps",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_TIMERS] = keep_lit, [PHASE_TIDY] = freshen},
    .on = {[EVENT_DUG] = spoil,
           [EVENT_POWERED] = spoil,
           [EVENT_APPEARED] = on_piece,
           [EVENT_MOVED] = on_piece,
           [EVENT_DIED] = on_piece,
           [EVENT_VANISHED] = on_piece},
};
