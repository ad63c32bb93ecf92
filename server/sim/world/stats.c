#include "sim/world/stats.h"

#include <string.h>

#include "sim/world/fog.h"
#include "sim/world/piece.h"

enum { LEAST_RESIST = -1000, MOST_RESIST = 100, MOST_GROWTH = 99 };

static inline bool applies_to(const World *world, const Modifier *modifier, const Piece *piece)
{
    if (modifier->piece)
        return modifier->piece == piece->id;
    int32_t owner = id_owner(modifier->id);
    Tags tags = DEF(world->rules, modifiers, modifier->def)->tags;
    return (owner == OWNER_EVERYONE || owner == piece->team) &&
           (!tags || piece_has_tag(world, piece, tags));
}

typedef struct Sums {
    int64_t add[STAT_COUNT], percent[STAT_COUNT], resist[MAX_ELEMENTS];
} Sums;

static ALWAYS_INLINE void count_in(Sums *sums, const ModifierDef *def, int64_t times)
{
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        sums->add[stat] += times * def->add[stat];
        sums->percent[stat] += times * def->percent[stat];
    }
    for (int32_t element = 0; element < MAX_ELEMENTS; element++)
        sums->resist[element] += times * def->resist[element];
}

static void count_growth(const World *world, const Piece *piece, Sums *sums)
{
    sums->add[STAT_size] += piece->growth + !piece_kind(world, piece)->stats[STAT_size];
    world_burn(world, world->rules->modifiers.count);
    EACH_ITEM (ModifierDef, def, world->rules->modifiers) {
        if (def->per_size && (!def->tags || piece_has_tag(world, piece, def->tags)))
            count_in(sums, def, piece->growth);
    }
}

static ALWAYS_INLINE int64_t summed(const KindDef *kind, const Sums *sums, Stat stat)
{
    int64_t base = int_clamp(kind->stats[stat] + sums->add[stat], -MAX_AMOUNT, MAX_AMOUNT);
    return sums->percent[stat] ? base * (100 + sums->percent[stat]) / 100 : base;
}

void stats_compute(const World *world, Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    Sums sums = {0};
    int32_t statuses = 0;
    memset(piece->status, 0, sizeof piece->status);
    SCAN_ROWS (Modifier, modifier, &world->state) {
        if (!applies_to(world, modifier, piece))
            continue;
        count_in(&sums, DEF(world->rules, modifiers, modifier->def), 1);
        if (modifier->piece && statuses < MAX_PIECE_STATUSES)
            piece->status[statuses++] = modifier->def;
    }
    if (piece->growth)
        count_growth(world, piece, &sums);
    world_burn(world, STAT_COUNT + world->state.tables[TABLE_MODIFIER].rows.count);
#define STAT(name, tag, min, max, ...) \
    piece->name = int_clamp(summed(kind, &sums, STAT_##name), min, max);
#include "schema/expand_state.h"
    for (int32_t element = 0; element < MAX_ELEMENTS; element++)
        piece->resist[element] =
            int_clamp(kind->resist[element] + sums.resist[element], LEAST_RESIST, MOST_RESIST);
}

/* What is left of something follows its maximum up, and is capped by it on the way down. */
static int32_t follow(int32_t left, int32_t old_most, int32_t most)
{
    return int_min(left + int_max(0, most - old_most), most);
}

static void copy_stats(const World *world, const Piece *from, Piece *to)
{
#define STAT(name, ...) to->name = from->name;
#include "schema/expand_state.h"
    memcpy(to->resist, from->resist, sizeof to->resist);
    world_burn(world, STAT_COUNT);
}

/* `twin` has the stats that the piece is due, or is NULL. */
static void refresh(World *world, const Piece *piece, const Piece *twin)
{
    const Piece old = *piece;
    Piece *edited = EDIT(Piece, world, piece);
    if (twin)
        copy_stats(world, twin, edited);
    else
        stats_compute(world, edited);
    edited->health = follow(old.health, old.max_health, piece->max_health);
    edited->points = follow(old.points, old.max_points, piece->max_points);
    edited->ammo = follow(old.ammo, old.max_ammo, piece->max_ammo);
    if (piece->awareness > old.awareness || piece->view_distance > old.view_distance ||
        piece->view_angle > old.view_angle)
        fog_look(world, piece);
}

void stats_refresh(World *world, const Piece *piece)
{
    refresh(world, piece, NULL);
}

void stats_resize(World *world, const Piece *piece, int32_t size)
{
    const Piece old = *piece;
    int32_t growth =
        int_clamp((int64_t)old.growth + size - piece_bulk(piece), -MOST_GROWTH, MOST_GROWTH);
    if (growth == old.growth)
        return;
    Piece *edited = EDIT(Piece, world, piece);
    edited->growth = growth;
    stats_refresh(world, piece);
    /* Rounded down, so that going to and fro between unequal portals heals nothing. */
    edited->health =
        int_clamp((int64_t)old.health * piece->max_health / old.max_health, 1, piece->max_health);
    event_raise(world, event_of_piece(EVENT_RESIZED, piece), 0, growth - old.growth);
}

/* Pieces of one kind and team have the same stats, unless one has grown or has a status. */
static void refresh_all_bearers(World *world, const Modifier *modifier)
{
    enum { SLOTS = 128, KINDS_APART = 29 };
    const Piece *twins[SLOTS] = {0};
    EACH_PIECE (piece, world) {
        if (!applies_to(world, modifier, piece))
            continue;
        if (piece->growth || piece->status[0]) {
            refresh(world, piece, NULL);
            continue;
        }
        const Piece **twin = &twins[(uint32_t)(piece->kind + KINDS_APART * piece->team) % SLOTS];
        bool alike = *twin && (*twin)->kind == piece->kind && (*twin)->team == piece->team;
        refresh(world, piece, alike ? *twin : NULL);
        *twin = piece;
    }
}

static void refresh_bearers(World *world, const Modifier *modifier)
{
    const Piece *bearer = FIND(Piece, world, modifier->piece);
    if (bearer)
        stats_refresh(world, bearer);
    else if (!modifier->piece)
        refresh_all_bearers(world, modifier);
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
