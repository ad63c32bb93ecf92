/* A campaign's hub. A round is a day. It collects each mission once, takes up a newer pack, and has
 * on its map the stations and the crew that its tables call for. */
#include <string.h>

#include "sim/systems/campaign/kept_map.h"
#include "sim/systems/campaign/parts.h"
#include "sim/world/bundle.h"
#include "sim/world/fog.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"
#include "sim/world/tile.h"

static void found(World *world)
{
    if (!world_is_hub(world))
        return;
    if (!campaign_row(world))
        ADD(Campaign, world, CAMPAIGN_TEAM);
    crew_gather(world, world->setup.scenario);
    fog_set_revealed(world, true);
}

static void begin_day(World *world)
{
    if (world_is_hub(world))
        EDIT(Campaign, world, campaign_row(world))->day = world->game->turn;
}

/* Has one piece of the kind on the map, or none. */
static void show(World *world, bool is_wanted, Ref kind, Hex offset, int32_t facing)
{
    EACH_OWNED (piece, world, CAMPAIGN_SEAT) {
        if (piece->kind != kind)
            continue;
        if (is_wanted)
            return;
        piece_remove(world, piece, EVENT_VANISHED, NULL);
    }
    if (is_wanted)
        piece_add_near(world, (Placement){kind, CAMPAIGN_TEAM, CAMPAIGN_SEAT,
                                          hex_add(map_centre(world), offset), facing});
}

static void furnish(World *world)
{
    if (!world_is_hub(world))
        return;
    Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
    EACH_ITEM (StationDef, station, world->rules->stations) {
        if (world_is_hub_of(world, station->hub))
            show(world, formula_holds(station->condition, &scope), station->piece, station->at,
                 station->facing);
    }
    EACH_ROW (Member, member, &world->state) {
        const CrewDef *crew = DEF(world->rules, crew, member->def);
        show(world, member->fate == FATE_READY, crew->piece, crew->at, 1);
    }
}

static Err collect_check(const World *world, int32_t seat UNUSED, const Command *command,
                         Fault *fault)
{
    TRY(campaign_check_hub(world, fault));
    if (!world->game->suspended || command->amount != campaign_row(world)->missions)
        return fault_set(fault, ERR_ALREADY_DONE, "The hub is not waiting for mission %d.",
                         command->amount);
    return bundle_check(command, fault);
}

/* What was taken along has been spent or lost, unless it is in `stock`. */
static void unload(World *world, const QuestDef *quest, Amounts stock)
{
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    EACH_REF (resource, world->rules, resources) {
        bool was_taken = refs_hold(quest->takes, resource);
        if (was_taken)
            stock_change(world, CAMPAIGN_SEAT, resource, -MAX_AMOUNT);
        int32_t amount =
            was_taken || refs_hold(quest->brings, resource) ? stock.of[resource - 1] : 0;
        campaign->haul[resource - 1] = stock_change(world, CAMPAIGN_SEAT, resource, amount);
    }
}

static void come_home(World *world, const Value *outcome)
{
    const QuestDef *quest = planned_quest(world);
    bool has_won = false;
    wire_bool(wire_get(outcome, "won"), &has_won);

    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    campaign->last_quest = campaign->quest;
    campaign->last_outcome = has_won ? OUTCOME_WON : OUTCOME_LOST;
    campaign->quest = 0;
    Quest *row = EDIT(Quest, world, campaign_quest(world, campaign->last_quest));
    int32_t *count = has_won ? &row->wins : &row->losses;
    *count = int_min(*count + 1, MAX_TURNS);

    Bytes map;
    if (quest->keeps_map && wire_bin(wire_get(outcome, "map"), &map))
        scrolls_keep(world, quest->scenario, map);
    unload(world, quest,
           bundle_read_stock(world->rules, has_won ? wire_get(outcome, "stock") : NULL));
    crew_come_home(world, wire_get(outcome, "crew"), has_won);
    if (has_won) {
        Scope scope = scope_of_seat(world, CAMPAIGN_SEAT);
        bundle_take_rows(world, JOURNEY_BACK, wire_get(outcome, "rows"));
        effects_apply_at(world, &scope, quest->rewards);
    }
    campaign_raise(world, EVENT_CAME_HOME, campaign->last_quest, has_won);
}

/* A mission takes the day, so this also ends the round. */
static void collect(World *world, int32_t seat UNUSED, const Command *command)
{
    Document outcome;
    CHECK(wire_decode(command->bundle, BUNDLE_LIMITS, &outcome, NULL) == ERR_NONE);
    EDIT(Game, world, world->game)->suspended = false;
    come_home(world, &outcome.root);
    EDIT(Seat, world, world->seats[CAMPAIGN_SEAT])->ended = true;
    wire_free(&outcome);
}

static Err adopt_check(const World *world, int32_t seat UNUSED, const Command *command,
                       Fault *fault)
{
    TRY(campaign_check_hub(world, fault));
    if (world->game->suspended)
        return fault_set(fault, ERR_NOT_ALLOWED, "The hub is waiting for a mission.");
    return bundle_check(command, fault);
}

static void restore_clock(World *world, const Value *fields)
{
    Game kept;
    bundle_read_row(world->rules, TABLE_GAME, fields, &kept);
    if (kept.season)
        event_raise(world, event_of_game(EVENT_SEASON_BEGAN), kept.season, 0);
    events_settle(world);
    Game *game = EDIT(Game, world, world->game);
    game->turn = int_clamp(kept.turn, 1, world->scenario->turns);
    game->date = game->turn;
    game->day = int_min(kept.day, game->turn);
    game->season_day = int_min(kept.season_day, game->season_days);
    game->wind = kept.wind;
}

static void restore_fired(World *world, const Value *names)
{
    Triggers triggers = world->scenario->triggers;
    for (size_t i = 0; i < wire_length(names) && world_burn(world, triggers.count); i++) {
        const Value *entry = wire_at(names, i);
        Bytes name;
        int32_t seat;
        if (!wire_text(wire_at(entry, 0), &name) ||
            !wire_int32(wire_at(entry, 1), NO_SEAT, CAMPAIGN_SEAT, &seat))
            continue;
        for (int32_t trigger = 0; trigger < triggers.count; trigger++) {
            Fired *fired = bytes_are(name, triggers.items[trigger].id)
                               ? ADD(Fired, world, TEAM_NEUTRAL)
                               : NULL;
            if (fired)
                *fired = (Fired){fired->id, trigger, seat};
        }
    }
}

static void restore(World *world, const Value *kept)
{
    restore_clock(world, wire_get(kept, "game"));
    restore_fired(world, wire_get(kept, "fired"));
    bundle_take_rows(world, JOURNEY_HOME, wire_get(kept, "rows"));
    found(world);
    begin_day(world);
    Amounts stock = bundle_read_stock(world->rules, wire_get(kept, "stock"));
    memcpy(EDIT(Seat, world, world->seats[CAMPAIGN_SEAT])->stock, stock.of, sizeof stock.of);
    Campaign *campaign = EDIT(Campaign, world, campaign_row(world));
    memset(campaign->haul, 0, sizeof campaign->haul);
    if (campaign->is_finished)
        EDIT(Team, world, world->teams[CAMPAIGN_TEAM])->outcome = OUTCOME_WON;
}

/* The new pack lays out the place, and the bundle says all else. No trigger hears of that, since
 * none of it is news. Quests that the pack has added open afterwards. */
static void adopt(World *world, int32_t seat UNUSED, const Command *command)
{
    Document kept;
    CHECK(wire_decode(command->bundle, BUNDLE_LIMITS, &kept, NULL) == ERR_NONE);
    world->events.hushed = true;
    world_found(world);
    systems_run(world, PHASE_GENERATE);
    systems_run(world, PHASE_FOUND);
    restore(world, &kept.root);
    furnish(world);
    events_settle(world);
    world->events.hushed = false;
    systems_run(world, PHASE_TIDY);
    wire_free(&kept);
}

static const CommandType commands[] = {
    {"collect",
     {{"mission", SLOT_AMOUNT, .min = 1, .max = MAX_TURNS}, {"bundle", SLOT_BUNDLE}},
     .check = collect_check,
     .apply = collect,
     .by_host = true},
    {"adopt",
     {{"bundle", SLOT_BUNDLE}},
     .check = adopt_check,
     .apply = adopt,
     .by_host = true,
     .restarts = true},
};

const System hub_system = {
    .name = "hub",
    .commands = SLICE(commands),
    .phase = {[PHASE_GENERATE] = found, [PHASE_DAWN] = begin_day, [PHASE_TIDY] = furnish},
};
