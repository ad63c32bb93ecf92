/* Which wins stand on which boards, and what follows from that: each key's best, and the records.
 */
#include <stdlib.h>

#include "store/ranks.h"
#include "store/verbs.h"

typedef struct Placing {
    int64_t board;
    PublicKey key;
    BoardPlace place;
} Placing;

typedef ARRAY_OF(Placing) Placings;

#define PLACING_COLUMNS "board, key, " PLACE_COLUMNS

/* They are read before any is used, since using one runs other statements on the same tables. */
static Placings read_placings(Rows rows)
{
    Placings placings = {0};
    while (sql_next(&rows)) {
        Placing placing = {sql_int(&rows)};
        sql_fixed(&rows, placing.key.bytes, KEY_BYTES);
        placing.place = read_place(&rows);
        ARRAY_PUSH(placings, placing);
    }
    return placings;
}

int64_t find_board(Database *database, const Board *board)
{
    Hash hash = board_hash(board);
    return sql_number(
        SQL_QUERY(database, "SELECT id FROM boards WHERE hash = ?", SQL_BLOB(hash_bytes(&hash))));
}

int64_t make_board(Database *database, const Board *board)
{
    int64_t found = find_board(database, board);
    if (found)
        return found;
    Hash hash = board_hash(board);
    SQL_RUN(database,
            "INSERT INTO boards (hash, " TERMS_COLUMNS ", closes_ms)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            SQL_BLOB(hash_bytes(&hash)), TERMS_VALUES(&board->terms), TIME_VALUE(board->closes_ms));
    return find_board(database, board);
}

static void settle_best(Database *database, const Placing *placing, bool reviewed_only)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT " PLACE_COLUMNS " FROM placings JOIN runs ON arrival = run"
                          " WHERE key = ? AND board = ? AND review IN ('reviewed', ?)"
                          " ORDER BY " PLACE_COLUMNS " LIMIT 1",
                          SQL_BLOB(key_bytes(&placing->key)), SQL_INT(placing->board),
                          SQL_TEXT(bytes_of(reviewed_only ? "reviewed" : "none")));
    bool has_one = sql_next(&rows);
    BoardPlace best = has_one ? read_place(&rows) : BOARD_TOP;
    ranks_set(database, ranking_of(placing->board, reviewed_only), &placing->key,
              has_one ? &best : NULL);
}

/* A run need not be the latest: it may have been carried over, or have stopped being struck. */
static void offer_record(Database *database, int64_t board, BoardPlace place)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT (major, minor) <= (?, ?) FROM records"
                          " WHERE board = ? AND run <= ? ORDER BY run DESC LIMIT 1",
                          SQL_INT(place.major), SQL_INT(place.minor), SQL_INT(board),
                          SQL_INT(place.arrival));
    if (sql_number(rows))
        return;
    SQL_RUN(database,
            "DELETE FROM records WHERE board = ? AND run >= ? AND (major, minor) >= (?, ?)",
            SQL_INT(board), SQL_INT(place.arrival), SQL_INT(place.major), SQL_INT(place.minor));
    SQL_RUN(database,
            "INSERT INTO records (" PLACING_COLUMNS ") SELECT " PLACING_COLUMNS
            " FROM placings WHERE (board, run, seat) = (?, ?, ?)",
            SQL_INT(board), SQL_INT(place.arrival), SQL_INT(place.seat));
}

/* Runs that came while it stood may have been records without it. */
static void withdraw_record(Database *database, int64_t board, int32_t arrival)
{
    if (!sql_number(SQL_QUERY(database,
                              "DELETE FROM records WHERE board = ? AND run = ? RETURNING run",
                              SQL_INT(board), SQL_INT(arrival))))
        return;
    Rows rows =
        SQL_QUERY(database,
                  "SELECT " PLACE_COLUMNS " FROM placings JOIN runs ON arrival = run"
                  " WHERE board = ?1 AND review <> 'struck' AND run > ?2 AND run <"
                  " coalesce((SELECT min(run) FROM records WHERE board = ?1 AND run > ?2), ?3)"
                  " ORDER BY run",
                  SQL_INT(board), SQL_INT(arrival), SQL_INT(INT64_MAX));
    BoardPlace best = BOARD_BOTTOM;
    while (sql_next(&rows)) {
        BoardPlace place = read_place(&rows);
        if (place.major < best.major || (place.major == best.major && place.minor < best.minor)) {
            best = place;
            offer_record(database, board, place);
        }
    }
}

void settle_run(Database *database, int32_t arrival)
{
    bool is_struck = sql_number(SQL_QUERY(
        database, "SELECT review = 'struck' FROM runs WHERE arrival = ?", SQL_INT(arrival)));
    Placings placings = read_placings(
        SQL_QUERY(database, "SELECT " PLACING_COLUMNS " FROM placings WHERE run = ? ORDER BY seat",
                  SQL_INT(arrival)));
    EACH_ITEM (Placing, placing, placings) {
        settle_best(database, placing, false);
        settle_best(database, placing, true);
        if (is_struck)
            withdraw_record(database, placing->board, arrival);
        else
            offer_record(database, placing->board, placing->place);
    }
    free(placings.items);
}

void add_placing(Database *database, int64_t board, const PublicKey *key, BoardPlace place)
{
    /* A late signature also goes on the boards to which the run has been carried. */
    SQL_RUN(database,
            "INSERT INTO placings (" PLACING_COLUMNS ") SELECT board, ?2, ?3, ?4, ?5, ?6"
            " FROM (SELECT ?1 AS board UNION SELECT board FROM placings WHERE run = ?5) AS shown"
            " WHERE true ON CONFLICT DO NOTHING",
            SQL_INT(board), SQL_BLOB(key_bytes(key)), PLACE_VALUES(place));
}

void drop_placings(Database *database, const PublicKey *key)
{
    Placings placings = read_placings(
        SQL_QUERY(database, "DELETE FROM placings WHERE key = ? RETURNING " PLACING_COLUMNS,
                  SQL_BLOB(key_bytes(key))));
    EACH_ITEM (Placing, placing, placings) {
        settle_best(database, placing, false);
        settle_best(database, placing, true);
        withdraw_record(database, placing->board, placing->place.arrival);
        settle_run(database, placing->place.arrival);
    }
    free(placings.items);
}

void store_find_stranded(Database *database, StoreCall *call)
{
    Stranded *stranded = call->stranded;
    Rows rows = SQL_QUERY(database,
                          "SELECT arrival, id FROM runs WHERE arrival > ?1 AND pack <> ?2"
                          " AND EXISTS (SELECT 1 FROM placings WHERE run = arrival)"
                          " AND NOT EXISTS (SELECT 1 FROM placings JOIN boards ON boards.id = board"
                          " WHERE run = arrival AND boards.pack = ?2) ORDER BY arrival LIMIT 1",
                          SQL_INT(stranded->arrival), SQL_BLOB(hash_bytes(&stranded->pack)));
    stranded->arrival = 0;
    if (!sql_next(&rows))
        return;
    stranded->arrival = sql_int32(&rows, 1, INT32_MAX);
    sql_fixed(&rows, stranded->id.bytes, HASH_BYTES);
}

void store_carry_run(Database *database, StoreCall *call)
{
    const Carriage *carriage = call->carriage;
    SqlValue run = SQL_INT(carriage->arrival);
    SQL_RUN(database,
            "INSERT INTO placings (" PLACING_COLUMNS ") SELECT DISTINCT ?, key, " PLACE_COLUMNS
            " FROM placings WHERE run = ? ON CONFLICT DO NOTHING",
            SQL_INT(make_board(database, &carriage->board)), run);
    SQL_RUN(database, "INSERT INTO moves VALUES (?, ?) ON CONFLICT DO NOTHING",
            SQL_BLOB(hash_bytes(&carriage->moves)), run);
    settle_run(database, carriage->arrival);
}
