/* Which names would pass for each other, by letter case or by look (Unicode's TS #39, from ICU).
 *
 * No one folding can say. "Ian" is "ian" by case and "lan" by look, yet those two differ. So a name
 * has two folds, and two names are alike if they share any. */
#ifndef SKEP_HOST_LIKENESS_H
#define SKEP_HOST_LIKENESS_H

#include "protocol/hash.h"
#include "protocol/name.h"

enum { NAME_FOLDS = 2 };

/* They may be equal. */
typedef struct Likeness {
    Hash folds[NAME_FOLDS];
} Likeness;

Likeness likeness_of(const Name *name);

#endif
