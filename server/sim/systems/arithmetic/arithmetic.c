/* Arithmetic: the operators of formulas, and the functions that need no world. */
#include "sim/kernel/system.h"

#define BINARY(name, expression)                               \
    FUNCTION(name)                                             \
    {                                                          \
        const int64_t a = arguments[0], b = arguments[1];      \
        return int_clamp(expression, -MAX_AMOUNT, MAX_AMOUNT); \
    }

BINARY(either, a || b)
BINARY(both, a != 0 && b != 0)
BINARY(equal, a == b)
BINARY(unequal, a != b)
BINARY(at_most, a <= b)
BINARY(at_least, a >= b)
BINARY(less, a < b)
BINARY(greater, a > b)
BINARY(sum, a + b)
BINARY(difference, a - b)
BINARY(product, (a) * (b))
BINARY(quotient, b ? a / b : 0)
BINARY(modulus, b ? a % b : 0)
BINARY(least, a < b ? a : b)
BINARY(most, a > b ? a : b)

FUNCTION(magnitude)
{
    return abs(arguments[0]);
}

FUNCTION(choice)
{
    return arguments[0] ? arguments[1] : arguments[2];
}

static const Function functions[] = {
    {"||", either, 2, .pure = true},
    {"&&", both, 2, .pure = true},
    {"==", equal, 2, .pure = true},
    {"!=", unequal, 2, .pure = true},
    {"<=", at_most, 2, .pure = true},
    {">=", at_least, 2, .pure = true},
    {"<", less, 2, .pure = true},
    {">", greater, 2, .pure = true},
    {"+", sum, 2, .pure = true},
    {"-", difference, 2, .pure = true},
    {"*", product, 2, .pure = true},
    {"/", quotient, 2, .pure = true},
    {"%", modulus, 2, .pure = true},
    {"min", least, 2, .pure = true, .doc = "The lesser of two numbers."},
    {"max", most, 2, .pure = true, .doc = "The greater of two numbers."},
    {"abs", magnitude, 1, .pure = true, .doc = "A number without its sign."},
    {"if", choice, 3, .pure = true, .doc = "The second if the first is not 0, or else the third."},
};

const System arithmetic_system = {.name = "arithmetic", .functions = SLICE(functions)};
