/* What hosted attempts leave behind whether or not they are finished: counts and best segments. */
#include "store/ranks.h"
#include "store/verbs.h"

static int64_t board_for(Database *database, const MatchRecord *record)
{
    Board board = board_of(&record->terms, record->closes_ms);
    return make_board(database, &board);
}

static void count_attempt(Database *database, const MatchRecord *record, int32_t seat,
                          Attempts more)
{
    SQL_RUN(database,
            "INSERT INTO attempts (key, board, started, won, lost) VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (key, board) DO UPDATE"
            " SET (started, won, lost) = "
            "(attempts.started + ?3, attempts.won + ?4, attempts.lost + ?5)",
            SQL_BLOB(key_bytes(&record->holders[seat].player.key)),
            SQL_INT(board_for(database, record)), SQL_INT(more.started), SQL_INT(more.won),
            SQL_INT(more.lost));
}

void begin_attempts(Database *database, const MatchRecord *record)
{
    for (int32_t seat = 0; seat < record->terms.seat_count; seat++)
        count_attempt(database, record, seat, (Attempts){.started = 1});
}

static void offer_best(Database *database, const MatchRecord *record, const Credit *win,
                       int64_t now_ms)
{
    int64_t time_ms = receipt_time_ms(&(Receipt){.started_ms = record->started_ms, now_ms});
    BoardPlace place = place_of(record->terms.kind, &win->result, time_ms);
    SQL_RUN(database,
            "UPDATE attempts SET (major, minor, time_ms, splits) = (?1, ?2, ?3, ?4)"
            " WHERE key = ?5 AND board = ?6"
            " AND (splits IS NULL OR (?1, ?2, ?3) < (major, minor, time_ms))",
            SQL_INT(place.major), SQL_INT(place.minor), SQL_INT(time_ms),
            SQL_BLOB(buffer_bytes(&win->splits)),
            SQL_BLOB(key_bytes(&record->holders[win->seat].player.key)),
            SQL_INT(board_for(database, record)));
}

void advance_attempts(Database *database, const Progress *progress, int64_t now_ms)
{
    const MatchRecord *record = progress->record;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        bool won = progress->won & seat_bit(seat), lost = progress->lost & seat_bit(seat);
        if (won || lost)
            count_attempt(database, record, seat, (Attempts){.won = won, .lost = lost});
    }
    EACH_ITEM (Credit, win, progress->timed_wins)
        offer_best(database, record, win, now_ms);
    EACH_ITEM (Segment, segment, progress->segments)
        SQL_RUN(database,
                "INSERT INTO segments VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                " ON CONFLICT (key, board, previous, objective) DO UPDATE"
                " SET (turns, time_ms) = (least(segments.turns, ?5), least(segments.time_ms, ?6))",
                SQL_BLOB(key_bytes(&record->holders[segment->seat].player.key)),
                SQL_INT(board_for(database, record)), SQL_TEXT(bytes_of(segment->previous.text)),
                SQL_TEXT(bytes_of(segment->objective.text)), SQL_INT(segment->turns),
                SQL_INT(segment->time_ms));
}

static void read_counts(Rows *rows, Attempts *attempts)
{
    attempts->started = sql_int(rows);
    attempts->won = sql_int(rows);
    attempts->lost = sql_int(rows);
}

void read_blind_attempts(Database *database, Career *career)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT scenario, sum(started), sum(won), sum(lost) FROM attempts"
                          " JOIN boards ON id = board WHERE key = ? AND kind = 'blind'"
                          " GROUP BY scenario ORDER BY scenario LIMIT ?",
                          SQL_BLOB(key_bytes(&career->player.key)), SQL_INT(MAX_BOARD_PAGE));
    while (sql_next(&rows)) {
        Attempts attempts;
        sql_text(&rows, attempts.scenario.text, sizeof attempts.scenario.text);
        read_counts(&rows, &attempts);
        ARRAY_PUSH(career->blind, attempts);
    }
}

/* The splits are those of a win that was played here, unless a run on the board is better. */
static void read_best(Database *database, int64_t board, Training *training)
{
    BoardPlace place = BOARD_BOTTOM;
    ranks_find(database, ranking_of(board, false), &training->key, &place);
    Rows rows = SQL_QUERY(database,
                          "SELECT splits FROM attempts WHERE key = ? AND board = ?"
                          " AND (major, minor) <= (?, ?)",
                          SQL_BLOB(key_bytes(&training->key)), SQL_INT(board), SQL_INT(place.major),
                          SQL_INT(place.minor));
    if (sql_next(&rows))
        read_splits(&rows, &training->splits);
    rows = SQL_QUERY(
        database,
        "SELECT id, splits FROM signatures JOIN runs ON arrival = run WHERE run = ? AND seat = ?",
        SQL_INT(place.arrival), SQL_INT(place.seat));
    training->has_run = sql_next(&rows);
    if (training->has_run)
        sql_fixed(&rows, training->run.bytes, HASH_BYTES);
    if (training->has_run && !training->splits.size)
        read_splits(&rows, &training->splits);
}

void store_read_training(Database *database, StoreCall *call)
{
    Training *training = call->training;
    int64_t board = find_board(database, &training->board);
    SqlValue key = SQL_BLOB(key_bytes(&training->key));
    read_best(database, board, training);
    Rows rows =
        SQL_QUERY(database, "SELECT started, won, lost FROM attempts WHERE key = ? AND board = ?",
                  key, SQL_INT(board));
    if (sql_next(&rows))
        read_counts(&rows, &training->attempts);
    rows = SQL_QUERY(
        database,
        "SELECT previous, objective, turns, time_ms FROM segments WHERE key = ? AND board = ?", key,
        SQL_INT(board));
    while (sql_next(&rows)) {
        Segment segment = {0};
        sql_text(&rows, segment.previous.text, sizeof segment.previous.text);
        sql_text(&rows, segment.objective.text, sizeof segment.objective.text);
        segment.turns = sql_int32(&rows, 0, INT32_MAX);
        segment.time_ms = sql_int(&rows);
        ARRAY_PUSH(training->segments, segment);
    }
}
