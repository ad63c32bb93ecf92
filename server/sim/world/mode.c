#include "sim/world/mode.h"

Ref mode_shift(const Rules *rules, Ref own, Ref mode, Cue cue, const TerrainDef *terrain)
{
    EACH_ITEM (ShiftDef, shift, DEF(rules, modes, mode)->shifts) {
        Ref to = shift->to ? shift->to : own;
        if (shift->on == cue && to && mode_cost(rules, to, terrain))
            return to;
    }
    return 0;
}

int32_t mode_drag(const World *world, Ref mode, int32_t direction)
{
    /* By the sixths of a circle between the way and the wind. */
    static const int32_t shares[HEX_DIRECTIONS] = {0, 0, 1, 2, 1, 0};
    const ModeDef *def = DEF(world->rules, modes, mode);
    int32_t off_wind = (direction + HEX_DIRECTIONS - world->game->wind) % HEX_DIRECTIONS;
    return def->drag * (def->windborne ? shares[off_wind] : 1);
}
