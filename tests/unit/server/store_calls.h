/* Sample calls for the store's tests. The store reads no rule, so their contents are made up.
 * Players are the test identities, and matches and runs are known by small numbers too. */
#ifndef SKEP_TESTS_STORE_CALLS_H
#define SKEP_TESTS_STORE_CALLS_H

#include "tests/unit/server/stores.h"

/* Performs one call, given as the members of a StoreCall. */
#define PERFORM(database, fault, ...) perform_call(database, (StoreCall){__VA_ARGS__}, fault)
Err perform_call(Database *database, StoreCall call, Fault *fault);

/* Gives it the server's key, the sample pack, and players 1 to 4 as "P1" to "P4". */
Database *stock(Database *database);
Database *open_folder(const Path *folder);

MatchId match_id(int32_t number);
/* It owns no memory. */
MatchRecord match_record(int32_t number, int32_t creator, int32_t seats);
void create_match(Database *database, int32_t number, int32_t creator, int32_t seats);
Err take_seat(Database *database, int32_t number, int32_t seat, int32_t player, bool starts,
              Fault *fault);
SavedMatch load_match(Database *database, int32_t number);
/* Adds that many commands, each different from all before it. */
void extend_journal(Journal *journal, int32_t count);

typedef struct SampleRun {
    int32_t number;
    int32_t signer, seat;
    Result result;
    int32_t moves; /* equal in runs that repeat each other; 0 for the run's own number */
    PublicKey key; /* where `signer` is 0 */
} SampleRun;

/* It has no secret, and is quicker to make than an identity. */
PublicKey sample_key(int32_t number);
Hash run_id(int32_t number);
Err enter_run(Database *database, SampleRun run, RunOutcome *outcome, Fault *fault);

Board sample_board(void);
/* The one board that sample runs go on, read in pages, as "RANK:NAME:RUN ..." */
typedef struct BoardText {
    char text[256];
} BoardText;
BoardText read_board(Database *database, int32_t page_size);

#endif
