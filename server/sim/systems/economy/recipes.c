#include "sim/systems/economy/recipes.h"

#include "sim/kernel/dice.h"
#include "sim/world/disc.h"
#include "sim/world/piece.h"
#include "sim/world/stock.h"
#include "sim/world/task.h"
#include "sim/world/tile.h"

enum { MAX_BATCHES = 1000000 };
/* For the lists of most colonies, so that they need not grow. */
enum { USUAL_ROOM = 24 };

typedef struct Station {
    const Piece *building;
    Tags tags;
    bool staffed;
    int32_t labour_kept; /* for the next round: less than a batch takes */
    int32_t fullest;     /* the loads of the flowers that it last went to */
    Spiral flowers;      /* where those are */
    Amounts made;
} Station;

/* One step of one recipe. A recipe's steps stand side by side. */
typedef struct Link {
    const RecipeDef *recipe;
    const StepDef *step;
    Chain *chain;
    int32_t first_station, station_count; /* those that serve it, in the works' list */
} Link;

typedef struct Works {
    World *world;
    int32_t seat, batches;
    ARRAY_OF(Station) stations;
    ARRAY_OF(Link) links;
    ARRAY_OF(Station *) serving;
} Works;

static bool serves(const Station *station, const StepDef *step)
{
    return station->tags & tag_bit(step->station);
}

static Chain *find_chain(World *world, int32_t seat, Ref recipe, int32_t step)
{
    if (!world_burn(world, world->state.tables[TABLE_CHAIN].rows.count))
        return NULL;
    SCAN_ROWS (Chain, chain, &world->state) {
        if (chain->seat == seat && chain->recipe == recipe && chain->step == step)
            return EDIT(Chain, world, chain);
    }
    return NULL;
}

static bool has_any_station(const Works *works, const RecipeDef *recipe)
{
    EACH_ITEM (StepDef, step, recipe->steps) {
        EACH_ITEM (Station, station, works->stations) {
            if (serves(station, step))
                return true;
        }
    }
    return false;
}

static void add_link(Works *works, Link link)
{
    for (int32_t i = 0; i < works->stations.count; i++) {
        Station *station = &works->stations.items[i];
        if (!serves(station, link.step))
            continue;
        ARRAY_PUSH(works->serving, station);
        link.station_count++;
        station->labour_kept = int_max(station->labour_kept, link.step->work - 1);
    }
    world_burn(works->world, works->stations.count);
    ARRAY_PUSH(works->links, link);
}

/* A colony has rows for a recipe from the time that it first has one of its stations. */
static void add_links(Works *works, Ref ref)
{
    World *world = works->world;
    const RecipeDef *recipe = DEF(world->rules, recipes, ref);
    if (!find_chain(world, works->seat, ref, 0) && !has_any_station(works, recipe))
        return;
    for (int32_t i = 0; i < recipe->steps.count; i++) {
        Chain *chain = find_chain(world, works->seat, ref, i);
        if (!chain && !(chain = ADD(Chain, world, seat_team(world, works->seat))))
            return;
        *chain = (Chain){chain->id, works->seat, ref, i, chain->waiting, 0, chain->stall};
        add_link(works, (Link){recipe, &recipe->steps.items[i], chain, works->serving.count});
    }
}

/* Of any tile within its reach. */
static int32_t most_loads(const World *world, const Piece *station)
{
    const Layer *flowers = &world->state.layers[0][LAYER_FLOWERS];
    int32_t reach = piece_kind(world, station)->jobs.reach, most = 0;
    world_burn(world, hex_area(reach));
    Disc blooming;
    disc_above(flowers, station->at, reach, 0, &blooming);
    for (int32_t r = -reach; r <= reach; r++) {
        for (uint64_t left = blooming.rows[MAX_SIGHT + r]; left;) {
            Hex offset = {bits_take(&left) - MAX_SIGHT, r};
            most = int_max(most, layer_get(flowers, hex_add(station->at, offset)));
        }
    }
    return most;
}

/* Goes on along the spiral until it is at flowers that are as full as the last. */
static bool find_as_full(const World *world, Station *station)
{
    int32_t reach = piece_kind(world, station->building)->jobs.reach;
    Spiral spiral = station->flowers;
    while (spiral.ring <= reach &&
           tile_get(world, LAYER_FLOWERS, spiral.place) != station->fullest) {
        world_burn(world, 1);
        spiral_next(&spiral);
    }
    station->flowers = spiral;
    return spiral.ring <= reach;
}

/* The fullest, so that flowers die only when all of them are overgrazed, and of those the first in
 * the spiral. No tile gains meanwhile but a bare one that is sown with a single load, so above that
 * the tiles that were passed over need no second look. */
static bool find_flowers(const World *world, Station *station, Hex *found)
{
    if (station->fullest <= 1 || !find_as_full(world, station)) {
        station->fullest = most_loads(world, station->building);
        station->flowers = spiral_from(station->building->at);
        if (!station->fullest || !find_as_full(world, station))
            return false;
    }
    *found = station->flowers.place;
    return true;
}

static void forage(Works *works, const Piece *station, Hex flowers)
{
    World *world = works->world;
    tile_set_flowers(world, flowers, tile_get(world, LAYER_FLOWERS, flowers) - 1);
    Roll roll = {"pollinate", station->at, flowers, tile_get(world, LAYER_FLOWERS, flowers)};
    int32_t luck = dice_roll(world, roll, 100 * HEX_DIRECTIONS);
    Hex sown = hex_step(flowers, luck % HEX_DIRECTIONS, 1);
    if (luck / HEX_DIRECTIONS < world->scenario->meadow.pollinate_percent &&
        !tile_get(world, LAYER_FLOWERS, sown))
        tile_set_flowers(world, sown, 1);
}

static bool is_last(const Link *link)
{
    return link->chain->step == link->recipe->steps.count - 1;
}

/* A step stops only when there is room for nothing that it gives. */
static bool stores_are_full(const Works *works, const StepDef *step)
{
    const Seat *seat = works->world->seats[works->seat];
    for (int32_t i = 0; i < MAX_RESOURCES; i++) {
        if (step->gives.of[i] && (seat->stock[i] < seat->cap[i] || works->world->scenario->sandbox))
            return false;
    }
    return amounts_any(&step->gives);
}

/* What keeps a station from making a batch, its labour aside. */
static Stall obstacle(const Works *works, Station *station, const Link *link, Hex *flowers)
{
    if (is_last(link) ? stores_are_full(works, link->step)
                      : link->chain->waiting >= link->recipe->backlog)
        return STALL_FULL;
    if ((link->chain->step && !link[-1].chain->waiting) ||
        stock_check(works->world, works->seat, &link->step->takes, NULL))
        return STALL_NO_INPUT;
    if (link->step->forages && !find_flowers(works->world, station, flowers))
        return STALL_NO_FLOWERS;
    return STALL_NONE;
}

static void try_batch(Works *works, Station *station, const Link *link)
{
    World *world = works->world;
    Hex flowers = {0};
    if (station->building->labour < link->step->work || obstacle(works, station, link, &flowers))
        return;
    EDIT(Piece, world, station->building)->labour -= link->step->work;
    if (link->step->forages)
        forage(works, station->building, flowers);
    stock_pay(world, works->seat, &link->step->takes);
    EACH_REF (resource, world->rules, resources) {
        if (!link->step->gives.of[resource - 1])
            continue;
        int32_t *made = &station->made.of[resource - 1];
        int32_t gain =
            stock_change(world, works->seat, resource, link->step->gives.of[resource - 1]);
        *made = int_min(*made + gain, MAX_AMOUNT);
    }
    if (link->chain->step)
        link[-1].chain->waiting--;
    link->chain->waiting += !is_last(link);
    link->chain->made = int_min(link->chain->made + 1, MAX_BATCHES);
    works->batches++;
}

static Stall diagnose(const Works *works, const Link *link)
{
    Stall stall = STALL_NO_STATION;
    for (int32_t i = 0; stall && i < link->station_count; i++) {
        Station *station = works->serving.items[link->first_station + i];
        Hex flowers;
        Stall here = obstacle(works, station, link, &flowers);
        stall = here ? here : station->staffed ? STALL_NONE : STALL_NO_WORKERS;
    }
    return stall;
}

/* Only the step that is to blame raises an event, and not those that back up or run dry by it. */
static void report_stall(Works *works, const Link *link)
{
    Stall stall = link->chain->made ? STALL_NONE : diagnose(works, link);
    bool to_blame = stall == STALL_NO_INPUT ? !link->chain->step || link[-1].chain->waiting
                                            : stall != STALL_NONE && stall != STALL_FULL;
    if (to_blame && (int32_t)stall != link->chain->stall)
        event_raise(works->world, event_of_seat(EVENT_STALLED, works->world->seats[works->seat]),
                    link->chain->recipe, link->chain->step);
    link->chain->stall = (int32_t)stall;
}

static void close_station(Works *works, const Station *station)
{
    World *world = works->world;
    if (station->building->labour > station->labour_kept)
        EDIT(Piece, world, station->building)->labour = station->labour_kept;
    EACH_REF (resource, world->rules, resources) {
        if (station->made.of[resource - 1])
            event_raise(world, event_of_piece(EVENT_PRODUCED, station->building), resource,
                        station->made.of[resource - 1]);
    }
}

void recipes_run(World *world, int32_t seat)
{
    Works works = {world, seat};
    works.stations.capacity = works.links.capacity = works.serving.capacity = USUAL_ROOM;
    SCAN_OWNED (piece, world, seat) {
        if (piece_is_built(world, piece) && !task_needs_builders(task_at(world, piece)))
            ARRAY_PUSH(works.stations,
                       (Station){piece, piece_kind(world, piece)->tags,
                                 piece->crew || piece_kind(world, piece)->jobs.labour});
    }
    EACH_REF (recipe, world->rules, recipes)
        add_links(&works, recipe);
    for (int32_t before = -1;
         before != works.batches && world_burn(world, works.links.count + works.serving.count);) {
        before = works.batches;
        EACH_ITEM (Link, link, works.links) {
            for (int32_t i = 0; i < link->station_count; i++)
                try_batch(&works, works.serving.items[link->first_station + i], link);
        }
    }
    EACH_ITEM (Link, link, works.links)
        report_stall(&works, link);
    EACH_ITEM (Station, station, works.stations)
        close_station(&works, station);
    free(works.stations.items);
    free(works.links.items);
    free(works.serving.items);
}
