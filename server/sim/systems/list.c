#include "sim/kernel/system.h"

#define SYSTEM(name) extern const System name##_system;
#include "sim/systems/list.def"
#undef SYSTEM

const System *const systems[] = {
#define SYSTEM(name) &name##_system,
#include "sim/systems/list.def"
#undef SYSTEM
    NULL,
};
_Static_assert(COUNT_OF(systems) <= 64 + 1, "an event's hearers are the bits of a word");
