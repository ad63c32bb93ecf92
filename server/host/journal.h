/* The accepted commands of one game, in order, each in its one fixed encoding. */
#ifndef SKEP_HOST_JOURNAL_H
#define SKEP_HOST_JOURNAL_H

#include "protocol/wire.h"

typedef struct JournalEntry {
    int32_t seat; /* NO_SEAT for the host's own */
    bool by_bot;
    uint32_t start, size; /* within `bytes` */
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
void journal_free(Journal *journal);

#endif
