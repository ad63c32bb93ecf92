/* The list of nodes, who has which match, and the edicts that pass between them: see host/leases.h.
 *
 * These take no common lock, so that a renewal waits for nothing but its own row. Only a beat reads
 * the clock. Everything else asks whether a node is on the list. */
#include "store/verbs.h"

#define LEASE_IS "id = ? AND node = ? AND epoch = ?"
#define LEASE_VALUES(lease) \
    ID_VALUE(&(lease)->match), SQL_INT((lease)->node), SQL_INT((lease)->epoch)

/* A node whose own renewal came this late may have found the database away, as the rest have. It
 * leaves them as long again to renew theirs, before it strikes anybody off. */
enum { LATE_MS = LEASE_MS / 2, MOST_CLAIMS = 3 };

static bool renew(Database *database, const Heartbeat *beat)
{
    return sql_number(
        SQL_QUERY(database,
                  "UPDATE nodes SET renewed_ms = NOW_MS, uptime = ?2, steady_ms ="
                  " CASE WHEN renewed_ms + ?3 < NOW_MS THEN NOW_MS ELSE steady_ms END WHERE id = ?1"
                  " RETURNING id",
                  SQL_INT(beat->node), SQL_INT(beat->uptime), SQL_INT(LATE_MS)));
}

/* A node that starts at another's address has taken its place, and need not wait out its lease. */
static int64_t enlist(Database *database, const Heartbeat *beat)
{
    SqlValue url = SQL_TEXT(bytes_of(beat->url));
    if (!beat->node)
        SQL_RUN(database, "DELETE FROM nodes WHERE url = ?", url);
    return sql_number(SQL_QUERY(database,
                                "INSERT INTO nodes (url, renewed_ms, steady_ms, uptime)"
                                " VALUES (?, NOW_MS, NOW_MS, ?) RETURNING id",
                                url, SQL_INT(beat->uptime)));
}

static void read_edicts(Database *database, Heartbeat *beat)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT id, act, is_for_range, key, name, first, last, hub, words,"
                          " until_ms FROM edicts WHERE node = ? ORDER BY id LIMIT ?",
                          SQL_INT(beat->listed_as), SQL_INT(MAX_EDICTS_AT_ONCE));
    while (sql_next(&rows)) {
        Edict edict = {.number = sql_int(&rows)};
        sql_text(&rows, edict.act, sizeof edict.act);
        edict.is_for_range = sql_int(&rows) != 0;
        sql_fixed(&rows, edict.player.key.bytes, KEY_BYTES);
        sql_text(&rows, edict.player.name.text, sizeof edict.player.name.text);
        sql_fixed(&rows, edict.range.first.bytes, sizeof edict.range.first.bytes);
        sql_fixed(&rows, edict.range.last.bytes, sizeof edict.range.last.bytes);
        sql_text(&rows, edict.hub.text, sizeof edict.hub.text);
        sql_text(&rows, edict.words.text, sizeof edict.words.text);
        edict.until_ms = sql_int(&rows);
        ARRAY_PUSH(beat->edicts, edict);
    }
}

void store_beat(Database *database, StoreCall *call)
{
    Heartbeat *beat = call->beat;
    beat->edicts.count = 0;
    if (!database->is_shared) {
        beat->latest_uptime = beat->uptime;
        return;
    }
    beat->listed_as = renew(database, beat) ? beat->node : enlist(database, beat);
    SQL_RUN(database,
            "DELETE FROM nodes WHERE renewed_ms + ?2 < NOW_MS AND EXISTS"
            " (SELECT 1 FROM nodes AS own WHERE own.id = ?1 AND own.steady_ms + ?3 <= NOW_MS)",
            SQL_INT(beat->listed_as), SQL_INT(LEASE_MS), SQL_INT(LATE_MS));
    EACH_ITEM (Lease, lease, beat->released)
        SQL_RUN(database, "UPDATE matches SET node = 0 WHERE " LEASE_IS, LEASE_VALUES(lease));
    EACH_ITEM (int64_t, number, beat->obeyed)
        SQL_RUN(database, "DELETE FROM edicts WHERE id = ?", SQL_INT(*number));
    sql_run(database,
            "DELETE FROM edicts WHERE id IN (SELECT id FROM edicts"
            " WHERE node NOT IN (SELECT id FROM nodes) FOR UPDATE SKIP LOCKED)",
            NULL);
    read_edicts(database, beat);

    Rows rows = SQL_QUERY(
        database, "SELECT count(*), max(uptime), count(CASE WHEN url = ? THEN 1 END) FROM nodes",
        SQL_TEXT(bytes_of(beat->url)));
    if (sql_next(&rows)) {
        beat->node_count = sql_int32(&rows, 1, INT32_MAX);
        beat->latest_uptime = sql_int(&rows);
        beat->url_is_shared = sql_int(&rows) > 1;
    }
}

void store_retire(Database *database, StoreCall *call)
{
    SQL_RUN(database, "DELETE FROM nodes WHERE id = ?", SQL_INT(*call->node));
}

/* Gives the match's epoch, unless another node has it. */
static Err find_unclaimed(Database *database, Claim *claim, int64_t *epoch, Fault *fault)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT epoch, coalesce(url, '') FROM matches LEFT JOIN nodes"
                          " ON nodes.id = matches.node AND nodes.id <> ? WHERE matches.id = ?",
                          SQL_INT(claim->lease.node), ID_VALUE(&claim->lease.match));
    if (!sql_next(&rows))
        return fault_plain(fault, ERR_NO_SUCH_MATCH);
    *epoch = sql_int(&rows);
    sql_text(&rows, claim->owner_url, sizeof claim->owner_url);
    return claim->owner_url[0] ? fault_plain(fault, ERR_MOVED) : ERR_NONE;
}

/* The update waits for any write that has passed the fence, and fails if another claim came first.
 */
void store_claim(Database *database, StoreCall *call)
{
    Lease *lease = &call->claim->lease;
    if (!database->is_shared)
        return;
    for (int32_t tries = 0; tries < MOST_CLAIMS; tries++) {
        int64_t epoch;
        if (find_unclaimed(database, call->claim, &epoch, &call->fault))
            return;
        lease->epoch = sql_number(
            SQL_QUERY(database,
                      "UPDATE matches SET node = ?, epoch = epoch + 1 WHERE id = ? AND epoch = ?"
                      " RETURNING epoch",
                      SQL_INT(lease->node), ID_VALUE(&lease->match), SQL_INT(epoch)));
        if (lease->epoch)
            return;
    }
    (void)fault_plain(&call->fault, ERR_BUSY);
}

void require_lease(Database *database, const Lease *lease)
{
    if (database->is_shared)
        SQL_REQUIRE(database, ERR_MOVED, "SELECT 1 FROM matches WHERE " LEASE_IS " FOR SHARE",
                    LEASE_VALUES(lease));
}

void post_edict(Database *database, const Edict *edict, int64_t sender)
{
    SQL_RUN(database,
            "INSERT INTO edicts (node, act, is_for_range, key, name, first, last, hub, words,"
            " until_ms) SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM nodes WHERE id <> ?",
            SQL_TEXT(bytes_of(edict->act)), SQL_INT(edict->is_for_range),
            SQL_BLOB(key_bytes(&edict->player.key)), SQL_TEXT(bytes_of(edict->player.name.text)),
            SQL_BLOB(ip_bytes(&edict->range.first)), SQL_BLOB(ip_bytes(&edict->range.last)),
            SQL_TEXT(bytes_of(edict->hub.text)), SQL_TEXT(bytes_of(edict->words.text)),
            SQL_INT(edict->until_ms), SQL_INT(sender));
}

bool has_live_nodes(Database *database)
{
    return sql_number(SQL_QUERY(
        database, "SELECT count(*) FROM nodes WHERE renewed_ms + ? >= NOW_MS", SQL_INT(LEASE_MS)));
}
