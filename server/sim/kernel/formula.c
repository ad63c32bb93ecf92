#include "sim/kernel/formula.h"

Scope scope_of_game(const World *world)
{
    return (Scope){.world = world, .team = TEAM_NEUTRAL, .seat = NO_SEAT};
}

Scope scope_of_seat(const World *world, int32_t seat)
{
    Hex home = world->seats[seat]->home;
    return (Scope){world, seat_team(world, seat), seat, .from = home, .at = home};
}

Scope scope_of_piece(const World *world, const Piece *piece)
{
    return (Scope){world, piece->team, piece->seat, piece, piece, NULL, piece->at, piece->at};
}

int32_t formula_value(const Formula *formula, const Scope *scope)
{
    if (!formula || !world_burn(scope->world, 1))
        return 0;
    if (!formula->function)
        return formula->constant;
    int32_t arguments[MAX_PARAMETERS];
    for (int32_t i = 0; i < formula->function->parameter_count; i++)
        arguments[i] = formula_value(formula->arguments[i], scope);
    return int_clamp(formula->function->evaluate(scope, arguments), -MAX_AMOUNT, MAX_AMOUNT);
}

bool formula_holds(const Formula *formula, const Scope *scope)
{
    return !formula || formula_value(formula, scope) != 0;
}
