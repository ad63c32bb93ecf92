#include "sim/world/route.h"

#include "sim/world/travel.h"

typedef struct Node {
    uint64_t search; /* the rest is stale unless this is the router's */
    int32_t cost;
    Hex parent;
    bool closed, occupied;
    uint8_t direction, size; /* of the step from the parent */
} Node;

typedef struct Opening {
    int32_t estimate, left;
    Hex tile;
} Opening;

struct Router {
    Extent extent;
    Node **chunks;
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
    int32_t visits;
} Search;

Router *router_new(Extent extent)
{
    Router router = {extent, memory_new((size_t)extent_chunks(extent), sizeof(Node *))};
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

static Node *node_at(Router *router, Hex tile)
{
    Node **chunk = &router->chunks[chunk_of(router->extent, tile)];
    if (!*chunk)
        *chunk = memory_new(CHUNK_TILES, sizeof(Node));
    return &(*chunk)[chunk_offset(tile)];
}

static bool comes_first(const Opening *a, const Opening *b)
{
    if (a->estimate != b->estimate)
        return a->estimate < b->estimate;
    return a->left != b->left ? a->left < b->left : hex_compare(a->tile, b->tile) < 0;
}

static void heap_push(Router *router, Opening opening)
{
    ARRAY_PUSH(router->heap, opening);
    Opening *items = router->heap.items;
    int32_t at = router->heap.count - 1;
    for (; at > 0 && comes_first(&opening, &items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = opening;
}

static Opening heap_pop(Router *router)
{
    Opening *items = router->heap.items, first = items[0], last = items[--router->heap.count];
    int32_t at = 0;
    for (int32_t child = 1; child < router->heap.count; child = 2 * at + 1) {
        child += child + 1 < router->heap.count && comes_first(&items[child + 1], &items[child]);
        if (!comes_first(&items[child], &last))
            break;
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return first;
}

static void reach(Search *search, Hex parent, int32_t cost, Step step)
{
    Node *node = node_at(search->router, step.to);
    if (node->search == search->router->search && node->cost <= cost)
        return;
    *node = (Node){search->router->search,
                   cost,
                   parent,
                   .occupied = step.occupant != NULL,
                   .direction = (uint8_t)step.direction,
                   .size = (uint8_t)step.size};
    int32_t left = int_max(0, hex_distance(step.to, search->goal) - search->within);
    int32_t estimate = cost <= search->walker->thorough ? cost : cost + left;
    heap_push(search->router, (Opening){estimate, left, step.to});
}

static void search_begin(Search *search, Hex from)
{
    search->router = search->world->scratch->router;
    search->router->search++;
    search->router->heap.count = 0;
    reach(search, from, 0, (Step){from, .size = search->walker->size});
}

static Step step_at(const Search *search, Hex tile)
{
    Step step = step_start(search->world, search->walker, tile, 0);
    step.size = node_at(search->router, tile)->size;
    return step;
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

/* Settles tiles until it comes to a free one. False when there are no more. */
static bool search_next(Search *search, Opening *opening)
{
    while (search->router->heap.count && search->visits < MAX_ROUTE_VISITS &&
           world_burn(search->world, 4 * HEX_DIRECTIONS)) {
        *opening = heap_pop(search->router);
        Node *node = node_at(search->router, opening->tile);
        if (node->closed)
            continue;
        node->closed = true;
        search->visits++;
        Step last = step_at(search, opening->tile);
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Step step = stride(search->world, search->walker, &last, direction);
            if (step.cost && !(search->shy && betrays(search, step.to)))
                reach(search, opening->tile, node->cost + step.cost, step);
        }
        if (!node->occupied)
            return true;
    }
    return false;
}

static void trace_back(const Search *search, Hex from, Hex end, Route *route)
{
    int32_t length = 0;
    for (Hex tile = end; !hex_equal(tile, from); tile = node_at(search->router, tile)->parent)
        length++;
    route->count = int_min(length, MAX_ROUTE_STEPS);
    route->cost = node_at(search->router, end)->cost;
    for (Hex tile = end, parent; length-- > 0; tile = parent) {
        const Node *node = node_at(search->router, tile);
        parent = node->parent;
        Step last = step_at(search, parent);
        if (length < MAX_ROUTE_STEPS)
            route->items[length] = stride(search->world, search->walker, &last, node->direction);
    }
}

/* A player's piece goes round watched tiles, if it gets there in this turn all the same. */
static bool find_unseen(Search search, Hex from, Route *route)
{
    const Piece *piece = search.walker->piece;
    if (!search.world->scenario->cones || !piece || !team_is_players(piece->team))
        return false;
    search.shy = true;
    search_begin(&search, from);
    Opening opening;
    while (search_next(&search, &opening) && opening.estimate <= travel_budget(piece)) {
        if (opening.left == 0) {
            route->arrives = true;
            trace_back(&search, from, opening.tile, route);
            return true;
        }
    }
    return false;
}

void route_find(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                Route *route)
{
    Search search = {world, walker, .goal = goal, .within = within};
    if (find_unseen(search, from, route))
        return;
    search_begin(&search, from);
    Opening nearest = {.left = INT32_MAX, .tile = from}, opening;
    while (nearest.left > 0 && search_next(&search, &opening)) {
        if (opening.left < nearest.left)
            nearest = opening;
    }
    route->arrives = nearest.left == 0;
    trace_back(&search, from, nearest.tile, route);
}

static void flood(Search search, int32_t budget, FloodVisitor *visit, void *context)
{
    search_begin(&search, search.goal);
    Opening opening;
    while (search_next(&search, &opening) && opening.estimate <= budget &&
           visit(context, opening.tile)) {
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
