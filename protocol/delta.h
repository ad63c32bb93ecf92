/* The encoding of a State and of its changes, as docs/views.md describes it. A snapshot is the
 * delta from an empty State, so the wire and the store share one writer and one reader. */
#ifndef SKEP_PROTOCOL_DELTA_H
#define SKEP_PROTOCOL_DELTA_H

#include "protocol/report.h"
#include "protocol/state.h"

typedef ARRAY_OF(Report) Reports;

/* A delta being written. Empty when zeroed. */
typedef struct Delta {
    Batch rows, gone, tiles, events;
    Reports reports; /* the events, for a reader that has no mirror */
} Delta;

/* Each of these adds nothing if nothing differs. A NULL `before` stands for a row that is new, and
 * a NULL chunk is blank. */
void delta_row(Delta *delta, TableId table, const void *before, const void *after);
void delta_chunk(Delta *delta, int32_t plane, LayerId layer, int32_t chunk, const uint8_t *before,
                 const uint8_t *after);
/* As delta_row, for a reader that knows the row as `id`, and may know the fields whose audience is
 * no narrower than `cleared`. */
void delta_row_as(Delta *delta, TableId table, Id id, Audience cleared, const void *before,
                  const void *after);
/* Whether such a reader could tell two rows apart. */
bool rows_differ(TableId table, Audience cleared, const void *before, const void *after);
void delta_gone(Delta *delta, TableId table, Id id);
/* Events come first, and the caller plays each on its piece. `piece` is as for report_write. */
void delta_event(Delta *delta, const Report *report, const Piece *piece);

bool delta_is_empty(const Delta *delta);
void delta_clear(Delta *delta);
void delta_free(Delta *delta);

/* These write a map's header and their own pairs. The caller then writes `more` pairs of its own,
 * such as `t` and `n`. */
void delta_write(const Delta *delta, size_t more, Buffer *out);
void snapshot_write(const State *state, size_t more, Buffer *out);
/* For a delta from an empty State. */
void delta_write_as_snapshot(const Delta *delta, Extent extent, size_t more, Buffer *out);

/* Both check every value against its declared range, and skip tags that they do not know. After a
 * refusal the State is fit only for state_free. delta_apply adds to `events`, which may be NULL,
 * and snapshot_read initialises the State. */
Err delta_apply(State *state, const Value *message, Reports *events, Fault *fault);
Err snapshot_read(State *state, int32_t plane_count, const Value *message, Fault *fault);

#endif
