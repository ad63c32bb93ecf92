#include "pack/format_home.h"

#include "pack/keys.h"

enum { MOST_PRICE = 1000000, MOST_ORDER = 1000, USUAL_ORDER = 500 };

#define HUB KEY(hub, "The hub of the campaign that it belongs to.", REF(SCENARIOS), REQUIRED)
#define IF(doc) KEY_AS("if", condition, doc, FORM_FORMULA)

// clang-format off
#define T LetterDef
static const Key letter_keys[] = {
    HUB,
    IF("It comes once, on the first morning on which this holds and the post has room."),
    KEY(order, "Two letters come a morning at most, the lowest first.",
        INT(0, MOST_ORDER), USUAL_ORDER),
    KEY(amount, "Worked out as it comes, and shown for `{amount}` in its `body`.", FORM_FORMULA),
    KEY(effects, "What happens in the hub when it is first read.", EFFECTS),
};
SHARED_SPEC(letter, "A letter that comes to a hub. Its text has a `body`.");
#undef T

#define T WareDef
static const Key ware_keys[] = {
    HUB,
    IF("It is on sale while this holds."),
    KEY(price, "Paid with the order.", FORM_BY_ID, 0, MOST_PRICE, .section = SECTION_RESOURCES),
    KEY(days, "How long the post takes.", INT(1, 100), 1),
    KEY(repeats, "It can be ordered any number of times.", FORM_FLAG),
    KEY(order, "Its place in the shop.", INT(0, MOST_ORDER), USUAL_ORDER),
    KEY(effects, "What happens in the hub when it is delivered.", EFFECTS),
};
SHARED_SPEC(ware, "Something that a hub's shop sends by post.");
#undef T

#define T ChoreDef
static const Key chore_keys[] = {
    HUB,
    KEY(order, "Its place among the chores, the lowest first.", INT(0, MOST_ORDER), REQUIRED),
    KEY(strokes, "How often it has to be done.", INT(1, MAX_STROKES), 1),
};
SHARED_SPEC(chore, "One step of cooking a meal.");
#undef T

#define T IngredientDef
static const Key ingredient_keys[] = {
    KEY(chore, "The chore at which it can be chosen.", REF(CHORES), REQUIRED),
    IF("It is in the larder while this holds."),
    KEY(outfit, "What happens as the mission after the meal begins.", EFFECTS),
};
SHARED_SPEC(ingredient, "Something that can go into a meal.");
#undef T

#define T MealDef
static const Key meal_keys[] = {
    KEY(needs, "Its ingredients. Of the meals that fit, the one that needs most is served.",
        REF(INGREDIENTS), LIST_OF(MAX_CHORES), REQUIRED),
    KEY(outfit, "What happens as the next mission begins, besides what its ingredients do.",
        EFFECTS),
};
SHARED_SPEC(meal, "What some ingredients make together.");
#undef T

#define T Trigger
static const Key bargain_trigger_keys[] = {
    KEY(on, "The event that it listens for.", FORM_EVENT, REQUIRED),
    IF("It fires only if this holds. The target is the piece that the event befell."),
    KEY(effects, "What it does, at the event's tile.", EFFECTS, REQUIRED),
};
SPEC(bargain_trigger, "Hears every event of every mission, on behalf of the crew.");
#undef T

#define T BargainDef
static const Key bargain_keys[] = {
    HUB,
    IF("It is offered while this holds."),
    KEY(effects, "What happens in the hub when it is struck.", EFFECTS),
    KEY(outfit, "What happens as each mission begins from then on.", EFFECTS),
    KEY(triggers, "By name. They fire in the order of their names.",
        OBJECT(bargain_trigger), NAMED_UP_TO(16)),
    KEY(forbids, "The crew can never use these again.", REF(ACTIONS), LIST_OF(8)),
};
SHARED_SPEC(bargain, "A lasting boon for a lasting sacrifice. Its text has a `boon` and a "
            "`sacrifice`.");
#undef T

#define T ChannelDef
static const Key channel_keys[] = {
    HUB,
    IF("It can be tuned to while this holds."),
};
SHARED_SPEC(channel, "What a hub's radio can play: the layers of the music that name it.");
#undef T
// clang-format on
