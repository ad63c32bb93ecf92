/* What time does to saves, and to the matches that nobody is playing. */
#include "store/verbs.h"

/* Of a match that no node has, unless it is the node ?1. */
#define IS_WITHIN_REACH "node NOT IN (SELECT id FROM nodes WHERE id <> ?1)"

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

static void read_expired(Rows rows, Sweep *sweep)
{
    while (sql_next(&rows)) {
        Lease lease = {read_id(&rows)};
        lease.node = sql_int(&rows);
        lease.epoch = sql_int(&rows);
        ARRAY_PUSH(sweep->expired, lease);
    }
}

static SqlValue oldest_kept(const StoreCall *call, int64_t keep_ms)
{
    return keep_ms ? SQL_INT(call->now_ms - keep_ms) : SQL_NULL;
}

void store_sweep(Database *database, StoreCall *call)
{
    Sweep *sweep = call->sweep;
    SqlValue node = SQL_INT(sweep->node), most = SQL_INT(MAX_SWEPT);
    /* A server on which no clock runs leaves its disk alone. */
    SQL_RUN(database,
            "UPDATE server SET uptime = greatest(uptime, ?)"
            " WHERE EXISTS (SELECT 1 FROM matches WHERE due IS NOT NULL)",
            SQL_INT(sweep->uptime));
    /* The latest first, so that matches that cannot be loaded do not shut out the rest. */
    Rows rows = SQL_QUERY(database,
                          "SELECT id FROM matches WHERE " IS_WITHIN_REACH
                          " AND due <= ? ORDER BY due DESC LIMIT ?",
                          node, SQL_INT(sweep->uptime), most);
    sweep->due.count = 0;
    while (sql_next(&rows))
        ARRAY_PUSH(sweep->due, read_id(&rows));

    rows = SQL_QUERY(
        database,
        "SELECT id FROM matches WHERE " IS_WITHIN_REACH " AND closes_ms <= ?"
        " AND started_ms IS NOT NULL AND ended_ms IS NULL ORDER BY closes_ms DESC LIMIT ?",
        node, SQL_INT(call->now_ms), most);
    while (sql_next(&rows))
        ARRAY_PUSH(sweep->due, read_id(&rows));

    sweep->expired.count = 0;
    read_expired(SQL_QUERY(database,
                           "SELECT id, node, epoch FROM matches WHERE " IS_WITHIN_REACH
                           " AND is_kept = 0 AND hub IS NULL AND played_ms < ? LIMIT ?",
                           node, oldest_kept(call, sweep->keep_matches_ms), most),
                 sweep);
    /* A campaign is kept as long as a save, from when its hub or its mission was last played. */
    if (sweep->keep_saves_ms)
        read_expired(SQL_QUERY(database,
                               "SELECT id, node, epoch FROM matches WHERE " IS_WITHIN_REACH
                               " AND id IN"
                               " (SELECT hub FROM matches WHERE hub IS NOT NULL GROUP BY hub"
                               " HAVING max(played_ms) < ?) LIMIT ?",
                               node, oldest_kept(call, sweep->keep_saves_ms), most),
                     sweep);
    SQL_RUN(database,
            "DELETE FROM saves WHERE id IN (SELECT id FROM saves WHERE saved_ms < ? LIMIT ?)",
            oldest_kept(call, sweep->keep_saves_ms), SQL_INT(MAX_SWEPT));
    spool_shorten(database, 0, SPOOL_STEP_ROWS);
}

void store_drop_match(Database *database, StoreCall *call)
{
    SQL_RUN(database, "DELETE FROM matches WHERE id = ?", ID_VALUE(call->match));
}
