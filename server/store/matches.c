/* Matches, with their seats, journals and snapshots. */
#include "store/verbs.h"

#define MATCH_COLUMNS "id, " TERMS_COLUMNS ", seed_is_secret, creator, turn, started_ms, ended_ms"

static SqlValue id_value(const MatchId *id)
{
    return SQL_TEXT(((Bytes){(const uint8_t *)id->text, MATCH_ID_DIGITS}));
}

void store_create_match(Database *database, StoreCall *call)
{
    const MatchRecord *record = call->record;
    SQL_RUN(database,
            "INSERT INTO matches (" MATCH_COLUMNS ", created_ms, played_ms)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?11, ?11)",
            id_value(&record->id), TERMS_VALUES(&record->terms), SQL_INT(record->seed_is_secret),
            SQL_BLOB(key_bytes(&record->creator)), SQL_INT(record->turn), SQL_INT(call->now_ms));
}

void store_take_seat(Database *database, StoreCall *call)
{
    const Seating *seating = call->seating;
    SqlValue id = id_value(&seating->match), now = SQL_INT(call->now_ms);
    SQL_RUN(database, "INSERT INTO seats VALUES (?, ?, ?)", id, SQL_INT(seating->seat),
            SQL_BLOB(key_bytes(&seating->key)));
    SQL_RUN(database, "UPDATE matches SET played_ms = ?, started_ms = ? WHERE id = ?", now,
            seating->starts ? now : SQL_NULL, id);
}

void store_append(Database *database, StoreCall *call)
{
    const Progress *progress = call->progress;
    const Journal *journal = progress->journal;
    SqlValue id = id_value(&progress->match), now = SQL_INT(call->now_ms);
    for (int32_t i = progress->first; i < journal->entries.count; i++)
        SQL_RUN(database, "INSERT INTO journal VALUES (?, ?, ?, ?, ?)", id, SQL_INT(i),
                SQL_INT(journal->entries.items[i].seat), SQL_BLOB(journal_command(journal, i)),
                now);
    /* Most commands leave this row alone, which spares the commit a page. */
    SQL_RUN(database,
            "UPDATE matches SET turn = ?1, played_ms = ?2, ended_ms = ?3"
            " WHERE id = ?4 AND (turn <> ?1 OR ?3 IS NOT NULL)",
            SQL_INT(progress->turn), now, progress->ends ? now : SQL_NULL, id);
    if (progress->snapshot.size)
        SQL_RUN(database,
                "INSERT INTO snapshots VALUES (?1, ?2, ?3)"
                " ON CONFLICT (match_id) DO UPDATE SET commands = ?2, state = ?3",
                id, SQL_INT(journal->entries.count), SQL_BLOB(buffer_bytes(&progress->snapshot)));
}

static void read_terms(Rows *rows, Terms *terms)
{
    sql_fixed(rows, terms->pack.bytes, HASH_BYTES);
    sql_append(rows, &terms->scenario);
    Err bad_kind = kind_read(sql_bytes(rows), &terms->kind, NULL);
    sql_append(rows, &terms->seed);
    sql_append(rows, &terms->options);
    Bytes teams = sql_bytes(rows);
    while (terms->seat_count < MAX_SEATS && (size_t)terms->seat_count < teams.size &&
           teams.data[terms->seat_count] < MAX_TEAMS) {
        terms->teams[terms->seat_count] = teams.data[terms->seat_count];
        terms->seat_count++;
    }
    if (bad_kind || (size_t)terms->seat_count != teams.size)
        sql_damaged(rows->database, "kind or teams");
}

/* Reads MATCH_COLUMNS, and then the match's seats. */
static void read_record(Rows *rows, MatchRecord *record)
{
    sql_fixed(rows, record->id.text, MATCH_ID_DIGITS);
    read_terms(rows, &record->terms);
    record->seed_is_secret = sql_int(rows) != 0;
    sql_fixed(rows, record->creator.bytes, KEY_BYTES);
    record->turn = sql_int32(rows, 0, INT32_MAX);
    record->started_ms = sql_int(rows);
    record->ended_ms = sql_int(rows);

    Rows seats = SQL_QUERY(rows->database,
                           "SELECT seat, key, name FROM seats JOIN players USING (key)"
                           " WHERE match_id = ? ORDER BY seat LIMIT ?",
                           id_value(&record->id), SQL_INT(record->terms.seat_count));
    for (; sql_next(&seats); record->taken++) {
        Player *player = &record->players[sql_int32(&seats, record->taken, record->taken)];
        sql_fixed(&seats, player->key.bytes, KEY_BYTES);
        sql_name(&seats, &player->name);
    }
}

void store_load_match(Database *database, StoreCall *call)
{
    SavedMatch *saved = call->saved;
    MatchId wanted = saved->record.id;
    SqlValue id = id_value(&wanted);
    Rows rows = SQL_QUERY(database, "SELECT " MATCH_COLUMNS " FROM matches WHERE id = ?", id);
    if (!sql_next(&rows)) {
        fault_format(&call->fault, ERR_NO_SUCH_MATCH, "%s", err_sentence(ERR_NO_SUCH_MATCH));
        return;
    }
    read_record(&rows, &saved->record);

    rows = SQL_QUERY(database,
                     "SELECT number, seat, command FROM journal WHERE match_id = ? ORDER BY number",
                     id);
    for (int32_t number = 0; sql_next(&rows); number++) {
        sql_int32(&rows, number, number);
        int32_t seat = sql_int32(&rows, 0, MAX_SEATS - 1);
        journal_add(&saved->journal, seat, sql_bytes(&rows));
    }
    rows = SQL_QUERY(database, "SELECT commands, state FROM snapshots WHERE match_id = ?", id);
    if (sql_next(&rows)) {
        saved->snapshot_at = sql_int32(&rows, 0, saved->journal.entries.count);
        sql_append(&rows, &saved->snapshot);
    }
}

#define OWN_MATCHES \
    "SELECT match_id FROM seats WHERE key = ?1 UNION SELECT id FROM matches WHERE creator = ?1"

void store_list_matches(Database *database, StoreCall *call)
{
    static const char *const queries[] = {
        "SELECT " MATCH_COLUMNS " FROM matches WHERE id IN (" OWN_MATCHES ")"
        " ORDER BY ended_ms IS NOT NULL, played_ms DESC, id LIMIT ?2",
        /* A match for one is waiting only for the player who made it. */
        "SELECT " MATCH_COLUMNS " FROM matches WHERE started_ms IS NULL AND length(teams) > 1"
        " AND id NOT IN (" OWN_MATCHES ") ORDER BY created_ms DESC LIMIT ?2",
    };
    MatchList *list = call->list;
    for (int32_t i = 0; i < COUNT_OF(queries); i++) {
        Rows rows = SQL_QUERY(database, queries[i], SQL_BLOB(key_bytes(&list->key)),
                              SQL_INT(MAX_LISTED_MATCHES));
        while (sql_next(&rows)) {
            ARRAY_PUSH(list->matches, (MatchRecord){0});
            read_record(&rows, &list->matches.items[list->matches.count - 1]);
        }
    }
}
