/* What is measured of bots' games: a GameLog for each, and a Survey that sums them up. The sums do
 * not depend on the order in which games are added. */
#ifndef SKEP_CLI_SURVEY_H
#define SKEP_CLI_SURVEY_H

#include "bot/bot.h"
#include "cli/spread.h"
#include "sim/kernel/rules.h"

/* What a player can choose to have: it is built, raised, researched or played. */
typedef enum Asset { ASSET_BUILDING, ASSET_UNIT, ASSET_TOPIC, ASSET_CARD, ASSET_COUNT } Asset;

typedef struct AssetInfo {
    const char *name;
    Section section;
    EventType use;
} AssetInfo;
extern const AssetInfo asset_info[ASSET_COUNT];

typedef struct AssetSet {
    bool holds[ASSET_COUNT][MAX_PIECES_REF + 1]; /* by Ref */
} AssetSet;

typedef enum Measure {
    MEASURE_TURNS,
    MEASURE_WINNING_TURNS,
    MEASURE_SCORE,
    MEASURE_COMMANDS,
    MEASURE_TURN_COMMANDS, /* one sample for each turn of each seat, `end_turn` included */
    MEASURE_COUNT
} Measure;

/* The stores of the colonies that began one turn. */
typedef struct StockSum {
    int64_t colonies, of[MAX_RESOURCES];
} StockSum;

typedef struct TurnSum {
    int32_t won[MAX_TEAMS], unwon; /* games that ended in this turn */
    StockSum winners, losers;
} TurnSum;

/* Empty when zeroed. Teams are numbered by their place in the turn order. */
typedef struct Survey {
    int32_t games, won[MAX_TEAMS];
    int32_t unwon;     /* by any team: in a contest, the draws */
    int32_t exhausted; /* cut short by the limits of a run file */
    Spread spreads[MEASURE_COUNT];
    ARRAY_OF(TurnSum) turns; /* from turn 1 */
    AssetSet offered;
    int32_t wins_with[ASSET_COUNT][MAX_PIECES_REF + 1]; /* games in which a winner used it */
} Survey;

typedef struct GameLog GameLog;

/* Plays a game to its end. Any number of threads may do so at once. */
GameLog *game_log_play(const Setup *setup, const Bot *const *bots);
void game_log_free(GameLog *log);

void survey_add(Survey *survey, const GameLog *log);
void survey_free(Survey *survey);

#endif
