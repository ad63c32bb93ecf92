/* Between a Setup, which the sim plays, and Terms, which the store keeps. */
#ifndef SKEP_HOST_TERMS_H
#define SKEP_HOST_TERMS_H

#include "host/storage.h"
#include "pack/pack.h"

Terms terms_of(const Pack *pack, RunKind kind, const Setup *setup);
/* `pack` is the one that the terms name. */
Err terms_setup(const Terms *terms, const Pack *pack, Setup *setup, Fault *fault);
/* Refuses a scenario that is played only as a part of its campaign. */
Err terms_check_alone(const Setup *setup, Fault *fault);

/* Sets the seats from a request's `seats` and `teams`, either of which may be absent. */
Err terms_read_seats(const Value *seats, const Value *teams, Setup *setup, Fault *fault);

/* Refuses unless the scenario has that kind of board. */
Err terms_check_board(const Setup *setup, RunKind kind, Fault *fault);

/* Writes TERMS_PAIRS pairs. An empty seed is nil. */
enum { TERMS_PAIRS = 6 };
void terms_write(const Terms *terms, Buffer *out);

#endif
