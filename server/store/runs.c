/* Runs and their signatures. */
#include <string.h>

#include "protocol/reason.h"
#include "store/ranks.h"
#include "store/verbs.h"

int32_t find_run(Database *database, const Hash *id, Fault *fault)
{
    Rows rows =
        SQL_QUERY(database, "SELECT arrival FROM runs WHERE id = ?", SQL_BLOB(hash_bytes(id)));
    if (sql_next(&rows))
        return sql_int32(&rows, 1, INT32_MAX);
    fault_because(fault, REASON_NO_RUN);
    return 0;
}

static int32_t next_arrival(Database *database)
{
    Rows rows =
        sql_query(database, "UPDATE arrivals SET number = number + 1 RETURNING number", NULL);
    return sql_next(&rows) ? sql_int32(&rows, 1, INT32_MAX) : 0;
}

void claim_moves(Database *database, const Progress *progress)
{
    int32_t arrival = next_arrival(database);
    for (int32_t seat = 0; seat < progress->record->terms.seat_count; seat++)
        SQL_RUN(database, "INSERT INTO claims VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                SQL_BLOB(hash_bytes(&progress->moves)),
                SQL_BLOB(key_bytes(&progress->record->holders[seat].player.key)), SQL_INT(arrival));
}

static int32_t take_arrival(Database *database, const RunEntry *entry)
{
    Rows rows = SQL_QUERY(
        database,
        "SELECT arrival FROM claims WHERE hash = ? AND key = ?"
        " AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.arrival = claims.arrival)",
        SQL_BLOB(hash_bytes(&entry->moves)), SQL_BLOB(key_bytes(&entry->file->signers[0].key)));
    return sql_next(&rows) ? sql_int32(&rows, 1, INT32_MAX) : next_arrival(database);
}

static int64_t size_of(const RunEntry *entry)
{
    return (int64_t)(entry->file->body.size + entry->times.size);
}

static int32_t insert_run(Database *database, const RunEntry *entry)
{
    const RunFile *file = entry->file;
    int32_t arrival = take_arrival(database, entry);
    SQL_RUN(database,
            "INSERT INTO runs (arrival, id, " TERMS_COLUMNS
            ", closes_ms, turns, time_ms, received_ms)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_INT(arrival), SQL_BLOB(hash_bytes(&entry->id)), TERMS_VALUES(entry->terms),
            TIME_VALUE(entry->closes_ms), SQL_INT(entry->credits[0].result.turns),
            TIME_VALUE(receipt_time_ms(&entry->receipt)), SQL_INT(entry->receipt.received_ms));
    SQL_RUN(database, "INSERT INTO proofs VALUES (?, ?, ?, ?, ?, ?)", SQL_INT(arrival),
            SQL_BLOB(file->receipt), SQL_BLOB(key_bytes(&file->notary.key)),
            SQL_BLOB(signature_bytes(&file->notary.signature)), SQL_BLOB(entry->times),
            SQL_BLOB(file->body));
    SQL_RUN(database,
            "INSERT INTO usage VALUES (?, ?2)"
            " ON CONFLICT (key) DO UPDATE SET run_bytes = usage.run_bytes + ?2",
            SQL_BLOB(key_bytes(&file->signers[0].key)), SQL_INT(size_of(entry)));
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

/* The arrival number of a set-seed run with the same moves and one of the same signers, or 0. */
static int32_t find_own_repeat(Database *database, RunEntry *entry)
{
    for (int32_t signer = 0; signer < entry->file->signer_count; signer++) {
        Rows rows = SQL_QUERY(database,
                              "SELECT arrival, id FROM moves JOIN runs ON arrival = moves.run"
                              " JOIN signatures USING (run)"
                              " WHERE hash = ? AND kind = 'set-seed' AND key = ?",
                              SQL_BLOB(hash_bytes(&entry->moves)),
                              SQL_BLOB(key_bytes(&entry->file->signers[signer].key)));
        if (sql_next(&rows)) {
            int32_t arrival = sql_int32(&rows, 1, INT32_MAX);
            sql_fixed(&rows, entry->outcome.id.bytes, HASH_BYTES);
            return arrival;
        }
    }
    return 0;
}

/* Moves belong to whoever had them first, in a run or in a claim. */
static Err check_first(Database *database, const RunEntry *entry, Fault *fault)
{
    Rows rows = SQL_QUERY(database,
                          "SELECT arrival, key, id FROM (SELECT run AS arrival, key FROM moves"
                          " JOIN signatures USING (run) WHERE hash = ?1"
                          " UNION SELECT arrival, key FROM claims WHERE hash = ?1) AS holders"
                          " LEFT JOIN runs USING (arrival) ORDER BY arrival LIMIT ?2",
                          SQL_BLOB(hash_bytes(&entry->moves)), SQL_INT(MAX_SEATS));
    int64_t first = 0;
    Hash id = {0};
    bool has_id = false;
    while (sql_next(&rows)) {
        int64_t arrival = sql_int(&rows);
        if (first && arrival != first)
            break;
        first = arrival;
        PublicKey key;
        sql_fixed(&rows, key.bytes, KEY_BYTES);
        if (run_file_is_signed_by(entry->file, &key))
            return ERR_NONE;
        Bytes bytes = sql_bytes(&rows);
        has_id = bytes.size == HASH_BYTES;
        if (has_id)
            memcpy(id.bytes, bytes.data, HASH_BYTES);
    }
    if (!first)
        return ERR_NONE;
    return fault_set(fault, ERR_REPEATED_RUN,
                     "Another player has played those very commands already, %s%s.",
                     has_id ? "as run " : "in a match here", has_id ? hash_hex(&id).text : "");
}

static Err check_upload(Database *database, StoreCall *call)
{
    const RunEntry *entry = call->entry;
    for (int32_t signer = 0; signer < entry->file->signer_count; signer++) {
        const PublicKey *key = &entry->file->signers[signer].key;
        TRY(check_bans(database, key, entry->sender, call));
        if (entry->needs_names && !find_name(database, key).text[0])
            return fault_set(&call->fault, ERR_REGISTRATION_CLOSED,
                             "This server takes runs only from its own players, and %s is not one.",
                             key_fingerprint(key).text);
    }
    return ERR_NONE;
}

void store_enter_run(Database *database, StoreCall *call)
{
    RunEntry *entry = call->entry;
    entry->outcome = (RunOutcome){.id = entry->id};
    if (entry->sender && check_upload(database, call))
        return;
    int32_t arrival = find_run(database, &entry->id, NULL);
    bool may_repeat = !arrival && entry->ranked && entry->terms->kind == KIND_SET_SEED;
    int32_t repeated = may_repeat ? find_own_repeat(database, entry) : 0;
    /* Another's moves that were played here are taken, and can only lose the tie. */
    if (may_repeat && !repeated && !entry->match && check_first(database, entry, &call->fault))
        return;
    if (!arrival && !repeated &&
        check_quota(database, &entry->file->signers[0].key, size_of(entry), entry->quota_bytes,
                    &call->fault))
        return;
    if (entry->match)
        SQL_RUN(database, "UPDATE matches SET unsigned_wins = unsigned_wins & ? WHERE id = ?",
                SQL_INT(~seat_bit(entry->credits[0].seat)), ID_VALUE(entry->match));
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
                          " (SELECT count(*) FROM disputes WHERE run = arrival AND is_open = 1),"
                          " (SELECT notary_key FROM proofs WHERE run = arrival)"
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
    sql_fixed(&rows, notes->notary.bytes, KEY_BYTES);
    read_signers(database, arrival, notes);
}
