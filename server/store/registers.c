/* The lists that admins read. A query's columns are named as the fields of its rows. */
#include "store/verbs.h"

#define HAS(text) "instr(lower(" text "), lower(?1 COLLATE BINARY)) > 0"
#define NAME_OF(key) "(SELECT name FROM players WHERE players.key = " key ")"
#define UNLESS_FOR_EVER(time) "nullif(" time ", 9223372036854775807)"
/* Each takes the text to search for, the time, and these two. */
#define PAGE " LIMIT ?3 OFFSET ?4"

static const char *const queries[REGISTER_COUNT] = {
    // clang-format off
    [REGISTER_PLAYERS] =
        "SELECT key, registered_ms AS registered, muted_until_ms > ?2 AS is_muted,"
        " EXISTS (SELECT 1 FROM bans WHERE bans.key = players.key AND until_ms > ?2) AS is_banned,"
        " name FROM players WHERE is_erased = 0 AND " HAS("name || ' ' || hex(key)")
        " ORDER BY registered_ms DESC" PAGE,
    [REGISTER_MATCHES] =
        "SELECT * FROM (SELECT id AS \"match\", scenario, kind, turn, played_ms AS played,"
        " started_ms IS NOT NULL AS is_started, coalesce((SELECT group_concat(coalesce("
        NAME_OF("seats.key") ", bot || ' bot'), ', ') FROM"
        " (SELECT * FROM seats WHERE match_id = id ORDER BY seat) AS seats), '') AS players"
        " FROM matches WHERE ended_ms IS NULL AND hub IS DISTINCT FROM id) AS listed"
        " WHERE " HAS("\"match\" || ' ' || scenario || ' ' || players") " ORDER BY played DESC" PAGE,
    [REGISTER_REPORTS] =
        "SELECT at_ms AS at, match_id AS \"match\", reported AS key, " NAME_OF("reported") " AS name, "
        NAME_OF("reporter") " AS reporter, reason, lines FROM reports"
        " WHERE " HAS(NAME_OF("reported") " || ' ' || hex(reported) || ' ' || reason") " ORDER BY at_ms DESC" PAGE,
    [REGISTER_BANS] =
        "SELECT id AS ban, " UNLESS_FOR_EVER("until_ms") " AS until, subject, " NAME_OF("bans.key")
        " AS name, reason FROM bans WHERE until_ms > ?2"
        " AND " HAS("subject || ' ' || coalesce(" NAME_OF("bans.key") ", '') || ' ' || reason")
        " ORDER BY id DESC" PAGE,
    [REGISTER_INVITES] =
        "SELECT code, uses, " UNLESS_FOR_EVER("until_ms") " AS until FROM invitations"
        " WHERE uses > 0 AND until_ms > ?2 AND " HAS("code") " ORDER BY id DESC" PAGE,
    [REGISTER_AUDIT] =
        "SELECT at_ms AS at, admin, " NAME_OF("admin") " AS admin_name, act, subject,"
        " until_ms AS until, detail FROM audit"
        " WHERE " HAS("hex(admin) || ' ' || act || ' ' || subject || ' ' || detail")
        " ORDER BY id DESC" PAGE,
    // clang-format on
};

void store_read_register(Database *database, StoreCall *call)
{
    Register *listed = call->listed;
    Rows rows =
        SQL_QUERY(database, queries[listed->kind], SQL_TEXT(listed->search), SQL_INT(call->now_ms),
                  SQL_INT(MAX_REGISTER_PAGE + 1), SQL_INT(listed->after));
    while (sql_next(&rows)) {
        listed->has_more = listed->rows.count == MAX_REGISTER_PAGE ||
                           listed->rows.bytes.size >= MAX_REGISTER_BYTES;
        if (!listed->has_more)
            sql_put_row(&rows, batch_next(&listed->rows));
    }
}
