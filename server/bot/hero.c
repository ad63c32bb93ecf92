/* Plays by hand where there is no colony to run: strike, close in, explore, and leave. */
#include "bot/mind.h"
#include "sim/world/tactics.h"
#include "sim/world/tile.h"
#include "sim/world/travel.h"

/* One step at a time, since each may show something new. */
static bool step_towards(Mind *mind, const Piece *hero, Hex goal, int32_t within)
{
    Walker walker = walker_of(mind->view, hero);
    Route route;
    int32_t points;
    route_find(mind->view, &walker, hero->at, goal, within, &route);
    route.count = int_min(route.count, 1);
    if (!travel_foresee(hero, &route, &points) || !tile_terrain(mind->view, route.items[0].to))
        return false;
    Command move = command_aimed(command_named("move"), route.items[0].to);
    move.piece = hero->id;
    return mind_try(mind, move);
}

static int32_t objectives_left(const World *view)
{
    int32_t left = 0;
    EACH_ROW (Objective, objective, &view->state) {
        left += objective->progress < objective->goal &&
                !DEF(view->rules, objectives, objective->def)->optional;
    }
    return left;
}

/* A prop that stays, and that nothing can harm or take. */
static const Piece *find_landmark(const World *view)
{
    EACH_PIECE (piece, view) {
        const KindDef *kind = piece_kind(view, piece);
        if (kind->inert && !kind->fuse_turns && !kind->pickup.action)
            return piece;
    }
    return NULL;
}

typedef struct Frontier {
    const World *view;
    Hex tile;
    bool found;
} Frontier;

static bool seek_unknown(void *context, Hex tile)
{
    Frontier *frontier = context;
    frontier->tile = tile;
    frontier->found = !tile_terrain(frontier->view, tile);
    return !frontier->found;
}

static bool explore(Mind *mind, const Piece *hero)
{
    const World *view = mind->view;
    Walker walker = walker_of(view, hero);
    Frontier frontier = {view};
    route_flood(view, &walker, hero->at, MAX_AMOUNT, seek_unknown, &frontier);
    if (!frontier.found)
        frontier.tile =
            hex_step(map_centre(view), view->game->turn / 2, view->state.extent.width / 5);
    return step_towards(mind, hero, frontier.tile, 0);
}

bool advise_hero(Mind *mind)
{
    const World *view = mind->view;
    if (view->scenario->builds.count)
        return false;
    if (mind_try(mind, command_named("act")))
        return true;
    const Piece *landmark = objectives_left(view) <= 1 ? find_landmark(view) : NULL;
    EACH_OWNED (hero, view, mind->seat) {
        if (!travel_is_possible(view, hero) || !travel_budget(hero))
            continue;
        const Piece *foe = mind_nearest_foe(mind, hero->at);
        if (foe        ? step_towards(mind, hero, foe->at, 1)
            : landmark ? step_towards(mind, hero, landmark->at, 0)
                       : explore(mind, hero))
            return true;
    }
    return false;
}
