#include "sim/systems/workers/jobs.h"

#include "sim/world/piece.h"
#include "sim/world/task.h"

/* For the lists of most colonies, so that they need not grow. */
enum { USUAL_ROOM = 32 };

typedef struct Workplace {
    const Piece *building;
    int32_t wanted, quota, crew;
    Ref profession;
} Workplace;
typedef ARRAY_OF(Workplace) Workplaces;

int32_t jobs_slots(const World *world, const Piece *building)
{
    if (!piece_is_building(world, building))
        return 0;
    return task_needs_builders(task_at(world, building)) ? world->scenario->colony.builders
                                                         : piece_kind(world, building)->jobs.slots;
}

/* A nursery or a laboratory has work only while something is queued there. */
static int32_t wanted_at(const World *world, const Piece *building)
{
    const KindDef *kind = piece_kind(world, building);
    bool on_demand = kind->trains.count || kind->jobs.researches;
    return on_demand && !task_at(world, building) ? 0 : int_min(building->staff, kind->jobs.slots);
}

/* Building work first. Gives how many of those there are. */
static int32_t list_workplaces(const World *world, int32_t seat, Workplaces *places)
{
    const ColonyDef *colony = &world->scenario->colony;
    SCAN_ROWS (Task, task, &world->state) {
        bool is_site = task->seat == seat && task_needs_builders(task);
        const Piece *building = is_site ? FIND(Piece, world, task->piece) : NULL;
        if (building)
            ARRAY_PUSH(*places,
                       (Workplace){building, colony->builders, .profession = colony->builder});
    }
    int32_t sites = places->count;
    SCAN_OWNED (piece, world, seat) {
        if (piece_is_building(world, piece) && !task_needs_builders(task_at(world, piece)))
            ARRAY_PUSH(*places,
                       (Workplace){piece, wanted_at(world, piece),
                                   .profession = piece_kind(world, piece)->jobs.profession});
    }
    return sites;
}

static Workplace *workplace_of(const World *world, Workplaces *places, const Piece *worker)
{
    world_burn(world, places->count);
    for (int32_t i = 0; i < places->count; i++) {
        if (places->items[i].building->id == worker->workplace)
            return &places->items[i];
    }
    return NULL;
}

/* Gives the hands that are left. */
static int32_t fill_in_order(Workplaces *places, int32_t count, int32_t hands)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t taken = int_clamp(places->items[i].wanted - places->items[i].quota, 0, hands);
        places->items[i].quota += taken;
        hands -= taken;
    }
    return hands;
}

static int32_t fill_evenly(Workplaces *places, int32_t first, int32_t hands)
{
    for (int32_t level = 1, wanted = 1; hands && level <= wanted; level++) {
        for (int32_t i = first; hands && i < places->count; i++) {
            Workplace *place = &places->items[i];
            wanted = int_max(wanted, place->wanted);
            if (place->quota < int_min(level, place->wanted)) {
                place->quota++;
                hands--;
            }
        }
    }
    return hands;
}

/* A worker with a new job sets off for it at once. */
static void employ(World *world, const Piece *worker, Workplace *place)
{
    Id building = place ? place->building->id : 0;
    if (worker->workplace != building) {
        Piece *edited = EDIT(Piece, world, worker);
        edited->workplace = building;
        edited->errand = place ? ERRAND_MOVE : ERRAND_IDLE;
        edited->goal = place ? place->building->at : worker->at;
        edited->shift_turns = 0;
    }
    Ref profession =
        place && place->profession ? place->profession : world->scenario->colony.worker;
    if (profession)
        piece_become(world, worker, profession);
    if (place)
        place->crew++;
}

static Workplace *nearest_vacancy(Workplaces *places, const Piece *worker)
{
    Workplace *best = NULL;
    for (int32_t i = 0; i < places->count; i++) {
        Workplace *place = &places->items[i];
        if (place->crew < place->quota &&
            (!best || hex_distance(worker->at, place->building->at) <
                          hex_distance(worker->at, best->building->at)))
            best = place;
    }
    return best;
}

void jobs_share_out(World *world, int32_t seat)
{
    Workplaces places = {.capacity = USUAL_ROOM};
    int32_t sites = list_workplaces(world, seat, &places);
    ARRAY_OF(const Piece *) hands = {.capacity = USUAL_ROOM};
    SCAN_OWNED (worker, world, seat) {
        if (!piece_kind(world, worker)->worker)
            continue;
        Workplace *place = worker->pinned ? workplace_of(world, &places, worker) : NULL;
        if (place && place->quota < jobs_slots(world, place->building)) {
            place->quota++;
            employ(world, worker, place);
        } else {
            SET(Piece, world, worker, pinned, false);
            ARRAY_PUSH(hands, worker);
        }
    }
    int32_t spare = hands.count / 2 + fill_in_order(&places, sites, (hands.count + 1) / 2);
    fill_in_order(&places, sites, fill_evenly(&places, sites, spare));

    int32_t moving = 0;
    for (int32_t i = 0; i < hands.count; i++) {
        Workplace *place = workplace_of(world, &places, hands.items[i]);
        if (place && place->crew < place->quota)
            employ(world, hands.items[i], place);
        else
            hands.items[moving++] = hands.items[i];
    }
    for (int32_t i = 0; i < moving; i++)
        employ(world, hands.items[i], nearest_vacancy(&places, hands.items[i]));
    EACH_ITEM (Workplace, place, places)
        SET(Piece, world, place->building, crew, place->crew);
    free(hands.items);
    free(places.items);
}

void jobs_find_homes(World *world, int32_t seat)
{
    ARRAY_OF(const Piece *) homeless = {0}, houses = {.capacity = USUAL_ROOM};
    Id standing = 0; /* the last home that was found, since neighbours by id most often share one */
    SCAN_OWNED (piece, world, seat) {
        if (piece->housing && !piece->site)
            ARRAY_PUSH(houses, piece);
        if (piece_kind(world, piece)->class != CLASS_UNIT)
            continue;
        if (piece->home && (piece->home == standing || FIND(Piece, world, piece->home)))
            standing = piece->home;
        else
            ARRAY_PUSH(homeless, piece);
    }
    int32_t housed = 0;
    for (int32_t i = 0; i < houses.count && housed < homeless.count; i++) {
        const Piece *house = houses.items[i];
        int32_t room = house->housing;
        SCAN_OWNED (bee, world, seat)
            room -= bee->home == house->id;
        for (; room > 0 && housed < homeless.count; room--)
            EDIT(Piece, world, homeless.items[housed++])->home = house->id;
    }
    for (int32_t i = housed; houses.count && i < homeless.count; i++)
        SET(Piece, world, homeless.items[i], home, 0);
    free(homeless.items);
    free(houses.items);
}
