#include "sim/kernel/system.h"

static bool is_named(Bytes wanted, const char *name)
{
    return wanted.size && wanted.data[0] == (uint8_t)name[0] && bytes_are(wanted, name);
}

#define RETURN_NAMED(Type, list, wanted)       \
    EACH_SYSTEM (system) {                     \
        EACH_ITEM (Type, item, system->list) { \
            if (is_named(wanted, item->name))  \
                return item;                   \
        }                                      \
    }                                          \
    return NULL

const CommandType *command_type_find(Bytes name)
{
    RETURN_NAMED(CommandType, commands, name);
}

const Function *function_find(Bytes name)
{
    RETURN_NAMED(Function, functions, name);
}

#define RETURN_AT(list, index)                 \
    EACH_SYSTEM (system) {                     \
        if ((index) < system->list.count)      \
            return &system->list.items[index]; \
        (index) -= system->list.count;         \
    }                                          \
    return NULL

const CommandType *command_type_at(int32_t index)
{
    RETURN_AT(commands, index);
}

const EffectType *effect_type_at(int32_t index)
{
    RETURN_AT(effects, index);
}

const Function *function_at(int32_t index)
{
    RETURN_AT(functions, index);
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
