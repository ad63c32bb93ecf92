/* The kitchen. Coming home lights the stove for one meal, which is cooked chore by chore and stroke
 * by stroke, and cannot go wrong. It keeps until the next mission, and takes effect there. */
#include "sim/systems/home/parts.h"

static const Pan *pan_row(const World *world)
{
    return table_first(&world->state.tables[TABLE_PAN]);
}

static bool comes_before(const Rules *rules, Ref a, Ref b)
{
    int32_t first = DEF(rules, chores, a)->order, second = DEF(rules, chores, b)->order;
    return first != second ? first < second : a < b;
}

/* The hub's chore that follows this one, or with 0 its first. It is 0 after the last. */
static Ref chore_after(const World *world, Ref done)
{
    const Rules *rules = world->rules;
    Ref next = 0;
    EACH_REF (chore, rules, chores) {
        if (world_is_hub_of(world, DEF(rules, chores, chore)->hub) &&
            (!done || comes_before(rules, done, chore)) &&
            (!next || comes_before(rules, chore, next)))
            next = chore;
    }
    return next;
}

static Ref chore_of(const World *world, Ref ingredient)
{
    return ingredient ? DEF(world->rules, ingredients, ingredient)->chore : 0;
}

static bool is_in_larder(const World *world, Ref ingredient)
{
    const IngredientDef *def = DEF(world->rules, ingredients, ingredient);
    return campaign_offers(world, DEF(world->rules, chores, def->chore)->hub, def->condition);
}

static bool pan_holds(const Pan *pan, Ref ingredient)
{
    for (int32_t slot = 0; slot < MAX_CHORES; slot++) {
        if (pan->ingredients[slot] == ingredient)
            return true;
    }
    return false;
}

/* The slot of what was chosen for a chore, or with 0 the first that is empty. -1 for none. */
static int32_t slot_for(const World *world, const Pan *pan, Ref chore)
{
    for (int32_t slot = 0; slot < MAX_CHORES; slot++) {
        if (chore_of(world, pan->ingredients[slot]) == chore)
            return slot;
    }
    return -1;
}

static bool awaits_ingredient(const World *world, const Pan *pan)
{
    if (slot_for(world, pan, pan->chore) >= 0 || slot_for(world, pan, 0) < 0)
        return false;
    EACH_REF (ingredient, world->rules, ingredients) {
        if (chore_of(world, ingredient) == pan->chore && is_in_larder(world, ingredient))
            return true;
    }
    return false;
}

/* The chore in hand, or 0 if nothing is being cooked. */
static Ref chore_in_hand(const World *world)
{
    const Pan *pan = pan_row(world);
    return pan && !pan->served && world_is_hub(world) ? pan->chore : 0;
}

static Err check_turn_of(const World *view, Ref chore, Fault *fault)
{
    TRY(campaign_check_hub(view, fault));
    Ref due = chore_in_hand(view);
    if (!due)
        return fault_because(fault, REASON_NOT_HUNGRY);
    if (chore != due)
        return fault_because_of(fault, REASON_CHORE_FIRST,
                                FILL_ENTRY(chores, DEF(view->rules, chores, due)->id));
    return ERR_NONE;
}

static Err add_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    TRY(check_turn_of(view, chore_of(view, command->subject), fault));
    return is_in_larder(view, command->subject) ? ERR_NONE
                                                : fault_because(fault, REASON_NOT_IN_LARDER);
}

/* A change of mind begins the chore again. */
static void add(World *world, int32_t seat UNUSED, const Command *command)
{
    Pan *pan = EDIT(Pan, world, pan_row(world));
    int32_t slot = slot_for(world, pan, pan->chore);
    if (slot < 0)
        slot = slot_for(world, pan, 0);
    if (slot < 0 || pan->ingredients[slot] == command->subject)
        return;
    pan->ingredients[slot] = command->subject;
    pan->strokes = 0;
}

static void add_offer(const World *view, int32_t seat, Command blank, Menu *menu)
{
    EACH_REF (ingredient, view->rules, ingredients) {
        blank.subject = ingredient;
        offer_if_legal(view, seat, blank, menu);
    }
}

static Err cook_check(const World *view, int32_t seat UNUSED, const Command *command, Fault *fault)
{
    TRY(check_turn_of(view, command->subject, fault));
    return awaits_ingredient(view, pan_row(view)) ? fault_because(fault, REASON_NO_INGREDIENT)
                                                  : ERR_NONE;
}

static Ref meal_in(const World *world, const Pan *pan)
{
    Ref best = 0;
    int32_t most = -1;
    EACH_REF (meal, world->rules, meals) {
        Refs needs = DEF(world->rules, meals, meal)->needs;
        bool fits = world_burn(world, needs.count) && needs.count > most;
        EACH_ITEM (Ref, ingredient, needs)
            fits = fits && pan_holds(pan, *ingredient);
        if (fits) {
            best = meal;
            most = needs.count;
        }
    }
    return best;
}

static void cook(World *world, int32_t seat UNUSED, const Command *command)
{
    Pan *pan = EDIT(Pan, world, pan_row(world));
    int32_t left = int_max(0, DEF(world->rules, chores, pan->chore)->strokes - pan->strokes - 1);
    home_raise(world, EVENT_COOKED, command->subject, left);
    pan->strokes = left ? pan->strokes + 1 : 0;
    if (left)
        return;
    pan->chore = chore_after(world, pan->chore);
    if (pan->chore)
        return;
    pan->served = true;
    pan->meal = meal_in(world, pan);
    home_raise(world, EVENT_SERVED, pan->meal, 0);
}

static void cook_offer(const World *view, int32_t seat UNUSED, Command blank, Menu *menu)
{
    blank.subject = chore_in_hand(view);
    if (blank.subject)
        ARRAY_PUSH(*menu, blank);
}

static const CommandType commands[] = {
    {"add",
     {{"ingredient", SLOT_SUBJECT, SECTION_INGREDIENTS}},
     .check = add_check,
     .apply = add,
     .offer = add_offer},
    {"cook",
     {{"chore", SLOT_SUBJECT, SECTION_CHORES}},
     .check = cook_check,
     .apply = cook,
     .offer = cook_offer},
};

/* A meal that was left half cooked is still there. */
static void light_stove(World *world, const Event *event UNUSED)
{
    const Pan *pan = pan_row(world);
    if (pan && pan->served)
        REMOVE(Pan, world, pan);
    if (!pan_row(world) && chore_after(world, 0))
        ADD(Pan, world, CAMPAIGN_TEAM);
}

/* A new pan begins at the first chore, and so does one whose chore a newer pack has dropped. */
static void set_out(World *world)
{
    const Pan *pan = pan_row(world);
    if (pan && !pan->served && !pan->chore && chore_after(world, 0))
        *EDIT(Pan, world, pan) = (Pan){pan->id, .chore = chore_after(world, 0)};
}

static void nourish(World *world)
{
    const Pan *pan = pan_row(world);
    if (!mission_is_beginning(world) || !pan || !pan->served)
        return;
    for (int32_t slot = 0; slot < MAX_CHORES; slot++) {
        if (pan->ingredients[slot])
            home_apply(world, DEF(world->rules, ingredients, pan->ingredients[slot])->outfit);
    }
    if (pan->meal)
        home_apply(world, DEF(world->rules, meals, pan->meal)->outfit);
}

FUNCTION(ate)
{
    const Pan *pan = pan_row(scope->world);
    return pan && pan->meal == arguments[0];
}

static const Function functions[] = {
    {"ate", ate, 1, SECTION_MEALS, .doc = "Whether it is the meal for this mission, or the next."},
};

const System kitchen_system = {
    .name = "kitchen",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_DAWN] = nourish, [PHASE_TIDY] = set_out},
    .on = {[EVENT_CAME_HOME] = light_stove},
};
