/* Effects: what actions, triggers and research do. Systems declare the types. */
#ifndef SKEP_SIM_KERNEL_EFFECT_H
#define SKEP_SIM_KERNEL_EFFECT_H

#include "sim/kernel/command_type.h"
#include "sim/kernel/formula.h"

/* How deeply an effect may start an action whose effect starts another. */
enum { MAX_EFFECT_DEPTH = 8 };

typedef struct Course Course;
typedef struct Foresight Foresight;

typedef const Piece *PieceEntry;
typedef SLICE_OF(PieceEntry) Pieces;

/* What a list of effects lands on. */
typedef struct Impact {
    Scope scope;
    const ActionDef *action; /* NULL in a trigger or a topic */
    Hexes tiles;
    Pieces targets;     /* those that were hit */
    int32_t roll_count; /* tells this impact's dice from those of the actor's others */
    int32_t depth;
    const Course *flight; /* of the missile that brought it, or NULL */
    int32_t momentum;     /* speed that was charged up, or that the target arrived with */
    int32_t facing;       /* of the actor, once it has turned to the action */
    bool *carried;        /* if not NULL, it is set when an effect sends a piece off */
} Impact;

/* How often an effect runs in one impact. It finds its piece in scope.target, its tile in scope.at.
 */
typedef enum Grain { ONCE, PER_TILE, PER_PIECE } Grain;

/* The keys that a type takes, besides "do", "if" and its subject. */
enum {
    TAKES_AMOUNT = 1,
    TAKES_ELEMENT = 2,
    TAKES_SPREAD = 4,
    TAKES_TURNS = 8,
    TAKES_SIDE = 16,
    TAKES_COLLISION = 32,
};

struct EffectType {
    const char *name;
    Grain grain;
    void (*apply)(World *world, const Impact *impact, const Effect *effect);
    uint32_t takes;
    const char *subject_key;
    Section subject;
    /* Adds to what scope.target stands to lose, or takes from it if it raises HEALED. NULL if it
     * does neither. */
    void (*forecast)(const Impact *impact, const Effect *effect, Hit *hit);
    /* For finding triggers that feed each other: the event that it raises, and whether it uses up
     * health or a piece to do so, and so cannot go on for ever by itself. */
    EventType raises;
    bool spends;
    const char *doc;
    /* Shows all that it would do, in place of `forecast`. True if it would carry its piece off. */
    bool (*foresee)(const Impact *impact, const Effect *effect, Foresight *foresight);
    /* Refuses an aim at which it could do nothing, on what the actor knows. May be NULL. */
    Err (*check)(const Scope *scope, const Effect *effect, Fault *fault);
    /* Marks the tiles that it would put in danger. May be NULL. */
    void (*warn)(const Impact *impact, const Effect *effect, Preview *preview);
    bool needs_slight_prop; /* as its subject */
};

void effects_apply(World *world, const Impact *impact, Effects effects);
/* Applies them to the scope's own tile and target. */
void effects_apply_at(World *world, const Scope *scope, Effects effects);
/* What they would do to scope.target. */
void effects_forecast(const Impact *impact, Effects effects, Hit *hit);

static inline int32_t effect_amount(const Impact *impact, const Effect *effect)
{
    return formula_value(effect->amount, &impact->scope);
}

#endif
