#include "host/journal.h"

#include <stdlib.h>

JournalEntry *journal_add(Journal *journal, int32_t seat, Bytes command)
{
    ARRAY_PUSH(journal->entries,
               (JournalEntry){seat, false, (uint32_t)journal->bytes.size, (uint32_t)command.size});
    buffer_append(&journal->bytes, command.data, command.size);
    return &journal->entries.items[journal->entries.count - 1];
}

Bytes journal_command(const Journal *journal, int32_t index)
{
    const JournalEntry *entry = &journal->entries.items[index];
    return (Bytes){journal->bytes.data + entry->start, entry->size};
}

void journal_write(const Journal *journal, Batch *out)
{
    for (int32_t i = 0; i < journal->entries.count; i++) {
        Buffer *entry = batch_next(out);
        put_array(entry, 2);
        put_int(entry, journal->entries.items[i].seat);
        put_raw(entry, journal_command(journal, i));
    }
}

void journal_free(Journal *journal)
{
    free(journal->entries.items);
    buffer_free(&journal->bytes);
    *journal = (Journal){0};
}
