/* Each day's seed, and each key's one attempt at it. */
#include "store/verbs.h"

#define DAY_VALUES(record) \
    SQL_TEXT(buffer_bytes(&(record)->terms.scenario)), SQL_INT((record)->closes_ms)

void read_daily_seed(Database *database, const Terms *terms, int64_t closes_ms, Buffer *seed)
{
    Rows rows = SQL_QUERY(database, "SELECT seed FROM dailies WHERE scenario = ? AND closes_ms = ?",
                          SQL_TEXT(buffer_bytes(&terms->scenario)), SQL_INT(closes_ms));
    if (!sql_next(&rows))
        return;
    seed->size = 0;
    sql_append(&rows, seed);
}

static Err check_entrant(Database *database, const MatchRecord *record, const PublicKey *key,
                         Fault *fault)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT match_id FROM entrants"
                          " WHERE key = ? AND scenario = ? AND closes_ms = ? AND match_id <> ?",
                          SQL_BLOB(key_bytes(key)), DAY_VALUES(record), ID_VALUE(&record->id));
    if (!sql_next(&rows))
        return ERR_NONE;
    MatchId used = {0};
    sql_fixed(&rows, used.text, MATCH_ID_DIGITS);
    return fault_set(fault, ERR_DAILY_USED,
                     "You have one attempt at each day's daily, and yours is match %s. The next "
                     "begins at midnight UTC.",
                     used.text);
}

static void add_entrant(Database *database, const MatchRecord *record, const PublicKey *key)
{
    SQL_RUN(database, "INSERT INTO entrants VALUES (?, ?, ?, ?)", SQL_BLOB(key_bytes(key)),
            DAY_VALUES(record), ID_VALUE(&record->id));
}

void store_create_daily(Database *database, StoreCall *call)
{
    MatchRecord *record = call->daily;
    if (check_entrant(database, record, &record->owner, &call->fault))
        return;
    read_daily_seed(database, &record->terms, record->closes_ms, &record->terms.seed);
    SQL_RUN(database, "INSERT INTO dailies VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            DAY_VALUES(record), SQL_TEXT(buffer_bytes(&record->terms.seed)));
    insert_record(database, record, call->now_ms);
    add_entrant(database, record, &record->owner);
}

/* Nobody sees a daily before it starts, so a key that gives up its seat has its attempt back. */
Err seat_entrants(Database *database, const MatchRecord *record, Fault *fault)
{
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        if (holder_is_person(&record->holders[seat]))
            TRY(check_entrant(database, record, &record->holders[seat].player.key, fault));
    }
    SQL_RUN(database, "DELETE FROM entrants WHERE match_id = ?", ID_VALUE(&record->id));
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++) {
        if (holder_is_person(&record->holders[seat]))
            add_entrant(database, record, &record->holders[seat].player.key);
    }
    return ERR_NONE;
}
