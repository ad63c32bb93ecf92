/* Named saves. Each belongs to one key, and no other can tell that it is there. */
#include "protocol/reason.h"
#include "store/verbs.h"

void store_add_save(Database *database, StoreCall *call)
{
    const Save *save = call->save;
    SqlValue key = SQL_BLOB(key_bytes(&save->key)), name = SQL_TEXT(bytes_of(save->name.text));
    Rows others = SQL_QUERY(
        database, "SELECT count(*) FROM saves WHERE key = ? AND (match_id, name) <> (?, ?)", key,
        ID_VALUE(&save->match), name);
    if (sql_next(&others) && sql_int(&others) >= MAX_SAVES) {
        fault_because_of(&call->fault, REASON_SAVES_FULL, FILL_NUMBER(MAX_SAVES));
        return;
    }
    int64_t replaced = sql_number(SQL_QUERY(
        database, "SELECT length(file) FROM saves WHERE (key, match_id, name) = (?, ?, ?)", key,
        ID_VALUE(&save->match), name));
    if (check_quota(database, &save->key, (int64_t)save->file.size - replaced, save->quota_bytes,
                    &call->fault))
        return;
    SQL_RUN(database,
            "INSERT INTO saves VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)"
            " ON CONFLICT (key, match_id, name) DO UPDATE SET (id, turn, saved_ms, file) = (?1, "
            "?7, ?8, ?9)",
            ID_VALUE(&save->id), key, ID_VALUE(&save->match), name,
            SQL_TEXT(buffer_bytes(&save->scenario)), SQL_INT(save->seats), SQL_INT(save->turn),
            SQL_INT(call->now_ms), SQL_BLOB(buffer_bytes(&save->file)));
}

static bool find_save(Database *database, StoreCall *call, Rows *rows)
{
    *rows = SQL_QUERY(database, "SELECT file FROM saves WHERE id = ? AND key = ?",
                      ID_VALUE(&call->save->id), SQL_BLOB(key_bytes(&call->save->key)));
    bool found = sql_next(rows);
    if (!found)
        fault_format(&call->fault, ERR_NO_SUCH_SAVE, "%s", err_sentence(ERR_NO_SUCH_SAVE));
    return found;
}

void store_load_save(Database *database, StoreCall *call)
{
    Rows rows;
    if (find_save(database, call, &rows))
        sql_append(&rows, &call->save->file);
}

void store_drop_save(Database *database, StoreCall *call)
{
    Rows rows;
    if (find_save(database, call, &rows))
        SQL_RUN(database, "DELETE FROM saves WHERE id = ?", ID_VALUE(&call->save->id));
}

void store_list_saves(Database *database, StoreCall *call)
{
    SaveList *list = call->saves;
    Rows rows = SQL_QUERY(database,
                          "SELECT id, name, scenario, seats, turn, saved_ms FROM saves"
                          " WHERE key = ? ORDER BY saved_ms DESC, turn DESC",
                          SQL_BLOB(key_bytes(&list->key)));
    while (sql_next(&rows)) {
        Save save = {.key = list->key};
        sql_fixed(&rows, save.id.text, MATCH_ID_DIGITS);
        sql_name(&rows, &save.name);
        sql_append(&rows, &save.scenario);
        save.seats = sql_int32(&rows, 1, MAX_SEATS);
        save.turn = sql_int32(&rows, 0, INT32_MAX);
        save.saved_ms = sql_int(&rows);
        ARRAY_PUSH(list->saves, save);
    }
}
