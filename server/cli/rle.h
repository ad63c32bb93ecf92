/* Golly's RLE files, for two-state patterns under the rules that a meadow can have. */
#ifndef SKEP_CLI_RLE_H
#define SKEP_CLI_RLE_H

#include "sim/world/life.h"

enum { MAX_RLE_BYTES = 16 * 1024 * 1024 };

/* One dimension of a grid. Where Golly's has no bound, MAX_MAP_SIDE tiles of it are kept. */
typedef struct Axis {
    bool bounded;
    int32_t size;
    int32_t first; /* Golly's coordinate of the first column or row */
} Axis;

typedef struct Pattern {
    LifeRule rule;
    bool torus;
    Axis x, y;
    /* Golly's column is our q. Its rows run against our r, which makes its hexagon ours. */
    Layer cells;
} Pattern;

/* Places the cells where Golly does. A refusal names the line. The caller frees `cells` even then.
 */
Err rle_read(Bytes text, Pattern *pattern, Fault *fault);
/* Crops to the live cells, and notes where they were as Golly's extended RLE does. */
void rle_write(const Pattern *pattern, Buffer *out);

#endif
