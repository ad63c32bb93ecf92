/* Tile q of a row is its bit q + 1. A border of one cell runs all round, which is dead, or on a
 * torus repeats the far edge. */
#include "cli/dish.h"

#include <string.h>

enum { WORD_BITS = 64, RUN_TILES = 32 };

static LifeStep *fastest_step(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return life_step_avx512;
    if (__builtin_cpu_supports("avx2"))
        return life_step_avx2;
#endif
    return life_step;
}

/* `r` may be one past either edge. */
static uint64_t *row_of(const Dish *dish, uint64_t *cells, int32_t r)
{
    return cells + 1 + (ptrdiff_t)(r + 1) * dish->stride;
}

static uint64_t bit_of(const uint64_t *row, uint32_t bit)
{
    return row[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static void draw_border(const Dish *dish, uint64_t *cells)
{
    const uint32_t width = (uint32_t)dish->pattern->x.size, east = width + 1;
    const int32_t height = dish->pattern->y.size, stride = dish->stride;
    const uint64_t torus = dish->pattern->torus, inside = ~(UINT64_MAX << east % WORD_BITS);
    uint64_t *first = row_of(dish, cells, 0), *past = row_of(dish, cells, height);
    for (uint64_t *row = first; row < past; row += stride) {
        uint64_t west_edge = bit_of(row, 1) & torus, east_edge = bit_of(row, width) & torus;
        row[0] = (row[0] & ~(uint64_t)1) | east_edge;
        row[stride - 1] = (row[stride - 1] & inside) | west_edge << east % WORD_BITS;
    }
    for (int32_t i = 0; i < stride; i++) {
        first[i - stride] = torus ? past[i - stride] : 0;
        past[i] = torus ? first[i] : 0;
    }
}

Dish dish_of(Pattern *pattern)
{
    Extent extent = pattern->cells.extent;
    Dish dish = {pattern, fastest_step(), (extent.width + 1) / WORD_BITS + 1};
    size_t words = (size_t)(extent.height + 2) * (size_t)dish.stride + LIFE_BLOCK + 2;
    dish.cells = memory_new(words, sizeof(uint64_t));
    dish.spare = memory_new(words, sizeof(uint64_t));
    for (int32_t r = 0; r < extent.height; r++) {
        for (int32_t bit = 0; bit <= extent.width; bit += RUN_TILES) {
            uint64_t run;
            layer_box_above(&pattern->cells, (Hex){bit - 1, r}, (Extent){RUN_TILES, 1}, 0, &run);
            row_of(&dish, dish.cells, r)[bit / WORD_BITS] |= (run & UINT32_MAX) << bit % WORD_BITS;
        }
    }
    draw_border(&dish, dish.cells);
    return dish;
}

void dish_close(Dish *dish)
{
    Layer *cells = &dish->pattern->cells;
    layer_free(cells);
    for (int32_t r = 0; r < cells->extent.height; r++) {
        for (int32_t word = 0; word < dish->stride; word++) {
            for (uint64_t left = row_of(dish, dish->cells, r)[word]; left;)
                layer_set(cells, (Hex){word * WORD_BITS + bits_take(&left) - 1, r}, 1);
        }
    }
    free(dish->cells);
    free(dish->spare);
}

bool dish_step(Dish *dish)
{
    uint64_t *before = dish->cells, *after = dish->spare;
    int32_t words = dish->pattern->y.size * dish->stride;
    dish->step(dish->pattern->rule, row_of(dish, before, 0), dish->stride,
               (words + LIFE_BLOCK - 1) / LIFE_BLOCK * LIFE_BLOCK, row_of(dish, after, 0));
    draw_border(dish, after);
    dish->cells = after;
    dish->spare = before;
    return memcmp(row_of(dish, before, 0), row_of(dish, after, 0), (size_t)words * sizeof *after) !=
           0;
}

bool dish_is_at_open_edge(const Dish *dish)
{
    const Axis *x = &dish->pattern->x, *y = &dish->pattern->y;
    uint64_t found = 0;
    for (int32_t r = 0; !x->bounded && r < y->size; r++) {
        const uint64_t *row = row_of(dish, dish->cells, r);
        found |= bit_of(row, 1) | bit_of(row, (uint32_t)x->size);
    }
    for (int32_t i = 0; !y->bounded && i < dish->stride; i++)
        found |= row_of(dish, dish->cells, 0)[i] | row_of(dish, dish->cells, y->size - 1)[i];
    return found != 0;
}
