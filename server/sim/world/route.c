#include "sim/world/route.h"

#include <string.h>

#include "sim/world/going.h"
#include "sim/world/straight.h"
#include "sim/world/travel.h"

typedef struct Node {
    int32_t cost; /* INT32_MAX until it is reached */
    Going going;
    int16_t parent_q, parent_r;
    bool occupied;
    bool tricky; /* these three are of the stride from the parent */
    uint8_t direction, size;
} Node;

typedef enum Stage { STAGE_UNREAD, STAGE_OPEN, STAGE_CLOSED } Stage;

/* The nodes of one chunk. */
typedef struct Block {
    uint64_t search; /* the rest is stale unless this is the router's */
    Tract tract;
    uint8_t stages[CHUNK_TILES];
    Node nodes[CHUNK_TILES]; /* each is stale while it is unread */
} Block;

/* A tile to settle, as one number that sorts by the estimate of the whole way, then by the distance
 * that is left, and then by reading order. */
typedef uint64_t Opening;
enum { TILE_BITS = 10, LEFT_BITS = 12, FARTHEST_LEFT = (1 << LEFT_BITS) - 1 };
_Static_assert(MAX_MAP_SIDE <= 1 << TILE_BITS, "An Opening holds a tile");

static Opening opening_of(int32_t estimate, int32_t left, Hex tile)
{
    Opening order = (Opening)estimate << LEFT_BITS | (Opening)int_min(left, FARTHEST_LEFT);
    return (order << TILE_BITS | (Opening)tile.r) << TILE_BITS | (Opening)tile.q;
}

static int32_t opening_estimate(Opening opening)
{
    return (int32_t)(opening >> (LEFT_BITS + 2 * TILE_BITS));
}

static int32_t opening_left(Opening opening)
{
    return (int32_t)(opening >> 2 * TILE_BITS & FARTHEST_LEFT);
}

static Hex opening_tile(Opening opening)
{
    const Opening mask = (1 << TILE_BITS) - 1;
    return (Hex){(int32_t)(opening & mask), (int32_t)(opening >> TILE_BITS & mask)};
}

struct Router {
    Extent extent;
    Block **chunks;
    uint64_t search;
    ARRAY_OF(Opening) heap;
};

typedef struct Search {
    const World *world;
    const Walker *walker;
    Router *router;
    Hex goal;
    int32_t within; /* INT32_MAX makes A* into Dijkstra's search */
    bool shy;       /* it enters no tile that its team knows to be watched or noisy */
    bool plain;     /* the going tells of its strides */
    int32_t climb, visits;
    bool has_settled; /* a tile whose neighbours have not been reached from it yet */
    Hex settled;
} Search;

Router *router_new(Extent extent)
{
    Router router = {extent, memory_new((size_t)extent_chunks(extent), sizeof(Block *))};
    return memory_copy(&router, sizeof router);
}

void router_free(Router *router)
{
    for (int32_t i = 0; i < extent_chunks(router->extent); i++)
        free(router->chunks[i]);
    free(router->chunks);
    free(router->heap.items);
    free(router);
}

static Step stride(const World *world, const Walker *walker, const Step *last, int32_t direction)
{
    Course course;
    course_of_stride(world, walker, last, direction, &course);
    if (!course.count)
        return (Step){course.barred.to, .occupant = course.barred.occupant};
    Step step = *course_end(&course);
    step.cost = step.in_pit ? 0 : course.items[0].cost;
    step.direction = direction;
    return step;
}

Step route_step(const World *world, const Walker *walker, Hex from, int32_t direction)
{
    Step start = step_start(world, walker, from, direction);
    return stride(world, walker, &start, direction);
}

static Block *open_block(const Search *search, int32_t chunk)
{
    Block **block = &search->router->chunks[chunk];
    if (!*block)
        *block = memory_new(1, sizeof **block);
    (*block)->search = search->router->search;
    memset((*block)->stages, STAGE_UNREAD, sizeof(*block)->stages);
    if (search->plain)
        (*block)->tract = tract_of(search->world, search->walker, chunk);
    return *block;
}

static ALWAYS_INLINE Block *block_at(const Search *search, Hex tile)
{
    int32_t chunk = chunk_of(search->router->extent, tile);
    Block *block = search->router->chunks[chunk];
    return block && block->search == search->router->search ? block : open_block(search, chunk);
}

static ALWAYS_INLINE Node *node_in(const Search *search, Block *block, int32_t offset)
{
    Node *node = &block->nodes[offset];
    if (block->stages[offset] == STAGE_UNREAD) {
        block->stages[offset] = STAGE_OPEN;
        node->cost = INT32_MAX;
        node->going = search->plain ? going_on(search->world, search->walker, &block->tract, offset)
                                    : (Going){.cost = GOING_TRICKY};
    }
    return node;
}

/* For a tile that has been reached. */
static const Node *node_at(const Search *search, Hex tile)
{
    const Router *router = search->router;
    return &router->chunks[chunk_of(router->extent, tile)]->nodes[chunk_offset(tile)];
}

static Hex parent_of(const Node *node)
{
    return (Hex){node->parent_q, node->parent_r};
}

static void heap_rise(Opening *items, size_t at, Opening opening)
{
    for (; at > 0 && opening < items[(at - 1) / 2]; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = opening;
}

static ALWAYS_INLINE void heap_push(Router *router, Opening opening)
{
    ARRAY_PUSH(router->heap, opening);
    heap_rise(router->heap.items, (size_t)router->heap.count - 1, opening);
}

/* The hole sinks to the bottom with no branch to mispredict, and the last item seldom rises far. */
static Opening heap_pop(Router *router)
{
    Opening *items = router->heap.items, first = items[0];
    size_t count = (size_t)--router->heap.count, at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += (child + 1 < count) & (items[child + 1] < items[child]);
        items[at] = items[child];
        at = child;
    }
    heap_rise(items, at, items[count]);
    return first;
}

static bool betrays(const Search *search, Hex tile)
{
    const TerrainDef *terrain = known_terrain(search->world, search->walker->knower, tile);
    for (int32_t i = 0; terrain && i < terrain->enter.count; i++) {
        if (terrain->enter.items[i].type->raises == EVENT_NOISE)
            return true;
    }
    return known_tile(search->world, search->walker->knower, LAYER_WATCHED, tile) != 0;
}

/* How a tile is come to. */
typedef struct Edge {
    Hex from, to;
    int32_t cost; /* of the whole way */
    int32_t direction, size;
    bool occupied, tricky;
} Edge;

static ALWAYS_INLINE void reach(Search *search, Block *block, int32_t offset, Edge edge)
{
    Node *node = &block->nodes[offset];
    if (node->cost <= edge.cost || (search->shy && edge.cost && betrays(search, edge.to)))
        return;
    block->stages[offset] = STAGE_OPEN;
    node->cost = edge.cost;
    node->parent_q = (int16_t)edge.from.q;
    node->parent_r = (int16_t)edge.from.r;
    node->occupied = edge.occupied;
    node->tricky = edge.tricky;
    node->direction = (uint8_t)edge.direction;
    node->size = (uint8_t)edge.size;
    int32_t left = int_max(0, hex_distance(edge.to, search->goal) - search->within);
    int32_t estimate = edge.cost <= search->walker->thorough ? edge.cost : edge.cost + left;
    heap_push(search->router, opening_of(estimate, left, edge.to));
}

static void reach_anywhere(Search *search, Edge edge)
{
    Block *block = block_at(search, edge.to);
    node_in(search, block, chunk_offset(edge.to));
    reach(search, block, chunk_offset(edge.to), edge);
}

static void search_begin(Search *search, Hex from)
{
    Scratch *scratch = search->world->scratch;
    if (!scratch->router)
        scratch->router = router_new(search->world->state.extent);
    search->router = scratch->router;
    search->router->search++;
    search->router->heap.count = 0;
    search->plain = going_suits(search->world, search->walker);
    if (search->plain)
        search->climb = DEF(search->world->rules, modes, search->walker->mode)->climb;
    reach_anywhere(search, (Edge){from, from, .size = search->walker->size});
}

/* By the whole rule, from a tile that has been reached. */
static Step stride_from(const Search *search, Hex from, int32_t direction)
{
    Step last = step_start(search->world, search->walker, from, 0);
    last.size = node_at(search, from)->size;
    return stride(search->world, search->walker, &last, direction);
}

static void try_stride(Search *search, Hex from, int32_t cost, int32_t direction)
{
    Step step = stride_from(search, from, direction);
    if (step.cost)
        reach_anywhere(search, (Edge){from, step.to, cost + step.cost, direction, step.size,
                                      step.occupant != NULL, true});
}

/* With `inside`, all six neighbours are on the map and in the tile's own chunk. */
static ALWAYS_INLINE void reach_neighbours(Search *search, Hex from, bool inside)
{
    Block *home = block_at(search, from);
    int32_t centre = chunk_offset(from);
    const Node node = home->nodes[centre];
#pragma GCC unroll 6
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        Hex way = hex_step((Hex){0}, direction, 1), to = hex_add(from, way);
        if (!inside && !extent_holds(search->router->extent, to))
            continue;
        Block *block = inside ? home : block_at(search, to);
        int32_t offset = inside ? centre + way.r * CHUNK_SIDE + way.q : chunk_offset(to);
        Going going = node_in(search, block, offset)->going;
        int32_t cost = going_cost(node.going, going, search->climb);
        if (cost > 0)
            reach(search, block, offset,
                  (Edge){from, to, node.cost + cost, direction, node.size, going.holder});
        else if (cost == GOING_TRICKY)
            try_stride(search, from, node.cost, direction);
    }
}

static bool is_off_edge(int32_t place, int32_t end)
{
    return (uint32_t)(place + 1) % CHUNK_SIDE > 1 && place + 1 < end;
}

static void expand(Search *search, Hex from)
{
    Extent extent = search->router->extent;
    if (is_off_edge(from.q, extent.width) && is_off_edge(from.r, extent.height))
        reach_neighbours(search, from, true);
    else
        reach_neighbours(search, from, false);
}

/* Settles tiles until it comes to a free one. False when there are no more. What lies beyond a tile
 * is read only if the search goes on. */
static bool search_next(Search *search, Opening *opening)
{
    for (;;) {
        if (search->has_settled)
            expand(search, search->settled);
        search->has_settled = false;
        if (!search->router->heap.count || search->visits >= MAX_ROUTE_VISITS ||
            !world_burn(search->world, 4 * HEX_DIRECTIONS))
            return false;
        *opening = heap_pop(search->router);
        Hex tile = opening_tile(*opening);
        Block *block = search->router->chunks[chunk_of(search->router->extent, tile)];
        if (block->stages[chunk_offset(tile)] == STAGE_CLOSED)
            continue;
        block->stages[chunk_offset(tile)] = STAGE_CLOSED;
        search->visits++;
        search->has_settled = true;
        search->settled = tile;
        if (!block->nodes[chunk_offset(tile)].occupied)
            return true;
    }
}

static void step_to(const Search *search, Hex tile, const Node *node, Step *step)
{
    if (node->tricky) {
        *step = stride_from(search, parent_of(node), node->direction);
        return;
    }
    going_step(search->world, search->walker, node->going, tile, node->direction, step);
    step->size = node_at(search, parent_of(node))->size;
}

static void trace_back(const Search *search, Hex from, Hex end, Route *route)
{
    int32_t length = 0;
    for (Hex tile = end; !hex_equal(tile, from); tile = parent_of(node_at(search, tile)))
        length++;
    route->count = int_min(length, MAX_ROUTE_STEPS);
    route->cost = node_at(search, end)->cost;
    for (Hex tile = end; length-- > 0;) {
        const Node *node = node_at(search, tile);
        if (length < MAX_ROUTE_STEPS)
            step_to(search, tile, node, &route->items[length]);
        tile = parent_of(node);
    }
}

/* A player's piece goes round watched tiles, if it gets there in this turn all the same. */
static bool find_unseen(Search search, Hex from, Route *route)
{
    const Piece *piece = search.walker->piece;
    if (!piece || !team_is_players(piece->team))
        return false;
    search.shy = true;
    search_begin(&search, from);
    Opening opening;
    while (search_next(&search, &opening) && opening_estimate(opening) <= travel_budget(piece)) {
        if (opening_left(opening) == 0) {
            route->arrives = true;
            trace_back(&search, from, opening_tile(opening), route);
            return true;
        }
    }
    return false;
}

void route_search(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                  Route *route)
{
    Search search = {world, walker, .goal = goal, .within = within};
    search_begin(&search, from);
    Hex nearest = from;
    int32_t least_left = INT32_MAX;
    Opening opening;
    while (least_left > 0 && search_next(&search, &opening)) {
        if (opening_left(opening) < least_left) {
            least_left = opening_left(opening);
            nearest = opening_tile(opening);
        }
    }
    route->arrives = least_left == 0;
    trace_back(&search, from, nearest, route);
}

void route_find(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                Route *route)
{
    if (world->scenario->cones &&
        find_unseen((Search){world, walker, .goal = goal, .within = within}, from, route))
        return;
    if (!route_go_straight(world, walker, from, goal, within, route))
        route_search(world, walker, from, goal, within, route);
}

static void flood(Search search, int32_t budget, FloodVisitor *visit, void *context)
{
    search_begin(&search, search.goal);
    Opening opening;
    while (search_next(&search, &opening) && opening_estimate(opening) <= budget &&
           visit(context, opening_tile(opening))) {
    }
}

void route_flood(const World *world, const Walker *walker, Hex from, int32_t budget,
                 FloodVisitor *visit, void *context)
{
    flood((Search){world, walker, .goal = from, .within = INT32_MAX}, budget, visit, context);
}

void route_flood_unseen(const World *world, const Walker *walker, Hex from, int32_t budget,
                        FloodVisitor *visit, void *context)
{
    flood((Search){world, walker, .goal = from, .within = INT32_MAX, .shy = true}, budget, visit,
          context);
}
