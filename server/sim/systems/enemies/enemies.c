/* Enemies. Each acts on what it sees itself, and on the cries of those near it.
 *
 *   patrol   follows its route. A foe within its awareness brings an attack, and one further off
 *            in its cone, suspicion, which gives the player a turn to get out of sight.
 *   suspect  faces what it noticed: attacks if it is still there, or else searches.
 *   search   goes to where it last noticed a foe, and looks about, for a while.
 *   attack   fights while it sees a foe, and then searches.
 *   retreat  makes for its post when badly hurt, and leaves the island there if it has loot.
 *
 * A noise turns all who hear it, and are not in a fight, to search where it was made. */
#include "sim/kernel/dice.h"
#include "sim/kernel/system.h"
#include "sim/world/nearby.h"
#include "sim/world/piece.h"
#include "sim/world/tactics.h"
#include "sim/world/travel.h"

enum { STROLL_RADIUS = 5 };

static const MindDef *mind_of(const World *world, const Piece *piece)
{
    return &piece_kind(world, piece)->mind;
}

static bool has_mind(const Piece *piece)
{
    return piece_stands(piece) && piece->team == TEAM_WILD && piece->max_points;
}

static int32_t sight_of(const Piece *piece)
{
    return int_max(piece->awareness, piece->view_distance);
}

static void set_mood(World *world, const Piece *piece, Mood mood, Hex lead)
{
    const MindDef *mind = mind_of(world, piece);
    Piece *edited = EDIT(Piece, world, piece);
    edited->mood = (int32_t)mood;
    edited->lead = lead;
    edited->mood_turns = mood == MOOD_RETREAT  ? mind->retreat_turns
                         : mood == MOOD_SEARCH ? mind->search_turns
                                               : 0;
}

/* Gives whether the mood has run its time. */
static bool mood_passes(World *world, const Piece *piece)
{
    EDIT(Piece, world, piece)->mood_turns -= piece->mood_turns > 0;
    return piece->mood_turns == 0;
}

static void face(World *world, const Piece *piece, Hex tile)
{
    if (!hex_equal(piece->at, tile))
        piece_turn(world, piece, hex_direction(piece->at, tile));
}

/* Call this before the mood changes. */
static void notice(World *world, const Piece *piece, const Piece *foe)
{
    if (!mind_of(world, piece)->keen || piece->mood == MOOD_SUSPECT || piece->mood == MOOD_ATTACK)
        return;
    Event event = event_of_piece(EVENT_NOTICED, piece);
    event.other = foe;
    event_raise(world, event, 0, 0);
}

static void cry_out(World *world, const Piece *crier)
{
    Nearby wild;
    nearby_find(world, team_bit(TEAM_WILD), crier->at, sight_of(crier), &wild);
    EACH_NEARBY (fellow, &wild) {
        bool calm = fellow->mood == MOOD_PATROL || fellow->mood == MOOD_SEARCH;
        if (has_mind(fellow) && calm && hex_distance(fellow->at, crier->at) <= sight_of(crier))
            set_mood(world, fellow, MOOD_SEARCH, crier->lead);
    }
}

/* Gives whether it sees a foe. */
static bool engage(World *world, const Piece *piece)
{
    const Piece *prey = tactics_prey(world, piece, piece->at, sight_of(piece));
    if (!prey)
        return false;
    Hex lead = piece_nearest_tile(world, prey, piece->at);
    notice(world, piece, prey);
    if (piece->mood == MOOD_PATROL && hex_distance(piece->at, lead) > piece->awareness) {
        set_mood(world, piece, MOOD_SUSPECT, lead);
        face(world, piece, lead);
        return true;
    }
    set_mood(world, piece, MOOD_ATTACK, lead);
    cry_out(world, piece);
    tactics_fight(world, piece, prey, piece->at, sight_of(piece));
    if (!row_is_gone(piece) && piece->mood == MOOD_ATTACK)
        face(world, piece, lead);
    return true;
}

static void search(World *world, const Piece *piece)
{
    if (piece->mood != MOOD_SEARCH) {
        set_mood(world, piece, MOOD_SEARCH, piece->lead);
    } else if (mood_passes(world, piece)) {
        set_mood(world, piece, MOOD_PATROL, piece->at);
        return;
    }
    Hex from = piece->at;
    face(world, piece, piece->lead);
    if (!tactics_sees_prey(world, piece)) {
        Arrival arrival = travel_towards(world, piece, piece->lead, 1, tactics_sees_prey);
        tactics_face_obstacle(world, piece, arrival.obstacle);
    }
    if (!row_is_gone(piece) && hex_equal(from, piece->at) && !tactics_sees_prey(world, piece))
        piece_turn(world, piece, (piece->facing + 2 * piece->mood_turns) % HEX_DIRECTIONS);
}

/* One that has come to the end of its way, and likes to stroll, tries somewhere near it. */
static void patrol(World *world, const Piece *piece)
{
    const MindDef *mind = mind_of(world, piece);
    Hex goal = piece->waypoints ? piece_waypoint(piece, piece->leg) : piece->post;
    if (mind->pace) {
        EDIT(Piece, world, piece)->stride = int_min(mind->pace, travel_budget(piece));
        EDIT(Piece, world, piece)->points = 0;
    }
    if (mind->sweep && piece->waypoints <= 1 && hex_equal(piece->at, goal)) {
        piece_turn(world, piece, (piece->facing + mind->sweep) % HEX_DIRECTIONS);
    } else if (mind->strolls && piece->waypoints <= 1 &&
               hex_distance(piece->at, goal) <= STROLL_RADIUS) {
        int32_t index = dice_roll(world, (Roll){"wander", piece->at}, hex_area(STROLL_RADIUS));
        travel_approach(world, piece, hex_spiral(goal, index), 1, tactics_sees_prey);
    } else {
        tactics_patrol(world, piece, tactics_sees_prey);
    }
}

static bool has_loot(const Piece *piece)
{
    for (int32_t i = 0; i < MAX_RESOURCES; i++) {
        if (piece->loot[i])
            return true;
    }
    return false;
}

static void retreat(World *world, const Piece *piece)
{
    travel_approach(world, piece, piece->post, 0, NULL);
    if (row_is_gone(piece))
        return;
    if (has_loot(piece) && hex_distance(piece->at, piece->post) <= 1)
        piece_remove(world, piece, EVENT_VANISHED, NULL);
    else if (!has_loot(piece) && mood_passes(world, piece))
        set_mood(world, piece, MOOD_SEARCH, piece->lead);
}

static void think(World *world, const Piece *piece)
{
    if (!has_mind(piece))
        return;
    if (piece->mood == MOOD_RETREAT) {
        retreat(world, piece);
        return;
    }
    if (engage(world, piece))
        return;
    if (piece->mood == MOOD_PATROL)
        patrol(world, piece);
    else
        search(world, piece);
    if (!row_is_gone(piece) && piece->mood != MOOD_RETREAT)
        engage(world, piece);
}

/* It turns back only with the blow that takes it below its nerve, so it returns to fight. */
static void on_hurt(World *world, const Event *event)
{
    const Piece *piece = event->piece;
    if (!has_mind(piece) || piece->mood == MOOD_RETREAT)
        return;
    int32_t nerve = piece->max_health * mind_of(world, piece)->retreat_percent / 100;
    if (piece->health <= nerve && piece->health + event->amount > nerve)
        set_mood(world, piece, MOOD_RETREAT, piece->at);
    else if (piece->mood != MOOD_ATTACK)
        set_mood(world, piece, MOOD_SEARCH, event->from);
}

static void on_robbed(World *world, const Event *event)
{
    if (has_mind(event->other))
        set_mood(world, event->other, MOOD_RETREAT, event->at);
}

/* A fighter that only crosses a patrol's cone has been noticed too. */
static void on_moved(World *world, const Event *event)
{
    if (!team_is_players(event->team) || piece_kind(world, event->piece)->slight)
        return;
    Nearby wild;
    nearby_find(world, team_bit(TEAM_WILD), event->at, MAX_SIGHT, &wild);
    EACH_NEARBY (piece, &wild) {
        if (!has_mind(piece))
            continue;
        bool calm = piece->mood == MOOD_PATROL || piece->mood == MOOD_SUSPECT ||
                    (piece->mood == MOOD_SEARCH && mind_of(world, piece)->keen);
        if (calm && sight_notices(world, ALL_KNOWING, piece, event->at)) {
            notice(world, piece, event->piece);
            set_mood(world, piece, MOOD_SUSPECT, event->at);
        }
    }
}

static void make_noise(World *world, const Impact *impact, const Effect *effect)
{
    Hex tile = impact->scope.at;
    int32_t radius = int_clamp(effect_amount(impact, effect), 0, MAX_SIGHT);
    Event event = {EVENT_NOISE, tile, tile, .team = impact->scope.team, .seat = impact->scope.seat};
    event_raise(world, event, 0, radius);
    Nearby wild;
    nearby_find(world, team_bit(TEAM_WILD), tile, radius, &wild);
    EACH_NEARBY (piece, &wild) {
        if (has_mind(piece) && piece->mood != MOOD_ATTACK && piece->mood != MOOD_RETREAT &&
            hex_distance(piece->at, tile) <= radius) {
            set_mood(world, piece, MOOD_SEARCH, tile);
            face(world, piece, tile);
        }
    }
}

static const EffectType effects[] = {
    {"noise", ONCE, make_noise, TAKES_AMOUNT, .raises = EVENT_NOISE,
     .doc = "The wild within `amount` tiles turn to the tile, and go to search it."},
};

const System enemies_system = {
    .name = "enemies",
    .effects = SLICE(effects),
    .on = {[EVENT_HURT] = on_hurt, [EVENT_ROBBED] = on_robbed, [EVENT_MOVED] = on_moved},
    .autopilot = think,
};
