/* Life-like rules on a layer, in which a tile that is not zero is alive. The meadow and
 * `skepd meadow` both step with this. */
#ifndef SKEP_SIM_WORLD_LIFE_H
#define SKEP_SIM_WORLD_LIFE_H

#include "protocol/error.h"
#include "protocol/layer.h"
#include "sim/kernel/rules.h"

/* Reads "B3/S23", for the eight neighbours of the q, r lattice, or "B2/S34H" for the six of a hex,
 * in either case. B0 is refused, since nothing would ever be quiet. */
Err life_rule_read(Bytes text, LifeRule *rule, Fault *fault);

typedef struct Life {
    LifeRule rule;
    const Layer *cells;
    bool torus; /* otherwise all beyond the edges is dead */
    /* Told each visited tile's next state. It must not write to `cells`. */
    void (*on_next)(void *context, Hex tile, bool alive);
    void *context;
} Life;

/* Visits every tile whose next state can depend on the given chunks, which may repeat: those
 * chunks and their neighbours, once each, in order. Gives the number of chunks visited. */
int32_t life_sweep(const Life *life, const int32_t *chunks, int32_t count);

#endif
