/* The server's key and its packs. */
#include <sodium.h>
#include <stdlib.h>

#include "store/verbs.h"

enum { BALLAST_BYTES = 256 * 1024 };

void store_probe(Database *database, StoreCall *call)
{
    /* SQLite skips a write that changes nothing. After a failure, room for one page is no proof of
     * room for a command. */
    size_t size = database->last_write_failed ? BALLAST_BYTES : 1;
    uint8_t *ballast = memory_new(size, 1);
    randombytes_buf(ballast, size);
    SQL_RUN(database, "UPDATE server SET (probed_ms, ballast) = (greatest(?, probed_ms + 1), ?)",
            SQL_INT(call->now_ms), SQL_BLOB(((Bytes){ballast, size})));
    free(ballast);
}

void store_keep_key(Database *database, StoreCall *call)
{
    Bytes offered = {call->identity->secret, KEY_BYTES};
    SQL_RUN(database,
            "INSERT INTO server (id, key_seed, probed_ms) VALUES (1, ?, 0) ON CONFLICT DO NOTHING",
            SQL_BLOB(offered));
    Rows rows = sql_query(database, "SELECT key_seed FROM server", NULL);
    uint8_t seed[KEY_BYTES] = {0};
    if (sql_next(&rows))
        sql_fixed(&rows, seed, sizeof seed);
    if (!database->failure)
        *call->identity = identity_from_seed(seed);
}

void store_rotate_key(Database *database, StoreCall *call)
{
    /* They would go on signing with the old one. */
    if (has_live_nodes(database)) {
        fault_format(&call->fault, ERR_BUSY, "Stop every node first.");
        return;
    }
    Identity old = *call->identity;
    store_keep_key(database, &(StoreCall){.identity = &old});
    if (!key_equal(&old.key, &call->identity->key))
        SQL_RUN(database, "INSERT INTO retired_keys (key, retired_ms) VALUES (?, ?)",
                SQL_BLOB(key_bytes(&old.key)), SQL_INT(call->now_ms));
    SQL_RUN(database, "UPDATE server SET key_seed = ?",
            SQL_BLOB(((Bytes){call->identity->secret, KEY_BYTES})));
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

void store_read_heritage(Database *database, StoreCall *call)
{
    Rows rows = sql_query(database,
                          "SELECT hash, installed_ms FROM packs ORDER BY installed_ms DESC", NULL);
    while (sql_next(&rows)) {
        PackRecord pack = {0};
        sql_fixed(&rows, pack.hash.bytes, HASH_BYTES);
        pack.installed_ms = sql_int(&rows);
        ARRAY_PUSH(call->heritage->packs, pack);
    }
    rows = sql_query(database, "SELECT key, retired_ms FROM retired_keys ORDER BY id DESC", NULL);
    while (sql_next(&rows)) {
        RetiredKey retired;
        sql_fixed(&rows, retired.key.bytes, KEY_BYTES);
        retired.retired_ms = sql_int(&rows);
        ARRAY_PUSH(call->heritage->keys, retired);
    }
}
