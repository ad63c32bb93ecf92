/* The store's threads: one on SQLite, and one for each lane on PostgreSQL. Each takes all the calls
 * that came while it was waiting for the disk, and makes one commit of them, so the cost of a sync
 * is shared by however many matches are playing. */
#ifndef SKEP_STORE_WRITER_H
#define SKEP_STORE_WRITER_H

#include <uv.h>

#include "store/database.h"

typedef struct Writer Writer;

/* The database is the writer's until it stops. It keeps the loop running only while it has calls
 * that were released. */
Writer *writer_start(uv_loop_t *loop, Database *database);
/* The calls that it is given are held until writer_release, so that they share a commit. */
Storage writer_storage(Writer *writer);
void writer_release(Writer *writer);
/* Whether a call has yet to be done. */
bool writer_is_busy(const Writer *writer);
void writer_put_metrics(Writer *writer, Buffer *out);
/* Only when it has no calls. Its memory is freed when the loop next runs. */
void writer_stop(Writer *writer);

#endif
