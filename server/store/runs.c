/* Runs and their signatures. */
#include "store/ranks.h"
#include "store/verbs.h"

int32_t find_run(Database *database, const Hash *id, Fault *fault)
{
    Rows rows =
        SQL_QUERY(database, "SELECT arrival FROM runs WHERE id = ?", SQL_BLOB(hash_bytes(id)));
    if (sql_next(&rows))
        return sql_int32(&rows, 1, INT32_MAX);
    fault_format(fault, ERR_NOT_FOUND, "There is no run with that id.");
    return 0;
}

static int32_t insert_run(Database *database, const RunEntry *entry)
{
    const RunFile *file = entry->file;
    SQL_RUN(database,
            "INSERT INTO runs (id, " TERMS_COLUMNS ", closes_ms, turns, time_ms, received_ms)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_BLOB(hash_bytes(&entry->id)), TERMS_VALUES(entry->terms),
            TIME_VALUE(entry->closes_ms), SQL_INT(entry->credits[0].result.turns),
            TIME_VALUE(receipt_time_ms(&entry->receipt)), SQL_INT(entry->receipt.received_ms));
    int32_t arrival = find_run(database, &entry->id, NULL);
    SQL_RUN(database, "INSERT INTO proofs VALUES (?, ?, ?, ?, ?, ?)", SQL_INT(arrival),
            SQL_BLOB(file->receipt), SQL_BLOB(key_bytes(&file->notary.key)),
            SQL_BLOB(signature_bytes(&file->notary.signature)), SQL_BLOB(entry->times),
            SQL_BLOB(file->body));
    if (entry->is_won)
        SQL_RUN(database, "INSERT INTO moves VALUES (?, ?)", SQL_BLOB(hash_bytes(&entry->moves)),
                SQL_INT(arrival));
    return arrival;
}

static bool goes_on_board(const RunEntry *entry, int32_t signer)
{
    return entry->ranked && entry->credits[signer].result.outcome == OUTCOME_WON;
}

static void add_signer(Database *database, const RunEntry *entry, int32_t arrival, int32_t signer)
{
    const Signer *signature = &entry->file->signers[signer];
    const Credit *credit = &entry->credits[signer];
    SQL_RUN(database, "INSERT INTO signatures VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            SQL_INT(arrival), SQL_INT(credit->seat), SQL_BLOB(key_bytes(&signature->key)),
            SQL_BLOB(signature_bytes(&signature->signature)),
            SQL_INT(credit->result.outcome == OUTCOME_WON), SQL_INT(credit->result.score),
            SQL_BLOB(buffer_bytes(&credit->splits)));
    if (!goes_on_board(entry, signer))
        return;
    Board board = board_of(entry->terms, entry->closes_ms);
    BoardPlace place =
        place_of(entry->terms->kind, &credit->result, receipt_time_ms(&entry->receipt));
    place.arrival = arrival;
    place.seat = credit->seat;
    add_placing(database, make_board(database, &board), &signature->key, place);
}

static void find_standing(Database *database, RunEntry *entry, int32_t arrival)
{
    Board board = board_of(entry->terms, entry->closes_ms);
    int64_t ranking = ranking_of(find_board(database, &board), false);
    for (int32_t signer = 0; signer < entry->file->signer_count; signer++) {
        BoardPlace place;
        if (!goes_on_board(entry, signer) ||
            !ranks_find(database, ranking, &entry->file->signers[signer].key, &place))
            continue;
        int64_t rank = ranks_rank_of(database, ranking, place);
        if (!entry->outcome.rank || rank < entry->outcome.rank) {
            entry->outcome.rank = rank;
            entry->outcome.is_best = place.arrival == arrival;
        }
    }
}

/* The arrival number of a set-seed run with the same moves and one of the same signers, or 0. An
 * upload of moves that only other keys have played is refused. Played here they can only tie. */
static int32_t find_repeat(Database *database, StoreCall *call)
{
    RunEntry *entry = call->entry;
    Rows rows = SQL_QUERY(database,
                          "SELECT arrival, id, kind = 'set-seed', key FROM moves"
                          " JOIN runs ON arrival = moves.run JOIN signatures USING (run)"
                          " WHERE hash = ? ORDER BY arrival DESC",
                          SQL_BLOB(hash_bytes(&entry->moves)));
    Hash id;
    bool is_known = false, is_own = false;
    while (sql_next(&rows)) {
        int32_t arrival = sql_int32(&rows, 1, INT32_MAX);
        sql_fixed(&rows, id.bytes, HASH_BYTES);
        bool is_on_board = sql_int(&rows);
        PublicKey key;
        sql_fixed(&rows, key.bytes, KEY_BYTES);
        bool is_signer = run_file_is_signed_by(entry->file, &key);
        if (is_on_board && is_signer) {
            entry->outcome.id = id;
            return arrival;
        }
        is_known = true;
        is_own = is_own || is_signer;
    }
    if (is_known && !is_own && !entry->match)
        fault_format(&call->fault, ERR_REPEATED_RUN,
                     "Another player has entered those very commands already, as run %s.",
                     hash_hex(&id).text);
    return 0;
}

void store_enter_run(Database *database, StoreCall *call)
{
    RunEntry *entry = call->entry;
    entry->outcome = (RunOutcome){.id = entry->id};
    int32_t arrival = find_run(database, &entry->id, NULL);
    bool may_repeat = !arrival && entry->ranked && entry->terms->kind == KIND_SET_SEED;
    int32_t repeated = may_repeat ? find_repeat(database, call) : 0;
    if (call->fault.code)
        return;
    if (entry->match)
        SQL_RUN(database, "UPDATE matches SET unsigned_wins = unsigned_wins & ~? WHERE id = ?",
                SQL_INT(seat_bit(entry->credits[0].seat)), ID_VALUE(entry->match));
    if (repeated) {
        find_standing(database, entry, repeated);
        return;
    }
    entry->outcome.is_new = !arrival;
    if (!arrival)
        arrival = insert_run(database, entry);
    for (int32_t signer = 0; signer < entry->file->signer_count; signer++)
        add_signer(database, entry, arrival, signer);
    settle_run(database, arrival);
    find_standing(database, entry, arrival);
}

static void read_signer(Rows *rows, Signer *signer)
{
    sql_fixed(rows, signer->key.bytes, KEY_BYTES);
    sql_fixed(rows, signer->signature.bytes, SIGNATURE_BYTES);
}

void store_load_run(Database *database, StoreCall *call)
{
    SqlValue arrival = SQL_INT(find_run(database, &call->run->id, &call->fault));
    Rows run =
        SQL_QUERY(database,
                  "SELECT closes_ms, times, body, packs.bytes, receipt, notary_key, notary_sig"
                  " FROM runs JOIN proofs ON run = arrival JOIN packs ON hash = pack"
                  " WHERE arrival = ?",
                  arrival);
    if (!sql_next(&run))
        return;
    RunFile file = {0};
    call->run->closes_ms = sql_int(&run);
    sql_append(&run, &call->run->times);
    file.body = sql_bytes(&run);
    file.pack = sql_bytes(&run);
    file.receipt = sql_bytes(&run);
    read_signer(&run, &file.notary);
    Rows signatures =
        SQL_QUERY(database, "SELECT key, sig FROM signatures WHERE run = ? ORDER BY seat LIMIT ?",
                  arrival, SQL_INT(MAX_SEATS));
    while (sql_next(&signatures))
        read_signer(&signatures, &file.signers[file.signer_count++]);
    run_file_write(&file, &call->run->file);
}

void read_review(Rows *rows, Review *review)
{
    if (!review_read(sql_bytes(rows), review))
        sql_damaged(rows->database, "review");
}

static void read_signers(Database *database, SqlValue arrival, RunNotes *notes)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT key, name, seat, won, score, splits FROM signatures"
                          " LEFT JOIN players USING (key) WHERE run = ? ORDER BY seat LIMIT ?",
                          arrival, SQL_INT(MAX_SEATS));
    while (sql_next(&rows)) {
        RunSigner *signer = &notes->signers[notes->signer_count++];
        Credit *credit = &signer->credit;
        read_player(&rows, &signer->player);
        credit->seat = sql_int32(&rows, 0, MAX_SEATS - 1);
        credit->result.outcome = sql_int(&rows) ? OUTCOME_WON : OUTCOME_LOST;
        credit->result.turns = notes->turns;
        credit->result.score = sql_int32(&rows, -MAX_AMOUNT, MAX_AMOUNT);
        read_splits(&rows, &credit->splits);
    }
}

void read_splits(Rows *rows, Buffer *splits)
{
    Document document;
    sql_append(rows, splits);
    if (wire_decode(buffer_bytes(splits), WIRE_SERVER_LIMITS, &document, NULL))
        sql_damaged(rows->database, "list of splits");
    wire_free(&document);
}

void store_describe_run(Database *database, StoreCall *call)
{
    RunNotes *notes = call->notes;
    SqlValue arrival = SQL_INT(find_run(database, &notes->id, &call->fault));
    Rows rows = SQL_QUERY(database,
                          "SELECT " TERMS_COLUMNS
                          ", closes_ms, time_ms, received_ms, turns, review, reason, video,"
                          " EXISTS (SELECT 1 FROM placings WHERE run = arrival),"
                          " (SELECT count(*) FROM disputes WHERE run = arrival AND is_open)"
                          " FROM runs WHERE arrival = ?",
                          arrival);
    if (!sql_next(&rows))
        return;
    read_terms(&rows, &notes->terms);
    notes->closes_ms = sql_int(&rows);
    notes->time_ms = sql_int(&rows);
    notes->received_ms = sql_int(&rows);
    notes->turns = sql_int32(&rows, 0, INT32_MAX);
    read_review(&rows, &notes->review);
    sql_text(&rows, notes->reason.text, sizeof notes->reason.text);
    sql_text(&rows, notes->video, sizeof notes->video);
    notes->ranked = sql_int(&rows) != 0;
    notes->open_disputes = sql_int(&rows);
    read_signers(database, arrival, notes);
}
