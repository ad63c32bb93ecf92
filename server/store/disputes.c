/* What people add to a run: a video, reports, and a moderator's ruling. */
#include "protocol/reason.h"
#include "store/ranks.h"
#include "store/verbs.h"

void store_link_video(Database *database, StoreCall *call)
{
    const Video *video = call->video;
    SqlValue run = SQL_INT(find_run(database, &video->run, &call->fault));
    if (call->fault.code)
        return;
    if (!sql_number(SQL_QUERY(database, "SELECT 1 FROM signatures WHERE run = ? AND key = ?", run,
                              SQL_BLOB(key_bytes(&video->signer)))))
        fault_because(&call->fault, REASON_VIDEO_SIGNERS);
    else if (sql_number(SQL_QUERY(
                 database, "SELECT 1 FROM runs WHERE arrival = ? AND review = 'reviewed'", run)))
        fault_because(&call->fault, REASON_VIDEO_REVIEWED);
    else
        SQL_RUN(database, "UPDATE runs SET video = ? WHERE arrival = ?", SQL_TEXT(video->url), run);
    if (!call->fault.code)
        ranks_copy_run(database, (int32_t)run.integer);
}

void store_add_dispute(Database *database, StoreCall *call)
{
    const Dispute *dispute = call->dispute;
    SqlValue run = SQL_INT(find_run(database, &dispute->run, &call->fault));
    if (call->fault.code)
        return;
    int64_t turns =
        sql_number(SQL_QUERY(database, "SELECT turns FROM runs WHERE arrival = ?", run));
    if (dispute->turn > turns) {
        fault_because_of(&call->fault, REASON_RUN_ENDS, FILL_NUMBER((int32_t)turns));
        return;
    }
    SQL_RUN(database,
            "INSERT INTO disputes VALUES (?1, ?2, ?3, ?4, ?5, 1) ON CONFLICT (run, reporter)"
            " DO UPDATE SET (turn, reason, at_ms, is_open) = (?3, ?4, ?5, 1)",
            run, SQL_BLOB(key_bytes(&dispute->reporter.key)), SQL_INT(dispute->turn),
            SQL_TEXT(bytes_of(dispute->reason.text)), SQL_INT(call->now_ms));
}

void store_list_disputes(Database *database, StoreCall *call)
{
    Rows rows =
        SQL_QUERY(database,
                  "SELECT id, key, name, turn, disputes.reason, scenario, at_ms FROM disputes"
                  " JOIN runs ON arrival = run JOIN players ON key = reporter"
                  " WHERE is_open = 1 ORDER BY at_ms LIMIT ?",
                  SQL_INT(MAX_DISPUTES));
    while (sql_next(&rows)) {
        Dispute dispute;
        sql_fixed(&rows, dispute.run.bytes, HASH_BYTES);
        read_player(&rows, &dispute.reporter);
        dispute.turn = sql_int32(&rows, 1, INT32_MAX);
        sql_text(&rows, dispute.reason.text, sizeof dispute.reason.text);
        sql_text(&rows, dispute.scenario.text, sizeof dispute.scenario.text);
        dispute.at_ms = sql_int(&rows);
        ARRAY_PUSH(*call->disputes, dispute);
    }
}

void store_review_run(Database *database, StoreCall *call)
{
    const Ruling *ruling = call->ruling;
    int32_t arrival = find_run(database, &ruling->run, &call->fault);
    if (!arrival)
        return;
    SQL_RUN(database, "UPDATE runs SET (review, reason) = (?, ?) WHERE arrival = ?",
            SQL_TEXT(bytes_of(review_name(ruling->review))),
            SQL_TEXT(bytes_of(ruling->reason.text)), SQL_INT(arrival));
    SQL_RUN(database, "UPDATE disputes SET is_open = ? WHERE run = ?",
            SQL_INT(ruling->review == REVIEW_NONE), SQL_INT(arrival));
    settle_run(database, arrival);
    ranks_copy_run(database, arrival);
}
