/* Transactions: many calls to one commit. */
#include <stdlib.h>
#include <uv.h>

#include "host/log.h"
#include "store/driver.h"
#include "store/verbs.h"

static const struct {
    Verb *perform;
    bool writes;
    bool is_play; /* it is in LANE_PLAY, and is right without the common lock */
} verbs[STORE_VERB_COUNT] = {
    [STORE_PROBE] = {store_probe, true},
    [STORE_KEEP_KEY] = {store_keep_key, true},
    [STORE_REGISTER] = {store_register, true},
    [STORE_RENAME] = {store_rename, true},
    [STORE_READ_LADDER] = {store_read_ladder},
    [STORE_ADD_PACK] = {store_add_pack, true},
    [STORE_LOAD_PACK] = {store_load_pack},
    [STORE_CREATE_MATCH] = {store_create_match, true, .is_play = true},
    [STORE_FIND_QUICK] = {store_find_quick, true},
    [STORE_AMEND] = {store_amend, true, .is_play = true},
    [STORE_ADD_CHAT] = {store_add_chat, true, .is_play = true},
    [STORE_ADD_REPORT] = {store_add_report, true},
    [STORE_READ_UPTIME] = {store_read_uptime},
    [STORE_SWEEP] = {store_sweep, true},
    [STORE_APPEND] = {store_append, true, .is_play = true},
    [STORE_LOAD_MATCH] = {store_load_match, .is_play = true},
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
    [STORE_DROP_MATCH] = {store_drop_match, true, .is_play = true},
    [STORE_RESUME_MATCH] = {store_resume_match, true, .is_play = true},
    [STORE_BEGIN_CAMPAIGN] = {store_begin_campaign, true},
    [STORE_LIST_CAMPAIGNS] = {store_list_campaigns},
    [STORE_ADD_SAVE] = {store_add_save, true},
    [STORE_LOAD_SAVE] = {store_load_save},
    [STORE_DROP_SAVE] = {store_drop_save, true},
    [STORE_LIST_SAVES] = {store_list_saves},
    [STORE_BEAT] = {store_beat, true, .is_play = true},
    [STORE_RETIRE] = {store_retire, true, .is_play = true},
    [STORE_CLAIM] = {store_claim, true, .is_play = true},
};

/* For how long a batch is tried again while others hold its locks. */
static const uint64_t patience_ns = 3000ULL * 1000 * 1000;

/* The end of a match may change ratings, and takes its place among the runs. */
static bool ends_match(const StoreCall *call)
{
    return call->verb == STORE_APPEND && (call->progress->is_rated || call->progress->is_kept);
}

static Access access_of(const StoreCall *call)
{
    if (!verbs[call->verb].writes && !call->deed)
        return ACCESS_READ;
    return verbs[call->verb].is_play && !ends_match(call) ? ACCESS_WRITE : ACCESS_SERIAL;
}

/* A store that is not shared grants a claim without a write, which must not wait for its lock. */
static Access access_in(const Database *database, const StoreCall *call)
{
    if (database->is_shared || access_of(call) == ACCESS_READ)
        return access_of(call);
    return call->verb == STORE_CLAIM ? ACCESS_READ : ACCESS_SERIAL;
}

Lane database_lane(const StoreCall *call)
{
    if (access_of(call) == ACCESS_SERIAL)
        return LANE_SHARED;
    return verbs[call->verb].is_play ? LANE_PLAY : LANE_READ;
}

/* Calls that share a transaction. */
typedef struct Group {
    Access access;
    uint64_t deadline_ns;
    StoreCall **items;
    int32_t count;
} Group;

static void transact(Database *database, Group group)
{
    database->failure = FAILURE_NONE;
    database->culprit = NULL;
    database->is_crowded = !database->is_shared && group.count >= CROWD_CALLS;
    database->driver->begin(database, group.access);
    for (int32_t i = 0; i < group.count && !database->failure; i++) {
        StoreCall *call = database->call = group.items[i];
        call->fault.code = ERR_NONE;
        if (call->lease)
            require_lease(database, call->lease);
        verbs[call->verb].perform(database, call);
        if (call->edict && !call->fault.code)
            post_edict(database, call->edict, call->sender);
        if (call->deed && !call->fault.code)
            note_deed(database, call->deed, call->now_ms);
    }
    database->call = NULL;
    if (database->is_crowded)
        spool_shorten(database, MAX_SPOOL_ROWS, SPOOL_STEP_ROWS);
    database->driver->end(database, group.access);
}

static Fault explain(const Database *database, Access access)
{
    Fault fault;
    if (database->failure == FAILURE_REFUSED) {
        (void)fault_plain(&fault, database->refusal);
        return fault;
    }
    if (database->failure != FAILURE_AWAY)
        log_error("The database failed a %s: %s.", access ? "write" : "read", database->cause);
    const char *cause =
        database->failure == FAILURE_AWAY ? "its database is away" : database->cause;
    if (database->failure == FAILURE_UNSURE)
        (void)fault_plain(&fault, ERR_STORE_UNSURE);
    else if (access)
        fault_format(&fault, ERR_STORE_FAILED,
                     "The server could not save that (%s), so nothing has changed.", cause);
    else
        fault_format(&fault, ERR_STORE_FAILED, "The server could not read that (%s).", cause);
    return fault;
}

static void drop_call(Group *group, const StoreCall *call)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < group->count; i++) {
        if (group->items[i] != call)
            group->items[kept++] = group->items[i];
    }
    group->count = kept;
}

/* After a failure the rest are tried in halves, which is cheap whether few fail or all do. */
static void perform_group(Database *database, Group group) // NOLINT(misc-no-recursion)
{
    if (group.count == 0)
        return;
    /* A read adds to its subject, so it cannot be run twice. */
    do
        transact(database, group);
    while (database->failure == FAILURE_PASSING && group.access && uv_hrtime() < group.deadline_ns);
    if (!database->failure)
        return;

    if (database->culprit) {
        database->culprit->fault = explain(database, group.access);
        drop_call(&group, database->culprit);
    } else if (group.count == 1 || database->failure != FAILURE_OTHER) {
        Fault fault = explain(database, group.access);
        for (int32_t i = 0; i < group.count; i++)
            group.items[i]->fault = fault;
        return;
    }
    Group rest = group;
    group.count /= 2;
    rest.items += group.count;
    rest.count -= group.count;
    perform_group(database, group);
    perform_group(database, rest);
}

Err database_perform(Database *database, StoreCall *call)
{
    perform_group(database,
                  (Group){access_in(database, call), uv_hrtime() + patience_ns, &call, 1});
    return call->fault.code;
}

/* Those that need the common lock go apart, so that it is held for no longer than they take. */
static bool perform_writes(Database *database, const CallQueue *calls, Access access)
{
    ARRAY_OF(StoreCall *) writes = {0};
    for (StoreCall *call = STAILQ_FIRST(calls); call; call = STAILQ_NEXT(call, link)) {
        if (access_in(database, call) == access)
            ARRAY_PUSH(writes, call);
    }
    perform_group(database, (Group){access, uv_hrtime() + patience_ns, writes.items, writes.count});
    free((void *)writes.items);
    return writes.count > 0;
}

bool database_perform_all(Database *database, const CallQueue *calls)
{
    bool wrote = perform_writes(database, calls, ACCESS_WRITE);
    wrote |= perform_writes(database, calls, ACCESS_SERIAL);
    for (StoreCall *call = STAILQ_FIRST(calls); call; call = STAILQ_NEXT(call, link)) {
        if (access_in(database, call) == ACCESS_READ)
            database_perform(database, call);
    }
    if (database->has_remains && database->driver->clear_remains)
        database->driver->clear_remains(database);
    return wrote;
}

Database *database_another(const Database *database)
{
    return database->driver->another ? database->driver->another(database) : NULL;
}
