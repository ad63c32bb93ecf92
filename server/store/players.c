/* Players' names, of which no two are alike. */
#include "host/likeness.h"
#include "store/ranks.h"
#include "store/verbs.h"

void read_player(Rows *rows, Player *player)
{
    sql_fixed(rows, player->key.bytes, KEY_BYTES);
    sql_name(rows, &player->name);
}

Name find_name(Database *database, const PublicKey *key)
{
    Rows rows = SQL_QUERY(database, "SELECT name FROM players WHERE key = ? AND is_erased = 0",
                          SQL_BLOB(key_bytes(key)));
    Name name = {0};
    if (sql_next(&rows))
        sql_name(&rows, &name);
    return name;
}

void store_find_player(Database *database, StoreCall *call)
{
    Mention *mention = call->mention;
    Player *player = &mention->player;
    if (key_parse(mention->text, &player->key)) {
        player->name = find_name(database, &player->key);
        return;
    }
    Name name;
    bool is_name = name_read(mention->text, &name, NULL) == ERR_NONE;
    Likeness likeness = is_name ? likeness_of(&name) : (Likeness){0};
    for (int32_t i = 0; i < NAME_FOLDS; i++) {
        Rows rows = SQL_QUERY(database,
                              "SELECT key, name FROM folds JOIN players USING (key) WHERE fold = ?",
                              SQL_BLOB(hash_bytes(&likeness.folds[i])));
        if (sql_next(&rows)) {
            read_player(&rows, player);
            return;
        }
    }
    fault_format(&call->fault, ERR_NOT_FOUND,
                 "No player has that name, and it is not a key of 64 hex digits.");
}

Err set_name(Database *database, const Player *player, StoreCall *call)
{
    SqlValue key = SQL_BLOB(key_bytes(&player->key));
    Likeness likeness = likeness_of(&player->name);
    for (int32_t i = 0; i < NAME_FOLDS; i++) {
        Rows rows = SQL_QUERY(
            database, "SELECT name FROM folds JOIN players USING (key) WHERE fold = ? AND key <> ?",
            SQL_BLOB(hash_bytes(&likeness.folds[i])), key);
        if (sql_next(&rows)) {
            Name taken;
            sql_name(&rows, &taken);
            return fault_set(&call->fault, ERR_NAME_TAKEN,
                             "Another player is called \"%s\". Choose a name that looks different.",
                             taken.text);
        }
    }
    SQL_RUN(database,
            "INSERT INTO players (key, name, registered_ms) VALUES (?, ?2, ?3)"
            " ON CONFLICT (key) DO UPDATE SET (name, is_erased, registered_ms)"
            " = (?2, 0, CASE players.is_erased WHEN 1 THEN ?3 ELSE players.registered_ms END)",
            key, SQL_TEXT(bytes_of(player->name.text)), SQL_INT(call->now_ms));
    ranks_copy_name(database, &player->key);
    SQL_RUN(database, "DELETE FROM folds WHERE key = ?", key);
    for (int32_t i = 0; i < NAME_FOLDS; i++)
        SQL_RUN(database, "INSERT INTO folds VALUES (?, ?) ON CONFLICT DO NOTHING",
                SQL_BLOB(hash_bytes(&likeness.folds[i])), key);
    return ERR_NONE;
}

void store_rename(Database *database, StoreCall *call)
{
    set_name(database, call->player, call);
}

void store_register(Database *database, StoreCall *call)
{
    Name kept = find_name(database, &call->player->key);
    if (kept.text[0])
        call->player->name = kept;
    else
        store_rename(database, call);
}
