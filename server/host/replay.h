/* From a played game to a run's body, and back. Nothing here touches a host, so it runs on any
 * thread, and in `skepd sim` and `skepd verify` with no server at all. */
#ifndef SKEP_HOST_REPLAY_H
#define SKEP_HOST_REPLAY_H

#include "host/splits.h"
#include "host/terms.h"

/* Notes a command that the sim has accepted. */
JournalEntry *replay_note(Journal *journal, const Sim *sim, int32_t seat, const Command *command);
/* Submits a command, and if it is accepted notes it, with its turn. */
Err replay_submit(Sim *sim, Journal *journal, int32_t seat, const Command *command, Fault *fault);

/* Writes the body of a game that is over. `keys` has one for each seat. */
void replay_write_body(const Sim *sim, const Terms *terms, const PublicKey *keys,
                       const Journal *journal, Buffer *out);

Err replay_entry(Sim *sim, const Journal *journal, int32_t index, Fault *fault);
/* Plays the journal's entries from `first` on. */
Err replay_journal(Sim *sim, const Journal *journal, int32_t first, Fault *fault);

/* Plays a run file's list of commands, and notes them in the journal. */
Err replay_commands(Sim *sim, const Value *commands, Journal *journal, Fault *fault);

/* Of the game and the commands, whatever its kind and however they were spelt. */
Hash replay_hash_moves(const Terms *terms, const Journal *journal);

/* What a replay has shown to be true of a run. Empty when zeroed. */
typedef struct Verdict {
    Journal journal;      /* the commands that were accepted */
    int32_t refused_turn; /* of the one after those, if it was refused */

    Setup setup;
    Terms terms;
    Result results[MAX_SEATS];
    Splits splits[MAX_TEAMS];
    Hash hash;
    bool is_won; /* by any team */
    bool ranked; /* it is won, and its scenario has that kind of board */
    Hash moves;
} Verdict;

/* Plays a run from the start under any pack, and refuses with ERR_BAD_RUN unless its last command
 * ends it. The caller frees the verdict either way. */
Err replay_play(const RunBody *body, const Pack *pack, Parallel parallel, Verdict *verdict,
                Fault *fault);
/* The same under the pack that it names, and it must end in the result and hash that it claims. */
Err replay_verify(const RunBody *body, const Pack *pack, Parallel parallel, Verdict *verdict,
                  Fault *fault);
void verdict_free(Verdict *verdict);

#endif
