#include "sim/systems/races/flight.h"

#include "sim/world/piece.h"
#include "sim/world/spots.h"
#include "sim/world/tile.h"

/* What a tile of off-road counts for in a survey. */
enum { OFF_ROAD_TILES = 3 };

void lap_read(const World *world, Lap *lap)
{
    lap->count = world->game->checkpoints;
    lap->to_pass = world->game->laps * lap->count;
    for (int32_t i = 0; i < lap->count; i++)
        lap->items[i].count = 0;
    EACH_ROW (Checkpoint, checkpoint, &world->state) {
        Line *line = &lap->items[checkpoint->number];
        if (world_burn(world, 1) && checkpoint->number < lap->count &&
            line->count < MAX_CHECKPOINT_TILES)
            line->items[line->count++] = checkpoint->at;
    }
}

bool lap_is_next(const Lap *lap, int32_t passed, Hex tile)
{
    if (passed >= lap->to_pass)
        return false;
    EACH_ITEM (Hex, marked, lap->items[passed % lap->count]) {
        if (hex_equal(*marked, tile))
            return true;
    }
    return false;
}

/* A survey holds what is left of FAR_OFF, so that a blank tile is the furthest. */
int32_t survey_distance(const Layer *survey, Hex tile)
{
    return FAR_OFF - layer_get(survey, tile);
}

Layer lap_survey(const World *world, const Lap *lap, const Piece *racer, int32_t passed)
{
    Layer survey = {world->state.extent};
    ARRAY_OF(Hex) queue = {0};
    Walker walker = walker_of(world, racer);
    EACH_ITEM (Hex, tile, lap->items[passed % lap->count]) {
        layer_set(&survey, *tile, FAR_OFF);
        ARRAY_PUSH(queue, *tile);
    }
    for (int32_t i = 0; i < queue.count && world_burn(world, HEX_DIRECTIONS); i++) {
        Hex tile = queue.items[i];
        int32_t left =
            layer_get(&survey, tile) - (surface_at(world, tile).limit ? OFF_ROAD_TILES : 1);
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Hex next = hex_step(tile, direction, 1);
            if (left <= layer_get(&survey, next) || solid_at(world, next))
                continue;
            Step step = route_step(world, &walker, tile, direction);
            if (step.cost && hex_equal(step.to, next)) {
                layer_set(&survey, next, left);
                ARRAY_PUSH(queue, next);
            }
        }
    }
    free(queue.items);
    return survey;
}

static int32_t tighter(int32_t limit, int32_t other)
{
    return limit && other ? int_min(limit, other) : limit + other;
}

SurfaceDef surface_at(const World *world, Hex tile)
{
    const TerrainDef *terrain = known_terrain(world, ALL_KNOWING, tile);
    SurfaceDef surface = terrain ? terrain->racing : (SurfaceDef){0};
    EACH_AT (prop, world, tile) {
        const SurfaceDef *own = &piece_kind(world, prop)->racing;
        surface.limit = tighter(surface.limit, own->limit);
        surface.boost = int_max(surface.boost, own->boost);
        surface.slick |= own->slick;
        surface.pit |= own->pit;
        if (own->items.count)
            surface.items = own->items;
    }
    return surface;
}

const Piece *racer_of_seat(const World *world, int32_t seat)
{
    EACH_OWNED (piece, world, seat) {
        if (piece_kind(world, piece)->racer)
            return piece;
    }
    return NULL;
}

Stand stand_of(const Piece *racer)
{
    return (Stand){racer->at, {racer->drift[0], racer->drift[1]}, racer->post, racer->passed};
}

int32_t stand_grip(const World *world, const Piece *racer, const Stand *stand)
{
    int32_t grip = surface_at(world, stand->at).slick ? 0 : racer->grip;
    return int_max(grip, drift_length(stand->drift) == 0);
}

Hex drift_resized(Hex drift, int32_t length)
{
    length = int_min(length, MAX_DRIFT);
    return length > 0 && drift_length(drift) ? hex_line((Hex){0}, drift, length, 1) : (Hex){0};
}

void flight_foresee(const World *world, const Lap *lap, const Piece *racer, const Stand *stand,
                    Hex steering, Flight *flight)
{
    Hex velocity = hex_add(stand->drift, steering);
    int32_t length = drift_length(velocity), kept = int_min(length, racer->speed);
    Stand *after = &flight->after;
    SurfaceDef surface = {0};
    bool clear =
        beeline_plot(world, racer, stand->at, hex_add(stand->at, velocity), &flight->course);
    *after = *stand;
    flight->finish_permille = 0;
    flight->finds_box = false;
    for (int32_t i = 0; i < flight->course.count; i++) {
        after->at = flight->course.items[i].to;
        surface = surface_at(world, after->at);
        kept = surface.limit ? int_min(kept, surface.limit) : kept;
        flight->finds_box |= surface.items.count > 0;
        if (!lap_is_next(lap, after->passed, after->at))
            continue;
        after->post = after->at;
        if (++after->passed == lap->to_pass)
            flight->finish_permille = 1000 * (i + 1) / length;
    }
    flight->crashes = !clear;
    flight->falls = surface.pit;
    flight->boost = flight->crashes || flight->falls ? 0 : surface.boost;
    after->drift =
        flight->crashes || flight->falls ? (Hex){0} : drift_resized(velocity, kept + flight->boost);
    if (flight->falls)
        after->at = after->post;
}
