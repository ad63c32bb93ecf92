/* What players say, and what they report. */
#include "store/verbs.h"

void store_add_chat(Database *database, StoreCall *call)
{
    const ChatLine *line = call->remark->line;
    SqlValue id = ID_VALUE(&call->remark->match);
    /* Its author may have been erased while it was on its way. */
    SQL_RUN(database,
            "INSERT INTO chat SELECT ?1, ?2, key, ?4, ?5, ?6 FROM players WHERE key = ?3"
            " AND is_erased = 0 FOR SHARE",
            id, SQL_INT(line->number), SQL_BLOB(key_bytes(&line->author.key)), SQL_INT(line->team),
            SQL_TEXT(bytes_of(line->text)), SQL_INT(line->at_ms));
    SQL_RUN(database, "DELETE FROM chat WHERE match_id = ? AND number <= ?", id,
            SQL_INT(line->number - MAX_CHAT_LINES));
}

void read_chat(Database *database, SavedMatch *saved)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT number, key, name, team, text, at_ms FROM chat"
                          " JOIN players USING (key) WHERE match_id = ? ORDER BY number LIMIT ?",
                          ID_VALUE(&saved->record.id), SQL_INT(MAX_CHAT_LINES));
    while (sql_next(&rows)) {
        ChatLine line = {sql_int32(&rows, 1, INT32_MAX - 1)};
        sql_fixed(&rows, line.author.key.bytes, KEY_BYTES);
        sql_name(&rows, &line.author.name);
        line.team = sql_int32(&rows, EVERY_TEAM, MAX_TEAMS - 1);
        sql_text(&rows, line.text, sizeof line.text);
        line.at_ms = sql_int(&rows);
        ARRAY_PUSH(saved->chat, line);
    }
}

void store_add_report(Database *database, StoreCall *call)
{
    const Complaint *complaint = call->complaint;
    SQL_RUN(database,
            "INSERT INTO reports VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
            " ON CONFLICT (match_id, reporter, reported)"
            " DO UPDATE SET (reason, lines, at_ms) = (?4, ?5, ?6)",
            ID_VALUE(&complaint->match), SQL_BLOB(key_bytes(&complaint->reporter)),
            SQL_BLOB(key_bytes(&complaint->reported)), SQL_TEXT(complaint->reason),
            SQL_TEXT(buffer_bytes(&complaint->lines)), SQL_INT(call->now_ms));
}
