/* Waves. The next one is always announced, with its date and its side of the island. Its wasps
 * land at that shore, and each patrols the colonies' starts, beginning with one of its own. */
#include "protocol/reason.h"
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/piece.h"
#include "sim/world/route.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

enum { MAX_SQUAD = 200 };

static void announce(World *world)
{
    Game *game = EDIT(Game, world, world->game);
    game->wave_called = game->wave_date = game->wave_direction = 0;
    if (game->waves_landed == world->scenario->waves.count)
        return;
    game->wave_date = world->scenario->waves.items[game->waves_landed].date;
    game->wave_direction =
        dice_roll_timeless(world, (Roll){"wave", .count = game->waves_landed}, HEX_DIRECTIONS);
    event_raise(world, event_of_game(EVENT_WAVE_ANNOUNCED), 0, game->waves_landed + 1);
}

typedef struct Beach {
    const World *world;
    Hex tiles[MAX_SQUAD];
    int32_t count, wanted;
} Beach;

static bool add_to_beach(void *context, Hex tile)
{
    Beach *beach = context;
    if (!solid_at(beach->world, tile))
        beach->tiles[beach->count++] = tile;
    return beach->count < beach->wanted;
}

static void send_inland(World *world, const Piece *wasp, int32_t rank)
{
    Hex homes[MAX_SEATS];
    int32_t count = 0;
    EACH_SEAT (seat, world)
        homes[count++] = world->seats[seat]->home;
    for (int32_t i = 0; i < count; i++)
        piece_add_waypoint(world, wasp, homes[(rank + i) % count]);
}

/* On the free tiles that are nearest to the shore as the kind moves, so that none is cut off. */
static void land_squad(World *world, const SquadDef *squad, int32_t *rank)
{
    Scope scope = scope_of_game(world);
    Beach beach = {world, .wanted = int_min(formula_value(squad->count, &scope), MAX_SQUAD)};
    Walker walker = {DEF(world->rules, pieces, squad->kind)->mode, ALL_KNOWING};
    int32_t side = world->game->wave_direction;
    if (beach.wanted > 0)
        route_flood(world, &walker, map_shore(world, side), MAX_AMOUNT, add_to_beach, &beach);
    for (int32_t i = 0; i < beach.count; i++) {
        const Piece *wasp =
            piece_add(world, (Placement){squad->kind, TEAM_WILD, NO_SEAT, beach.tiles[i],
                                         (side + 3) % HEX_DIRECTIONS});
        if (wasp)
            send_inland(world, wasp, (*rank)++);
    }
}

static void land(World *world)
{
    const Game *game = world->game;
    if (!game->wave_date || game->date < game->wave_date)
        return;
    int32_t rank = 0;
    EACH_ITEM (SquadDef, squad, world->scenario->waves.items[game->waves_landed].squads)
        land_squad(world, squad, &rank);
    EDIT(Game, world, game)->waves_landed++;
    event_raise(world, event_of_game(EVENT_WAVE_LANDED), 0, game->waves_landed);
    announce(world);
}

static Err call_check(const World *view, int32_t seat UNUSED, const Command *command UNUSED,
                      Fault *fault)
{
    const Game *game = view->game;
    if (!game->wave_date || view->scenario->contest)
        return fault_because(fault, REASON_NO_WAVE);
    if (game->wave_called || game->wave_date <= game->date + 1)
        return fault_because(fault, REASON_WAVE_DUE);
    return ERR_NONE;
}

static void call_apply(World *world, int32_t seat UNUSED, const Command *command UNUSED)
{
    EDIT(Game, world, world->game)->wave_called = true;
}

static const CommandType commands[] = {
    {"call_wave", .check = call_check, .apply = call_apply, .offer = offer_if_legal},
};

FUNCTION(waves_landed)
{
    return scope->world->game->waves_landed;
}

static const Function functions[] = {
    {"waves_landed", waves_landed, .pure = true, .doc = "How many waves have come."},
};

const System waves_system = {
    .name = "waves",
    .commands = SLICE(commands),
    .functions = SLICE(functions),
    .phase = {[PHASE_FOUND] = announce, [PHASE_CALENDAR] = land},
};
