#include "sim/world/tally.h"

static const Tally *find_tally(const World *world, int32_t team, Ref def)
{
    EACH_ROW (Tally, tally, &world->state) {
        if (world_burn(world, 1) && tally->def == def && id_owner(tally->id) == team)
            return tally;
    }
    return NULL;
}

int32_t tally_get(const World *world, int32_t team, Ref def)
{
    const Tally *tally = find_tally(world, team, def);
    return tally ? tally->value : 0;
}

void tally_set(World *world, int32_t team, Ref def, int64_t value)
{
    const Tally *found = find_tally(world, team, def);
    Tally *tally = found ? EDIT(Tally, world, found) : ADD(Tally, world, team);
    if (!tally)
        return;
    tally->def = def;
    tally->value = int_clamp(value, -MAX_AMOUNT, MAX_AMOUNT);
}
