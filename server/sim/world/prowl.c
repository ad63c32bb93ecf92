#include "sim/world/prowl.h"

#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/travel.h"

/* What it weighs a tile by, in steps that it would go out of its way. */
enum { SEEN_STEPS = 9, GLIMPSED_STEPS = 3, HUNTED_STEPS = 3 };
/* It expects the better prizes to be the better guarded. */
enum { WORTH_PER_STEP = 15 };
enum { FAR_STEPS = 40, GETAWAY_STEPS = 2 };

bool prowl_is_wanted(const World *view)
{
    EACH_ITEM (Trigger, trigger, view->scenario->triggers) {
        if (trigger->on == EVENT_DELIVERED)
            return true;
    }
    return false;
}

static const Piece *carried_by(const World *view, const Piece *unit)
{
    EACH_AT (prop, view, unit->at) {
        if (prop->carrier == unit->id && piece_kind(view, prop)->prize.worth)
            return prop;
    }
    return NULL;
}

static bool is_home(const World *view, const Piece *piece)
{
    EACH_ITEM (KindDef, kind, view->rules->pieces) {
        if (kind->prize.worth && piece_has_tag(view, piece, tag_bit(kind->prize.home)))
            return true;
    }
    return false;
}

/* Whether the objectives want more prizes than are on their way. The last is taken to be escape. */
static bool needs_more(const World *view)
{
    int32_t lacking = 0, last = 0;
    EACH_ROW (Objective, objective, &view->state) {
        if (!DEF(view->rules, objectives, objective->def)->optional) {
            lacking += last;
            last = objective->goal - objective->progress;
        }
    }
    EACH_PIECE (piece, view)
        lacking -= piece->carrier && piece_kind(view, piece)->prize.worth;
    return lacking > 0;
}

typedef enum Urge { URGE_NONE, URGE_HOME, URGE_PRIZE, URGE_RESCUE } Urge;

static Urge urge_for(const World *view, const Piece *unit, const Piece *other, bool wants_prize)
{
    const KindDef *kind = piece_kind(view, other);
    const Piece *solid = solid_at(view, other->at);
    if (other->free_kind && other->team == unit->team)
        return URGE_RESCUE;
    if (kind->class != CLASS_PROP || (solid && solid != unit))
        return URGE_NONE;
    if (kind->prize.worth)
        return wants_prize && !other->carrier ? URGE_PRIZE : URGE_NONE;
    return is_home(view, other) ? URGE_HOME : URGE_NONE;
}

bool prowl_goal(const World *view, const Piece *unit, Hex *goal)
{
    bool wants_prize = !carried_by(view, unit) && needs_more(view);
    Urge strongest = URGE_NONE;
    int32_t least = 0;
    EACH_PIECE (other, view) {
        Urge urge = urge_for(view, unit, other, wants_prize);
        int32_t trouble = hex_distance(unit->at, other->at) +
                          piece_kind(view, other)->prize.worth / WORTH_PER_STEP;
        if (urge > strongest || (urge && urge == strongest && trouble < least)) {
            least = trouble;
            strongest = urge;
            *goal = other->at;
        }
    }
    return strongest != URGE_NONE;
}

/* Whether a calm watcher would come to see the tile, if it went on so many sixths off its way. */
static bool comes_into_view(const World *view, const Piece *watcher, int32_t veer, Hex tile)
{
    const MindDef *mind = &piece_kind(view, watcher)->mind;
    Piece later = *watcher;
    later.facing = (watcher->facing + mind->sweep + veer + HEX_DIRECTIONS) % HEX_DIRECTIONS;
    for (int32_t steps = 0; steps <= mind->pace; steps++) {
        later.at = hex_step(watcher->at, later.facing, steps);
        if (sight_notices(view, ALL_KNOWING, &later, tile))
            return true;
    }
    return false;
}

static int32_t risk_of(const World *view, Hex tile)
{
    const TerrainDef *terrain = known_terrain(view, ALL_KNOWING, tile);
    int32_t risk = 0;
    EACH_PIECE (watcher, view) {
        if (watcher->team != TEAM_WILD || !watcher->max_points)
            continue;
        if (watcher->mood == MOOD_PATROL) {
            if (comes_into_view(view, watcher, 0, tile))
                risk += SEEN_STEPS;
            else if (watcher->speed && (comes_into_view(view, watcher, 1, tile) ||
                                        comes_into_view(view, watcher, -1, tile)))
                risk += GLIMPSED_STEPS;
            continue;
        }
        int32_t reach = terrain && terrain->hides ? 2 : watcher->view_distance + watcher->speed;
        if (sight_notices(view, ALL_KNOWING, watcher, tile))
            risk += 2 * SEEN_STEPS;
        if (watcher->speed)
            risk += HUNTED_STEPS * int_max(0, reach - hex_distance(watcher->at, tile));
    }
    return risk;
}

/* Holds what is left of FAR_STEPS on the way from each tile to the goal. */
static Layer survey_from(const World *view, const Piece *unit, Hex goal)
{
    Layer survey = {view->state.extent};
    ARRAY_OF(Hex) queue = {0};
    Walker walker = walker_of(view, unit);
    layer_set(&survey, goal, FAR_STEPS);
    ARRAY_PUSH(queue, goal);
    for (int32_t i = 0; i < queue.count; i++) {
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Step step = route_step(view, &walker, queue.items[i], direction);
            int32_t left = layer_get(&survey, queue.items[i]) - step.cost;
            if (step.cost && left > layer_get(&survey, step.to)) {
                layer_set(&survey, step.to, left);
                ARRAY_PUSH(queue, step.to);
            }
        }
    }
    free(queue.items);
    return survey;
}

typedef struct Choice {
    const World *view;
    const Piece *unit;
    Layer survey;
    Hex goal, best;
    int32_t least;
} Choice;

/* A goal is worth the risk if it can get on to safety with the movement that it has to spare. */
static bool can_pass_by(const Choice *choice, Hex tile)
{
    int32_t distance = hex_distance(choice->unit->at, tile);
    int32_t spare = int_min(travel_budget(choice->unit) - distance, GETAWAY_STEPS);
    if (!distance || spare < 0 || !hex_equal(tile, choice->goal))
        return false;
    for (int32_t i = 0; i < hex_area(spare); i++) {
        Hex refuge = hex_spiral(tile, i);
        if (!solid_at(choice->view, refuge) && !risk_of(choice->view, refuge))
            return true;
    }
    return false;
}

static bool weigh(void *context, Hex tile)
{
    Choice *choice = context;
    int32_t risk = can_pass_by(choice, tile) ? 0 : risk_of(choice->view, tile);
    int32_t weight = risk - layer_get(&choice->survey, tile);
    if (weight < choice->least) {
        choice->least = weight;
        choice->best = tile;
    }
    return true;
}

static Hex best_tile(const World *view, const Piece *unit, Hex goal)
{
    Choice choice = {view, unit, survey_from(view, unit, goal), goal, unit->at, MAX_AMOUNT};
    Walker walker = walker_of(view, unit);
    if (known_tile(view, walker.knower, LAYER_WATCHED, unit->at))
        route_flood(view, &walker, unit->at, travel_budget(unit), weigh, &choice);
    else
        route_flood_unseen(view, &walker, unit->at, travel_budget(unit), weigh, &choice);
    layer_free(&choice.survey);
    return choice.best;
}

bool prowl_suggest(const World *view, int32_t seat, Command *command)
{
    EACH_OWNED (unit, view, seat) {
        Hex goal;
        if (!travel_is_possible(view, unit) || piece_kind(view, unit)->slight ||
            !travel_budget(unit) || !prowl_goal(view, unit, &goal))
            continue;
        Hex tile = best_tile(view, unit, goal);
        if (!hex_equal(tile, unit->at)) {
            command->piece = unit->id;
            *command = command_aimed(*command, tile);
            return true;
        }
    }
    return false;
}
