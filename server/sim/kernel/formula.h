/* Formulas: the whole-number expressions in which a pack writes conditions, amounts and outlines,
 * such as "2 + seats * option(difficulty)". docs/modding.md describes the language.
 *
 * Results stay within MAX_AMOUNT either way, and dividing by zero gives zero, so none can fail. */
#ifndef SKEP_SIM_KERNEL_FORMULA_H
#define SKEP_SIM_KERNEL_FORMULA_H

#include "sim/kernel/arena.h"
#include "sim/kernel/world.h"

enum { MAX_FORMULA_BYTES = 1024, MAX_FORMULA_DEPTH = 32, MAX_PARAMETERS = 5 };

/* Who, where and why: what a formula can ask about, and what an effect works on. */
typedef struct Scope {
    const World *world;
    int32_t team, seat;  /* on whose behalf; the seat may be NO_SEAT */
    const Piece *self;   /* the actor, or the bearer of a trigger; may be NULL or gone */
    const Piece *target; /* the piece that is hit, or that the event befell; likewise */
    const Event *event;  /* in a trigger */
    Hex from, at;
} Scope;

typedef struct Function {
    const char *name;
    int32_t (*evaluate)(const Scope *scope, const int32_t *arguments);
    int32_t parameter_count;
    Section section; /* if it takes the id of an entry, which it is given as a Ref */
    bool pure;       /* it reads no piece, stock or tally, so a player may type it */
    const char *doc;
} Function;

/* Defines a Function's `evaluate`. */
#define FUNCTION(name) \
    static int32_t name(const Scope *scope UNUSED, const int32_t *arguments UNUSED)

struct Formula {
    const Function *function; /* NULL for a constant */
    int32_t constant;
    const Formula *arguments[MAX_PARAMETERS];
};

Scope scope_of_game(const World *world);
Scope scope_of_seat(const World *world, int32_t seat);
Scope scope_of_piece(const World *world, const Piece *piece);

/* A missing formula is worth 0, and holds. */
int32_t formula_value(const Formula *formula, const Scope *scope);
bool formula_holds(const Formula *formula, const Scope *scope);

/* With `typed`, it takes pure functions only. A refusal names the column. */
Err formula_parse(const Rules *rules, Bytes text, bool typed, Arena *arena, const Formula **formula,
                  Fault *fault);

#endif
