/* A writer's expression is a formula in which a variable needs no tally(), and in which `and`,
 * `or`, `not`, `true`, `false` and a single = can be used. */
#include <ctype.h>
#include <string.h>

#include "pack/dialogue/script.h"
#include "sim/kernel/system.h"

typedef struct Spelling {
    const char *written, *formal;
} Spelling;

/* Longer signs come before their prefixes. */
static const Spelling signs[] = {{"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="},
                                 {"&&", "&&"}, {"||", "||"}, {"=", "=="},  {"≠", "!="},
                                 {"≤", "<="},  {"≥", ">="},  {"–", "-"},   {"−", "-"}};
static const Spelling words[] = {{"and", "&&"}, {"or", "||"}, {"true", "1"}, {"false", "0"}};

typedef struct Rewriter {
    Loader *loader;
    Bytes text;
    Buffer out;
    /* `not` covers a whole comparison, as it does in speech, so it opens a bracket. This counts
     * those that are open inside each of the writer's own. */
    int32_t negations[MAX_FORMULA_DEPTH], depth;
    bool takes_id; /* the last function's argument is an id, and no variable */
} Rewriter;

static void close_negations(Rewriter *rewriter)
{
    for (int32_t *open = &rewriter->negations[rewriter->depth]; *open; --*open)
        buffer_print(&rewriter->out, ")");
}

static void put(Rewriter *rewriter, const char *token)
{
    if (strchr("&|,)", token[0]))
        close_negations(rewriter);
    Buffer *out = &rewriter->out;
    /* Two tokens must not run together into one that was never written. */
    uint8_t last = out->size ? out->data[out->size - 1] : 0;
    if ((isalnum(last) && isalnum((uint8_t)token[0])) ||
        (last == (uint8_t)token[0] && strchr("&|", last)) ||
        (token[0] == '=' && last && strchr("<>!=", last)))
        buffer_print(out, " ");
    buffer_print(out, "%s", token);
}

static bool is_name_byte(Bytes text, size_t at)
{
    return at < text.size &&
           (isalnum(text.data[at]) || text.data[at] == '_' ||
            (text.data[at] >= 0x80 && text.data[at] < 0xe2 && text.data[at] != 0xc2));
}

static bool rewrite_name(Rewriter *rewriter)
{
    Bytes text = rewriter->text;
    size_t size = 1;
    while (is_name_byte(text, size) || (is_name_byte(text, size + 1) && text.data[size] == '-'))
        size++;
    Bytes written = text_before(text, size);
    rewriter->text = text_trim_start(text_after(text, size));
    Name name;
    if (!script_name(rewriter->loader, written, "variable", &name))
        return false;
    if (rewriter->takes_id) {
        put(rewriter, name.text);
        return true;
    }
    for (int32_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(name.text, words[i].written) == 0) {
            put(rewriter, words[i].formal);
            return true;
        }
    }
    if (strcmp(name.text, "not") == 0) {
        put(rewriter, "!(");
        rewriter->negations[rewriter->depth]++;
        return true;
    }
    const Function *function = function_find(bytes_of(name.text));
    bool called = rewriter->text.size && rewriter->text.data[0] == '(';
    json_t *variables = json_object_get(rewriter->loader->source, "tallies");
    if (called || (function && !json_object_get(variables, name.text))) {
        rewriter->takes_id = function && function->section;
        put(rewriter, name.text);
        return true;
    }
    put(rewriter, "tally(");
    buffer_print(&rewriter->out, "%s)", name.text);
    return script_find(rewriter->loader, SECTION_TALLIES, written, "variable", &name);
}

static bool rewrite_sign(Rewriter *rewriter)
{
    for (int32_t i = 0; i < COUNT_OF(signs); i++) {
        if (take_mark(&rewriter->text, signs[i].written)) {
            put(rewriter, signs[i].formal);
            return true;
        }
    }
    char sign[] = {(char)rewriter->text.data[0], '\0'};
    if (!strchr("()<>!+-*/%,", sign[0])) {
        loader_fault(rewriter->loader,
                     "An expression cannot go on with \"%.*s\". It is made of whole numbers, "
                     "variables, functions and operators.",
                     int_min((int32_t)rewriter->text.size, MAX_ID_BYTES),
                     (const char *)rewriter->text.data);
        return false;
    }
    take_mark(&rewriter->text, sign);
    put(rewriter, sign);
    rewriter->takes_id = rewriter->takes_id && sign[0] != ')';
    rewriter->depth += (sign[0] == '(') - (sign[0] == ')');
    if (rewriter->depth >= 0 && rewriter->depth < MAX_FORMULA_DEPTH)
        return true;
    loader_fault(rewriter->loader, "The brackets do not match, or are nested too deeply.");
    return false;
}

static bool rewrite_token(Rewriter *rewriter)
{
    Bytes text = rewriter->text;
    size_t digits = 0;
    while (digits < text.size && isdigit(text.data[digits]))
        digits++;
    if (!digits)
        return is_name_byte(text, 0) ? rewrite_name(rewriter) : rewrite_sign(rewriter);
    put(rewriter, (char[]){(char)text.data[0], '\0'});
    buffer_append(&rewriter->out, text.data + 1, digits - 1);
    rewriter->text = text_trim_start(text_after(text, digits));
    return true;
}

json_t *script_formula(Loader *loader, Bytes text)
{
    Rewriter rewriter = {loader, text_trim(text)};
    bool sound = rewriter.text.size;
    if (!sound)
        loader_fault(loader, "A condition or a value is missing.");
    while (sound && rewriter.text.size)
        sound = rewrite_token(&rewriter);
    if (sound)
        close_negations(&rewriter);
    json_t *formula =
        sound ? json_stringn((const char *)rewriter.out.data, rewriter.out.size) : NULL;
    buffer_free(&rewriter.out);
    return formula;
}
