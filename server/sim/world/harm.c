#include "sim/world/harm.h"

#include "sim/world/piece.h"

int32_t harm_past_defences(const Piece *target, Ref element, int32_t damage)
{
    int32_t resist = element ? target->resist[element - 1] : 0;
    if (damage <= 0 || resist >= 100)
        return 0;
    return int_clamp(((int64_t)damage * (100 - resist) + 50) / 100 - target->armour, 1, MAX_AMOUNT);
}

int32_t harm_deal(World *world, const Piece *target, const Piece *attacker, Ref element,
                  int32_t amount)
{
    if (amount <= 0 || row_is_gone(target) || piece_kind(world, target)->inert)
        return 0;
    int32_t lost = int_min(amount, target->health);
    EDIT(Piece, world, target)->health -= lost;
    Event event = event_of_piece(EVENT_HURT, target);
    event.other = attacker;
    event.from = attacker ? attacker->at : target->at;
    event_raise(world, event, element, lost);
    if (target->health == 0)
        piece_remove(world, target, EVENT_DIED, attacker);
    return lost;
}

void harm_heal(World *world, const Piece *target, int32_t amount)
{
    int32_t gained = int_min(amount, target->max_health - target->health);
    if (gained > 0) {
        EDIT(Piece, world, target)->health += gained;
        event_raise(world, event_of_piece(EVENT_HEALED, target), 0, gained);
    }
}
