/* Golly's RLE files, for two-state patterns under the rules that a meadow can have. */
#ifndef SKEP_CLI_RLE_H
#define SKEP_CLI_RLE_H

#include "cli/pattern.h"

enum { MAX_RLE_BYTES = 16 * 1024 * 1024 };

/* Places the cells where Golly does. A refusal names the line. The caller frees it even then. */
Err rle_read(Bytes text, Pattern *pattern, Fault *fault);
/* Crops to the live cells, and notes where they were as Golly's extended RLE does. */
void rle_write(const Pattern *pattern, Buffer *out);

#endif
