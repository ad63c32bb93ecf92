/* Copies of the database, made on a connection of their own while the server runs. */
#ifndef SKEP_STORE_BACKUP_H
#define SKEP_STORE_BACKUP_H

#include <stdatomic.h>

#include "protocol/error.h"

#define POSTGRES_BACKUPS "Back PostgreSQL up with its own pg_dump or pg_basebackup."

/* Until a copy is whole, its name has this and six letters after it. */
#define DRAFT_MARK ".draft-"

/* Copies FOLDER/skep.db as it is at one moment, to a private file that appears only once it is
 * whole and synced. It never overwrites. It gives up soon after `*stop`, which may be NULL, is set.
 */
Err backup_make(const char *folder, const char *target, atomic_bool *stop, Fault *fault);

#endif
