/* Races. A racer flies each round what it flew in the last, give or take its grip. All fly in the
 * world phase, and share tiles, and items go off only when all have landed. So the order in which
 * they are moved changes nothing, and each sees what an item did before it steers again. */
#include "sim/systems/races/races.h"

#include "sim/kernel/dice.h"
#include "sim/world/action.h"
#include "sim/world/piece.h"

enum { MAX_ITEM_WEIGHT = 1000000 };

typedef struct Entrant {
    const Piece *racer;
    Ref item;         /* that it is about to use */
    int32_t standing; /* less is better */
} Entrant;
typedef ARRAY_OF(Entrant) Entrants;

static void set_drift(World *world, const Piece *racer, Hex drift)
{
    Piece *edited = EDIT(Piece, world, racer);
    edited->drift[0] = drift.q;
    edited->drift[1] = drift.r;
}

static void tell(World *world, EventType type, const Piece *racer, int32_t amount)
{
    event_raise(world, event_of_piece(type, racer), 0, amount);
}

static void land(World *world, const Piece *racer, const Flight *flight)
{
    if (flight->crashes)
        tell(world, EVENT_COLLIDED, racer, 0);
    if (flight->boost)
        tell(world, EVENT_BOOSTED, racer, flight->boost);
    if (flight->falls) {
        tell(world, EVENT_PUT_BACK, racer, 0);
        piece_move(world, racer, racer->post, racer->facing);
    }
}

static void fly(World *world, const Lap *lap, const Piece *racer)
{
    Stand stand = stand_of(racer);
    Hex steering = {racer->steering[0], racer->steering[1]};
    Flight flight;
    flight_foresee(world, lap, racer, &stand, steering, &flight);
    EDIT(Piece, world, racer)->steering[0] = EDIT(Piece, world, racer)->steering[1] = 0;
    set_drift(world, racer, flight.after.drift);
    Arrival arrival = travel_follow(world, racer, &flight.course);
    if (row_is_gone(racer))
        return;
    if (racer->finish && flight.finish_permille)
        EDIT(Piece, world, racer)->finish += flight.finish_permille - 1000;
    if (arrival.stop == STOP_ARRIVED)
        land(world, racer, &flight);
    events_settle(world);
}

/* By tile and item, since ids would favour a seat. */
static int compare_users(const void *left, const void *right)
{
    const Entrant *a = left, *b = right;
    int order = hex_compare(a->racer->at, b->racer->at);
    order = order ? order : int_compare(a->item, b->item);
    return order ? order : int_compare(a->racer->id, b->racer->id);
}

static void use_items(World *world, Entrants entrants)
{
    qsort(entrants.items, (size_t)entrants.count, sizeof(Entrant), compare_users);
    EACH_ITEM (Entrant, entrant, entrants) {
        Scope scope = scope_of_piece(world, entrant->racer);
        if (entrant->item && piece_stands(entrant->racer))
            action_perform(world, &scope, entrant->item, 0);
        events_settle(world);
    }
}

/* Those that have finished by their time, and then the rest by the way that they have left. */
static int32_t standing_of(const World *world, const Lap *lap, const Piece *racer)
{
    if (racer->finish)
        return racer->finish - MAX_AMOUNT;
    Layer survey = lap_survey(world, lap, racer, racer->passed);
    int32_t distance = survey_distance(&survey, racer->at);
    layer_free(&survey);
    return (lap->to_pass - racer->passed) * (FAR_OFF + 1) + distance;
}

static void give_places(World *world, const Lap *lap, Entrants entrants)
{
    for (int32_t i = 0; i < entrants.count; i++) {
        const Piece *racer = entrants.items[i].racer;
        entrants.items[i].standing =
            piece_stands(racer) && racer->place ? standing_of(world, lap, racer) : MAX_AMOUNT;
    }
    EACH_ITEM (Entrant, entrant, entrants) {
        if (entrant->standing == MAX_AMOUNT)
            continue;
        int32_t place = 1;
        EACH_ITEM (Entrant, other, entrants)
            place += other->standing < entrant->standing;
        EDIT(Piece, world, entrant->racer)->place = place;
    }
}

static void run_round(World *world)
{
    Entrants entrants = {0};
    EACH_PIECE (piece, world) {
        if (!piece_kind(world, piece)->racer)
            continue;
        ARRAY_PUSH(entrants, (Entrant){piece, piece->armed ? piece->item : 0});
        if (piece->armed)
            EDIT(Piece, world, piece)->item = EDIT(Piece, world, piece)->armed = 0;
    }
    if (!entrants.count)
        return;
    Lap lap;
    lap_read(world, &lap);
    EACH_ITEM (Entrant, entrant, entrants) {
        if (piece_stands(entrant->racer) && piece_kind(world, entrant->racer)->racer)
            fly(world, &lap, entrant->racer);
    }
    use_items(world, entrants);
    if (lap.count)
        give_places(world, &lap, entrants);
    free(entrants.items);
}

static int32_t weight_of(const World *world, const Piece *racer, const ItemDef *item)
{
    Scope scope = scope_of_piece(world, racer);
    return int_clamp(formula_value(item->weight, &scope), 0, MAX_ITEM_WEIGHT);
}

/* A box is never used up, or the first to be moved would take it from the rest. */
static void open_box(World *world, const Piece *racer, Hex tile)
{
    SurfaceDef surface = surface_at(world, tile);
    int32_t total = 0;
    EACH_ITEM (ItemDef, item, surface.items)
        total += weight_of(world, racer, item);
    if (racer->item || !total)
        return;
    int32_t drawn = dice_roll(world, (Roll){"item", tile}, total);
    EACH_ITEM (ItemDef, item, surface.items) {
        drawn -= weight_of(world, racer, item);
        if (drawn < 0) {
            EDIT(Piece, world, racer)->item = item->action;
            event_raise(world, event_of_piece(EVENT_ITEM_FOUND, racer), item->action, 0);
            return;
        }
    }
}

static void pass_checkpoint(World *world, const Lap *lap, const Piece *racer, Hex tile)
{
    Piece *edited = EDIT(Piece, world, racer);
    edited->post = tile;
    if (++edited->passed == lap->to_pass)
        edited->finish = 1000 * world->game->turn;
    if (racer->passed % lap->count)
        tell(world, EVENT_CHECKED_IN, racer, racer->passed % lap->count);
    else
        tell(world, EVENT_LAPPED, racer, racer->passed / lap->count);
}

/* Whether a step comes onto any checkpoint but the next and the last. */
static bool comes_too_soon(const Lap *lap, const Piece *racer, const Event *step)
{
    for (int32_t ahead = 1; ahead < lap->count - 1; ahead++) {
        int32_t other = (racer->passed + ahead) % lap->count;
        if (lap_is_next(lap, other, step->at) && !lap_is_next(lap, other, step->from))
            return true;
    }
    return false;
}

/* However it came there: a racer that is knocked over a line has passed it. */
static void on_moved(World *world, const Event *event)
{
    const Piece *racer = event->piece;
    if (!piece_stands(racer) || !piece_kind(world, racer)->racer)
        return;
    Lap lap;
    lap_read(world, &lap);
    if (lap_is_next(&lap, racer->passed, event->at))
        pass_checkpoint(world, &lap, racer, event->at);
    else if (!racer->finish && comes_too_soon(&lap, racer, event))
        tell(world, EVENT_SKIPPED, racer, racer->passed % lap.count + 1);
    open_box(world, racer, event->at);
}

static void boost(World *world, const Impact *impact, const Effect *effect)
{
    const Piece *racer = impact->scope.target;
    if (!piece_kind(world, racer)->racer)
        return;
    Hex drift = stand_of(racer).drift;
    int32_t length = drift_length(drift);
    drift = drift_resized(length ? drift : hex_step((Hex){0}, racer->facing, 1),
                          length + effect_amount(impact, effect));
    set_drift(world, racer, drift);
    if (drift_length(drift) != length)
        tell(world, EVENT_BOOSTED, racer, drift_length(drift) - length);
}

/* The target if it is in the race, or else the best placed of our team. */
static const Piece *racer_in(const Scope *scope)
{
    if (scope->target && scope->target->place)
        return scope->target;
    const Piece *best = NULL;
    EACH_PIECE (piece, scope->world) {
        if (piece->place && piece->team == scope->team && (!best || piece->place < best->place))
            best = piece;
    }
    return best;
}

FUNCTION(laps)
{
    return scope->world->game->laps;
}

FUNCTION(checkpoints)
{
    return scope->world->game->checkpoints;
}

FUNCTION(passed)
{
    const Piece *racer = racer_in(scope);
    return racer ? racer->passed : 0;
}

FUNCTION(place)
{
    const Piece *racer = racer_in(scope);
    return racer ? racer->place : 0;
}

FUNCTION(finish)
{
    const Piece *racer = racer_in(scope);
    return racer ? racer->finish : 0;
}

static const Function functions[] = {
    {"laps", laps, .pure = true, .doc = "The length of the race."},
    {"checkpoints", checkpoints, .pure = true, .doc = "Checkpoints in a lap."},
    {"passed", passed,
     .doc = "Checkpoints passed by the target, or else by our team's best racer."},
    {"place", place, .doc = "That racer's place, from 1."},
    {"finish", finish, .doc = "When it finished, in thousandths of a round, or 0."},
};

static const EffectType effects[] = {
    {"boost", PER_PIECE, boost, TAKES_AMOUNT, .raises = EVENT_BOOSTED,
     .doc = "Makes a racer's drift `amount` tiles longer, or shorter if that is below 0."},
};

static const CommandType commands[] = {
    {"steer",
     {PIECE_ARGUMENT, TILE_ARGUMENT},
     .any_time = true,
     .check = steer_check,
     .apply = steer_apply,
     .offer = steer_offer,
     .preview = steer_preview,
     .suggest = steer_suggest},
    {"use_item",
     {PIECE_ARGUMENT},
     .any_time = true,
     .check = item_check,
     .apply = item_apply,
     .offer = item_offer,
     .label = item_label,
     .suggest = item_suggest},
};

const System races_system = {
    .name = "races",
    .commands = SLICE(commands),
    .effects = SLICE(effects),
    .functions = SLICE(functions),
    .phase = {[PHASE_GENERATE] = race_lay_out, [PHASE_ACT] = run_round},
    .on = {[EVENT_MOVED] = on_moved},
};
