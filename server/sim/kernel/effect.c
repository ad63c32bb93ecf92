#include "sim/kernel/effect.h"

static void apply_if(World *world, const Impact *impact, const Effect *effect)
{
    if (world_burn(world, 8) && formula_holds(effect->condition, &impact->scope))
        effect->type->apply(world, impact, effect);
}

static void apply_to_piece(World *world, const Impact *impact, const Effect *effect,
                           const Piece *piece)
{
    if (!piece || row_is_gone(piece))
        return;
    if (piece == impact->scope.target) {
        apply_if(world, impact, effect);
        return;
    }
    Impact on_piece = *impact;
    on_piece.scope.target = piece;
    apply_if(world, &on_piece, effect);
}

static void apply_to_pieces(World *world, const Impact *impact, const Effect *effect)
{
    const Scope *scope = &impact->scope;
    if (effect->whom == WHOM_SELF) {
        apply_to_piece(world, impact, effect, scope->self);
    } else if (effect->whom == WHOM_OTHER) {
        apply_to_piece(world, impact, effect, scope->event ? scope->event->other : NULL);
    } else {
        EACH_ITEM (PieceEntry, target, impact->targets)
            apply_to_piece(world, impact, effect, *target);
    }
}

void effects_apply(World *world, const Impact *impact, Effects effects)
{
    EACH_ITEM (Effect, effect, effects) {
        if (effect->type->grain == PER_PIECE) {
            apply_to_pieces(world, impact, effect);
        } else if (effect->type->grain == PER_TILE) {
            Impact at_tile = *impact;
            EACH_ITEM (Hex, tile, impact->tiles) {
                at_tile.scope.at = *tile;
                apply_if(world, &at_tile, effect);
            }
        } else {
            apply_if(world, impact, effect);
        }
    }
}

void effects_apply_at(World *world, const Scope *scope, Effects effects)
{
    Impact impact = {*scope, .tiles = {&scope->at, 1}, .targets = {&scope->target, 1}};
    effects_apply(world, &impact, effects);
}

void effects_forecast(const Impact *impact, Effects effects, Hit *hit)
{
    EACH_ITEM (Effect, effect, effects) {
        if (effect->type->grain != PER_PIECE || effect->whom != WHOM_TARGETS ||
            !formula_holds(effect->condition, &impact->scope))
            continue;
        hit->touched = true;
        if (effect->type->forecast)
            effect->type->forecast(impact, effect, hit);
    }
}
