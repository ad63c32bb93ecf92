/* The calendar. Dates make days, and days make seasons. Night and the season are modifiers on
 * everyone. The date moves on by one a round, or straight to a wave that has been called. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/stats.h"

/* `def` may be 0. */
static void hold_modifier(World *world, int32_t source, Ref def)
{
    EACH_ROW (Modifier, modifier, &world->state) {
        if (modifier->source == source)
            modifier_remove(world, modifier);
    }
    if (def)
        modifier_add(world, OWNER_EVERYONE, (Modifier){.def = def, .source = source});
}

/* Whoever raises the event chooses the season. */
static void on_season_began(World *world, const Event *event)
{
    Game *game = EDIT(Game, world, world->game);
    game->season = event->subject;
    game->season_day = 0;
    hold_modifier(world, SOURCE_SEASON, DEF(world->rules, seasons, event->subject)->modifier);
}

static void begin_next_season(World *world)
{
    Refs seasons = world->scenario->calendar.seasons;
    int32_t next = 0;
    for (int32_t i = 0; i < seasons.count; i++) {
        if (seasons.items[i] == world->game->season)
            next = (i + 1) % seasons.count;
    }
    if (seasons.count)
        event_raise(world, event_of_game(EVENT_SEASON_BEGAN), seasons.items[next], 0);
}

static void found(World *world)
{
    const CalendarDef *calendar = &world->scenario->calendar;
    Game *game = EDIT(Game, world, world->game);
    game->date = 1;
    game->date_limit = world->scenario->turns;
    if (!calendar->day_turns)
        return;
    game->day = 1;
    game->season_days = calendar->season_days;
    game->wind = dice_roll(world, (Roll){"wind"}, HEX_DIRECTIONS);
    begin_next_season(world);
}

/* The wind veers or backs by at most one direction a day. */
static void begin_day(World *world)
{
    Game *game = EDIT(Game, world, world->game);
    game->day++;
    int32_t shift = dice_roll_timeless(world, (Roll){"wind", .count = game->day}, 3) - 1;
    game->wind = (game->wind + shift + HEX_DIRECTIONS) % HEX_DIRECTIONS;
    if (game->season_days && ++game->season_day >= game->season_days) {
        game->season_day = 0;
        begin_next_season(world);
    }
    event_raise(world, event_of_game(EVENT_DAY_BEGAN), 0, game->day);
}

static void pass_date(World *world)
{
    const CalendarDef *calendar = &world->scenario->calendar;
    Game *game = EDIT(Game, world, world->game);
    game->date++;
    if (!calendar->day_turns)
        return;
    int32_t hour = (game->date - 1) % calendar->day_turns;
    if (hour == 0)
        begin_day(world);
    bool night = hour >= calendar->day_turns - calendar->night_turns;
    if (night != game->night) {
        game->night = night;
        hold_modifier(world, SOURCE_NIGHT, night ? calendar->night : 0);
        if (night)
            event_raise(world, event_of_game(EVENT_NIGHT_FELL), 0, 0);
    }
    events_settle(world);
}

static void advance(World *world)
{
    const Game *game = world->game;
    do
        pass_date(world);
    while (game->wave_called && game->date < game->wave_date && world_burn(world, 1));
}

static void bring_season(World *world, const Impact *impact UNUSED, const Effect *effect)
{
    event_raise(world, event_of_game(EVENT_SEASON_BEGAN), effect->subject, 0);
}

static const EffectType effects[] = {
    {"season", ONCE, bring_season, 0, "season", SECTION_SEASONS, .raises = EVENT_SEASON_BEGAN,
     .doc = "Begins the season now. The calendar goes on from there."},
};

FUNCTION(date)
{
    return scope->world->game->date;
}

FUNCTION(night)
{
    return scope->world->game->night;
}

FUNCTION(season)
{
    return scope->world->game->season == arguments[0];
}

static const Function functions[] = {
    {"date", date, .pure = true, .doc = "The calendar's turn, from 1."},
    {"night", night, .pure = true, .doc = "Whether it is night."},
    {"season", season, 1, SECTION_SEASONS, true, "Whether it is that season."},
};

const System calendar_system = {
    .name = "calendar",
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_FOUND] = found, [PHASE_CALENDAR] = advance},
    .on = {[EVENT_SEASON_BEGAN] = on_season_began},
};
