#include "cli/survey.h"

#include <stdlib.h>
#include <string.h>

#include "sim/inside.h"
#include "sim/kernel/effect.h"

const AssetInfo asset_info[ASSET_COUNT] = {
    [ASSET_BUILDING] = {"buildings", SECTION_PIECES, EVENT_BUILT},
    [ASSET_UNIT] = {"units", SECTION_PIECES, EVENT_TRAINED},
    [ASSET_TOPIC] = {"topics", SECTION_TOPICS, EVENT_RESEARCHED},
    [ASSET_CARD] = {"cards", SECTION_CARDS, EVENT_CARD_PLAYED},
};

typedef struct StockSample {
    int32_t turn, team;
    Amounts stock;
} StockSample;

struct GameLog {
    Sim *sim;
    int32_t turn, commands, commands_this_turn[MAX_SEATS];
    bool exhausted;
    ARRAY_OF(int32_t) turn_commands;
    ARRAY_OF(StockSample) stocks;
    AssetSet offered, used[MAX_TEAMS];
};

static bool can_unlock(const World *world, Ref kind)
{
    Ref needs = DEF(world->rules, pieces, kind)->needs;
    return !needs || refs_hold(world->scenario->topics, needs);
}

static void offer_building(AssetSet *offered, const World *world, Ref kind);

static void offer_products(AssetSet *offered, const World *world, Ref kind)
{
    const KindDef *building = DEF(world->rules, pieces, kind);
    EACH_ITEM (Ref, unit, building->trains)
        offered->holds[ASSET_UNIT][*unit] |= can_unlock(world, *unit);
    if (building->upgrade)
        offer_building(offered, world, building->upgrade);
}

static void offer_building(AssetSet *offered, const World *world, Ref kind)
{
    if (offered->holds[ASSET_BUILDING][kind] || !can_unlock(world, kind))
        return;
    offered->holds[ASSET_BUILDING][kind] = true;
    offer_products(offered, world, kind);
}

/* All that a colony can come to from its start. Cards that come by other ways than the deck and
 * research are added when they are drawn. */
static void find_offers(AssetSet *offered, const World *world)
{
    EACH_ROW (Piece, piece, &world->state) {
        if (piece->seat != NO_SEAT)
            offer_products(offered, world, piece->kind);
    }
    EACH_ITEM (Ref, kind, world->scenario->builds)
        offer_building(offered, world, *kind);
    EACH_ITEM (Ref, card, world->scenario->colony.deck)
        offered->holds[ASSET_CARD][*card] = true;
    EACH_ITEM (Ref, topic, world->scenario->topics) {
        offered->holds[ASSET_TOPIC][*topic] = true;
        EACH_ITEM (Effect, effect, DEF(world->rules, topics, *topic)->effects) {
            if (effect->type->subject == SECTION_CARDS)
                offered->holds[ASSET_CARD][effect->subject] = true;
        }
    }
}

static void note_report(GameLog *log, int32_t team, const Report *report)
{
    log->exhausted |= report->type == EVENT_EXHAUSTED;
    if (report->type == EVENT_CARD_DRAWN)
        log->offered.holds[ASSET_CARD][report->subject] = true;
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        if (report->type == asset_info[asset].use) {
            log->used[team].holds[asset][report->subject] = true;
            log->offered.holds[asset][report->subject] = true;
        }
    }
}

static void note_events(GameLog *log, int32_t team)
{
    EACH_ITEM (Report, report, sim_delta(log->sim, team)->reports)
        note_report(log, team, report);
}

static void begin_turn(GameLog *log)
{
    const World *world = sim_world(log->sim);
    log->turn = sim_turn(log->sim);
    EACH_SEAT (seat, world) {
        StockSample sample = {log->turn, seat_team(world, seat)};
        memcpy(sample.stock.of, world->seats[seat]->stock, sizeof sample.stock.of);
        ARRAY_PUSH(log->stocks, sample);
    }
}

static void end_turn(GameLog *log)
{
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (log->commands_this_turn[seat])
            ARRAY_PUSH(log->turn_commands, log->commands_this_turn[seat]);
        log->commands_this_turn[seat] = 0;
    }
}

static void observe(void *context, const Sim *sim, int32_t seat, const Command *command UNUSED)
{
    GameLog *log = context;
    log->commands++;
    log->commands_this_turn[seat]++;
    for (int32_t team = 0; team < setup_team_count(sim_setup(sim)); team++)
        note_events(log, team);
    if (sim_turn(sim) != log->turn) {
        end_turn(log);
        begin_turn(log);
    }
}

GameLog *game_log_play(const Setup *setup, const Bot *const *bots)
{
    GameLog *log = memory_new(1, sizeof *log);
    log->sim = sim_new(setup);
    log->exhausted = sim_is_over(log->sim);
    find_offers(&log->offered, sim_world(log->sim));
    begin_turn(log);
    bot_play(log->sim, bots, observe, log);
    end_turn(log);
    return log;
}

void game_log_free(GameLog *log)
{
    sim_free(log->sim);
    free(log->turn_commands.items);
    free(log->stocks.items);
    free(log);
}

static bool has_won(const GameLog *log, int32_t team)
{
    return team < setup_team_count(sim_setup(log->sim)) &&
           sim_result(log->sim, team).outcome == OUTCOME_WON;
}

static void add_outcome(Survey *survey, const GameLog *log)
{
    TurnSum *last = &survey->turns.items[log->turn - 1];
    bool unwon = true;
    for (int32_t team = 0; team < MAX_TEAMS; team++) {
        survey->won[team] += has_won(log, team);
        last->won[team] += has_won(log, team);
        unwon = unwon && !has_won(log, team);
    }
    survey->games++;
    survey->unwon += unwon;
    last->unwon += unwon;
    survey->exhausted += log->exhausted;

    Spread *spreads = survey->spreads;
    spread_add(&spreads[MEASURE_TURNS], log->turn);
    if (!unwon)
        spread_add(&spreads[MEASURE_WINNING_TURNS], log->turn);
    spread_add(&spreads[MEASURE_SCORE], sim_result(log->sim, sim_setup(log->sim)->teams[0]).score);
    spread_add(&spreads[MEASURE_COMMANDS], log->commands);
    EACH_ITEM (int32_t, commands, log->turn_commands)
        spread_add(&spreads[MEASURE_TURN_COMMANDS], *commands);
}

static void add_stocks(Survey *survey, const GameLog *log)
{
    EACH_ITEM (StockSample, sample, log->stocks) {
        TurnSum *turn = &survey->turns.items[sample->turn - 1];
        StockSum *sum = has_won(log, sample->team) ? &turn->winners : &turn->losers;
        sum->colonies++;
        for (int32_t i = 0; i < MAX_RESOURCES; i++)
            sum->of[i] += sample->stock.of[i];
    }
}

static void add_assets(Survey *survey, const GameLog *log)
{
    for (Asset asset = 0; asset < ASSET_COUNT; asset++) {
        for (Ref ref = 1; ref <= MAX_PIECES_REF; ref++) {
            bool used = false;
            for (int32_t team = 0; team < MAX_TEAMS; team++)
                used = used || (log->used[team].holds[asset][ref] && has_won(log, team));
            survey->wins_with[asset][ref] += used;
            survey->offered.holds[asset][ref] |= log->offered.holds[asset][ref];
        }
    }
}

void survey_add(Survey *survey, const GameLog *log)
{
    while (survey->turns.count < log->turn)
        ARRAY_PUSH(survey->turns, (TurnSum){0});
    add_outcome(survey, log);
    add_stocks(survey, log);
    add_assets(survey, log);
}

void survey_free(Survey *survey)
{
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        spread_free(&survey->spreads[measure]);
    free(survey->turns.items);
}
