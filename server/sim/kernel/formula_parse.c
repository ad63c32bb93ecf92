/* A precedence-climbing parser. Operators are functions like any other, named by their symbols. */
#include <string.h>

#include "protocol/text.h"
#include "sim/kernel/system.h"

typedef struct Parser {
    const Rules *rules;
    Bytes text;
    size_t at;
    int32_t depth;
    bool typed;
    Arena *arena;
    Fault *fault;
} Parser;

/* Longer symbols come before their prefixes. */
static const struct {
    const char *symbol;
    int32_t precedence;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 3}, {">=", 3}, {"<", 3},
                 {">", 3},  {"+", 4},  {"-", 4},  {"*", 5},  {"/", 5},  {"%", 5}};
enum { UNARY_PRECEDENCE = 6 };

static Err parse_expression(Parser *parser, int32_t precedence, const Formula **out);

static Err refuse(const Parser *parser, const char *cause, Bytes word)
{
    return fault_set(parser->fault, ERR_MALFORMED, "%s%s%.*s%s at column %zu.", cause,
                     word.size ? " \"" : "", BYTES_ARG(word), word.size ? "\"" : "",
                     parser->at - word.size + 1);
}

static bool next_is_one_of(const Parser *parser, const char *characters)
{
    return parser->at < parser->text.size && parser->text.data[parser->at] &&
           strchr(characters, parser->text.data[parser->at]);
}

static Bytes take_run(Parser *parser, const char *characters)
{
    while (next_is_one_of(parser, " "))
        parser->at++;
    size_t start = parser->at;
    while (next_is_one_of(parser, characters))
        parser->at++;
    return (Bytes){parser->text.data + start, parser->at - start};
}

static bool take(Parser *parser, const char *symbol)
{
    take_run(parser, "");
    size_t size = strlen(symbol);
    if (parser->text.size - parser->at < size ||
        memcmp(parser->text.data + parser->at, symbol, size) != 0)
        return false;
    parser->at += size;
    return true;
}

static Err expect(Parser *parser, const char *symbol)
{
    if (take(parser, symbol))
        return ERR_NONE;
    return fault_set(parser->fault, ERR_MALFORMED, "Expected \"%s\" at column %zu.", symbol,
                     parser->at + 1);
}

static const Formula *node(Parser *parser, Formula formula)
{
    Formula *copy = arena_new(parser->arena, 1, sizeof *copy);
    *copy = formula;
    return copy;
}

static const Formula *operation(Parser *parser, const char *symbol, const Formula *left,
                                const Formula *right)
{
    return node(parser, (Formula){function_find(bytes_of(symbol)), 0, {left, right}});
}

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static Err parse_id(Parser *parser, Section section, const Formula **out)
{
    Bytes id = take_run(parser, LETTERS DIGITS "-");
    Ref ref = rules_find(parser->rules, section, id);
    if (!ref)
        return fault_set(parser->fault, ERR_NOT_FOUND, "There is no \"%.*s\" in %s, at column %zu.",
                         BYTES_ARG(id), section_info[section].name, parser->at - id.size + 1);
    *out = node(parser, (Formula){.constant = ref});
    return ERR_NONE;
}

static Err parse_call(Parser *parser, Bytes name, const Formula **out)
{
    Formula call = {function_find(name)};
    if (!call.function || (parser->typed && !call.function->pure))
        return refuse(parser, "Unknown function", name);
    for (int32_t i = 0; i < call.function->parameter_count; i++) {
        TRY(expect(parser, i ? "," : "("));
        if (call.function->section)
            TRY(parse_id(parser, call.function->section, &call.arguments[i]));
        else
            TRY(parse_expression(parser, 0, &call.arguments[i]));
    }
    if (call.function->parameter_count)
        TRY(expect(parser, ")"));
    *out = node(parser, call);
    return ERR_NONE;
}

static Err parse_operand(Parser *parser, const Formula **out)
{
    if (take(parser, "(")) {
        TRY(parse_expression(parser, 0, out));
        return expect(parser, ")");
    }
    bool negated = take(parser, "-");
    if (negated || take(parser, "!")) {
        TRY(parse_expression(parser, UNARY_PRECEDENCE, out));
        *out = operation(parser, negated ? "-" : "==", NULL, *out);
        return ERR_NONE;
    }
    Bytes word = take_run(parser, DIGITS);
    if (word.size) {
        Formula number = {0};
        if (!text_to_int(word, 0, MAX_AMOUNT, &number.constant))
            return refuse(parser, "Too large a number", word);
        *out = node(parser, number);
        return ERR_NONE;
    }
    word = take_run(parser, LETTERS);
    return word.size ? parse_call(parser, word, out)
                     : refuse(parser, "Expected a number or a name", word);
}

/* Takes the operators that bind more tightly than `precedence`. */
static Err parse_expression(Parser *parser, int32_t precedence, const Formula **out)
{
    *out = NULL;
    if (++parser->depth > MAX_FORMULA_DEPTH)
        return refuse(parser, "Nested too deeply", bytes_of(""));
    TRY(parse_operand(parser, out));
    for (int32_t i = 0; i < COUNT_OF(operators); i++) {
        if (operators[i].precedence > precedence && take(parser, operators[i].symbol)) {
            const Formula *right = NULL;
            TRY(parse_expression(parser, operators[i].precedence, &right));
            *out = operation(parser, operators[i].symbol, *out, right);
            i = -1;
        }
    }
    parser->depth--;
    return ERR_NONE;
}

Err formula_parse(const Rules *rules, Bytes text, bool typed, Arena *arena, const Formula **formula,
                  Fault *fault)
{
    if (text.size > MAX_FORMULA_BYTES)
        return fault_set(fault, ERR_TOO_LARGE, "A formula has at most %d bytes.",
                         MAX_FORMULA_BYTES);
    Parser parser = {rules, text, .typed = typed, .arena = arena, .fault = fault};
    TRY(parse_expression(&parser, 0, formula));
    take_run(&parser, "");
    return parser.at == text.size ? ERR_NONE
                                  : refuse(&parser, "Expected an operator", bytes_of(""));
}
