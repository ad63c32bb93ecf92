/* Tile q of a row is its bit q + 1. A border of one cell runs all round, which is dead. Only
 * while a torus advances does it repeat the far edge. */
#include "cli/pattern.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64 };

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

void pattern_clear(Pattern *pattern)
{
    pattern->step = fastest_step();
    pattern->stride = (pattern->x.size + 1) / WORD_BITS + 1;
    size_t words = (size_t)(pattern->y.size + 2) * (size_t)pattern->stride + LIFE_BLOCK + 2;
    pattern->cells = memory_new(words, sizeof(uint64_t));
    pattern->spare = memory_new(words, sizeof(uint64_t));
}

void pattern_free(Pattern *pattern)
{
    free(pattern->cells);
    free(pattern->spare);
}

/* `r` may be one past either edge. */
static uint64_t *row_of(const Pattern *pattern, int32_t r)
{
    return pattern->cells + 1 + (ptrdiff_t)(r + 1) * pattern->stride;
}

static uint64_t bit_of(const uint64_t *row, uint32_t bit)
{
    return row[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

/* The bits of a word that come before this one of the row. */
static uint64_t bits_before(uint32_t bit)
{
    return ~(UINT64_MAX << bit % WORD_BITS);
}

void pattern_sow(Pattern *pattern, Hex first, int32_t length)
{
    uint64_t *row = row_of(pattern, first.r);
    uint32_t start = (uint32_t)first.q + 1, end = start + (uint32_t)length;
    uint64_t from_start = ~bits_before(start);
    for (uint32_t word = start / WORD_BITS; word < end / WORD_BITS; word++) {
        row[word] |= from_start;
        from_start = UINT64_MAX;
    }
    row[end / WORD_BITS] |= from_start & bits_before(end);
}

bool pattern_is_alive(const Pattern *pattern, Hex tile)
{
    return bit_of(row_of(pattern, tile.r), (uint32_t)tile.q + 1);
}

int32_t pattern_population(const Pattern *pattern)
{
    int32_t population = 0;
    for (int32_t i = 0; i < pattern->y.size * pattern->stride; i++)
        population += __builtin_popcountll(row_of(pattern, 0)[i]);
    return population;
}

/* Copies the far edges into the border, or with `joins` false clears it. */
static void draw_border(const Pattern *pattern, bool joins)
{
    const uint32_t width = (uint32_t)pattern->x.size, east = width + 1;
    const int32_t stride = pattern->stride;
    const uint64_t inside = bits_before(east);
    uint64_t *first = row_of(pattern, 0), *past = row_of(pattern, pattern->y.size);
    for (uint64_t *row = first; row < past; row += stride) {
        uint64_t west_edge = bit_of(row, 1) & joins, east_edge = bit_of(row, width) & joins;
        row[0] = (row[0] & ~(uint64_t)1) | east_edge;
        row[stride - 1] = (row[stride - 1] & inside) | west_edge << east % WORD_BITS;
    }
    for (int32_t i = 0; i < stride; i++) {
        first[i - stride] = joins ? past[i - stride] : 0;
        past[i] = joins ? first[i] : 0;
    }
}

static bool is_at_open_edge(const Pattern *pattern)
{
    const Axis *x = &pattern->x, *y = &pattern->y;
    uint64_t found = 0;
    for (int32_t r = 0; !x->bounded && r < y->size; r++)
        found |= bit_of(row_of(pattern, r), 1) | bit_of(row_of(pattern, r), (uint32_t)x->size);
    for (int32_t i = 0; !y->bounded && i < pattern->stride; i++)
        found |= row_of(pattern, 0)[i] | row_of(pattern, y->size - 1)[i];
    return found != 0;
}

/* Gives whether anything changed. */
static bool step(Pattern *pattern)
{
    const int32_t words = pattern->y.size * pattern->stride;
    const uint64_t *before = row_of(pattern, 0);
    uint64_t *cells = pattern->cells;
    pattern->cells = pattern->spare;
    pattern->spare = cells;
    uint64_t *after = row_of(pattern, 0);
    pattern->step(pattern->rule, before, pattern->stride,
                  (words + LIFE_BLOCK - 1) / LIFE_BLOCK * LIFE_BLOCK, after);
    draw_border(pattern, pattern->torus);
    return memcmp(before, after, (size_t)words * sizeof *after) != 0;
}

int32_t pattern_advance(Pattern *pattern, int32_t generations)
{
    int32_t done = 0;
    draw_border(pattern, pattern->torus);
    while (done < generations && !is_at_open_edge(pattern))
        done = step(pattern) ? done + 1 : generations;
    draw_border(pattern, false);
    return done;
}
