/* An event as one team witnessed it, and its form in a delta (docs/views.md).
 *
 * It is written as its difference from what the reader expects, and a step or a wound is also
 * played on the view, so that the piece's row need not say it again. That is only to save bytes:
 * whatever it gets wrong, the delta's rows put right. */
#ifndef SKEP_PROTOCOL_REPORT_H
#define SKEP_PROTOCOL_REPORT_H

#include "protocol/table.h"
#include "protocol/wire.h"

/* What the team could not tell is zero. */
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

/* `last` is the delta's event before this one, or else zero. `piece` is this one's piece as the
 * reader has it after the events so far, or NULL. Its id is not read. */
void report_write(const Report *report, const Report *last, const Piece *piece, Buffer *out);
/* Turns the last into the next, whose type may be one that we do not know. False if the entry is
 * not well formed. */
bool report_read(Report *report, const Value *entry, const Table *pieces);

static inline bool report_changes_piece(const Report *report)
{
    return report->type == EVENT_MOVED || report->type == EVENT_HURT ||
           report->type == EVENT_HEALED;
}

/* For one that changes its piece. */
void report_play(const Report *report, Piece *piece);

#endif
