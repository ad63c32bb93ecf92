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

void journal_write_times(const Journal *journal, int64_t started_ms, Buffer *out)
{
    put_array(out, (size_t)journal->entries.count);
    EACH_ITEM (JournalEntry, entry, journal->entries)
        put_int(out, int64_max(0, entry->at_ms - started_ms));
}

void journal_read_times(Journal *journal, int64_t started_ms, Bytes times)
{
    Document document;
    if (wire_decode(times, WIRE_SERVER_LIMITS, &document, NULL))
        return;
    for (int32_t i = 0; i < journal->entries.count; i++) {
        int64_t since_ms;
        if (wire_int(wire_at(&document.root, (size_t)i), 0, INT64_MAX / 2, &since_ms))
            journal->entries.items[i].at_ms = started_ms + since_ms;
    }
    wire_free(&document);
}

Journal journal_prefix(const Journal *journal, int32_t count)
{
    Journal prefix = *journal;
    prefix.entries.count = count;
    return prefix;
}

int32_t journal_count_before(const Journal *journal, int32_t turn)
{
    int32_t low = 0, high = journal->entries.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (journal->entries.items[middle].turn < turn)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void journal_free(Journal *journal)
{
    free(journal->entries.items);
    buffer_free(&journal->bytes);
    *journal = (Journal){0};
}
