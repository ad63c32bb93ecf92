/* Who may play and how much they may keep, and the audit log. */
#include "protocol/reason.h"
#include "store/verbs.h"

void note_deed(Database *database, const Deed *deed, int64_t now_ms)
{
    SQL_RUN(database,
            "INSERT INTO audit (at_ms, admin, act, subject, detail, until_ms)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            SQL_INT(now_ms), SQL_BLOB(key_bytes(&deed->admin)), SQL_TEXT(bytes_of(deed->act)),
            SQL_TEXT(bytes_of(deed->subject)), SQL_TEXT(bytes_of(deed->detail.text)),
            TIME_VALUE(deed->until_ms));
}

void store_note(Database *database UNUSED, StoreCall *call UNUSED)
{
}

Err check_bans(Database *database, const PublicKey *key, const IpAddress *address, StoreCall *call)
{
    Rows rows =
        SQL_QUERY(database,
                  "SELECT key IS NULL, until_ms, reason FROM bans WHERE until_ms > ?"
                  " AND (key = ? OR (key IS NULL AND ? BETWEEN first AND last))"
                  " ORDER BY until_ms DESC LIMIT 1",
                  SQL_INT(call->now_ms), SQL_BLOB(key_bytes(key)), SQL_BLOB(ip_bytes(address)));
    if (!sql_next(&rows))
        return ERR_NONE;
    bool is_address = sql_int(&rows);
    TermText term = term_text(sql_int(&rows));
    Reason reason;
    sql_text(&rows, reason.text, sizeof reason.text);
    return fault_set(&call->fault, ERR_BANNED, "Your %s is banned here%s: %s",
                     is_address ? "address" : "key", term.text, reason.text);
}

void store_admit(Database *database, StoreCall *call)
{
    Admission *admission = call->admission;
    const PublicKey *key = &admission->player.key;
    if (!admission->is_admin && check_bans(database, key, &admission->address, call))
        return;
    admission->player.name = find_name(database, key);
    admission->muted_until_ms = sql_number(SQL_QUERY(
        database, "SELECT muted_until_ms FROM players WHERE key = ?", SQL_BLOB(key_bytes(key))));
}

void store_redeem(Database *database, StoreCall *call)
{
    SqlValue code = SQL_TEXT(call->admission->invite);
    if (!sql_number(SQL_QUERY(
            database,
            "SELECT uses FROM invitations WHERE code = lower(? COLLATE BINARY) AND until_ms > ?",
            code, SQL_INT(call->now_ms)))) {
        fault_because(&call->fault, REASON_WRONG_INVITE);
        return;
    }
    if (!set_name(database, &call->admission->player, call))
        SQL_RUN(database,
                "UPDATE invitations SET uses = uses - 1 WHERE code = lower(? COLLATE BINARY)",
                code);
}

void store_invite(Database *database, StoreCall *call)
{
    const Invitation *invitation = call->invitation;
    SqlValue code = SQL_TEXT(bytes_of(invitation->code.text));
    if (invitation->uses)
        SQL_RUN(database, "INSERT INTO invitations (code, uses, until_ms) VALUES (?, ?, ?)", code,
                SQL_INT(invitation->uses), SQL_INT(invitation->until_ms));
    else if (!sql_number(SQL_QUERY(
                 database,
                 "DELETE FROM invitations WHERE code = lower(? COLLATE BINARY) RETURNING 1", code)))
        fault_format(&call->fault, ERR_NOT_FOUND, "There is no such invite code.");
}

void store_ban(Database *database, StoreCall *call)
{
    Sanction *ban = call->sanction;
    ban->id =
        sql_number(SQL_QUERY(database,
                             "INSERT INTO bans (subject, key, first, last, reason, until_ms) "
                             "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                             SQL_TEXT(bytes_of(call->deed->subject)),
                             ban->key ? SQL_BLOB(key_bytes(ban->key)) : SQL_NULL,
                             ban->key ? SQL_NULL : SQL_BLOB(ip_bytes(&ban->range.first)),
                             ban->key ? SQL_NULL : SQL_BLOB(ip_bytes(&ban->range.last)),
                             SQL_TEXT(bytes_of(call->deed->detail.text)), SQL_INT(ban->until_ms)));
}

void store_unban(Database *database, StoreCall *call)
{
    Rows rows = SQL_QUERY(database, "DELETE FROM bans WHERE id = ? RETURNING subject",
                          SQL_INT(call->sanction->id));
    if (sql_next(&rows))
        sql_text(&rows, call->deed->subject, sizeof call->deed->subject);
    else
        fault_format(&call->fault, ERR_NOT_FOUND, "There is no ban with that number.");
}

void store_mute(Database *database, StoreCall *call)
{
    SQL_RUN(database, "UPDATE players SET muted_until_ms = ? WHERE key = ?",
            SQL_INT(call->sanction->until_ms), SQL_BLOB(key_bytes(call->sanction->key)));
}

Err check_quota(Database *database, const PublicKey *key, int64_t more_bytes, int64_t quota_bytes,
                Fault *fault)
{
    int64_t used =
        sql_number(SQL_QUERY(database,
                             "SELECT coalesce((SELECT run_bytes FROM usage WHERE key = ?1), 0)"
                             " + (SELECT coalesce(sum(length(file)), 0) FROM saves WHERE key = ?1)",
                             SQL_BLOB(key_bytes(key))));
    if (!quota_bytes || used + more_bytes <= quota_bytes)
        return ERR_NONE;
    return fault_set(fault, ERR_OVER_QUOTA,
                     "A player's saves and runs may take %lld MiB here. Deleting saves makes room.",
                     (long long)(quota_bytes >> 20));
}
