/* Seeded changes to a pack's rules, as JSON. */
#ifndef SKEP_TESTS_MUTATE_H
#define SKEP_TESTS_MUTATE_H

#include <jansson.h>

#include "pack/format.h"

/* Sets one key of an entry to a value that its form allows, often an extreme one. Such a pack tends
 * to load, and then to do what nobody meant. */
void mutate_by_format(uint64_t *seed, const Rules *rules, json_t *source, Section section, Ref ref);

/* Replaces or removes any one value, with no regard to the format. */
void mutate_blindly(uint64_t *seed, json_t *source);

/* Overwrites, cuts or repeats a few bytes. */
void mutate_text(uint64_t *seed, Buffer *text);

#endif
