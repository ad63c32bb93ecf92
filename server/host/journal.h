/* The accepted commands of one game, in order, each in its one fixed encoding. */
#ifndef SKEP_HOST_JOURNAL_H
#define SKEP_HOST_JOURNAL_H

#include "protocol/wire.h"

typedef struct JournalEntry {
    int32_t seat; /* NO_SEAT for the host's own */
    bool by_bot;
    uint32_t start, size; /* within `bytes` */
    int32_t turn;         /* in which it was given */
    int64_t at_ms;        /* when it was committed, or 0 if that is not known */
} JournalEntry;

/* Empty when zeroed. */
typedef struct Journal {
    ARRAY_OF(JournalEntry) entries;
    Buffer bytes;
} Journal;

/* Gives the new entry, which is valid until the next. */
JournalEntry *journal_add(Journal *journal, int32_t seat, Bytes command);
Bytes journal_command(const Journal *journal, int32_t index);
/* Adds each entry as a run file holds it: [seat, cmd]. */
void journal_write(const Journal *journal, Batch *out);
/* An array of each entry's milliseconds since `started_ms`, and the way back. */
void journal_write_times(const Journal *journal, int64_t started_ms, Buffer *out);
void journal_read_times(Journal *journal, int64_t started_ms, Bytes times);
/* Its first entries. They are borrowed, so it is not freed. */
Journal journal_prefix(const Journal *journal, int32_t count);
/* How many entries were given before that turn. */
int32_t journal_count_before(const Journal *journal, int32_t turn);
void journal_free(Journal *journal);

#endif
