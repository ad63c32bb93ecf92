/* From a played game to a run's body, and back. Nothing here touches a host, so it runs on any
 * thread, and in `skepd sim` and `skepd verify` with no server at all. */
#ifndef SKEP_HOST_REPLAY_H
#define SKEP_HOST_REPLAY_H

#include "host/terms.h"
#include "sim/sim.h"

/* Notes a command that the sim has accepted. */
JournalEntry *replay_note(Journal *journal, const Sim *sim, int32_t seat, const Command *command);

/* Writes the body of a game that is over. `keys` has one for each seat. */
void replay_write_body(const Sim *sim, const Terms *terms, const PublicKey *keys,
                       const Journal *journal, Buffer *out);

Err replay_entry(Sim *sim, const Journal *journal, int32_t index, Fault *fault);
/* Plays the journal's entries from `first` on. */
Err replay_journal(Sim *sim, const Journal *journal, int32_t first, Fault *fault);

/* What a replay has shown to be true of a run. */
typedef struct Verdict {
    Terms terms;
    Result results[MAX_SEATS];
    bool ranked; /* its kind and scenario have boards, and some team won */
    Hash moves;  /* of the terms and the commands, however the file spelt them */
} Verdict;

/* Plays a run from the start under the pack that it names, and refuses with ERR_BAD_RUN unless it
 * ends in the result and hash that it claims. On success the caller frees the verdict's terms. */
Err replay_verify(const RunBody *body, const Pack *pack, Verdict *verdict, Fault *fault);

#endif
