#include "sim/kernel/system.h"

#define RETURN_NAMED(Type, list, wanted)         \
    EACH_SYSTEM (system) {                       \
        EACH_ITEM (Type, item, system->list) {   \
            if (bytes_are(wanted, item->name))   \
                return item;                     \
        }                                        \
    }                                            \
    return NULL

const CommandType *command_type_find(Bytes name)
{
    RETURN_NAMED(CommandType, commands, name);
}

const EffectType *effect_type_find(Bytes name)
{
    RETURN_NAMED(EffectType, effects, name);
}

const Function *function_find(Bytes name)
{
    RETURN_NAMED(Function, functions, name);
}

void systems_run(World *world, Phase phase)
{
    EACH_SYSTEM (system) {
        if (system->phase[phase]) {
            system->phase[phase](world);
            events_settle(world);
        }
    }
}
