/* What the libFuzzer targets share. Each fails by a sanitizer's report, or by a CHECK. */
#ifndef SKEP_TESTS_FUZZ_H
#define SKEP_TESTS_FUZZ_H

#include "pack/pack.h"

/* Each target defines this. */
void fuzz(Bytes input);

/* Takes the next part of an input that has several. Between them is 0xc1 three times, which starts
 * no MessagePack value, so that a mutation of one part leaves the others whole. */
bool fuzz_next(Bytes *rest, Bytes *part);
/* The standard pack, which is loaded once. */
const Pack *fuzz_pack(void);

#endif
