/* Runs, their signatures, and the boards. */
#include "store/verbs.h"

#define PLACE_COLUMNS "turns, minus_score, run, seat"
#define PLACE_VALUES(place)                                                             \
    SQL_INT((place).turns), SQL_INT(-(int64_t)(place).score), SQL_INT((place).arrival), \
        SQL_INT((place).seat)

static BoardPlace read_place(Rows *rows)
{
    BoardPlace place;
    place.turns = sql_int32(rows, 0, INT32_MAX);
    place.score = -sql_int32(rows, -INT32_MAX, INT32_MAX);
    place.arrival = sql_int32(rows, 1, INT32_MAX);
    place.seat = sql_int32(rows, 0, MAX_SEATS - 1);
    return place;
}

/* The place's position on the board, from 1. */
static int64_t position_of(Database *database, const Hash *board, BoardPlace place)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT count(*) FROM bests WHERE board = ? AND (" PLACE_COLUMNS
                          ") < (?, ?, ?, ?)",
                          SQL_BLOB(hash_bytes(board)), PLACE_VALUES(place));
    return sql_next(&rows) ? sql_int(&rows) + 1 : 0;
}

/* The position of the first signer of the same run. */
static int64_t rank_of(Database *database, const Hash *board, BoardPlace place)
{
    place.seat = 0;
    return position_of(database, board, place);
}

/* The arrival number in a query's one row, or 0. */
static int32_t arrival_from(Rows rows)
{
    return sql_next(&rows) ? sql_int32(&rows, 1, INT32_MAX) : 0;
}

static int32_t find_run(Database *database, const Hash *id)
{
    return arrival_from(
        SQL_QUERY(database, "SELECT arrival FROM runs WHERE id = ?", SQL_BLOB(hash_bytes(id))));
}

static int32_t insert_run(Database *database, const RunEntry *entry)
{
    const RunFile *file = entry->file;
    SQL_RUN(database,
            "INSERT INTO runs (id, " TERMS_COLUMNS
            ", board, moves, received_ms, receipt, notary_key, notary_sig, body)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_BLOB(hash_bytes(&entry->id)), TERMS_VALUES(entry->terms),
            entry->ranked ? SQL_BLOB(hash_bytes(&entry->board)) : SQL_NULL,
            entry->ranked ? SQL_BLOB(hash_bytes(&entry->moves)) : SQL_NULL,
            SQL_INT(entry->received_ms), SQL_BLOB(file->receipt),
            SQL_BLOB(key_bytes(&file->notary.key)),
            SQL_BLOB(signature_bytes(&file->notary.signature)), SQL_BLOB(file->body));
    return find_run(database, &entry->id);
}

static bool goes_on_board(const RunEntry *entry, int32_t signer)
{
    return entry->ranked && entry->results[signer].outcome == OUTCOME_WON;
}

static void credit(Database *database, const RunEntry *entry, int32_t arrival, int32_t signer)
{
    const Signer *signature = &entry->file->signers[signer];
    const Result *result = &entry->results[signer];
    BoardPlace place = {result->turns, result->score, arrival, entry->seats[signer]};
    SqlValue key = SQL_BLOB(key_bytes(&signature->key));
    SQL_RUN(database, "INSERT INTO signatures VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            SQL_INT(arrival), SQL_INT(place.seat), key,
            SQL_BLOB(signature_bytes(&signature->signature)));
    if (goes_on_board(entry, signer))
        SQL_RUN(database,
                "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (board, key)"
                " DO UPDATE SET (" PLACE_COLUMNS ") = (?3, ?4, ?5, ?6)"
                " WHERE (?3, ?4, ?5, ?6) < (" PLACE_COLUMNS ")",
                SQL_BLOB(hash_bytes(&entry->board)), key, PLACE_VALUES(place));
}

static void find_standing(Database *database, RunEntry *entry, int32_t arrival)
{
    for (int32_t signer = 0; signer < entry->file->signer_count; signer++) {
        Rows rows =
            SQL_QUERY(database, "SELECT " PLACE_COLUMNS " FROM bests WHERE board = ? AND key = ?",
                      SQL_BLOB(hash_bytes(&entry->board)),
                      SQL_BLOB(key_bytes(&entry->file->signers[signer].key)));
        if (!goes_on_board(entry, signer) || !sql_next(&rows))
            continue;
        BoardPlace place = read_place(&rows);
        int64_t rank = rank_of(database, &entry->board, place);
        if (!entry->outcome.rank || rank < entry->outcome.rank) {
            entry->outcome.rank = rank;
            entry->outcome.is_best = place.arrival == arrival;
        }
    }
}

/* The arrival number of a ranked run with the same moves, or 0. If none of this run's signers
 * signed that one, it is refused. */
static int32_t find_repeat(Database *database, StoreCall *call)
{
    RunEntry *entry = call->entry;
    Rows rows = SQL_QUERY(
        database,
        "SELECT arrival, id, key FROM runs JOIN signatures ON run = arrival WHERE moves = ?",
        SQL_BLOB(hash_bytes(&entry->moves)));
    int32_t arrival = 0;
    bool is_own = false;
    while (sql_next(&rows)) {
        arrival = sql_int32(&rows, 1, INT32_MAX);
        sql_fixed(&rows, entry->outcome.id.bytes, HASH_BYTES);
        Bytes key = sql_bytes(&rows);
        for (int32_t signer = 0; signer < entry->file->signer_count; signer++)
            is_own = is_own || bytes_equal(key, key_bytes(&entry->file->signers[signer].key));
    }
    if (arrival && !is_own)
        fault_format(&call->fault, ERR_REPEATED_RUN,
                     "Another player has entered those very commands already, as run %s.",
                     hash_hex(&entry->outcome.id).text);
    return arrival;
}

void store_enter_run(Database *database, StoreCall *call)
{
    RunEntry *entry = call->entry;
    entry->outcome = (RunOutcome){.id = entry->id};
    int32_t arrival = find_run(database, &entry->id);
    int32_t repeated = arrival || !entry->ranked ? 0 : find_repeat(database, call);
    if (repeated) {
        find_standing(database, entry, repeated);
        return;
    }
    entry->outcome.is_new = !arrival;
    if (!arrival)
        arrival = insert_run(database, entry);
    for (int32_t signer = 0; signer < entry->file->signer_count; signer++)
        credit(database, entry, arrival, signer);
    find_standing(database, entry, arrival);
}

static void read_signer(Rows *rows, Signer *signer)
{
    sql_fixed(rows, signer->key.bytes, KEY_BYTES);
    sql_fixed(rows, signer->signature.bytes, SIGNATURE_BYTES);
}

void store_load_run(Database *database, StoreCall *call)
{
    Rows run = SQL_QUERY(database,
                         "SELECT arrival, body, packs.bytes, receipt, notary_key, notary_sig"
                         " FROM runs JOIN packs ON hash = pack WHERE id = ?",
                         SQL_BLOB(hash_bytes(&call->run->id)));
    if (!sql_next(&run)) {
        fault_format(&call->fault, ERR_NOT_FOUND, "There is no run with that id.");
        return;
    }
    RunFile file = {0};
    int64_t arrival = sql_int(&run);
    file.body = sql_bytes(&run);
    file.pack = sql_bytes(&run);
    file.receipt = sql_bytes(&run);
    read_signer(&run, &file.notary);
    Rows signatures =
        SQL_QUERY(database, "SELECT key, sig FROM signatures WHERE run = ? ORDER BY seat LIMIT ?",
                  SQL_INT(arrival), SQL_INT(MAX_SEATS));
    while (sql_next(&signatures))
        read_signer(&signatures, &file.signers[file.signer_count++]);
    run_file_write(&file, &call->run->file);
}

static void number_rows(Database *database, BoardPage *page)
{
    BoardRow *rows = page->rows.items;
    int64_t first = position_of(database, &page->board, rows[0].place);
    rows[0].rank = rank_of(database, &page->board, rows[0].place);
    for (int32_t i = 1; i < page->rows.count; i++) {
        const BoardPlace *place = &rows[i].place, *above = &rows[i - 1].place;
        bool shared = place->arrival == above->arrival && place->turns == above->turns &&
                      place->score == above->score;
        rows[i].rank = shared ? rows[i - 1].rank : first + i;
    }
}

void store_read_board(Database *database, StoreCall *call)
{
    BoardPage *page = call->page;
    Rows rows = SQL_QUERY(database,
                          "SELECT " PLACE_COLUMNS ", key, name, id, received_ms"
                          " FROM bests JOIN runs ON arrival = run LEFT JOIN players USING (key)"
                          " WHERE bests.board = ? AND (" PLACE_COLUMNS ") > (?, ?, ?, ?)"
                          " ORDER BY " PLACE_COLUMNS " LIMIT ?",
                          SQL_BLOB(hash_bytes(&page->board)), PLACE_VALUES(page->after),
                          SQL_INT(page->limit + 1));
    while (sql_next(&rows)) {
        page->has_more = page->rows.count == page->limit;
        if (page->has_more)
            break;
        BoardRow row = {.place = read_place(&rows)};
        sql_fixed(&rows, row.player.key.bytes, KEY_BYTES);
        sql_name(&rows, &row.player.name);
        sql_fixed(&rows, row.run.bytes, HASH_BYTES);
        row.received_ms = sql_int(&rows);
        ARRAY_PUSH(page->rows, row);
    }
    if (page->rows.count)
        number_rows(database, page);
}
