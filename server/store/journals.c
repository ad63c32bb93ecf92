/* Matches' journals.
 *
 * A journal's rows lie together, so that it is quick to read. But then a commit for many matches
 * writes a page for each, and SQLite later stops to write them all again, scattered over its file.
 * So such a commit only adds to the end of the `spool`, which is as durable, and entries are filed
 * in their journals a ream at a time. A journal is its own rows and those that only the spool has.
 */
#include "store/verbs.h"

#define ENTRY_COLUMNS "number, seat, by_bot, command, turn, at_ms"
#define ENTRY_VALUES(journal, i, at_ms)                                                     \
    SQL_INT(i), SQL_INT((journal)->entries.items[i].seat),                                  \
        SQL_INT((journal)->entries.items[i].by_bot), SQL_BLOB(journal_command(journal, i)), \
        SQL_INT((journal)->entries.items[i].turn), SQL_INT(at_ms)

void insert_entries(Database *database, const Progress *progress, int64_t epoch, int64_t now_ms)
{
    for (int32_t i = progress->first; i < progress->journal->entries.count; i++)
        SQL_RUN(database, "INSERT INTO journal VALUES (" FENCED_MATCH ", ?, ?, ?, ?, ?, ?)",
                ID_VALUE(&progress->match), SQL_INT(epoch),
                ENTRY_VALUES(progress->journal, i, now_ms));
}

/* Those before the new ones may have been filed already. */
static void file_ream(Database *database, const Progress *progress, int64_t now_ms)
{
    const Journal *journal = progress->journal;
    for (int32_t i = progress->first / REAM_ENTRIES * REAM_ENTRIES; i < journal->entries.count; i++)
        SQL_RUN(database, "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                ID_VALUE(&progress->match),
                ENTRY_VALUES(journal, i,
                             i < progress->first ? journal->entries.items[i].at_ms : now_ms));
}

/* A mission's id may be used again, while the spool still has the entries of the last. */
static bool may_be_spooled(const MatchRecord *record)
{
    return record && record->started_ms && !record_is_in_campaign(record);
}

bool spool_entries(Database *database, const Progress *progress, int64_t epoch, int64_t now_ms)
{
    int32_t count = progress->journal->entries.count;
    if (!database->is_crowded || !may_be_spooled(progress->record))
        return false;
    if (progress->first / REAM_ENTRIES != count / REAM_ENTRIES) {
        file_ream(database, progress, now_ms);
        return true;
    }
    for (int32_t i = progress->first; i < count; i++)
        SQL_RUN(database, "INSERT INTO spool VALUES (NULL, " FENCED_MATCH ", ?, ?, ?, ?, ?, ?)",
                ID_VALUE(&progress->match), SQL_INT(epoch),
                ENTRY_VALUES(progress->journal, i, now_ms));
    return true;
}

void spool_shorten(Database *database, int64_t if_over, int64_t by_rows)
{
    if (database->is_shared)
        return;
    Rows rows = sql_query(database,
                          "SELECT coalesce((SELECT min(id) FROM spool), 1),"
                          " coalesce((SELECT max(id) FROM spool), 0)",
                          NULL);
    if (!sql_next(&rows))
        return;
    int64_t first = sql_int(&rows), last = sql_int(&rows);
    if (last - first < if_over)
        return;
    SqlValue end = SQL_INT(first + int64_max(by_rows, last - first + 1 - MAX_SPOOL_ROWS));
    SQL_RUN(database,
            "INSERT INTO journal SELECT match_id, " ENTRY_COLUMNS " FROM spool WHERE id < ?"
            " AND EXISTS (SELECT 1 FROM matches WHERE matches.id = match_id)"
            " ON CONFLICT DO NOTHING",
            end);
    SQL_RUN(database, "DELETE FROM spool WHERE id < ?", end);
}

void spool_drop_orphans(Database *database)
{
    sql_run(database, "DELETE FROM spool WHERE match_id NOT IN (SELECT id FROM matches)", NULL);
}

void read_journal(Database *database, SavedMatch *saved)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT " ENTRY_COLUMNS " FROM journal WHERE match_id = ?1 UNION ALL"
                          " SELECT " ENTRY_COLUMNS
                          " FROM spool WHERE ?2 = 1 AND match_id = ?1 AND NOT EXISTS"
                          " (SELECT 1 FROM journal WHERE match_id = ?1 AND number = spool.number)"
                          " ORDER BY number",
                          ID_VALUE(&saved->record.id), SQL_INT(may_be_spooled(&saved->record)));
    for (int32_t number = 0; sql_next(&rows); number++) {
        sql_int32(&rows, number, number);
        int32_t seat = sql_int32(&rows, NO_SEAT, MAX_SEATS - 1);
        bool by_bot = sql_int(&rows) != 0;
        JournalEntry *entry = journal_add(&saved->journal, seat, sql_bytes(&rows));
        entry->by_bot = by_bot;
        entry->turn = sql_int32(&rows, 0, INT32_MAX);
        entry->at_ms = sql_int(&rows);
    }
}
