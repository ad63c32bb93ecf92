/* What there is to do in a campaign's hub: its post, kitchen, altar and radio. rules.h includes
 * this once it has declared what they are made of. */
#ifndef SKEP_SIM_KERNEL_RULES_HOME_H
#define SKEP_SIM_KERNEL_RULES_HOME_H

enum {
    MAX_LETTERS_A_DAY = 2,
    MAX_ROLL_TILES = 16,
};

typedef struct LetterDef {
    Text id;
    Ref hub;
    const Formula *condition, *amount;
    int32_t order;
    Effects effects;
} LetterDef;

typedef struct WareDef {
    Text id;
    Ref hub;
    const Formula *condition;
    Amounts price;
    int32_t days, order;
    bool repeats;
    Effects effects;
} WareDef;

typedef struct ChoreDef {
    Text id;
    Ref hub;
    int32_t order, strokes;
} ChoreDef;

typedef struct IngredientDef {
    Text id;
    Ref chore;
    const Formula *condition;
    Effects outfit;
} IngredientDef;

typedef struct MealDef {
    Text id;
    Refs needs;
    Effects outfit;
} MealDef;

typedef struct BargainDef {
    Text id;
    Ref hub;
    const Formula *condition;
    Effects effects, outfit;
    Triggers triggers;
    Refs forbids;
} BargainDef;

typedef struct ChannelDef {
    Text id;
    Ref hub;
    const Formula *condition;
} ChannelDef;

#endif
