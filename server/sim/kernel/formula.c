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

static int32_t evaluate(const Formula *call, const Scope *scope)
{
    const Function *function = call->function;
    int32_t arguments[MAX_PARAMETERS];
    for (int32_t i = 0; i < function->parameter_count; i++) {
        const Formula *argument = call->arguments[i];
        arguments[i] = !argument            ? 0
                       : argument->function ? evaluate(argument, scope)
                                            : argument->constant;
    }
    if (!world_burn(scope->world, 1 + function->parameter_count))
        return 0;
    return int_clamp(function->evaluate(scope, arguments), -MAX_AMOUNT, MAX_AMOUNT);
}

int32_t formula_value(const Formula *formula, const Scope *scope)
{
    if (formula && formula->function)
        return evaluate(formula, scope);
    return formula && world_burn(scope->world, 1) ? formula->constant : 0;
}

bool formula_holds(const Formula *formula, const Scope *scope)
{
    return !formula || formula_value(formula, scope) != 0;
}
