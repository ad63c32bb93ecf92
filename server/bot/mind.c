#include "bot/mind.h"

#include <string.h>

#include "sim/kernel/effect.h"
#include "sim/world/tile.h"

Mind mind_of(const Bot *bot, const World *view, int32_t seat)
{
    Mind mind = {bot, view, seat, view->seats[seat]};
    Hex tile = hex_ring(mind.colony->home, TASTE_RADIUS, 0);
    const Layer heights = view->state.layers[0][LAYER_HEIGHT];
    for (int32_t side = 0; side < HEX_DIRECTIONS; side++) {
        Hex way = hex_step((Hex){0}, SPIRAL_FIRST_SIDE + side, 1);
        for (int32_t i = 0; i < TASTE_RADIUS; i++, tile = hex_add(tile, way))
            mind.ground[side * TASTE_RADIUS + i] = (uint8_t)layer_get(&heights, tile);
    }
    return mind;
}

bool mind_try(Mind *mind, Command command)
{
    if (!advice_suggest(mind->view, mind->seat, &command))
        return false;
    mind->chosen = command;
    return true;
}

bool mind_wish(Mind *mind, Command command, const Amounts *cost)
{
    for (int32_t i = 0; i < MAX_RESOURCES; i++) {
        if (cost->of[i] && mind->saving[i])
            return false;
    }
    Err err = command_check(mind->view, mind->seat, &command, NULL);
    for (int32_t i = 0; err == ERR_CANNOT_AFFORD && i < MAX_RESOURCES; i++)
        mind->saving[i] |= mind->colony->stock[i] < cost->of[i] && mind->colony->income[i] > 0;
    return !err && mind_try(mind, command);
}

int32_t mind_taste(const Mind *mind, int32_t about, int32_t sides)
{
    uint32_t hash = (uint32_t)about;
    for (int32_t i = 0; i < COUNT_OF(mind->ground); i++)
        hash = (hash ^ hash >> 15) * 0x2c1b3c6dU + mind->ground[i];
    return (int32_t)((hash ^ hash >> 15) * 0x297a2d39U >> 8) % sides;
}

static int32_t health_of(const World *view, Ref kind)
{
    return DEF(view->rules, pieces, kind)->stats[STAT_max_health];
}

int32_t mind_army(const Mind *mind)
{
    const World *view = mind->view;
    int64_t health = 0;
    SCAN_OWNED (piece, view, mind->seat)
        health += piece_kind(view, piece)->soldier ? health_of(view, piece->kind) : 0;
    SCAN_ROWS (Task, task, &view->state) {
        if (task->seat == mind->seat && task->type == TASK_TRAIN &&
            DEF(view->rules, pieces, task->kind)->soldier)
            health += health_of(view, task->kind);
    }
    return int_clamp(health, 0, MAX_AMOUNT / 100);
}

/* With no wave to come, it keeps up the army that the last one called for. */
int32_t mind_threat(const Mind *mind)
{
    const World *view = mind->view;
    int32_t next = int_min(view->game->waves_landed, view->scenario->waves.count - 1);
    if (next < 0)
        return view->scenario->contest ? view->game->turn * view->game->turn / 2 : 0;
    Scope scope = scope_of_game(view);
    int64_t health = 0;
    EACH_ITEM (SquadDef, squad, view->scenario->waves.items[next].squads)
        health += (int64_t)formula_value(squad->count, &scope) * health_of(view, squad->kind);
    return int_clamp(health / view->setup.seat_count, 0, MAX_AMOUNT / 1000);
}

const Piece *mind_nearest_foe(const Mind *mind, Hex tile)
{
    const Piece *nearest = NULL;
    SCAN_PIECES (piece, mind->view) {
        if (teams_are_foes(mind->view->viewer, piece->team) &&
            piece_is_exposed(mind->view, piece) &&
            (!nearest || hex_distance(piece->at, tile) < hex_distance(nearest->at, tile)))
            nearest = piece;
    }
    return nearest;
}

const Effect *effects_find(Effects effects, const char *type)
{
    EACH_ITEM (Effect, effect, effects) {
        if (strcmp(effect->type->name, type) == 0)
            return effect;
    }
    return NULL;
}
