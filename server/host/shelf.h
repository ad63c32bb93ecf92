/* The packs in memory: the one that is installed now, and any earlier ones that a match, a run or a
 * board has named since the start. Only an operator can add to their number, so none is dropped. */
#ifndef SKEP_HOST_SHELF_H
#define SKEP_HOST_SHELF_H

#include "host/core.h"

/* Is given a pack that lasts as long as the host, or else NULL and a fault. */
typedef void PackTaker(void *context, const Pack *pack, const Fault *fault);

void shelf_init(Host *host);
/* Finds a pack in memory, and then calls at once, or else in the store. */
void shelf_fetch(Host *host, const Hash *hash, PackTaker *take, void *context);
/* Of a pack that was fetched, in a language of the installed one. It is written once, since that
 * takes milliseconds. */
Bytes shelf_catalogue(const Host *host, const Pack *pack, Language language);
void shelf_free(Host *host);

#endif
