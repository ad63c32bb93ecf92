/* What time does to the matches that nobody is playing. */
#include "store/verbs.h"

void store_read_uptime(Database *database, StoreCall *call)
{
    Rows rows = sql_query(database,
                          "SELECT max(uptime) FROM (SELECT uptime FROM server"
                          " UNION ALL SELECT marked FROM matches WHERE due IS NOT NULL)",
                          NULL);
    call->sweep->uptime = sql_next(&rows) ? sql_int(&rows) : 0;
}

static MatchId read_id(Rows *rows)
{
    MatchId id = {0};
    sql_fixed(rows, id.text, MATCH_ID_DIGITS);
    return id;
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
}
