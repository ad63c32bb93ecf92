/* Matches, with their seats and snapshots. */
#include <string.h>

#include "protocol/reason.h"
#include "store/verbs.h"

#define CUSTOMS_COLUMNS \
    "has_lobby, is_quick, is_live, has_spectators, is_rated, phase_s, bank_s, days"
#define TEMPO_COLUMNS "turn, awaited, is_paused, spent_ms, marked, due"
#define TEMPO_VALUES(tempo)                                                         \
    SQL_INT((tempo)->turn), SQL_INT((tempo)->awaited), SQL_INT((tempo)->is_paused), \
        SQL_INT((tempo)->spent_ms), SQL_INT((tempo)->marked), TIME_VALUE((tempo)->due)
#define SAGA_COLUMNS "coalesce(hub, ''), adopted_at, quests_done, away, ending"
#define MATCH_COLUMNS                                                               \
    "id, " TERMS_COLUMNS ", seed_is_secret, closes_ms, inherited, " CUSTOMS_COLUMNS \
    ", owner, invite, barred, rematch, " TEMPO_COLUMNS                              \
    ", started_ms, ended_ms, unsigned_wins, " SAGA_COLUMNS

static void write_seats(Database *database, const MatchRecord *record)
{
    SQL_RUN(database, "DELETE FROM seats WHERE match_id = ?", ID_VALUE(&record->id));
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        const Holder *holder = &record->holders[seat];
        if (holder_is_nobody(holder))
            continue;
        SQL_RUN(database, "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                ID_VALUE(&record->id), SQL_INT(seat),
                holder_is_person(holder) ? SQL_BLOB(key_bytes(&holder->player.key)) : SQL_NULL,
                SQL_TEXT(bytes_of(holder->bot)), SQL_INT(holder->since), SQL_INT(holder->is_ready),
                SQL_INT(holder->wants_pause), SQL_TEXT(bytes_of(holder->ticket.text)),
                SQL_INT(record->tempo.overtime_ms[seat]));
    }
}

static void update_record(Database *database, const MatchRecord *record, int64_t now_ms)
{
    uint8_t teams[MAX_SEATS];
    Bytes barred = {(const uint8_t *)record->barred, (size_t)record->barred_count * KEY_BYTES};
    SQL_RUN(database,
            "UPDATE matches SET (teams, owner, invite, barred, rematch, " TEMPO_COLUMNS
            ", started_ms, played_ms) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            SQL_BLOB(team_bytes(&record->terms, teams)), SQL_BLOB(key_bytes(&record->owner)),
            SQL_TEXT(bytes_of(record->invite.text)), SQL_BLOB(barred),
            SQL_TEXT(bytes_of(record->rematch.text)), TEMPO_VALUES(&record->tempo),
            TIME_VALUE(record->started_ms), SQL_INT(now_ms), ID_VALUE(&record->id));
    write_seats(database, record);
}

void insert_record(Database *database, const MatchRecord *record, int64_t now_ms)
{
    const Customs *customs = &record->customs;
    SQL_RUN(database,
            "INSERT INTO matches (id, " TERMS_COLUMNS ", seed_is_secret, " CUSTOMS_COLUMNS
            ", owner, closes_ms, inherited, created_ms, played_ms, hub)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?20, ?20, nullif(?, "
            "''))",
            ID_VALUE(&record->id), TERMS_VALUES(&record->terms), SQL_INT(record->seed_is_secret),
            SQL_INT(customs->has_lobby), SQL_INT(customs->is_quick), SQL_INT(customs->is_live),
            SQL_INT(customs->has_spectators), SQL_INT(customs->is_rated), SQL_INT(customs->phase_s),
            SQL_INT(customs->bank_s), SQL_INT(customs->days), SQL_BLOB(key_bytes(&record->owner)),
            TIME_VALUE(record->closes_ms), SQL_INT(record->inherited), SQL_INT(now_ms),
            SQL_TEXT(bytes_of(record->saga.hub.text)));
    update_record(database, record, now_ms);
}

void store_create_match(Database *database, StoreCall *call)
{
    insert_record(database, call->record, call->now_ms);
}

void store_find_quick(Database *database, StoreCall *call)
{
    Pairing *pairing = call->pairing;
    const Terms *terms = &pairing->offered->terms;
    uint8_t teams[MAX_SEATS];
    Rows rows = SQL_QUERY(database,
                          "SELECT id FROM matches WHERE is_quick = 1 AND started_ms IS NULL"
                          " AND scenario = ? AND pack = ? AND teams = ?",
                          SQL_TEXT(buffer_bytes(&terms->scenario)),
                          SQL_BLOB(hash_bytes(&terms->pack)), SQL_BLOB(team_bytes(terms, teams)));
    pairing->match = pairing->offered->id;
    if (sql_next(&rows))
        sql_fixed(&rows, pairing->match.text, MATCH_ID_DIGITS);
    else
        insert_record(database, pairing->offered, call->now_ms);
}

void store_amend(Database *database, StoreCall *call)
{
    const Amendment *amendment = call->amendment;
    if (amendment->record->closes_ms && seat_entrants(database, amendment->record, &call->fault))
        return;
    update_record(database, amendment->record, call->now_ms);
    if (amendment->rematch)
        insert_record(database, amendment->rematch, call->now_ms);
    if (amendment->begins_attempt)
        begin_attempts(database, amendment->record);
}

static void advance_hub(Database *database, const Progress *progress)
{
    const MatchRecord *record = progress->record;
    const Saga *saga = &record->saga;
    SQL_RUN(
        database,
        "UPDATE matches SET (pack, options, adopted_at, quests_done, away, ending)"
        " = (?1, ?2, ?3, ?4, ?5, ?6) WHERE id = ?7"
        " AND (adopted_at, pack, quests_done, away, ending) IS DISTINCT FROM (?3, ?1, ?4, ?5, ?6)",
        SQL_BLOB(hash_bytes(&record->terms.pack)), SQL_BLOB(buffer_bytes(&record->terms.options)),
        SQL_INT(saga->adopted_at), SQL_INT(saga->quests_done), SQL_TEXT(bytes_of(saga->away.text)),
        SQL_TEXT(bytes_of(saga->ending.text)), ID_VALUE(&record->id));
    if (progress->collects.text[0])
        SQL_RUN(database, "DELETE FROM matches WHERE id = ?", ID_VALUE(&progress->collects));
}

/* To set a column is to write its indexes again, even if its value stays. */
static void update_tempo(Database *database, const Progress *progress, int64_t epoch,
                         int64_t now_ms)
{
    SqlValue id = ID_VALUE(&progress->match), now = SQL_INT(now_ms);
    if (progress->upshot == UPSHOT_TEMPO)
        SQL_RUN(database,
                "UPDATE matches SET (" TEMPO_COLUMNS ") = (?, ?, ?, ?, ?, ?)"
                " WHERE id = ? AND epoch = ?",
                TEMPO_VALUES(&progress->tempo), id, SQL_INT(epoch));
    else
        SQL_RUN(database,
                "UPDATE matches SET (" TEMPO_COLUMNS
                ", played_ms, ended_ms, is_kept, unsigned_wins)"
                " = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ? AND epoch = ?",
                TEMPO_VALUES(&progress->tempo), now, progress->ends ? now : SQL_NULL,
                SQL_INT(progress->is_kept), SQL_INT(progress->is_kept ? progress->winners : 0), id,
                SQL_INT(epoch));
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (progress->tempo.overtime_ms[seat])
            SQL_RUN(database,
                    "UPDATE seats SET overtime_ms = ?1"
                    " WHERE match_id = ?2 AND seat = ?3 AND overtime_ms <> ?1",
                    SQL_INT(progress->tempo.overtime_ms[seat]), id, SQL_INT(seat));
    }
}

/* All but the entries. */
static void advance(Database *database, const Progress *progress, int64_t epoch, int64_t now_ms)
{
    const Journal *journal = progress->journal;
    SqlValue id = ID_VALUE(&progress->match);
    if (progress->upshot != UPSHOT_NONE)
        update_tempo(database, progress, epoch, now_ms);
    if (progress->snapshot.size)
        SQL_RUN(database,
                "INSERT INTO snapshots VALUES (" FENCED_MATCH ", ?3, ?4)"
                " ON CONFLICT (match_id) DO UPDATE SET commands = ?3, state = ?4",
                id, SQL_INT(epoch), SQL_INT(journal->entries.count),
                SQL_BLOB(buffer_bytes(&progress->snapshot)));
    if (progress->record && record_is_hub(progress->record))
        advance_hub(database, progress);
    if (progress->is_rated)
        rate_match(database, progress->record,
                   progress->winners ? progress->winners : progress->standing);
    if (progress->is_kept && progress->winners)
        claim_moves(database, progress);
    advance_attempts(database, progress, now_ms);
}

void store_append(Database *database, StoreCall *call)
{
    int64_t epoch = call->lease ? call->lease->epoch : 0;
    if (!spool_entries(database, call->progress, epoch, call->now_ms))
        insert_entries(database, call->progress, epoch, call->now_ms);
    advance(database, call->progress, epoch, call->now_ms);
}

void store_resume_match(Database *database, StoreCall *call)
{
    if (call->resumption->replaces)
        SQL_RUN(database, "DELETE FROM matches WHERE id = ?", ID_VALUE(call->resumption->replaces));
    insert_record(database, call->resumption->record, call->now_ms);
    insert_entries(database, &call->resumption->progress, 0, call->now_ms);
    advance(database, &call->resumption->progress, 0, call->now_ms);
}

void read_terms(Rows *rows, Terms *terms)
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

static void read_customs(Rows *rows, Customs *customs)
{
    customs->has_lobby = sql_int(rows) != 0;
    customs->is_quick = sql_int(rows) != 0;
    customs->is_live = sql_int(rows) != 0;
    customs->has_spectators = sql_int(rows) != 0;
    customs->is_rated = sql_int(rows) != 0;
    customs->phase_s = sql_int32(rows, 0, MAX_PHASE_S);
    customs->bank_s = sql_int32(rows, 0, MAX_BANK_S);
    customs->days = sql_int32(rows, 0, MAX_DAYS);
}

static void read_tempo(Rows *rows, Tempo *tempo)
{
    tempo->turn = sql_int32(rows, 0, INT32_MAX);
    tempo->awaited = (SeatSet)sql_int32(rows, 0, (1 << MAX_SEATS) - 1);
    tempo->is_paused = sql_int(rows) != 0;
    tempo->spent_ms = sql_int(rows);
    tempo->marked = sql_int(rows);
    tempo->due = sql_int(rows);
}

static void read_barred(Rows *rows, MatchRecord *record)
{
    Bytes keys = sql_bytes(rows);
    if (keys.size % KEY_BYTES || keys.size > sizeof record->barred) {
        sql_damaged(rows->database, "list of barred keys");
    } else if (keys.size) {
        memcpy(record->barred, keys.data, keys.size);
        record->barred_count = (int32_t)(keys.size / KEY_BYTES);
    }
}

static void read_seat(Rows *rows, MatchRecord *record)
{
    int32_t seat = sql_int32(rows, 0, record->terms.seat_count - 1);
    Holder *holder = &record->holders[seat];
    sql_text(rows, holder->bot, sizeof holder->bot);
    holder->since = sql_int32(rows, 0, INT32_MAX);
    holder->is_ready = sql_int(rows) != 0;
    holder->wants_pause = sql_int(rows) != 0;
    sql_text(rows, holder->ticket.text, sizeof holder->ticket.text);
    record->tempo.overtime_ms[seat] = sql_int32(rows, 0, MAX_BANK_S * 1000);
    if (!holder_is_bot(holder))
        read_player(rows, &holder->player);
}

#define EIGHT_VALUES "?, ?, ?, ?, ?, ?, ?, ?"

/* Of many matches with each query, since every page in the lobby keeps asking for a list. */
static void read_seats(Database *database, MatchRecord *records, int32_t count)
{
    enum { AT_ONCE = 32 };
    for (int32_t first = 0; first < count; first += AT_ONCE) {
        int32_t last = int_min(first + AT_ONCE, count) - 1;
        SqlValue ids[AT_ONCE + 1] = {0};
        for (int32_t i = 0; i < AT_ONCE; i++)
            ids[i] = ID_VALUE(&records[int_min(first + i, last)].id);
        Rows rows = sql_query(database,
                              "SELECT match_id, seat, bot, since, is_ready, wants_pause, ticket,"
                              " overtime_ms, key, name FROM seats LEFT JOIN players USING (key)"
                              " WHERE match_id IN (" EIGHT_VALUES ", " EIGHT_VALUES
                              ", " EIGHT_VALUES ", " EIGHT_VALUES ")",
                              ids);
        while (sql_next(&rows)) {
            MatchId id = {0};
            sql_fixed(&rows, id.text, MATCH_ID_DIGITS);
            int32_t at = first;
            while (at < last && !match_id_equal(&records[at].id, &id))
                at++;
            read_seat(&rows, &records[at]);
        }
    }
}

static void read_saga(Rows *rows, Saga *saga)
{
    sql_text(rows, saga->hub.text, sizeof saga->hub.text);
    saga->adopted_at = sql_int32(rows, 0, INT32_MAX);
    saga->quests_done = sql_int32(rows, 0, INT32_MAX);
    sql_text(rows, saga->away.text, sizeof saga->away.text);
    sql_text(rows, saga->ending.text, sizeof saga->ending.text);
}

/* Reads MATCH_COLUMNS, which leave out the seats. */
static void read_record(Rows *rows, MatchRecord *record)
{
    sql_fixed(rows, record->id.text, MATCH_ID_DIGITS);
    read_terms(rows, &record->terms);
    record->seed_is_secret = sql_int(rows) != 0;
    record->closes_ms = sql_int(rows);
    record->inherited = sql_int32(rows, 0, MAX_RUN_COMMANDS);
    read_customs(rows, &record->customs);
    sql_fixed(rows, record->owner.bytes, KEY_BYTES);
    sql_text(rows, record->invite.text, sizeof record->invite.text);
    read_barred(rows, record);
    sql_text(rows, record->rematch.text, sizeof record->rematch.text);
    read_tempo(rows, &record->tempo);
    record->started_ms = sql_int(rows);
    record->ended_ms = sql_int(rows);
    record->unsigned_wins = (SeatSet)sql_int32(rows, 0, (1 << MAX_SEATS) - 1);
    read_saga(rows, &record->saga);
}

void store_load_match(Database *database, StoreCall *call)
{
    SavedMatch *saved = call->saved;
    MatchId wanted = saved->record.id;
    SqlValue id = ID_VALUE(&wanted);
    Rows rows = SQL_QUERY(database, "SELECT " MATCH_COLUMNS " FROM matches WHERE id = ?", id);
    if (!sql_next(&rows)) {
        fault_format(&call->fault, ERR_NO_SUCH_MATCH, "%s", err_sentence(ERR_NO_SUCH_MATCH));
        return;
    }
    read_record(&rows, &saved->record);
    read_seats(database, &saved->record, 1);

    read_journal(database, saved);
    if (saved->record.inherited > saved->journal.entries.count)
        sql_damaged(database, "inherited");
    if (saved->record.saga.adopted_at > saved->journal.entries.count)
        sql_damaged(database, "adopted_at");
    rows = SQL_QUERY(database, "SELECT commands, state FROM snapshots WHERE match_id = ?", id);
    if (sql_next(&rows)) {
        saved->snapshot_at = sql_int32(&rows, 0, saved->journal.entries.count);
        sql_append(&rows, &saved->snapshot);
    }
    read_chat(database, saved);
}

#define OWN_MATCHES                                   \
    "SELECT match_id FROM seats WHERE key = ?1 UNION" \
    " SELECT id FROM matches WHERE owner = ?1 AND is_quick = 0"

void store_list_matches(Database *database, StoreCall *call)
{
    static const char *const queries[] = {
        "SELECT " MATCH_COLUMNS " FROM matches WHERE id IN (" OWN_MATCHES ") AND hub IS NULL"
        " ORDER BY ended_ms IS NOT NULL AND unsigned_wins = 0, played_ms DESC, id LIMIT ?2",
        /* A match for one concerns only the player who made it, and an empty lobby nobody. */
        "SELECT " MATCH_COLUMNS " FROM matches"
        " WHERE ended_ms IS NULL AND invite = '' AND length(teams) > 1"
        " AND id NOT IN (" OWN_MATCHES ") AND (has_lobby + is_quick = 0"
        " OR EXISTS (SELECT 1 FROM seats WHERE match_id = id AND key IS NOT NULL))"
        " ORDER BY started_ms IS NULL DESC, played_ms DESC LIMIT ?2",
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
    read_seats(database, list->matches.items, list->matches.count);
}

void store_begin_campaign(Database *database, StoreCall *call)
{
    if (sql_number(SQL_QUERY(database, "SELECT count(*) FROM matches WHERE owner = ? AND hub = id",
                             SQL_BLOB(key_bytes(&call->record->owner)))) < MAX_SLOTS)
        insert_record(database, call->record, call->now_ms);
    else
        (void)fault_because_of(&call->fault, REASON_SLOTS_FULL, FILL_NUMBER(MAX_SLOTS));
}

void store_list_campaigns(Database *database, StoreCall *call)
{
    MatchList *list = call->list;
    Rows rows = SQL_QUERY(database,
                          "SELECT " MATCH_COLUMNS " FROM matches WHERE owner = ? AND hub = id"
                          " ORDER BY created_ms, id",
                          SQL_BLOB(key_bytes(&list->key)));
    while (sql_next(&rows)) {
        ARRAY_PUSH(list->matches, (MatchRecord){0});
        read_record(&rows, &list->matches.items[list->matches.count - 1]);
    }
    read_seats(database, list->matches.items, list->matches.count);
}
