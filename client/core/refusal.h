/* Puts what the server says, which is English, into the player's language (docs/languages.md).
 * What this version has no sentence for is shown as it came. */
#ifndef SKEP_CLIENT_CORE_REFUSAL_H
#define SKEP_CLIENT_CORE_REFUSAL_H

#include "client/core/line.h"

/* For {code, message, reason?, values?}. `catalogue` names the pack's entries, and may be NULL. */
Line refusal_text(const Value *refusal, const Value *catalogue);
/* For one of our own, such as a name's that is too long. */
Line fault_text(const Fault *fault);
/* Appends the text of a `notice`, which may be longer than a Line, and is not yet safe to show. */
void notice_write(const Value *notice, Buffer *out);

#endif
