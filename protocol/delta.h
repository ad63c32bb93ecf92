/* The encoding of a State and of its changes, as docs/views.md describes it. A snapshot is the
 * delta from an empty State, so the wire and the store share one writer and one reader. */
#ifndef SKEP_PROTOCOL_DELTA_H
#define SKEP_PROTOCOL_DELTA_H

#include "protocol/state.h"
#include "protocol/wire.h"

/* An event as one team witnessed it. What the team could not tell is zero. */
typedef struct Report {
    EventType type;
    Hex at, from;
    Id piece;
    Ref kind; /* of `piece`, which may be gone from the view by the end of the delta */
    int32_t team;
    Id other;
    Ref subject;
    int32_t amount;
} Report;

/* A delta being written. Empty when zeroed. */
typedef struct Delta {
    Batch rows, gone, tiles, events;
} Delta;

/* Each of these adds nothing if nothing differs. A NULL `before` stands for a row that is new, or
 * a chunk that is blank. */
void delta_row(Delta *delta, TableId table, const void *before, const void *after);
void delta_chunk(Delta *delta, int32_t plane, LayerId layer, int32_t chunk, const uint8_t *before,
                 const uint8_t *after);
void delta_gone(Delta *delta, TableId table, Id id);
void delta_event(Delta *delta, const Report *report);

bool delta_is_empty(const Delta *delta);
void delta_clear(Delta *delta);
void delta_free(Delta *delta);

/* These write a map's header and their own pairs. The caller then writes `more` pairs of its own,
 * such as `t` and `n`. */
void delta_write(const Delta *delta, size_t more, Buffer *out);
void snapshot_write(const State *state, size_t more, Buffer *out);

/* Both check every value against its declared range, and skip tags that they do not know. After a
 * refusal the State is fit only for state_free. snapshot_read initialises it. */
Err delta_apply(State *state, const Value *message, Fault *fault);
Err snapshot_read(State *state, const Value *message, Fault *fault);

Err report_read(const Value *event, Report *report, Fault *fault);

#endif
