/* Runs the colony from a list of wishes, most pressing first. */
#include <string.h>

#include "bot/mind.h"
#include "sim/kernel/effect.h"
#include "sim/world/stock.h"

enum {
    MUSTER_TURNS = 9, /* before a wave, in which soldiers come before workers */
    MOST_SITES = 2,
    WORKERS_A_POST = 6,
    WORKERS_A_STATION = 8,
};

typedef bool Role(const World *view, const KindDef *kind);

/* What the colony has, counted once for a decision. */
typedef struct Census {
    int32_t workers, sites, raising_workers, raising_soldiers, studies, housing;
    uint16_t owned[MAX_PIECES_REF + 1], raising[MAX_PIECES_REF + 1]; /* by kind */
    struct {
        Ref items[MAX_PIECES_REF];
        int32_t count;
    } buildings; /* their kinds, in the order of the first of each */
} Census;

static const KindDef *kind_at(const Mind *mind, Ref kind)
{
    return DEF(mind->view->rules, pieces, kind);
}

static bool forages(const World *view UNUSED, const KindDef *kind)
{
    return kind->jobs.reach;
}

static bool researches(const World *view UNUSED, const KindDef *kind)
{
    return kind->jobs.researches;
}

static bool raises_workers(const World *view, const KindDef *kind)
{
    return kind->trains.count && DEF(view->rules, pieces, kind->trains.items[0])->worker;
}

static bool raises_soldiers(const World *view, const KindDef *kind)
{
    return kind->trains.count && !raises_workers(view, kind);
}

static bool houses(const World *view UNUSED, const KindDef *kind)
{
    return kind->stats[STAT_housing] && !kind->trains.count && !kind->jobs.labour;
}

static bool shoots(const World *view, const KindDef *kind)
{
    return kind->actions.count &&
           DEF(view->rules, actions, kind->actions.items[0])->shape != SHAPE_SELF;
}

/* Whether it does a step, other than foraging, of a recipe that ends in the resource. */
static bool helps_make(const World *view, const KindDef *kind, Ref resource)
{
    EACH_ITEM (RecipeDef, recipe, view->rules->recipes) {
        if (!recipe->steps.items[recipe->steps.count - 1].gives.of[resource - 1])
            continue;
        EACH_ITEM (StepDef, step, recipe->steps) {
            if (kind->tags & tag_bit(step->station) && !step->forages)
                return true;
        }
    }
    return false;
}

static bool makes_food(const World *view, const KindDef *kind)
{
    if (!kind->jobs.slots)
        return false;
    EACH_REF (resource, view->rules, resources) {
        if (DEF(view->rules, resources, resource)->food && helps_make(view, kind, resource))
            return true;
    }
    return false;
}

/* What it is itself built of. */
static bool makes_timber(const World *view, const KindDef *kind)
{
    if (!kind->jobs.slots || kind->beside || kind->needs)
        return false;
    EACH_REF (resource, view->rules, resources) {
        if (kind->cost.of[resource - 1] && helps_make(view, kind, resource))
            return true;
    }
    return false;
}

static int32_t count_role(const Mind *mind, const Census *census, Role *role, int32_t enough)
{
    int32_t count = 0;
    for (int32_t i = 0; i < census->buildings.count && count < enough; i++) {
        Ref kind = census->buildings.items[i];
        count += role(mind->view, kind_at(mind, kind)) ? census->owned[kind] : 0;
    }
    return count;
}

static void take_census(const Mind *mind, Census *census)
{
    size_t kinds = (size_t)mind->view->rules->pieces.count + 1;
    memset(census, 0, offsetof(Census, owned));
    memset(census->owned, 0, kinds * sizeof *census->owned);
    memset(census->raising, 0, kinds * sizeof *census->raising);
    census->buildings.count = 0;
    SCAN_OWNED (piece, mind->view, mind->seat) {
        census->workers += piece_kind(mind->view, piece)->worker;
        census->housing += piece->housing;
        if (!census->owned[piece->kind]++ && piece_is_building(mind->view, piece))
            census->buildings.items[census->buildings.count++] = piece->kind;
    }
    SCAN_ROWS (Task, task, &mind->view->state) {
        if (task->seat != mind->seat)
            continue;
        bool raising = task->type == TASK_TRAIN;
        census->raising_workers += raising && kind_at(mind, task->kind)->worker;
        census->raising_soldiers += raising && !kind_at(mind, task->kind)->worker;
        census->raising[task->kind] += raising;
        census->studies += task->type == TASK_RESEARCH;
        census->sites += !raising && task->type != TASK_RESEARCH;
    }
}

static bool wish_for(Mind *mind, const char *name, Ref kind)
{
    Command command = command_named(name);
    command.subject = kind;
    return mind_wish(mind, command, &kind_at(mind, kind)->cost);
}

static bool build_up_to(Mind *mind, const Census *census, Role *role, int32_t wanted)
{
    if (count_role(mind, census, role, wanted) >= wanted)
        return false;
    EACH_ITEM (Ref, kind, mind->view->scenario->builds) {
        if (role(mind->view, kind_at(mind, *kind)) && wish_for(mind, "build", *kind))
            return true;
    }
    return false;
}

static int32_t count_kind(const Mind *mind, const Census *census, Ref kind)
{
    Ref upgrade = kind_at(mind, kind)->upgrade;
    return census->owned[kind] + census->raising[kind] +
           (upgrade == kind ? 0 : census->owned[upgrade]);
}

/* The first kind that a building lists is the mainstay, and gets three places in five. */
static bool raise_bee(Mind *mind, const Census *census, Role *role)
{
    SCAN_OWNED (building, mind->view, mind->seat) {
        Refs kinds = piece_kind(mind->view, building)->trains;
        if (!role(mind->view, piece_kind(mind->view, building)))
            continue;
        int32_t mainstays = count_kind(mind, census, kinds.items[0]);
        for (int32_t i = 1; mind->bot->improves && i < kinds.count; i++) {
            const KindDef *kind = kind_at(mind, kinds.items[i]);
            int32_t share = kind->needs ? 3 + mind_taste(mind, kinds.items[i], 4) : 9;
            if (count_kind(mind, census, kinds.items[i]) < mainstays / share &&
                !stock_check(mind->view, mind->seat, &kind->cost, NULL) &&
                wish_for(mind, "train", kinds.items[i]))
                return true;
        }
        return wish_for(mind, "train", kinds.items[0]);
    }
    return false;
}

/* It likes a lasting bonus best, and cheap topics before dear ones. The rest is taste. */
static bool study(Mind *mind)
{
    const World *view = mind->view;
    Command best = command_named("research"), tried = best;
    int32_t best_worth = INT32_MIN;
    EACH_ITEM (Ref, ref, view->scenario->topics) {
        const TopicDef *topic = DEF(view->rules, topics, *ref);
        bool bonus =
            topic->effects.count && topic->effects.items[0].type->subject == SECTION_MODIFIERS;
        int32_t worth =
            25 * bonus + 20 * topic->needs.count - topic->work / 4 + mind_taste(mind, -*ref, 70);
        tried.subject = *ref;
        if (worth > best_worth && command_is_legal(view, mind->seat, &tried)) {
            best = tried;
            best_worth = worth;
        }
    }
    return best.subject && mind_wish(mind, best, &DEF(view->rules, topics, best.subject)->cost);
}

static bool upgrade_favourite(Mind *mind)
{
    Command best = command_named("upgrade"), tried = best;
    int32_t best_liking = -1;
    SCAN_OWNED (piece, mind->view, mind->seat) {
        if (!piece_kind(mind->view, piece)->upgrade)
            continue;
        int32_t liking = mind_taste(mind, piece->kind, 100);
        tried.piece = piece->id;
        if (liking > best_liking && command_is_legal(mind->view, mind->seat, &tried)) {
            best = tried;
            best_liking = liking;
        }
    }
    const Piece *chosen = command_piece(mind->view, &best);
    return chosen &&
           mind_wish(mind, best, &kind_at(mind, piece_kind(mind->view, chosen)->upgrade)->cost);
}

/* Mends what is half broken, builds one of whatever it lacks, and upgrades, all from what is spare.
 */
static bool improve(Mind *mind, const Census *census)
{
    const World *view = mind->view;
    Command repair = command_named("repair");
    SCAN_OWNED (piece, view, mind->seat) {
        repair.piece = piece->id;
        if (2 * piece->health < piece->max_health && mind_try(mind, repair))
            return true;
    }
    EACH_ITEM (Ref, ref, view->scenario->builds) {
        const KindDef *kind = kind_at(mind, *ref);
        int32_t count = count_kind(mind, census, *ref);
        bool wanted =
            shoots(view, kind) ? count < 4 : !count && (kind->needs || mind_taste(mind, *ref, 2));
        if (wanted && !stock_check(view, mind->seat, &kind->cost, NULL) &&
            wish_for(mind, "build", *ref))
            return true;
    }
    return upgrade_favourite(mind);
}

/* A station that takes no workers can only be upgraded, once batches pile up in front of it. */
static bool widen_bottleneck(Mind *mind)
{
    const World *view = mind->view;
    Command upgrade = command_named("upgrade");
    SCAN_ROWS (Chain, chain, &view->state) {
        const RecipeDef *recipe = DEF(view->rules, recipes, chain->recipe);
        if (chain->seat != mind->seat || !chain->made || 2 * chain->waiting < recipe->backlog ||
            chain->step + 1 == recipe->steps.count)
            continue;
        SCAN_OWNED (piece, view, mind->seat) {
            const KindDef *kind = piece_kind(view, piece);
            upgrade.piece = piece->id;
            if (kind->tags & tag_bit(recipe->steps.items[chain->step + 1].station) &&
                !kind->jobs.slots && kind->upgrade &&
                mind_wish(mind, upgrade, &kind_at(mind, kind->upgrade)->cost))
                return true;
        }
    }
    return false;
}

static bool is_going_hungry(const Mind *mind)
{
    EACH_REF (resource, mind->view->rules, resources) {
        if (DEF(mind->view->rules, resources, resource)->food &&
            mind->colony->stock[resource - 1] + 3 * mind->colony->income[resource - 1] < 0)
            return true;
    }
    return false;
}

static bool build_essentials(Mind *mind, const Census *census, bool urgent)
{
    bool grows = mind->bot->workers > 0 && mind->view->scenario->waves.count != 1;
    bool crowded = census->housing - mind->colony->bees < (urgent ? 3 : 2);
    return build_up_to(mind, census, forages, 1) || build_up_to(mind, census, makes_food, 1) ||
           (grows && build_up_to(mind, census, raises_workers, 1)) ||
           (mind->view->scenario->waves.count != 1 && build_up_to(mind, census, makes_timber, 1)) ||
           (urgent && build_up_to(mind, census, raises_soldiers, 1)) ||
           (crowded && build_up_to(mind, census, houses, MAX_AMOUNT));
}

static bool expand(Mind *mind, const Census *census)
{
    return (mind->bot->manages && widen_bottleneck(mind)) ||
           build_up_to(mind, census, forages, 1 + census->workers / WORKERS_A_POST) ||
           (mind->bot->topics && build_up_to(mind, census, researches, 1)) ||
           build_up_to(mind, census, makes_food, 1 + census->workers / WORKERS_A_STATION) ||
           (mind->bot->caution_percent &&
            build_up_to(mind, census, raises_soldiers, 1 + census->workers / 20));
}

bool advise_colony(Mind *mind)
{
    const Game *game = mind->view->game;
    Census census;
    take_census(mind, &census);
    bool short_of_soldiers = mind_army(mind) * 100 < mind_threat(mind) * mind->bot->caution_percent;
    bool urgent = short_of_soldiers && game->wave_date - game->date <= MUSTER_TURNS;
    bool can_build = census.sites < MOST_SITES, fed = !is_going_hungry(mind);
    bool has_room = mind->colony->bees < mind->colony->housing || mind->view->scenario->sandbox;
    bool can_muster =
        has_room && fed &&
        census.raising_soldiers < 2 * count_role(mind, &census, raises_soldiers, MAX_AMOUNT);
    bool can_breed = has_room && census.raising_workers < 2 &&
                     census.workers + census.raising_workers < mind->bot->workers;
    bool can_study = !census.studies && count_role(mind, &census, researches, 1) &&
                     mind->view->rows_owned[TABLE_FINDING][mind->view->viewer] < mind->bot->topics;
    return (can_build && build_essentials(mind, &census, urgent)) ||
           (urgent && can_muster && raise_bee(mind, &census, raises_soldiers)) ||
           (can_breed && raise_bee(mind, &census, raises_workers)) ||
           (can_build && expand(mind, &census)) || (can_study && study(mind)) ||
           (short_of_soldiers && can_muster && raise_bee(mind, &census, raises_soldiers)) ||
           (!census.sites && mind->bot->improves && improve(mind, &census));
}
