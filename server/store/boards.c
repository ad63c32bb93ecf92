/* Reading boards: a page of one, its records, and all those on which a player stands. */
#include "store/ranks.h"
#include "store/verbs.h"

/* What read_row reads. */
#define ROW_COLUMNS PLACE_COLUMNS ", key, name, " RUN_COLUMNS

static BoardRow read_row(Rows *rows)
{
    BoardRow row = {.place = read_place(rows)};
    read_player(rows, &row.player);
    sql_fixed(rows, row.run.bytes, HASH_BYTES);
    sql_fixed(rows, row.pack.bytes, HASH_BYTES);
    row.turns = sql_int32(rows, 0, INT32_MAX);
    row.time_ms = sql_int(rows);
    row.received_ms = sql_int(rows);
    read_review(rows, &row.review);
    sql_text(rows, row.video, sizeof row.video);
    return row;
}

/* The `after` of a page that has that many rows before the place, or as many as there are. */
static BoardPlace step_back(Database *database, int64_t ranking, BoardPlace place, int32_t count)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT " PLACE_COLUMNS " FROM bests WHERE ranking = ?"
                          " AND (" PLACE_COLUMNS ") < (?, ?, ?, ?)"
                          " ORDER BY major DESC, minor DESC, run DESC, seat DESC LIMIT 1 OFFSET ?",
                          SQL_INT(ranking), PLACE_VALUES(place), SQL_INT(count));
    return sql_next(&rows) ? read_place(&rows) : BOARD_TOP;
}

static void number_rows(Database *database, int64_t ranking, BoardPage *page)
{
    BoardRow *rows = page->rows.items;
    int64_t above = ranks_count_before(database, ranking, rows[0].place);
    rows[0].rank = rows[0].place.seat ? ranks_rank_of(database, ranking, rows[0].place) : above + 1;
    for (int32_t i = 1; i < page->rows.count; i++) {
        bool shared = rows[i].place.arrival == rows[i - 1].place.arrival;
        rows[i].rank = shared ? rows[i - 1].rank : above + 1 + i;
    }
    page->has_previous = above > 0;
    if (page->has_previous)
        page->previous = step_back(database, ranking, rows[0].place, page->limit);
}

void store_read_board(Database *database, StoreCall *call)
{
    BoardPage *page = call->page;
    int64_t ranking = ranking_of(find_board(database, &page->board), page->reviewed_only);
    BoardPlace own;
    if (page->around && ranks_find(database, ranking, page->around, &own))
        page->after = step_back(database, ranking, own, (page->limit - 1) / 2);
    Rows rows = SQL_QUERY(database,
                          "SELECT " ROW_COLUMNS " FROM bests WHERE ranking = ? AND (" PLACE_COLUMNS
                          ") > (?, ?, ?, ?)"
                          " ORDER BY " PLACE_COLUMNS " LIMIT ?",
                          SQL_INT(ranking), PLACE_VALUES(page->after), SQL_INT(page->limit + 1));
    while (sql_next(&rows)) {
        page->has_more = page->rows.count == page->limit;
        if (page->has_more)
            break;
        ARRAY_PUSH(page->rows, read_row(&rows));
    }
    if (page->rows.count)
        number_rows(database, ranking, page);
    page->total = ranks_total(database, ranking);
    if (page->board.closes_ms)
        read_daily_seed(database, &page->board.terms, page->board.closes_ms, &page->daily_seed);
}

void store_read_history(Database *database, StoreCall *call)
{
    BoardPage *page = call->page;
    Rows rows = SQL_QUERY(database,
                          "SELECT " ROW_COLUMNS " FROM (SELECT * FROM records WHERE board = ?"
                          " ORDER BY run DESC LIMIT ?) AS latest JOIN runs ON arrival = run"
                          " LEFT JOIN players USING (key) ORDER BY run",
                          SQL_INT(find_board(database, &page->board)), SQL_INT(MAX_HISTORY));
    while (sql_next(&rows))
        ARRAY_PUSH(page->rows, read_row(&rows));
    if (page->board.closes_ms)
        read_daily_seed(database, &page->board.terms, page->board.closes_ms, &page->daily_seed);
}

static void read_bests(Database *database, Career *career)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT own.*, boards." TERMS_COLUMNS
                          ", closes_ms FROM (SELECT ranking, " ROW_COLUMNS
                          " FROM bests WHERE key = ? AND ranking < ? AND ranking % 2 = 0) AS own"
                          " JOIN boards ON boards.id = ranking / 2 ORDER BY ranking DESC",
                          SQL_BLOB(key_bytes(&career->player.key)),
                          SQL_INT(career->after ? career->after : INT64_MAX));
    while (sql_next(&rows)) {
        if (career->bests.count == MAX_BOARD_PAGE)
            return;
        career->after = sql_int(&rows);
        Best best = {.row = read_row(&rows)};
        read_terms(&rows, &best.board.terms);
        best.board.closes_ms = sql_int(&rows);
        best.row.rank = ranks_rank_of(database, career->after, best.row.place);
        ARRAY_PUSH(career->bests, best);
    }
    career->after = 0;
}

static void read_strikes(Database *database, Career *career)
{
    Rows rows =
        SQL_QUERY(database,
                  "SELECT id, scenario, reason FROM runs WHERE review = 'struck' AND arrival"
                  " IN (SELECT run FROM placings WHERE key = ?) ORDER BY arrival DESC LIMIT ?",
                  SQL_BLOB(key_bytes(&career->player.key)), SQL_INT(MAX_BOARD_PAGE));
    while (sql_next(&rows)) {
        Strike strike;
        sql_fixed(&rows, strike.run.bytes, HASH_BYTES);
        sql_text(&rows, strike.scenario.text, sizeof strike.scenario.text);
        sql_text(&rows, strike.reason.text, sizeof strike.reason.text);
        ARRAY_PUSH(career->strikes, strike);
    }
}

void store_read_career(Database *database, StoreCall *call)
{
    Career *career = call->career;
    career->player.name = find_name(database, &career->player.key);
    if (!career->player.name.text[0] &&
        !sql_number(SQL_QUERY(database, "SELECT 1 FROM placings WHERE key = ? LIMIT 1",
                              SQL_BLOB(key_bytes(&career->player.key))))) {
        fault_format(&call->fault, ERR_NOT_FOUND, "No player here has that key.");
        return;
    }
    read_bests(database, career);
    read_blind_attempts(database, career);
    read_strikes(database, career);
}
