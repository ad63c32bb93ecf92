/* What a bot's advisers share. A bot knows no id of the standard pack: it tells a laboratory from a
 * barracks by their rules, so it plays edited packs too. */
#ifndef SKEP_BOT_MIND_H
#define SKEP_BOT_MIND_H

#include "bot/bot.h"
#include "sim/view/advice.h"
#include "sim/world/piece.h"

struct Bot {
    const char *name;
    int32_t workers;         /* the most that it raises */
    int32_t caution_percent; /* the army that it wants, as a share of the next wave's health */
    int32_t topics;          /* the most that it researches */
    bool builds, improves;   /* `improves` is upgrades, towers and all else that is not needed */
    bool commands, plays_cards, manages, hurries, defends;
};

/* A ring that the first buildings see, and that no start's prefab makes the same. */
enum { TASTE_RADIUS = 5 };

/* One decision. */
typedef struct Mind {
    const Bot *bot;
    const World *view;
    int32_t seat;
    const Seat *colony;
    Command chosen;
    bool saving[MAX_RESOURCES]; /* for a wish that came first and could not be paid for */
    Ref purpose;                /* the action that a chosen move leads up to, or 0 */
    uint8_t ground[HEX_DIRECTIONS * TASTE_RADIUS]; /* the heights along that ring */
} Mind;

Mind mind_of(const Bot *bot, const World *view, int32_t seat);

/* Chooses the command, if it is legal once its suggestion has filled it in. */
bool mind_try(Mind *mind, Command command);
/* The same for something that costs. If it cannot pay, it saves up: later wishes that take what
 * it lacks are passed over. */
bool mind_wish(Mind *mind, Command command, const Amounts *cost);

/* A number below `sides` that stays the same all game, and differs from island to island. It is
 * read off the ground around the start, since a view has no seed. */
int32_t mind_taste(const Mind *mind, int32_t about, int32_t sides);

/* The health of the colony's soldiers, with those being raised, and of its share of what is coming.
 */
int32_t mind_army(const Mind *mind);
int32_t mind_threat(const Mind *mind);
/* The known foe that is nearest to a tile, or NULL. */
const Piece *mind_nearest_foe(const Mind *mind, Hex tile);

/* The first effect of a type, or NULL. */
const Effect *effects_find(Effects effects, const char *type);

/* The advisers. Each gives whether it chose a command. */
bool advise_talk(Mind *mind);
bool advise_hub(Mind *mind);
bool advise_puzzle(Mind *mind);
bool advise_miner(Mind *mind);
bool advise_home(Mind *mind);
bool advise_hero(Mind *mind);
/* On a mission with no colony it always chooses, if only to end the turn. */
bool advise_errand(Mind *mind);
/* There is nothing to build, and the wild have buildings. */
bool scenario_is_raid(const World *view);
bool advise_raid(Mind *mind);
bool advise_racer(Mind *mind);
bool advise_thief(Mind *mind);
bool advise_cards(Mind *mind);
bool advise_army(Mind *mind);
bool advise_defence(Mind *mind);
bool advise_colony(Mind *mind);
bool advise_staff(Mind *mind);
/* This one alone plays a scenario with rising prices. */
bool advise_investor(Mind *mind);
bool scenario_has_rising_prices(const World *view);

#endif
