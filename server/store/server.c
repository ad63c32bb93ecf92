/* The server's key and its packs. */
#include "store/verbs.h"

void store_probe(Database *database, StoreCall *call)
{
    /* SQLite skips a write that changes nothing. */
    SQL_RUN(database, "UPDATE server SET probed_ms = max(?, probed_ms + 1)", SQL_INT(call->now_ms));
}

void store_keep_key(Database *database, StoreCall *call)
{
    Bytes offered = {call->identity->secret, KEY_BYTES};
    SQL_RUN(database, "INSERT INTO server VALUES (1, ?, 0, 0) ON CONFLICT DO NOTHING",
            SQL_BLOB(offered));
    Rows rows = sql_query(database, "SELECT key_seed FROM server", NULL);
    uint8_t seed[KEY_BYTES] = {0};
    if (sql_next(&rows))
        sql_fixed(&rows, seed, sizeof seed);
    if (!database->failure)
        *call->identity = identity_from_seed(seed);
}

void store_add_pack(Database *database, StoreCall *call)
{
    SQL_RUN(database, "INSERT INTO packs VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            SQL_BLOB(hash_bytes(&call->pack->hash)), SQL_BLOB(buffer_bytes(&call->pack->bytes)),
            SQL_INT(call->now_ms));
}

void store_load_pack(Database *database, StoreCall *call)
{
    PackRecord *pack = call->pack;
    Rows rows = SQL_QUERY(database, "SELECT bytes FROM packs WHERE hash = ?",
                          SQL_BLOB(hash_bytes(&pack->hash)));
    if (!sql_next(&rows)) {
        fault_format(&call->fault, ERR_UNKNOWN_PACK,
                     "The pack %.12s is not one that this server's operator has installed.",
                     hash_hex(&pack->hash).text);
        return;
    }
    sql_append(&rows, &pack->bytes);
    Hash real = hash_of(buffer_bytes(&pack->bytes));
    if (!hash_equal(&real, &pack->hash))
        sql_damaged(database, "pack");
}

void store_list_packs(Database *database, StoreCall *call)
{
    Rows rows = sql_query(database,
                          "SELECT hash, installed_ms FROM packs ORDER BY installed_ms DESC", NULL);
    while (sql_next(&rows)) {
        PackRecord pack = {0};
        sql_fixed(&rows, pack.hash.bytes, HASH_BYTES);
        pack.installed_ms = sql_int(&rows);
        ARRAY_PUSH(*call->packs, pack);
    }
}
