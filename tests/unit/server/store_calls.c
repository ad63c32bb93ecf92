#include "tests/unit/server/store_calls.h"

static uint8_t word[] = "sample";
static const Buffer sample = {word, sizeof word - 1};

static uint8_t empty_array[] = {0x90};
static const Buffer no_splits = {empty_array, sizeof empty_array};

Err perform_call(Database *database, StoreCall call, Fault *fault)
{
    static _Atomic int64_t clock_ms;
    call.now_ms = ++clock_ms;
    Err err = database_perform(database, &call);
    *fault = call.fault;
    return err;
}

static Terms sample_terms(int32_t seats)
{
    return (Terms){hash_of(buffer_bytes(&sample)),
                   KIND_SET_SEED,
                   sample,
                   sample,
                   sample,
                   seats,
                   .teams = {0, 1}};
}

Board sample_board(void)
{
    return (Board){sample_terms(2)};
}

Database *stock(Database *database)
{
    Identity identity = test_identity(99);
    PackRecord pack = {sample_terms(1).pack, sample};
    assert_ok(PERFORM(database, &fault, STORE_KEEP_KEY, .identity = &identity));
    assert_ok(PERFORM(database, &fault, STORE_ADD_PACK, .pack = &pack));
    for (int32_t number = 1; number <= 4; number++) {
        Player player = {test_identity(number).key, {{'P', (char)('0' + number)}}};
        assert_ok(PERFORM(database, &fault, STORE_REGISTER, .player = &player));
    }
    return database;
}

Database *open_folder(const Path *folder)
{
    Database *database = NULL;
    assert_ok(database_open(folder->text, &database, &fault));
    return database;
}

MatchId match_id(int32_t number)
{
    MatchId id;
    (void)snprintf(id.text, sizeof id.text, "%016d", number);
    return id;
}

MatchRecord match_record(int32_t number, int32_t creator, int32_t seats)
{
    return (MatchRecord){match_id(number), sample_terms(seats), .seed_is_secret = true,
                         .owner = test_identity(creator).key, .tempo.turn = 1};
}

void create_match(Database *database, int32_t number, int32_t creator, int32_t seats)
{
    MatchRecord record = match_record(number, creator, seats);
    assert_ok(PERFORM(database, &fault, STORE_CREATE_MATCH, .record = &record));
}

Err take_seat(Database *database, int32_t number, int32_t seat, int32_t player, bool starts,
              Fault *fault)
{
    SavedMatch saved = load_match(database, number);
    saved.record.holders[seat].player = (Player){test_identity(player).key, {"P"}};
    saved.record.started_ms = starts;
    Err err = PERFORM(database, fault, STORE_AMEND, .amendment = &(Amendment){&saved.record});
    saved_match_free(&saved);
    return err;
}

SavedMatch load_match(Database *database, int32_t number)
{
    SavedMatch saved = {.record.id = match_id(number)};
    assert_ok(PERFORM(database, &fault, STORE_LOAD_MATCH, .saved = &saved));
    return saved;
}

void extend_journal(Journal *journal, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t number = journal->entries.count;
        journal_add(journal, number % 2, (Bytes){(const uint8_t *)&number, sizeof number})->by_bot =
            number % 3 == 0;
    }
}

Hash run_id(int32_t number)
{
    return (Hash){{(uint8_t)number, (uint8_t)(number >> 8)}};
}

PublicKey sample_key(int32_t number)
{
    return (PublicKey){{(uint8_t)number, (uint8_t)(number >> 8)}};
}

Err enter_run(Database *database, SampleRun run, RunOutcome *outcome, Fault *fault)
{
    Terms terms = sample_terms(2);
    RunFile file = {LITERAL("body"),
                    .signers = {{run.signer ? test_identity(run.signer).key : run.key}},
                    .signer_count = 1, .receipt = LITERAL("receipt")};
    RunEntry entry = {.id = run_id(run.number),
                      .terms = &terms,
                      .file = &file,
                      .is_won = run.result.outcome == OUTCOME_WON,
                      .ranked = run.result.outcome == OUTCOME_WON,
                      .moves = run_id(run.moves ? run.moves : run.number),
                      .credits = {{run.seat, run.result, no_splits}}};
    Err err = PERFORM(database, fault, STORE_ENTER_RUN, .entry = &entry);
    *outcome = entry.outcome;
    return err;
}

BoardText read_board(Database *database, int32_t page_size)
{
    BoardText all = {""};
    BoardPage page = {.after = BOARD_TOP};
    do {
        page = (BoardPage){sample_board(), .after = page.after, .limit = page_size};
        assert_ok(PERFORM(database, &fault, STORE_READ_BOARD, .page = &page));
        assert_true(page.has_more ? page.rows.count == page_size : page.rows.count <= page_size);
        EACH_ITEM (BoardRow, row, page.rows) {
            size_t used = strlen(all.text);
            (void)snprintf(all.text + used, sizeof all.text - used, "%s%d:%s:%d", used ? " " : "",
                           (int)row->rank, row->player.name.text, row->run.bytes[0]);
            page.after = row->place;
        }
        free(page.rows.items);
    } while (page.has_more);
    return all;
}
