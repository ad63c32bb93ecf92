/* The standard gadgets on the flat "yard", in the hands of pieces that never miss or run out of
 * points. A "flier" has the missiles and a "hiker" walks. A "dummy" flies, a "plodder" walks, and
 * neither acts. */
#ifndef SKEP_TESTS_RULES_GADGETS_H
#define SKEP_TESTS_RULES_GADGETS_H

#include "tests/unit/rules/fixture.h"

enum { EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST };
enum { FULL = 100 }; /* everyone's health */

/* The setup of a group of tests. */
int use_gadgets(void **state);

/* Lays a terrain from one tile eastwards. */
void lay_row(const char *terrain, int32_t q, int32_t r, int32_t count);
/* Raises a rock with a portal on it. */
Id put_portal(int32_t seat, int32_t q, int32_t r, int32_t facing);
void resize(Id id, int32_t size);
/* Its mode where it stands. */
const char *mode_of(Id id);
/* The mode of the step that team 0 heard of at this index. */
const char *mode_heard(int32_t index);

#endif
