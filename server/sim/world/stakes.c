#include "sim/world/stakes.h"

#include "sim/world/action.h"
#include "sim/world/nearby.h"

/* Whom an action is good for hitting. */
typedef struct Use {
    bool foes, friends, wounded;
} Use;

static Use use_of(const ActionDef *def)
{
    Use use = {def->foe_worth > 0, def->friend_worth > 0};
    EACH_ITEM (Effect, effect, def->effects) {
        if (effect->type->raises == EVENT_HEALED)
            use.wounded = true;
        else if (effect->type->forecast)
            use.foes = true;
    }
    return use;
}

static bool is_at_stake(const World *world, int32_t team, const Piece *actor, Use use,
                        const Piece *piece)
{
    if (piece->team == team)
        return use.friends || (use.wounded && piece->health < piece->max_health);
    return use.foes && piece_is_foe(world, team, actor, piece);
}

static void add(const World *world, const ActionDef *def, const Piece *piece, Stakes *stakes)
{
    const KindDef *kind = piece_kind(world, piece);
    if (kind->inert && !(kind->portal && def->hits_portals))
        return;
    stakes->anywhere |= stakes->count + kind_tile_count(kind) > MAX_STAKES;
    for (int32_t i = 0; !stakes->anywhere && i < kind_tile_count(kind); i++)
        stakes->items[stakes->count++] = kind_tile(kind, piece->at, piece->facing, i);
}

bool stakes_in_reach(const World *world, const Piece *actor, const ActionDef *def, Stakes *stakes)
{
    Use use = use_of(def);
    Traits teams = (use.foes ? teams_of_foes(world, actor) : 0) |
                   (use.friends || use.wounded ? team_bit(actor->team) : 0);
    stakes->count = 0;
    stakes->anywhere = teams && action_is_conducted(world->rules, def);
    if (!teams || stakes->anywhere)
        return stakes->anywhere;
    int32_t reach = def->radius;
    if (def->shape != SHAPE_SELF)
        reach += int_max(1, action_range(def, actor)) + piece_girth(world, actor);
    Nearby nearby;
    nearby_find(world, teams | TRAIT_PORTAL, actor->at, reach, &nearby);
    EACH_NEARBY (piece, &nearby) {
        stakes->anywhere |= piece_kind(world, piece)->portal;
        if (is_at_stake(world, actor->team, actor, use, piece))
            add(world, def, piece, stakes);
    }
    return stakes->count || stakes->anywhere;
}

bool stakes_of_team(const World *world, int32_t team, const ActionDef *def, Stakes *stakes)
{
    Use use = use_of(def);
    stakes->count = 0;
    stakes->anywhere = false;
    if (!use.foes && !use.friends && !use.wounded)
        return false;
    SCAN_PIECES (piece, world) {
        if (is_at_stake(world, team, NULL, use, piece))
            add(world, def, piece, stakes);
    }
    if (!stakes->count && !stakes->anywhere)
        return false;
    stakes->anywhere |= action_needs_direction(def) || action_is_conducted(world->rules, def);
    return true;
}

/* Within half a tile of it, along the ring. */
static bool is_near_ray(Hex ray, Hex offset)
{
    int32_t across = ray.q * offset.r - ray.r * offset.q;
    int32_t along = ray.q * (2 * offset.q + offset.r) + ray.r * (offset.q + 2 * offset.r);
    return (2 * abs(across) <= hex_distance((Hex){0}, ray)) & (along > 0);
}

/* False only if area.c would leave the tile out, even with no walls and no end to the range. */
static ALWAYS_INLINE bool may_cover(Shape shape, Hex from, Hex at, const ActionDef *def, Hex tile)
{
    switch (shape) {
    case SHAPE_TILE:
        return hex_equal(at, tile);
    case SHAPE_SELF:
    case SHAPE_BLAST:
        return hex_distance(at, tile) <= def->radius;
    case SHAPE_LINE:
    case SHAPE_BOLT:
        return is_near_ray(hex_subtract(at, from), hex_subtract(tile, from));
    case SHAPE_ARC:
        return hex_distance(from, tile) == 1 &&
               hex_distance(hex_step(from, hex_direction(from, at), 1), tile) <= 1;
    case SHAPE_CONE:
        return hex_in_cone(hex_subtract(at, from), def->angle, hex_subtract(tile, from));
    case SHAPE_RECOIL:
        break;
    }
    return false;
}

static ALWAYS_INLINE bool may_cover_any(Shape shape, const Stakes *stakes, const Scope *scope,
                                        const ActionDef *def)
{
    for (int32_t i = 0; i < stakes->count; i++) {
        if (may_cover(shape, scope->from, scope->at, def, stakes->items[i]))
            return true;
    }
    return false;
}

/* The common shapes each have a loop of their own. */
bool stakes_may_be_hit(const Stakes *stakes, const Scope *scope, const ActionDef *def)
{
    if (stakes->anywhere)
        return true;
    world_burn(scope->world, stakes->count);
    if (def->shape == SHAPE_TILE)
        return may_cover_any(SHAPE_TILE, stakes, scope, def);
    if (def->shape == SHAPE_BLAST)
        return may_cover_any(SHAPE_BLAST, stakes, scope, def);
    if (def->shape == SHAPE_LINE || def->shape == SHAPE_BOLT)
        return may_cover_any(SHAPE_LINE, stakes, scope, def);
    return may_cover_any(def->shape, stakes, scope, def);
}
