/* Erasing a player. What they share with others stays whole: a run that a teammate has signed loses
 * only this signature, and a match that has other people in it only the name. The public key stays
 * in both, since it is part of what the others sign. */
#include "store/verbs.h"

#define ONLY_OURS                                               \
    "(SELECT run FROM signatures WHERE key = ?1 AND NOT EXISTS" \
    " (SELECT 1 FROM signatures AS other WHERE other.run = signatures.run AND other.key <> ?1))"

void store_erase(Database *database, StoreCall *call)
{
    static const char *const steps[] = {
        "DELETE FROM proofs WHERE run IN " ONLY_OURS,
        "DELETE FROM moves WHERE run IN " ONLY_OURS,
        "DELETE FROM disputes WHERE reporter = ?1 OR run IN " ONLY_OURS,
        "DELETE FROM runs WHERE arrival IN " ONLY_OURS,
        "DELETE FROM signatures WHERE key = ?1",
        "DELETE FROM matches"
        " WHERE (owner = ?1 OR id IN (SELECT match_id FROM seats WHERE key = ?1))"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = id AND key <> ?1)",
        "DELETE FROM chat WHERE key = ?1",
        "DELETE FROM reports WHERE ?1 IN (reporter, reported)",
        "DELETE FROM saves WHERE key = ?1",
        "DELETE FROM ratings WHERE key = ?1",
        "DELETE FROM attempts WHERE key = ?1",
        "DELETE FROM segments WHERE key = ?1",
        "DELETE FROM claims WHERE key = ?1",
        "DELETE FROM usage WHERE key = ?1",
        "DELETE FROM folds WHERE key = ?1",
        "UPDATE audit SET detail = '' WHERE subject = lower(hex(?1))",
        ("UPDATE players SET (name, registered_ms, is_erased) = ('Erased player', 0, 1)"
         " WHERE key = ?1"),
    };
    /* A run goes before the signatures by which it is found. This lasts until the commit. */
    sql_script(database, "PRAGMA defer_foreign_keys = ON");
    drop_placings(database, &call->player->key);
    for (int32_t i = 0; i < COUNT_OF(steps); i++)
        SQL_RUN(database, steps[i], SQL_BLOB(key_bytes(&call->player->key)));
    database->has_remains = true;
}

void clear_remains(Database *database)
{
    int64_t patience_ms = sql_number(sql_query(database, "PRAGMA busy_timeout", NULL));
    sql_settle(database);
    database->failure = SQLITE_OK;
    sqlite3_busy_timeout(database->connection, 0);
    database->has_remains =
        sqlite3_wal_checkpoint_v2(database->connection, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                  NULL) != SQLITE_OK;
    sqlite3_busy_timeout(database->connection, (int)patience_ms);
}
