/* Leads the army. Soldiers on guard fight by themselves, so this mostly moves the rally point. */
#include "bot/mind.h"
#include "sim/world/action.h"
#include "sim/world/tactics.h"
#include "sim/world/tile.h"

enum {
    PICKET_TILES = 3,    /* from home, towards what is expected */
    DEFEND_TILES = 9,    /* from home, within which it goes for a foe */
    RALLY_SLACK = 2,     /* it does not move the rally point by less */
    SWEEP_TURNS = 7,     /* for which it marches on one place */
    READY_PERCENT = 140, /* of the next wave's health, with which it may call it */
    HURRY_TURNS = 6,     /* it calls a wave less early than this */
    FROST_TILES = 3,
};

static bool frost_is_near(const World *view, Hex centre)
{
    EACH_IN_DISC (tile, centre, FROST_TILES) {
        const TerrainDef *terrain = tile_terrain(view, tile);
        if (terrain && terrain->effects.count)
            return true;
    }
    return false;
}

static const Piece *find_queen(const Mind *mind)
{
    SCAN_OWNED (piece, mind->view, mind->seat) {
        if (piece_kind(mind->view, piece)->vital)
            return piece;
    }
    return NULL;
}

static bool flee_frost(Mind *mind, const Piece *queen)
{
    if (hex_equal(queen->post, map_centre(mind->view)) || !frost_is_near(mind->view, queen->at))
        return false;
    Command guard = command_aimed(command_named("guard"), map_centre(mind->view));
    guard.piece = queen->id;
    return mind_try(mind, guard);
}

/* Starts are spaced evenly on a ring, so the others are where its own would be if it were turned.
 */
static Hex guess_rival_home(const Mind *mind)
{
    const World *view = mind->view;
    Hex centre = map_centre(view), home = mind->colony->home;
    int32_t radius = hex_distance(centre, home), own = 0, seats = view->setup.seat_count;
    while (radius && !hex_equal(hex_ring(centre, radius, own), home))
        own++;
    int32_t ring = HEX_DIRECTIONS * radius, nth = 1 + view->game->turn / SWEEP_TURNS % (seats - 1);
    return radius ? hex_ring(centre, radius, (own + nth * ring / seats) % ring) : centre;
}

static Hex choose_raid(const Mind *mind, Hex base)
{
    const World *view = mind->view;
    if (mind_army(mind) < 140 + mind_taste(mind, 1, 120) || !hex_equal(base, mind->colony->home))
        return hex_step(base, hex_direction(base, map_centre(view)), PICKET_TILES);
    SCAN_PIECES (piece, view) {
        if (teams_are_foes(view->viewer, piece->team) && piece_kind(view, piece)->vital)
            return piece->at;
    }
    return guess_rival_home(mind);
}

static Hex choose_rally(const Mind *mind, const Piece *queen)
{
    const World *view = mind->view;
    const Game *game = view->game;
    Hex home = mind->colony->home;
    bool fled = queen && hex_distance(queen->post, home) > DEFEND_TILES / 2;
    Hex base = fled ? queen->at : home;
    const Piece *foe = mind_nearest_foe(mind, base);
    if (foe && (hex_distance(foe->at, base) <= DEFEND_TILES ||
                (!game->wave_date && view->setup.seat_count > 1 && !view->scenario->contest)))
        return hex_distance(foe->at, base) <= PICKET_TILES + 2 || !game->wave_date
                   ? foe->at
                   : hex_line(base, foe->at, PICKET_TILES, 1);
    if (view->scenario->contest)
        return choose_raid(mind, base);
    return hex_step(home, game->wave_date ? game->wave_direction : game->turn / 2, 1);
}

static bool is_ready_to_spend(const World *view, const Piece *piece)
{
    EACH_ITEM (Ref, action, piece_kind(view, piece)->actions) {
        if (amounts_any(&DEF(view->rules, actions, *action)->cost) &&
            !action_check_ready(view, piece, *action, NULL))
            return true;
    }
    return false;
}

/* Left to itself, a soldier never spends the colony's resources. */
static bool spend_on_strike(Mind *mind)
{
    SCAN_OWNED (piece, mind->view, mind->seat) {
        if (!is_ready_to_spend(mind->view, piece))
            continue;
        Strike best = tactics_best_strike(mind->view, piece, false);
        Command act = command_aimed(command_named("act"), best.tile);
        act.piece = piece->id;
        act.subject = best.action;
        if (best.action && amounts_any(&DEF(mind->view->rules, actions, best.action)->cost) &&
            command_is_legal(mind->view, mind->seat, &act)) {
            mind->chosen = act;
            return true;
        }
    }
    return false;
}

/* When it is ready, and so near the date that little income is lost. Allies are not hurried. */
static bool hurry(Mind *mind)
{
    const World *view = mind->view;
    return view->setup.seat_count == 1 &&
           view->game->wave_date - view->game->date <= mind_taste(mind, 2, HURRY_TURNS) &&
           mind_army(mind) * 100 >= mind_threat(mind) * READY_PERCENT &&
           !mind_nearest_foe(mind, mind->colony->home) &&
           mind_try(mind, command_named("call_wave"));
}

bool advise_army(Mind *mind)
{
    const Piece *queen = find_queen(mind);
    if (!mind->view->scenario->builds.count)
        return false;
    if ((queen && flee_frost(mind, queen)) || (mind->bot->manages && spend_on_strike(mind)) ||
        (mind->bot->hurries && hurry(mind)))
        return true;
    Hex rally = choose_rally(mind, queen);
    bool there = mind->colony->rallied && hex_distance(mind->colony->rally, rally) <= RALLY_SLACK;
    return !there && mind_army(mind) &&
           mind_try(mind, command_aimed(command_named("rally"), rally));
}

bool advise_defence(Mind *mind)
{
    Command guard = command_named("guard");
    EACH_OWNED (piece, mind->view, mind->seat) {
        guard.piece = piece->id;
        if (piece->order == ORDER_NONE && mind_try(mind, guard))
            return true;
    }
    return false;
}
