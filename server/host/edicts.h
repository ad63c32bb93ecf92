/* What an admin's act, a new name or a deleted campaign does to the sessions and matches in memory.
 * The node that commits an edict enforces it at once, and the others at their next beat. */
#ifndef SKEP_HOST_EDICTS_H
#define SKEP_HOST_EDICTS_H

#include "host/session.h"

Edict edict_of(const char *act);
/* Gives the number of sessions that it has closed or told. `author` is spared, and may be NULL. An
 * act that only a later version knows does nothing. */
int32_t edict_enforce(Host *host, const Edict *edict, const Session *author);

#endif
