/* What the simulation's benchmarks share: the scenarios of stages.json, and two gauges. */
#ifndef SKEP_TESTS_BENCH_STAGE_H
#define SKEP_TESTS_BENCH_STAGE_H

#include "pack/pack.h"
#include "sim/inside.h"

/* The standard pack with those scenarios. */
Pack *stage_pack(void);
Setup stage_setup(const Pack *pack, const char *scenario, int32_t seed);
/* Puts a piece of seat 0, or of the wild, on the board. */
const Piece *stage_place(World *world, const char *kind, int32_t team, Hex tile);
/* A number that the program was given. */
int32_t stage_number(const char *argument);

double processor_ms(void);
/* All that is allocated now. */
double heap_kib(void);

#endif
