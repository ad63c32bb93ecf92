#include "sim/world/life.h"

#include <string.h>

enum { MAX_NEIGHBOURS = 8 };

static bool take(Bytes *text, const char *either)
{
    if (!text->size || !text->data[0] || !strchr(either, text->data[0]))
        return false;
    text->data++;
    text->size--;
    return true;
}

static uint16_t take_counts(Bytes *text)
{
    uint16_t mask = 0;
    while (take(text, "012345678"))
        mask |= 1U << (text->data[-1] - '0');
    return mask;
}

Err life_rule_read(Bytes text, LifeRule *rule, Fault *fault)
{
    Bytes rest = text;
    bool well_formed = take(&rest, "Bb");
    rule->born = take_counts(&rest);
    well_formed = well_formed && take(&rest, "/") && take(&rest, "Ss");
    rule->survives = take_counts(&rest);
    rule->hexagonal = take(&rest, "Hh");
    if (!well_formed || rest.size)
        return fault_set(fault, ERR_MALFORMED, "\"%.*s\" is not a rule like B3/S23 or B2/S34H.",
                         BYTES_ARG(text));
    if (rule->hexagonal && (rule->born | rule->survives) >> (HEX_DIRECTIONS + 1))
        return fault_set(fault, ERR_MALFORMED, "\"%.*s\" counts more than a hex's six neighbours.",
                         BYTES_ARG(text));
    if (rule->born & 1)
        return fault_set(fault, ERR_UNSUPPORTED, "\"%.*s\" has B0, which is not supported.",
                         BYTES_ARG(text));
    return ERR_NONE;
}

/* 64 sums at once, of up to three bits each. */
typedef struct Sum {
    uint64_t ones, twos;
} Sum;

static ALWAYS_INLINE Sum add(uint64_t a, uint64_t b, uint64_t c)
{
    return (Sum){a ^ b ^ c, (a & b) | ((a ^ b) & c)};
}

static ALWAYS_INLINE uint64_t west_of(const uint64_t *word)
{
    return word[0] << 1 | word[-1] >> 63;
}

static ALWAYS_INLINE uint64_t east_of(const uint64_t *word)
{
    return word[0] >> 1 | word[1] << 63;
}

/* Any rule is the exclusive or of some products of a cell and the bits of its count. A term is all
 * ones if that product is among them, and is indexed by count and then by the cell. */
typedef struct Polynomial {
    uint64_t terms[MAX_NEIGHBOURS + 1][2];
} Polynomial;

/* Each bit becomes the exclusive or of those whose number is a part of its own. */
static uint32_t sum_over_parts(uint32_t bits)
{
    bits ^= (bits & 0x5555) << 1;
    bits ^= (bits & 0x3333) << 2;
    bits ^= (bits & 0x0f0f) << 4;
    return bits ^ (bits & 0x00ff) << 8;
}

static Polynomial polynomial_of(LifeRule rule)
{
    uint32_t dead = sum_over_parts(rule.born), live = sum_over_parts(rule.born ^ rule.survives);
    Polynomial polynomial;
    for (int32_t count = 0; count <= MAX_NEIGHBOURS; count++) {
        polynomial.terms[count][0] = -(uint64_t)(dead >> count & 1);
        polynomial.terms[count][1] = -(uint64_t)(live >> count & 1);
    }
    return polynomial;
}

static ALWAYS_INLINE uint64_t next_word(const Polynomial *rule, bool hexagonal,
                                        const uint64_t *word, ptrdiff_t stride)
{
    const uint64_t *north = word - stride, *south = word + stride;
    Sum upper = add(*north, east_of(north), west_of(word));
    Sum lower = add(*south, west_of(south), east_of(word));
    Sum corners = hexagonal ? (Sum){0} : add(west_of(north), east_of(south), 0);
    Sum low = add(upper.ones, lower.ones, corners.ones);
    Sum middle = add(upper.twos, lower.twos, low.twos);
    Sum twos = add(middle.ones, corners.twos, 0), fours = add(middle.twos, twos.twos, 0);
#define TERM(count) (rule->terms[count][0] ^ (*word & rule->terms[count][1]))
#define PAIR(count) (TERM(count) ^ (low.ones & TERM((count) + 1)))
    uint64_t from_six = hexagonal ? TERM(6) : PAIR(6);
    return PAIR(0) ^ (twos.ones & PAIR(2)) ^ (fours.ones & (PAIR(4) ^ (twos.ones & from_six))) ^
           (fours.twos & TERM(8));
#undef PAIR
#undef TERM
}

/* The inner loops are of a fixed length, so the compiler makes vector code of them. */
static ALWAYS_INLINE void step(LifeRule rule, const uint64_t *restrict cells, int32_t stride,
                               int32_t words, uint64_t *restrict next)
{
    const Polynomial polynomial = polynomial_of(rule);
    for (ptrdiff_t block = 0; rule.hexagonal && block < words; block += LIFE_BLOCK) {
        for (ptrdiff_t i = 0; i < LIFE_BLOCK; i++)
            next[block + i] = next_word(&polynomial, true, cells + block + i, stride);
    }
    for (ptrdiff_t block = 0; !rule.hexagonal && block < words; block += LIFE_BLOCK) {
        for (ptrdiff_t i = 0; i < LIFE_BLOCK; i++)
            next[block + i] = next_word(&polynomial, false, cells + block + i, stride);
    }
}

void life_step(LifeRule rule, const uint64_t *restrict cells, int32_t stride, int32_t words,
               uint64_t *restrict next)
{
    step(rule, cells, stride, words, next);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) void life_step_avx2(LifeRule rule, const uint64_t *restrict cells,
                                                    int32_t stride, int32_t words,
                                                    uint64_t *restrict next)
{
    step(rule, cells, stride, words, next);
}

__attribute__((target("avx512f"))) void life_step_avx512(LifeRule rule,
                                                         const uint64_t *restrict cells,
                                                         int32_t stride, int32_t words,
                                                         uint64_t *restrict next)
{
    step(rule, cells, stride, words, next);
}
#endif

void life_step_chunk(LifeRule rule, const Layer *cells, int32_t chunk, uint64_t next[CHUNK_SIDE])
{
    enum { BORDER = 2 }; /* the row beyond the chunk, and the word that is read beyond that */
    Hex corner = chunk_tile(cells->extent, chunk, 0);
    uint64_t rows[CHUNK_SIDE + 2 * BORDER] = {0};
    layer_box_above(cells, hex_subtract(corner, (Hex){1, 1}),
                    (Extent){CHUNK_SIDE + 2, CHUNK_SIDE + 2}, 0, rows + BORDER - 1);
    uint64_t any = 0;
    for (int32_t r = 0; r < COUNT_OF(rows); r++)
        any |= rows[r];
    if (!any) {
        memset(next, 0, CHUNK_SIDE * sizeof *next);
        return;
    }
    life_step(rule, rows + BORDER, 1, CHUNK_SIDE, next);
    for (int32_t r = 0; r < CHUNK_SIDE; r++)
        next[r] = next[r] >> 1 & UINT16_MAX;
}
