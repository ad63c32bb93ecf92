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
