/* What time does to saves, and to the matches that nobody is playing. */
#include "store/verbs.h"

void store_read_uptime(Database *database, StoreCall *call)
{
    Rows rows = sql_query(database,
                          "SELECT max(uptime) FROM (SELECT uptime FROM server"
                          " UNION ALL SELECT marked FROM matches WHERE due IS NOT NULL) AS uptimes",
                          NULL);
    call->sweep->uptime = sql_next(&rows) ? sql_int(&rows) : 0;
}

static MatchId read_id(Rows *rows)
{
    MatchId id = {0};
    sql_fixed(rows, id.text, MATCH_ID_DIGITS);
    return id;
}

static SqlValue oldest_kept(const StoreCall *call, int64_t keep_ms)
{
    return keep_ms ? SQL_INT(call->now_ms - keep_ms) : SQL_NULL;
}

void store_sweep(Database *database, StoreCall *call)
{
    Sweep *sweep = call->sweep;
    /* A server on which no clock runs leaves its disk alone. */
    SQL_RUN(
        database,
        "UPDATE server SET uptime = ? WHERE EXISTS (SELECT 1 FROM matches WHERE due IS NOT NULL)",
        SQL_INT(sweep->uptime));
    /* The latest first, so that matches that cannot be loaded do not shut out the rest. */
    Rows rows =
        SQL_QUERY(database, "SELECT id FROM matches WHERE due <= ? ORDER BY due DESC LIMIT ?",
                  SQL_INT(sweep->uptime), SQL_INT(MAX_SWEPT));
    sweep->due.count = 0;
    while (sql_next(&rows))
        ARRAY_PUSH(sweep->due, read_id(&rows));

    rows = SQL_QUERY(database,
                     "SELECT id FROM matches WHERE closes_ms <= ? AND started_ms IS NOT NULL"
                     " AND ended_ms IS NULL ORDER BY closes_ms DESC LIMIT ?",
                     SQL_INT(call->now_ms), SQL_INT(MAX_SWEPT));
    while (sql_next(&rows))
        ARRAY_PUSH(sweep->due, read_id(&rows));

    rows = SQL_QUERY(
        database,
        "SELECT id FROM matches WHERE is_kept = 0 AND hub IS NULL AND played_ms < ? LIMIT ?",
        oldest_kept(call, sweep->keep_matches_ms), SQL_INT(MAX_SWEPT));
    sweep->expired.count = 0;
    while (sql_next(&rows))
        ARRAY_PUSH(sweep->expired, read_id(&rows));
    /* A campaign is kept as long as a save, from when its hub or its mission was last played. */
    if (sweep->keep_saves_ms) {
        rows = SQL_QUERY(database,
                         "SELECT hub FROM matches WHERE hub IS NOT NULL GROUP BY hub"
                         " HAVING max(played_ms) < ? LIMIT ?",
                         oldest_kept(call, sweep->keep_saves_ms), SQL_INT(MAX_SWEPT));
        while (sql_next(&rows))
            ARRAY_PUSH(sweep->expired, read_id(&rows));
    }
    SQL_RUN(database,
            "DELETE FROM saves WHERE id IN (SELECT id FROM saves WHERE saved_ms < ? LIMIT ?)",
            oldest_kept(call, sweep->keep_saves_ms), SQL_INT(MAX_SWEPT));
}

void store_drop_match(Database *database, StoreCall *call)
{
    SQL_RUN(database, "DELETE FROM matches WHERE id = ?", ID_VALUE(call->match));
}
