/* Transactions: many calls to one commit. */
#include "host/log.h"
#include "store/verbs.h"

static const struct {
    Verb *perform;
    bool writes;
} verbs[STORE_VERB_COUNT] = {
    [STORE_PROBE] = {store_probe, true},
    [STORE_KEEP_KEY] = {store_keep_key, true},
    [STORE_REGISTER] = {store_register, true},
    [STORE_RENAME] = {store_rename, true},
    [STORE_READ_LADDER] = {store_read_ladder},
    [STORE_ADD_PACK] = {store_add_pack, true},
    [STORE_LOAD_PACK] = {store_load_pack},
    [STORE_CREATE_MATCH] = {store_create_match, true},
    [STORE_FIND_QUICK] = {store_find_quick, true},
    [STORE_AMEND] = {store_amend, true},
    [STORE_ADD_CHAT] = {store_add_chat, true},
    [STORE_ADD_REPORT] = {store_add_report, true},
    [STORE_READ_UPTIME] = {store_read_uptime},
    [STORE_SWEEP] = {store_sweep, true},
    [STORE_APPEND] = {store_append, true},
    [STORE_LOAD_MATCH] = {store_load_match},
    [STORE_LIST_MATCHES] = {store_list_matches},
    [STORE_ENTER_RUN] = {store_enter_run, true},
    [STORE_LOAD_RUN] = {store_load_run},
    [STORE_READ_BOARD] = {store_read_board},
    [STORE_DESCRIBE_RUN] = {store_describe_run},
    [STORE_FIND_STRANDED] = {store_find_stranded},
    [STORE_CARRY_RUN] = {store_carry_run, true},
    [STORE_LINK_VIDEO] = {store_link_video, true},
    [STORE_ADD_DISPUTE] = {store_add_dispute, true},
    [STORE_LIST_DISPUTES] = {store_list_disputes},
    [STORE_REVIEW_RUN] = {store_review_run, true},
    [STORE_READ_HISTORY] = {store_read_history},
    [STORE_READ_CAREER] = {store_read_career},
    [STORE_READ_TRAINING] = {store_read_training},
    [STORE_READ_HERITAGE] = {store_read_heritage},
    [STORE_ROTATE_KEY] = {store_rotate_key, true},
    [STORE_ADMIT] = {store_admit},
    [STORE_REDEEM] = {store_redeem, true},
    [STORE_NOTE] = {store_note, true},
    [STORE_BAN] = {store_ban, true},
    [STORE_UNBAN] = {store_unban, true},
    [STORE_MUTE] = {store_mute, true},
    [STORE_INVITE] = {store_invite, true},
    [STORE_ERASE] = {store_erase, true},
    [STORE_READ_REGISTER] = {store_read_register},
    [STORE_CREATE_DAILY] = {store_create_daily, true},
    [STORE_FIND_PLAYER] = {store_find_player},
    [STORE_DROP_MATCH] = {store_drop_match, true},
    [STORE_RESUME_MATCH] = {store_resume_match, true},
    [STORE_BEGIN_CAMPAIGN] = {store_begin_campaign, true},
    [STORE_LIST_CAMPAIGNS] = {store_list_campaigns},
    [STORE_ADD_SAVE] = {store_add_save, true},
    [STORE_LOAD_SAVE] = {store_load_save},
    [STORE_DROP_SAVE] = {store_drop_save, true},
    [STORE_LIST_SAVES] = {store_list_saves},
};

static bool is_write(const StoreCall *call)
{
    return verbs[call->verb].writes || call->deed;
}

static void begin(Database *database, bool writes)
{
    sql_run(database, writes ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

static void perform(Database *database, StoreCall *call)
{
    call->fault.code = ERR_NONE;
    verbs[call->verb].perform(database, call);
    if (call->deed && !call->fault.code)
        note_deed(database, call->deed, call->now_ms);
}

/* Commits, or else rolls back and explains. */
static Err end(Database *database, bool writes, Fault *fault)
{
    sql_settle(database);
    bool reached_commit = !database->failure;
    sql_run(database, "COMMIT", NULL);
    int failure = database->failure;
    /* A write that changed nothing shows nothing about the disk. */
    if (writes && (failure || sqlite3_total_changes64(database->connection) != database->changes))
        database->last_write_failed = failure == SQLITE_FULL || (failure & 0xff) == SQLITE_IOERR;
    database->changes = sqlite3_total_changes64(database->connection);
    if (!failure)
        return ERR_NONE;

    log_error("The database failed a %s: %s (%d).", writes ? "write" : "read", database->cause,
              failure);
    /* A commit that could not be written never happened. One that could not be synced may have. */
    bool unsure =
        writes && reached_commit && failure != SQLITE_FULL && failure != SQLITE_IOERR_WRITE;
    Err err = unsure   ? fault_plain(fault, ERR_STORE_UNSURE)
              : writes ? fault_set(fault, ERR_STORE_FAILED,
                                   "The server could not save that (%s), so nothing has changed.",
                                   database->cause)
                       : fault_set(fault, ERR_STORE_FAILED, "The server could not read that (%s).",
                                   database->cause);
    database->failure = SQLITE_OK;
    /* Some failures roll back by themselves, and some do not. */
    if (!sqlite3_get_autocommit(database->connection))
        sql_run(database, "ROLLBACK", NULL);
    database->failure = SQLITE_OK;
    return err;
}

Err database_perform(Database *database, StoreCall *call)
{
    bool writes = is_write(call);
    begin(database, writes);
    perform(database, call);
    end(database, writes, &call->fault);
    return call->fault.code;
}

bool database_perform_all(Database *database, const CallQueue *calls)
{
    int32_t writes = 0;
    for (StoreCall *call = STAILQ_FIRST(calls); call; call = STAILQ_NEXT(call, link)) {
        if (!is_write(call))
            continue;
        if (writes++ == 0)
            begin(database, true);
        perform(database, call);
    }
    Fault fault;
    Err err = writes ? end(database, true, &fault) : ERR_NONE;
    for (StoreCall *call = STAILQ_FIRST(calls); call; call = STAILQ_NEXT(call, link)) {
        if (!is_write(call) || (err == ERR_STORE_FAILED && writes > 1))
            database_perform(database, call);
        else if (err)
            call->fault = fault;
    }
    if (database->has_remains)
        clear_remains(database);
    return writes > 0;
}
