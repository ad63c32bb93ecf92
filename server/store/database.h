/* The SQLite database, used from one thread at a time. Its calls block: writer.h puts them on a
 * thread of their own. */
#ifndef SKEP_STORE_DATABASE_H
#define SKEP_STORE_DATABASE_H

#include "host/storage.h"

typedef struct Database Database;
typedef STAILQ_HEAD(CallQueue, StoreCall) CallQueue;

/* Opens FOLDER/skep.db, making both if need be, and keeps any other server out of the folder until
 * it is closed. Applies the migrations that the database lacks, after a backup. One that is not
 * Skep's, is damaged or is from a newer version is refused untouched. */
Err database_open(const char *folder, Database **database, Fault *fault);
/* An empty database that is gone once it is closed. */
Database *database_open_in_memory(void);
void database_close(Database *database);

/* Performs the writes in one transaction, and then the reads. If that transaction fails, each write
 * is tried alone, so that one cannot fail the rest. Sets each call's fault, and does not call its
 * `done`. Says whether any was a write. */
bool database_perform_all(Database *database, const CallQueue *calls);
Err database_perform(Database *database, StoreCall *call);

#endif
