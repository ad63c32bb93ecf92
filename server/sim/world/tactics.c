#include "sim/world/tactics.h"

#include <string.h>

#include "sim/world/action.h"
#include "sim/world/disc.h"
#include "sim/world/nearby.h"
#include "sim/world/piece.h"
#include "sim/world/stakes.h"
#include "sim/world/travel.h"

enum {
    KILL_WORTH = 4,      /* points of health that finishing a foe is worth on top */
    PREY_TILES = 5,      /* how much further a piece goes for the prey that it prefers */
    MAX_MANOEUVRES = 12, /* in one round, which bounds actions that cost no points */
};

_Static_assert(MAX_ACTION_RANGE + MAX_SHAPE_RADIUS <= MAX_SIGHT, "A Disc holds any reach");

static int64_t hit_worth(const Scope *scope, const ActionDef *def, const Hit *hit)
{
    const Piece *piece = hit->piece;
    int64_t harm = int_clamp(((int64_t)hit->least + hit->most) / 2,
                             piece->health - piece->max_health, piece->health);
    if (piece_is_foe(scope->world, scope->team, scope->self, piece)) {
        harm += def->foe_worth + (hit->least >= piece->health ? KILL_WORTH : 0);
        return harm * (hunter_prefers(scope->world, scope->self, piece) ? 2 : 1);
    }
    return piece->team == scope->team ? def->friend_worth - (harm > 0 ? 2 * harm : harm) : 0;
}

int32_t tactics_worth(const Scope *scope, const ActionDef *def)
{
    Hits hits;
    action_forecast(scope, def, &hits);
    int64_t worth = 0;
    EACH_ITEM (Hit, hit, hits)
        worth += hit->chance * hit_worth(scope, def, hit);
    return int_clamp(worth, -MAX_AMOUNT, MAX_AMOUNT);
}

static void consider(const Scope *scope, Ref action, Strike *best)
{
    const ActionDef *def = DEF(scope->world->rules, actions, action);
    int32_t worth = tactics_worth(scope, def);
    bool tied = worth == best->worth && action == best->action;
    if ((worth > best->worth || (tied && hex_compare(scope->at, best->tile) < 0)) &&
        !action_check_aim(scope, def, NULL))
        *best = (Strike){action, scope->at, worth};
}

static bool is_target(const World *world, const Piece *piece, const Piece *other)
{
    return piece_is_exposed(world, other) && knows_piece(world, knower_of(piece), other);
}

/* Whether a tile is the nearest one of some target. */
static bool is_aim(const World *world, const Piece *piece, Hex tile)
{
    Spots spots = spots_on(world, tile);
    EACH_ITEM (Spot, spot, spots) {
        if (hex_equal(piece_nearest_tile(world, spot->piece, piece->at), tile) &&
            is_target(world, piece, spot->piece))
            return true;
    }
    return false;
}

/* For an action that hits only the tile that it is aimed at. */
static void aim_at_stakes(const World *world, const Piece *piece, Ref action, const Stakes *stakes,
                          Strike *best)
{
    int32_t range = action_range(DEF(world->rules, actions, action), piece);
    EACH_ITEM (Hex, tile, *stakes) {
        if (piece_is_within(world, piece, *tile, range) && is_aim(world, piece, *tile)) {
            Scope scope = action_scope(world, piece, *tile);
            consider(&scope, action, best);
        }
    }
}

static void aim_at_all(const World *world, const Piece *piece, Ref action, const Stakes *stakes,
                       Strike *best)
{
    const ActionDef *def = DEF(world->rules, actions, action);
    int32_t range = action_range(def, piece), reach = range + piece_girth(world, piece);
    Nearby nearby;
    nearby_find(world, ALL_TEAMS, piece->at, reach, &nearby);
    Disc tried;
    memset(&tried.rows[MAX_SIGHT - reach], 0, (size_t)(2 * reach + 1) * sizeof *tried.rows);
    Scope scope = scope_of_piece(world, piece);
    EACH_NEARBY (other, &nearby) {
        scope.at = piece_nearest_tile(world, other, piece->at);
        scope.from = piece_nearest_tile(world, piece, scope.at);
        Hex offset = hex_subtract(scope.at, piece->at);
        if (hex_distance(scope.from, scope.at) > range || disc_holds(&tried, offset) ||
            !stakes_may_be_hit(stakes, &scope, def) || !is_target(world, piece, other))
            continue;
        disc_add(&tried, offset);
        consider(&scope, action, best);
    }
}

static void consider_action(const World *world, const Piece *piece, Ref action,
                            const Stakes *stakes, Strike *best)
{
    Shape shape = DEF(world->rules, actions, action)->shape;
    if (shape == SHAPE_SELF) {
        Scope scope = action_scope(world, piece, piece->at);
        consider(&scope, action, best);
    } else if (shape == SHAPE_TILE && !stakes->anywhere) {
        aim_at_stakes(world, piece, action, stakes, best);
    } else {
        aim_at_all(world, piece, action, stakes, best);
    }
}

Strike tactics_best_strike(const World *world, const Piece *piece, bool thrifty)
{
    Strike best = {0};
    EACH_ITEM (Ref, action, piece_kind(world, piece)->actions) {
        const ActionDef *def = DEF(world->rules, actions, *action);
        Stakes stakes;
        if (piece->points >= def->points && stakes_in_reach(world, piece, def, &stakes) &&
            !(thrifty && amounts_any(&def->cost)) &&
            !action_check_ready(world, piece, *action, NULL))
            consider_action(world, piece, *action, &stakes, &best);
    }
    return best;
}

const Piece *tactics_prey(const World *world, const Piece *piece, Hex centre, int32_t radius)
{
    const Piece *best = NULL;
    int32_t best_distance = 0;
    Nearby nearby;
    nearby_find(world, teams_of_foes(world, piece), centre, radius, &nearby);
    EACH_NEARBY (other, &nearby) {
        if (!piece_is_foe(world, piece->team, piece, other) || !piece_is_exposed(world, other))
            continue;
        int32_t distance = piece_distance(world, other, piece->at) -
                           (hunter_prefers(world, piece, other) ? PREY_TILES : 0);
        bool better = !best || distance < best_distance ||
                      (distance == best_distance && hex_compare(other->at, best->at) < 0);
        if (better && knows_piece(world, knower_of(piece), other)) {
            best = other;
            best_distance = distance;
        }
    }
    return best;
}

bool tactics_sees_prey(const World *world, const Piece *piece)
{
    return tactics_prey(world, piece, piece->at, int_max(piece->awareness, piece->view_distance));
}

static bool can_strike(const World *world, const Piece *piece)
{
    return tactics_best_strike(world, piece, true).action;
}

/* Gives whether it moved. */
static bool close_in(World *world, const Piece *piece, const Piece *prey)
{
    Hex from = piece->at;
    travel_approach(world, piece, piece_nearest_tile(world, prey, from), 1, can_strike);
    return !hex_equal(from, piece->at);
}

void tactics_fight(World *world, const Piece *piece, const Piece *prey, Hex centre, int32_t radius)
{
    Mood mood = (Mood)piece->mood;
    for (int32_t i = 0; i < MAX_MANOEUVRES && !row_is_gone(piece) && piece->mood == (int32_t)mood;
         i++) {
        Strike strike = tactics_best_strike(world, piece, true);
        if (strike.action) {
            action_use(world, piece, strike.action, strike.tile);
            continue;
        }
        if (!travel_budget(piece))
            break;
        if (i > 0)
            prey = tactics_prey(world, piece, centre, radius);
        if (!prey || !close_in(world, piece, prey))
            break;
    }
}

void tactics_face_obstacle(World *world, const Piece *piece, const Piece *obstacle)
{
    if (obstacle && !row_is_gone(piece) && !knows_piece(world, knower_of(piece), obstacle))
        piece_turn(world, piece,
                   hex_direction(piece->at, piece_nearest_tile(world, obstacle, piece->at)));
}

void tactics_patrol(World *world, const Piece *piece,
                    bool (*halts)(const World *world, const Piece *piece))
{
    Hex goal = piece->waypoints ? piece_waypoint(piece, piece->leg) : piece->post;
    Arrival arrival = travel_towards(world, piece, goal, 0, halts);
    tactics_face_obstacle(world, piece, arrival.obstacle);
    bool there = arrival.stop == STOP_ARRIVED || hex_equal(piece->at, goal);
    if (!row_is_gone(piece) && piece->waypoints && there)
        EDIT(Piece, world, piece)->leg = (piece->leg + 1) % piece->waypoints;
}
