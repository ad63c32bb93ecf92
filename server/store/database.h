/* A connection to SQLite or PostgreSQL, used from one thread at a time. Its calls block: writer.h
 * puts them on threads of their own. */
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
/* Connects to PostgreSQL, which other servers may be using, and applies the migrations that it
 * lacks. A connection that breaks later is made again. No message repeats the URL's password. */
Err database_connect(const char *url, Database **database, Fault *fault);
/* A refusal's message reads on from the name of whatever gave the URL. */
Err database_check_url(const char *url, Fault *fault);
/* One more connection to the same database, or NULL where that would gain nothing. */
Database *database_another(const Database *database);
void database_close(Database *database);

/* Calls of different lanes may be given to different connections, and none then waits for another
 * lane's round trips or locks. */
typedef enum Lane {
    LANE_READ,
    LANE_SHARED, /* all that needs the common lock: writes to what all nodes share */
    LANE_PLAY,   /* other writes to one node's matches, and their loading */
    LANE_COUNT
} Lane;
Lane database_lane(const StoreCall *call);

/* Performs the writes in as few commits as it can, and then the reads. A write that fails does not
 * fail the rest. Sets each call's fault, and does not call its `done`. Says whether any was a
 * write.
 */
bool database_perform_all(Database *database, const CallQueue *calls);
Err database_perform(Database *database, StoreCall *call);

#endif
