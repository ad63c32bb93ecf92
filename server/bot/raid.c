/* Raids a town. It weighs each action by its preview, and so sees chains of blasts and collisions.
 */
#include "bot/mind.h"
#include "sim/world/action.h"
#include "sim/world/travel.h"

enum {
    BLAST_TILES = 2, /* that it keeps from a fuse */
    BRAWL_TILES = 2, /* within which a defender comes before a building */
    KILL_WORTH = 6,  /* all worths are in points of health */
    BOMB_WORTH = 9,  /* for each building that a fuse would reach */
    GROWTH_WORTH = 4,
    HUNGRY_PERCENT = 60, /* of its health, below which it goes for a pick-up */
};

static bool is_town(const World *view, const Piece *piece)
{
    return piece->team == TEAM_WILD && piece_is_building(view, piece);
}

bool scenario_is_raid(const World *view)
{
    if (view->scenario->builds.count)
        return false;
    EACH_PIECE (piece, view) {
        if (is_town(view, piece))
            return true;
    }
    return false;
}

/* A prop that does something when it is destroyed. */
static bool is_explosive(const World *view, const Piece *piece)
{
    const KindDef *kind = piece_kind(view, piece);
    return kind->class == CLASS_PROP && !kind->inert && kind->triggers.count;
}

/* Near a fuse, or near what a fuse would set off. */
static bool is_dangerous(const World *view, Hex tile)
{
    bool lit = false, near = false;
    EACH_PIECE (piece, view) {
        if (is_explosive(view, piece)) {
            lit |= piece->fuse_turns && hex_distance(piece->at, tile) <= 3 * BLAST_TILES;
            near |= hex_distance(piece->at, tile) <= BLAST_TILES;
        }
    }
    return lit && near;
}

static Command aimed(const char *name, const Piece *unit, Ref action, Hex tile)
{
    Command command = command_aimed(command_named(name), tile);
    command.piece = unit->id;
    command.subject = action;
    return command;
}

static bool choose(Mind *mind, Command command)
{
    mind->chosen = command;
    return command_is_legal(mind->view, mind->seat, &command);
}

static bool grows(const ActionDef *def)
{
    return def->effects.count && def->effects.items[0].type->raises == EVENT_RESIZED;
}

static int32_t hit_worth(const World *view, const ActionDef *def, const Hit *hit)
{
    const Piece *piece = hit->piece;
    bool ours = piece->team == view->viewer;
    if (grows(def))
        return ours || (is_explosive(view, piece) && piece->fuse_turns) ? GROWTH_WORTH : -1;
    int32_t harm =
        int_clamp(((int64_t)hit->least + hit->most) / 2, 0, int_min(piece->health, 1000));
    if (ours)
        return -3 * harm;
    if (!teams_are_foes(view->viewer, piece->team))
        return 0;
    harm += hit->least >= piece->health ? KILL_WORTH : 0;
    return harm * (piece->max_points ? 3 : 2) * hit->chance / 200;
}

/* Only buildings are sure to wait for a fuse. */
static int32_t fuse_worth(const World *view, const Preview *preview)
{
    bool marks_fuse = false;
    EACH_ITEM (MarkedTile, marked, preview->marks)
        marks_fuse |= marked->mark == MARK_FUSE;
    if (!marks_fuse)
        return 0;
    int32_t worth = 0;
    EACH_PIECE (piece, view) {
        bool reached = false;
        EACH_ITEM (MarkedTile, marked, preview->marks)
            reached |= marked->mark != MARK_PATH && piece_distance(view, piece, marked->tile) == 0;
        if (reached)
            worth +=
                is_town(view, piece) ? BOMB_WORTH : -BOMB_WORTH * (piece->team == view->viewer);
    }
    return worth;
}

static int32_t worth_of(const Mind *mind, const Command *command)
{
    const ActionDef *def = DEF(mind->view->rules, actions, command->subject);
    Preview preview = {0};
    int32_t worth = 0;
    if (!advice_preview(mind->view, mind->seat, command, &preview, NULL)) {
        EACH_ITEM (Hit, hit, preview.hits)
            worth += hit_worth(mind->view, def, hit);
        worth = (worth + fuse_worth(mind->view, &preview)) / int_max(1, preview.points);
    }
    preview_free(&preview);
    return worth;
}

static bool strike(Mind *mind, const Piece *unit)
{
    const World *view = mind->view;
    int32_t best = 0;
    EACH_ITEM (Ref, action, piece_kind(view, unit)->actions) {
        const ActionDef *def = DEF(view->rules, actions, *action);
        if (!def->points || action_check_ready(view, unit, *action, NULL))
            continue;
        EACH_PIECE (piece, view) {
            Command act = aimed("act", unit, *action, piece_nearest_tile(view, piece, unit->at));
            bool in_range = hex_distance(unit->at, act.tile) <= action_range(def, unit);
            int32_t worth = in_range && piece_is_exposed(view, piece) ? worth_of(mind, &act) : 0;
            if (worth > best) {
                best = worth;
                mind->chosen = act;
            }
        }
    }
    return best;
}

typedef struct Shelter {
    const World *view;
    Hex tile;
    bool found;
} Shelter;

static bool seek_shelter(void *context, Hex tile)
{
    Shelter *shelter = context;
    shelter->tile = tile;
    shelter->found =
        known_terrain(shelter->view, ALL_KNOWING, tile) && !is_dangerous(shelter->view, tile);
    return !shelter->found;
}

static bool take_cover(Mind *mind, const Piece *unit)
{
    if (!is_dangerous(mind->view, unit->at))
        return false;
    Walker walker = walker_of(mind->view, unit);
    Shelter shelter = {mind->view};
    route_flood(mind->view, &walker, unit->at, travel_budget(unit), seek_shelter, &shelter);
    return shelter.found && choose(mind, aimed("move", unit, 0, shelter.tile));
}

static const Piece *choose_goal(const World *view, const Piece *unit)
{
    bool hungry = unit->health * 100 < unit->max_health * HUNGRY_PERCENT;
    const Piece *best = NULL;
    int32_t best_distance = INT32_MAX;
    EACH_PIECE (piece, view) {
        const KindDef *kind = piece_kind(view, piece);
        int32_t distance = piece_distance(view, piece, unit->at);
        bool food = hungry && kind->pickup.action && !kind->fuse_turns;
        bool threat = teams_are_foes(view->viewer, piece->team) && piece->max_points &&
                      distance <= (is_town(view, piece) ? piece->awareness : BRAWL_TILES);
        bool home = is_town(view, piece) && kind->jobs.labour;
        distance -= food ? 8 : threat ? 4 : 0;
        if ((food || threat || home) && distance < best_distance) {
            best = piece;
            best_distance = distance;
        }
    }
    return best;
}

/* A recoil along the straight start of a route, where that is faster than its own wings. */
static bool dash(Mind *mind, const Piece *unit, const Route *route, Ref action)
{
    const World *view = mind->view;
    int32_t tiles = DEF(view->rules, actions, action)->least;
    if (tiles <= unit->speed || tiles > route->count)
        return false;
    for (int32_t i = 0; i < tiles; i++) {
        const Step *step = &route->items[i];
        if (!hex_equal(step->to, hex_step(unit->at, route->items[0].direction, i + 1)) ||
            step->occupant || !known_terrain(view, ALL_KNOWING, step->to) ||
            is_dangerous(view, step->to))
            return false;
    }
    return choose(mind, aimed("act", unit, action, route->items[tiles - 1].to));
}

/* One landing at a time, since each may show something new. */
static bool advance(Mind *mind, const Piece *unit)
{
    const World *view = mind->view;
    const Piece *goal = choose_goal(view, unit);
    if (!goal)
        return false;
    Walker walker = walker_of(view, unit);
    Route route;
    route_find(view, &walker, unit->at, piece_nearest_tile(view, goal, unit->at), 1, &route);
    EACH_ITEM (Ref, action, piece_kind(view, unit)->actions) {
        if (dash(mind, unit, &route, *action))
            return true;
    }
    int32_t landing = 0, points;
    while (landing < route.count && route.items[landing].occupant)
        landing++;
    return travel_foresee(unit, &route, &points) > landing &&
           !is_dangerous(view, route.items[landing].to) &&
           choose(mind, aimed("move", unit, 0, route.items[landing].to));
}

/* A follower lets the vital piece go first. */
static bool hangs_back(const Mind *mind, const Piece *unit)
{
    const Piece *foe = mind_nearest_foe(mind, unit->at);
    EACH_OWNED (leader, mind->view, mind->seat) {
        if (foe && leader != unit && piece_kind(mind->view, leader)->vital &&
            hex_distance(unit->at, foe->at) <= hex_distance(leader->at, foe->at) + 1 &&
            hex_distance(unit->at, leader->at) <= 2 * BRAWL_TILES)
            return true;
    }
    return false;
}

bool advise_raid(Mind *mind)
{
    if (mind->bot->plays_cards && advise_cards(mind))
        return true;
    EACH_OWNED (unit, mind->view, mind->seat) {
        if (!travel_is_possible(mind->view, unit))
            continue;
        if (take_cover(mind, unit) || strike(mind, unit) ||
            (!hangs_back(mind, unit) && advance(mind, unit)))
            return true;
    }
    return false;
}
