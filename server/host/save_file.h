/* Save files (.skepsave), as docs/protocol.md lays them out: a game's terms and its commands so
 * far. One holds no state, so whoever wrote it, loading it can reach only what the rules allow. */
#ifndef SKEP_HOST_SAVE_FILE_H
#define SKEP_HOST_SAVE_FILE_H

#include "host/terms.h"

void save_file_write(const Terms *terms, const Journal *journal, Buffer *out);

/* Decodes it, and gives the pack that it needs. wire_free is safe on the document either way. */
Err save_file_open(Bytes file, Document *document, Hash *pack, Fault *fault);
/* Plays it again. The caller frees the journal, and `*sim` if that was set, even after a refusal.
 */
Err save_file_play(const Document *document, const Pack *pack, Sim **sim, Journal *journal,
                   Fault *fault);

#endif
