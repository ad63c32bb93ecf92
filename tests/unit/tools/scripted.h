/* A pack of one tiny scenario, "yard", whose first turn begins the conversation "start". */
#ifndef SKEP_TESTS_SCRIPTED_H
#define SKEP_TESTS_SCRIPTED_H

#include "pack/pack.h"

/* `script` is a.dialogue, and `german`, which may be NULL, is a.de.dialogue. Gives NULL if there
 * are faults. `faults` gets a line for each, and then a NUL. */
Pack *scripted_load(Bytes script, const char *german, Buffer *faults);
/* Its seats are on one team. */
Sim *scripted_start(const Pack *pack, int32_t seats);

#endif
