#include "sim/world/conduction.h"

#include "sim/world/matter.h"
#include "sim/world/piece.h"
#include "sim/world/spots.h"

/* The uppermost thing that takes up room decides, so ice or a dune insulates. A liquid that floats
 * on the conductor does not. */
static bool conducts(const World *world, Knower knower, Ref element, Hex tile)
{
    const Strata *strata = &world->rules->strata;
    for (int32_t i = strata->count - 1; i >= 0; i--) {
        const MaterialDef *def = DEF(world->rules, materials, strata->items[i]);
        if (known_tile(world, knower, material_layer(strata->items[i]), tile) &&
            (def->conducts == element || def->form != MATTER_LIQUID))
            return def->conducts == element;
    }
    Ref terrain = known_tile(world, knower, LAYER_TERRAIN, tile);
    return terrain && DEF(world->rules, terrains, terrain)->conducts == element;
}

static void reach(const World *world, Knower knower, Conduction *conduction, Hex tile)
{
    world_burn(world, 2);
    if (conduction->tiles.count == MAX_CONDUCTING_TILES ||
        !conducts(world, knower, conduction->element, tile))
        return;
    EACH_ITEM (Hex, reached, conduction->tiles) {
        if (hex_equal(*reached, tile))
            return;
    }
    conduction->tiles.items[conduction->tiles.count++] = tile;
}

static bool holds(Pieces pieces, const Piece *piece)
{
    EACH_ITEM (PieceEntry, held, pieces) {
        if (*held == piece)
            return true;
    }
    return false;
}

static Pieces targets_of(const Conduction *conduction)
{
    return (Pieces){conduction->targets.items, conduction->targets.count};
}

static void flood(const Impact *cause, Knower knower, Conduction *conduction)
{
    const World *world = cause->scope.world;
    /* A bolt flies over the water on its way. */
    Hexes struck = cause->action->shape == SHAPE_BOLT ? (Hexes){&cause->scope.at, 1} : cause->tiles;
    EACH_ITEM (Hex, tile, struck)
        reach(world, knower, conduction, *tile);
    for (int32_t i = 0; i < conduction->tiles.count; i++) {
        Hex tile = conduction->tiles.items[i];
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++)
            reach(world, knower, conduction, hex_step(tile, direction, 1));
        EACH_AT (piece, world, tile) {
            if (conduction->targets.count < MAX_TARGETS && piece_is_exposed(world, piece) &&
                knows_piece(world, knower, piece) && !holds(cause->targets, piece) &&
                !holds(targets_of(conduction), piece))
                conduction->targets.items[conduction->targets.count++] = piece;
        }
    }
}

void conduction_find(const Impact *cause, Knower knower, Conduction *conduction)
{
    conduction->tiles.count = conduction->targets.count = 0;
    EACH_ITEM (Effect, effect, cause->action->effects) {
        if (effect->element && !conduction->tiles.count &&
            cause->scope.world->rules->conducted[effect->element]) {
            conduction->element = effect->element;
            flood(cause, knower, conduction);
        }
    }
}

Impact conduction_impact(const Impact *cause, const Conduction *conduction)
{
    return (Impact){cause->scope, .tiles = {conduction->tiles.items, conduction->tiles.count},
                    .targets = targets_of(conduction), .roll_count = cause->roll_count,
                    .depth = cause->depth};
}

void conduction_apply(World *world, const Impact *cause, const Conduction *conduction)
{
    EACH_ITEM (Hex, tile, conduction->tiles) {
        Event event = event_of_game(EVENT_CONDUCTED);
        event.at = event.from = *tile;
        event_raise(world, event, conduction->element, 0);
    }
    Impact impact = conduction_impact(cause, conduction);
    EACH_ITEM (Effect, effect, cause->action->effects) {
        if (conduction_carries(conduction, effect))
            effects_apply(world, &impact, (Effects){effect, 1});
    }
}

void conduction_forecast(const Impact *cause, const Conduction *conduction, Hits *hits)
{
    Impact impact = conduction_impact(cause, conduction);
    for (int32_t i = 0; i < conduction->targets.count && hits->count < MAX_TARGETS; i++) {
        impact.scope.target = conduction->targets.items[i];
        Hit *hit = &hits->items[hits->count];
        *hit = (Hit){impact.scope.target, 100};
        EACH_ITEM (Effect, effect, cause->action->effects) {
            if (conduction_carries(conduction, effect))
                effects_forecast(&impact, (Effects){effect, 1}, hit);
        }
        hits->count += hit->touched;
    }
}
