#include "sim/world/stats.h"

#include <string.h>

#include "sim/world/fog.h"
#include "sim/world/piece.h"

enum { LEAST_RESIST = -1000, MOST_RESIST = 100 };

static bool applies_to(const World *world, const Modifier *modifier, const Piece *piece)
{
    if (modifier->piece)
        return modifier->piece == piece->id;
    int32_t owner = id_owner(modifier->id);
    Tags tags = DEF(world->rules, modifiers, modifier->def)->tags;
    return (owner == OWNER_EVERYONE || owner == piece->team) &&
           (!tags || piece_has_tag(world, piece, tags));
}

void stats_compute(const World *world, Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    int64_t add[STAT_COUNT] = {0}, percent[STAT_COUNT] = {0}, resist[MAX_ELEMENTS] = {0};
    int32_t statuses = 0;
    memset(piece->status, 0, sizeof piece->status);
    EACH_ROW (Modifier, modifier, &world->state) {
        if (!applies_to(world, modifier, piece))
            continue;
        const ModifierDef *def = DEF(world->rules, modifiers, modifier->def);
        for (Stat stat = 0; stat < STAT_COUNT; stat++) {
            add[stat] += def->add[stat];
            percent[stat] += def->percent[stat];
        }
        for (int32_t element = 0; element < MAX_ELEMENTS; element++)
            resist[element] += def->resist[element];
        if (modifier->piece && statuses < MAX_PIECE_STATUSES)
            piece->status[statuses++] = modifier->def;
    }
    world_burn(world, STAT_COUNT + world->state.tables[TABLE_MODIFIER].rows.count);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        const StatInfo *info = &stat_info[stat];
        int64_t value = (kind->stats[stat] + add[stat]) * (100 + percent[stat]) / 100;
        *(int32_t *)((char *)piece + info->offset) = int_clamp(value, info->min, info->max);
    }
    for (int32_t element = 0; element < MAX_ELEMENTS; element++)
        piece->resist[element] =
            int_clamp(kind->resist[element] + resist[element], LEAST_RESIST, MOST_RESIST);
}

/* What is left of something follows its maximum up, and is capped by it on the way down. */
static int32_t follow(int32_t left, int32_t old_most, int32_t most)
{
    return int_min(left + int_max(0, most - old_most), most);
}

void stats_refresh(World *world, const Piece *piece)
{
    const Piece old = *piece;
    Piece *edited = EDIT(Piece, world, piece);
    stats_compute(world, edited);
    edited->health = follow(old.health, old.max_health, piece->max_health);
    edited->points = follow(old.points, old.max_points, piece->max_points);
    edited->ammo = follow(old.ammo, old.max_ammo, piece->max_ammo);
    if (piece->awareness > old.awareness || piece->view_distance > old.view_distance ||
        piece->view_angle > old.view_angle)
        fog_look(world, piece);
}

static void refresh_bearers(World *world, const Modifier *modifier)
{
    const Piece *bearer = FIND(Piece, world, modifier->piece);
    if (bearer) {
        stats_refresh(world, bearer);
    } else if (!modifier->piece) {
        EACH_PIECE (piece, world) {
            if (applies_to(world, modifier, piece))
                stats_refresh(world, piece);
        }
    }
}

void modifier_add(World *world, int32_t owner, Modifier like)
{
    EACH_ROW (Modifier, held, &world->state) {
        if (held->def == like.def && held->piece == like.piece && held->source == like.source &&
            id_owner(held->id) == owner) {
            EDIT(Modifier, world, held)->turns =
                held->turns && like.turns ? int_max(held->turns, like.turns) : 0;
            return;
        }
    }
    Modifier *modifier = ADD(Modifier, world, owner);
    if (modifier) {
        like.id = modifier->id;
        *modifier = like;
        refresh_bearers(world, modifier);
    }
}

void modifier_remove(World *world, const Modifier *modifier)
{
    REMOVE(Modifier, world, modifier);
    refresh_bearers(world, modifier);
}
