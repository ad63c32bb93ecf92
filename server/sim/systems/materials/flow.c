/* How grains and liquids move. Each lies on the ground and on whatever is denser, and runs to the
 * neighbours where its own surface would be lower by more than its slope.
 *
 * Every move lowers the sum of the squares of that material's levels, and leaves denser ones alone.
 * So a closed basin always comes to rest. */
#include "sim/systems/materials/steps.h"

/* One material, as it is flowing. */
typedef struct Current {
    const Pass *pass;
    Window *window;
    const MaterialDef *def;
    LayerId layer;
    int16_t *floor; /* what it lies on, by cell */
    uint8_t *depth;
} Current;

static int32_t level_at(const Current *current, Cell cell)
{
    return current->floor[cell] + current->depth[cell];
}

static inline bool takes_more(const Current *current, Cell cell)
{
    return (current->depth[cell] < MAX_DEPTH) &
           !window_is_dam(current->window, current->pass, cell);
}

static void move_one(const Current *current, Cell from, Cell to)
{
    current->depth[from]--;
    current->depth[to]++;
}

/* Shares out the drops to all lower neighbours at once, so that no direction is favoured. Which
 * neighbours those are cannot be predicted, so the loops do not branch on it. */
static bool spill(const Current *current, Cell cell, const int32_t *drops, int32_t first)
{
    enum { SHARE_BITS = 16 };
    int32_t excess[HEX_DIRECTIONS], sharers = 1, total = 0, greatest = 0;
#pragma GCC unroll 6
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        excess[direction] = int_max(0, drops[direction] - current->def->slope) *
                            takes_more(current, cell + cell_steps[direction]);
        total += excess[direction];
        sharers += excess[direction] > 0;
        greatest = int_max(greatest, excess[direction]);
    }
    if (!total)
        return false;
    int32_t leaving = int_min(total / sharers, int_min(current->depth[cell], current->def->flow));
    int32_t portion = (leaving << SHARE_BITS) / total, moved = 0;
#pragma GCC unroll 6
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        uint8_t *next = &current->depth[cell + cell_steps[direction]];
        int32_t share = int_min(excess[direction] * portion >> SHARE_BITS, MAX_DEPTH - *next);
        *next = (uint8_t)(*next + share);
        moved += share;
    }
    current->depth[cell] = (uint8_t)(current->depth[cell] - moved);
    if (!moved) {
        while (excess[first % HEX_DIRECTIONS] != greatest)
            first++;
        move_one(current, cell, cell + cell_steps[first % HEX_DIRECTIONS]);
    }
    return true;
}

/* Between neighbours alone, a liquid would rest on a slope of one measure a tile. So its last
 * measure runs on over a flat, to where it is lower. Gives how far it went, or 0. */
static int32_t skim(const Current *current, Cell start, const int32_t *drops, int32_t first)
{
    int32_t flat = level_at(current, start) - 1;
    for (int32_t i = 0; i < HEX_DIRECTIONS; i++) {
        int32_t direction = (first + i) % HEX_DIRECTIONS, stride = cell_steps[direction], far = 1;
        if (drops[direction] != 1)
            continue;
        while (far < FLOW_REACH && level_at(current, start + far * stride) == flat)
            far++;
        bool open = level_at(current, start + far * stride) < flat;
        for (int32_t step = 1; open && step <= far; step++)
            open = takes_more(current, start + step * stride);
        if (open) {
            move_one(current, start, start + far * stride);
            return far;
        }
    }
    return 0;
}

/* Gives how far from the tile anything changed, or 0. */
static int32_t flow_tile(const Current *current, Hex place, int32_t beat)
{
    Cell cell = cell_at(place.q, place.r);
    int32_t level = level_at(current, cell), drops[HEX_DIRECTIONS], most = 0;
#pragma GCC unroll 6
    for (int32_t direction = 0; direction < HEX_DIRECTIONS; direction++) {
        drops[direction] = level - level_at(current, cell + cell_steps[direction]);
        most = int_max(most, drops[direction]);
    }
    int32_t slope = current->def->slope;
    if (most < slope || (most == slope && slope != 1))
        return 0;
    int32_t first = (beat + place.q + 2 * place.r) % HEX_DIRECTIONS;
    if (most > slope && spill(current, cell, drops, first))
        return 1;
    return slope == 1 ? skim(current, cell, drops, first) : 0;
}

static ALWAYS_INLINE void raise_floor(int16_t *restrict floor, const uint8_t *restrict depth,
                                      int32_t scale)
{
#pragma GCC unroll 4
    for (Cell cell = 0; cell < WINDOW_CELLS; cell++)
        floor[cell] = (int16_t)(floor[cell] + depth[cell] * scale);
}

/* A tile that is woken ahead of the sweep is reached in this one, just as if all were awake. The
 * sweep changes its direction with each beat, since it carries matter along with it. */
static void sweep(const Current *current, int32_t beat)
{
    Window *window = current->window;
    Marks *wakes = &window->wakes[STIR_FLOW];
    int32_t flip = beat % 2 ? CHUNK_SIDE - 1 : 0;
    for (int32_t row = 0; row < CHUNK_SIDE; row++) {
        int32_t r = row ^ flip;
        const uint32_t *woken = &wakes->rows[r + MARKS_MARGIN];
        for (uint32_t ahead = UINT16_MAX;;) {
            uint32_t left = ahead & (window->awake.rows[r] | *woken >> MARKS_MARGIN) &
                            chunk_row_filled(sheet_row(current->depth, cell_at(0, r)));
            if (!left)
                break;
            Hex place = {flip ? 31 - __builtin_clz(left) : __builtin_ctz(left), r};
            ahead &= flip ? (1U << place.q) - 1 : ~1U << place.q;
            int32_t reach = flow_tile(current, place, beat);
            if (!reach)
                continue;
            marks_add(&window->changed, place, reach);
            marks_add(wakes, place, reach + FLOW_REACH);
            window->edited |= 1U << current->layer;
            window->fuel += TILE_FUEL;
        }
    }
}

bool flow_may_start(const World *world, int32_t chunk, const TileSet *tiles)
{
    EACH_ITEM (Ref, material, world->rules->strata) {
        const uint8_t *depth =
            layer_chunk(&world->state.layers[0][material_layer(*material)], chunk);
        if (!depth || !DEF(world->rules, materials, *material)->flow)
            continue;
        for (int32_t r = 0; r < CHUNK_SIDE; r++) {
            if (tiles->rows[r] & chunk_row_filled(chunk_row(depth, r)))
                return true;
        }
    }
    return false;
}

void flow_step(const Pass *pass, Window *window)
{
    const Rules *rules = pass->world->rules;
    window_load(window, pass->world, FLOW_REACH);
    EACH_ITEM (Ref, material, rules->strata)
        window_load_layer(window, pass->world, material_layer(*material), FLOW_REACH);
    if (!window_materials(window))
        return;
    window_load_layer(window, pass->world, LAYER_HEIGHT, FLOW_REACH);
    int16_t floor[WINDOW_CELLS] = {0};
    if (window->loaded >> LAYER_HEIGHT & 1)
        raise_floor(floor, window->sheets[LAYER_HEIGHT], MEASURES_PER_STEP);

    const uint8_t *below = NULL;
    EACH_ITEM (Ref, material, rules->strata) {
        if (!(window_materials(window) & material_bit(*material)))
            continue;
        LayerId layer = material_layer(*material);
        Current current = {pass,  window, DEF(rules, materials, *material),
                           layer, floor,  window->sheets[layer]};
        if (below)
            raise_floor(floor, below, 1);
        if (current.def->flow)
            sweep(&current, pass->beat);
        below = current.depth;
    }
}
