#include "sim/world/route.h"

#include "sim/world/piece.h"

typedef struct Node {
    uint64_t search; /* the rest is stale unless this is the router's */
    int32_t cost;
    Hex parent;
    bool closed, occupied;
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

Walker walker_of(const World *world, const Piece *piece)
{
    const KindDef *kind = piece_kind(world, piece);
    return (Walker){kind->mode, knower_of(piece), kind->slight ? NULL : piece};
}

static int32_t ground_cost(const World *world, const Walker *walker, Hex from, Hex to)
{
    const TerrainDef *terrain = known_terrain(world, walker->knower, to);
    if (!terrain)
        return extent_holds(world->state.extent, to);
    int32_t cost = terrain->cost[walker->mode - 1];
    if (!cost || !known_terrain(world, walker->knower, from))
        return cost;
    int32_t climb = DEF(world->rules, modes, walker->mode)->climb;
    int32_t rise =
        known_height(world, walker->knower, to) - known_height(world, walker->knower, from);
    return rise > climb ? 0 : cost + int_max(0, -rise - climb);
}

Step route_step(const World *world, const Walker *walker, Hex from, int32_t direction)
{
    const ModeDef *mode = DEF(world->rules, modes, walker->mode);
    Step step = {hex_step(from, direction, 1)};
    step.cost = ground_cost(world, walker, from, step.to);
    const TerrainDef *barrier = step.cost ? NULL : known_terrain(world, walker->knower, step.to);
    if (barrier && barrier->gap && mode->jumps &&
        !(walker->piece && known_solid(world, walker->knower, step.to))) {
        step.to = hex_step(from, direction, 2);
        step.cost = ground_cost(world, walker, from, step.to);
        step.cost += step.cost > 0;
    }
    const Piece *solid = walker->piece ? known_solid(world, walker->knower, step.to) : NULL;
    if (step.cost && solid && solid != walker->piece) {
        step.occupant = solid;
        if (!mode->passes_friends || solid->team != walker->piece->team)
            step.cost = 0;
    }
    return step;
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
    *node = (Node){search->router->search, cost, parent, .occupied = step.occupant != NULL};
    int32_t left = int_max(0, hex_distance(step.to, search->goal) - search->within);
    heap_push(search->router, (Opening){cost + left, left, step.to});
}

static void search_begin(Search *search, Hex from)
{
    search->router = search->world->scratch->router;
    search->router->search++;
    search->router->heap.count = 0;
    reach(search, from, 0, (Step){from});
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
        for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
            Step step = route_step(search->world, search->walker, opening->tile, direction);
            if (step.cost)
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
        parent = node_at(search->router, tile)->parent;
        if (length < MAX_ROUTE_STEPS)
            route->items[length] =
                route_step(search->world, search->walker, parent, hex_direction(parent, tile));
    }
}

void route_find(const World *world, const Walker *walker, Hex from, Hex goal, int32_t within,
                Route *route)
{
    Search search = {world, walker, .goal = goal, .within = within};
    search_begin(&search, from);
    Opening nearest = {.left = INT32_MAX, .tile = from}, opening;
    while (nearest.left > 0 && search_next(&search, &opening)) {
        if (opening.left < nearest.left)
            nearest = opening;
    }
    route->arrives = nearest.left == 0;
    trace_back(&search, from, nearest.tile, route);
}

void route_flood(const World *world, const Walker *walker, Hex from, int32_t budget,
                 FloodVisitor *visit, void *context)
{
    Search search = {world, walker, .goal = from, .within = INT32_MAX};
    search_begin(&search, from);
    Opening opening;
    while (search_next(&search, &opening) && opening.estimate <= budget &&
           visit(context, opening.tile)) {
    }
}
