/* The Action mechanism: a cost, a shape of tiles, and effects on what is there, friend or foe.
 * A Scope says who acts (`self`, which is NULL for a card), from where and at which tile. */
#ifndef SKEP_SIM_WORLD_ACTION_H
#define SKEP_SIM_WORLD_ACTION_H

#include "sim/kernel/effect.h"
#include "sim/world/course.h"

enum {
    MAX_AREA_TILES = 1 + 3 * MAX_ACTION_RANGE * (MAX_ACTION_RANGE + 1),
    MAX_TARGETS = 128, /* of a denser crowd, the first are hit */
};

/* What an action covers. */
typedef struct Area {
    struct {
        Hex items[MAX_AREA_TILES];
        int32_t count;
    } tiles;
    struct {
        const Piece *items[MAX_TARGETS];
        int32_t count;
    } targets;
    Hex end;       /* the tile aimed at, or the one where a missile stops */
    Hex from;      /* the actor's tile, or the last portal that the missile came out of */
    Course flight; /* no steps unless it is a line, a bolt or something lobbed through a portal */
} Area;

typedef struct Hits {
    Hit items[MAX_TARGETS];
    int32_t count;
} Hits;

static inline bool action_needs_direction(const ActionDef *def)
{
    return def->shape != SHAPE_TILE && def->shape != SHAPE_SELF && def->shape != SHAPE_BLAST;
}

static inline bool action_is_conducted(const Rules *rules, const ActionDef *def)
{
    EACH_ITEM (Effect, effect, def->effects) {
        if (effect->element && rules->conducted[effect->element])
            return true;
    }
    return false;
}

static inline Knower knower_in(const Scope *scope)
{
    return (Knower){scope->team, scope->self};
}

Scope action_scope(const World *world, const Piece *actor, Hex tile);
int32_t action_range(const ActionDef *def, const Piece *actor);
/* The action points that it takes when it is aimed so. */
int32_t action_points(const Scope *scope, const ActionDef *def);
int32_t action_hit_chance(const ActionDef *def, const Piece *actor, const Piece *target);

/* Whether a piece has the action, and can pay for it now. */
Err action_check_ready(const World *world, const Piece *actor, Ref action, Fault *fault);
/* Refuses unless no turns are left to wait. */
Err action_check_cooldown(int32_t turns, Fault *fault);
/* Whether it can be aimed there, as far as the actor knows. A card reaches any lit tile. */
Err action_check_aim(const Scope *scope, const ActionDef *def, Fault *fault);

void action_area(const Scope *scope, Knower knower, const ActionDef *def, Area *area);
/* What its effects land on, if all in the area are hit. It points into the area. */
Impact action_impact(const Scope *scope, const ActionDef *def, const Area *area);
/* The way that a piece faces by then. In a preview the actor has not turned yet. */
int32_t impact_facing(const Impact *impact, const Piece *piece);
/* The size of the missile that brought an impact, which is 1 unless portals have scaled it. */
int32_t impact_size(const Impact *impact);
/* What it would do to the pieces that the actor knows of. */
void action_forecast(const Scope *scope, const ActionDef *def, Hits *hits);

/* Carries it out for nothing. `depth` counts the effects that led here. */
void action_perform(World *world, const Scope *scope, Ref action, int32_t depth);
/* A piece pays for an action, turns to the tile and performs it. */
void action_use(World *world, const Piece *actor, Ref action, Hex tile);

#endif
