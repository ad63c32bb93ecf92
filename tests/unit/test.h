/* cmocka, with the headers that it needs before it. */
#ifndef SKEP_TESTS_TEST_H
#define SKEP_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **unused_state __attribute__((unused)))

#define assert_contains(text, part)                      \
    do {                                                 \
        if (!strstr(text, part))                         \
            fail_msg("\"%s\" lacks \"%s\"", text, part); \
    } while (0)

/* How many cases a property runs: a sample, or the full count under `tests/run.sh --long`. */
static inline int32_t test_cases(int32_t sample, int32_t full)
{
    return getenv("SKEP_TEST_LONG") ? full : sample;
}

/* A seeded number from 0 to bound - 1 (SplitMix64). */
static inline int32_t test_random(uint64_t *seed, int32_t bound)
{
    uint64_t bits = *seed += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int32_t)((bits ^ bits >> 31) % (uint64_t)bound);
}

#endif
