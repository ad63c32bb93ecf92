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
        /* First, so that it waits for a line of chat that another node is adding. */
        ("UPDATE players SET (name, registered_ms, is_erased) = ('Erased player', 0, 1)"
         " WHERE key = ?1"),
        "DELETE FROM proofs WHERE run IN " ONLY_OURS,
        "DELETE FROM moves WHERE run IN " ONLY_OURS,
        "DELETE FROM disputes WHERE reporter = ?1 OR run IN " ONLY_OURS,
        "DELETE FROM runs WHERE arrival IN " ONLY_OURS,
        "DELETE FROM signatures WHERE key = ?1",
        "DELETE FROM matches WHERE id IN"
        " (SELECT id FROM matches WHERE owner = ?1 UNION SELECT match_id FROM seats WHERE key = ?1)"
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
    };
    drop_placings(database, &call->player->key);
    for (int32_t i = 0; i < COUNT_OF(steps); i++)
        SQL_RUN(database, steps[i], SQL_BLOB(key_bytes(&call->player->key)));
    spool_drop_orphans(database);
    database->has_remains = true;
}
