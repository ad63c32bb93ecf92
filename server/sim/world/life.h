/* Life-like rules, on 64 cells a word. The meadow and `skepd meadow` both step with this. */
#ifndef SKEP_SIM_WORLD_LIFE_H
#define SKEP_SIM_WORLD_LIFE_H

#include "protocol/error.h"
#include "protocol/layer.h"
#include "sim/kernel/rules.h"

/* Reads "B3/S23", for the eight neighbours of the q, r lattice, or "B2/S34H" for the six of a hex,
 * in either case. B0 is refused, since nothing would ever be quiet. */
Err life_rule_read(Bytes text, LifeRule *rule, Fault *fault);

enum { LIFE_BLOCK = 8 };

/* Writes the next generation of so many words, a multiple of LIFE_BLOCK. A cell's neighbour to the
 * east is the next higher bit, and to the south `stride` words on. It reads `stride` + 1 words
 * beyond either end, and knows of no edges: the caller gives the rows a border. */
typedef void LifeStep(LifeRule rule, const uint64_t *restrict cells, int32_t stride, int32_t words,
                      uint64_t *restrict next);
LifeStep life_step;
#ifdef __x86_64__
/* The same, for a caller that knows the processor to have those instructions. */
LifeStep life_step_avx2, life_step_avx512;
#endif

/* The next generation of a chunk, as bit q of row r. A tile that is not zero is alive, and all
 * beyond the map is dead. */
void life_step_chunk(LifeRule rule, const Layer *cells, int32_t chunk, uint64_t next[CHUNK_SIDE]);

#endif
