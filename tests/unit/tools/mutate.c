#include "tests/unit/tools/mutate.h"

#include "sim/kernel/system.h"
#include "tests/unit/test.h"

/* Larger maps only make a case slow. */
enum { WIDEST_MAP = 48, MOST_ITEMS = 3 };

typedef struct Maker {
    uint64_t *seed;
    const Rules *rules;
} Maker;

static json_t *make_key(Maker maker, const Key *key);

static int32_t roll(Maker maker, int32_t sides)
{
    return test_random(maker.seed, sides);
}

static int32_t make_int(Maker maker, int32_t least, int32_t most)
{
    const int32_t choices[] = {least, most, 0, 1, 2, -1, roll(maker, 20)};
    return int_clamp(choices[roll(maker, COUNT_OF(choices))], least, most);
}

static const char *make_id(Maker maker, Section section)
{
    int32_t count = rules_count(maker.rules, section);
    return count ? rules_id(maker.rules, section, 1 + roll(maker, count)) : "none";
}

static const Function *any_function(Maker maker)
{
    int32_t count = 1;
    while (function_at(count))
        count++;
    return function_at(roll(maker, count));
}

static void write_formula(Maker maker, int32_t depth, FILE *text)
{
    if (!depth || !roll(maker, 3)) {
        (void)fprintf(text, "%d", make_int(maker, -MAX_AMOUNT, MAX_AMOUNT));
        return;
    }
    const Function *function = any_function(maker);
    bool named = format_is_id(function->name);
    (void)fputs(named ? function->name : "", text);
    for (int32_t i = 0; i < function->parameter_count; i++) {
        (void)fputs(!i ? "(" : named ? "," : function->name, text);
        if (function->section)
            (void)fputs(make_id(maker, function->section), text);
        else
            write_formula(maker, depth - 1, text);
    }
    (void)fputs(function->parameter_count ? ")" : "", text);
}

static json_t *make_formula(Maker maker)
{
    char formula[4 * MAX_FORMULA_BYTES] = "";
    FILE *text = fmemopen(formula, sizeof formula - 1, "w");
    CHECK(text);
    write_formula(maker, 3, text);
    (void)fclose(text);
    return json_string(formula);
}

static json_t *make_object(Maker maker, const Spec *spec)
{
    CHECK(spec);
    json_t *object = json_object();
    EACH_ITEM (Key, key, spec->keys) {
        if (key->required || !roll(maker, 3))
            json_object_set_new(object, key->name, make_key(maker, key));
    }
    return object;
}

static json_t *make_effect(Maker maker)
{
    int32_t count = 1;
    while (effect_type_at(count))
        count++;
    Key keys[MAX_EFFECT_KEYS];
    Spec spec = format_effect(effect_type_at(roll(maker, count)), keys);
    json_t *effect = make_object(maker, &spec);
    json_object_set_new(effect, "do", json_string(spec.name));
    return effect;
}

static const char *make_name(Maker maker, const Key *key)
{
    static const char *const life_rules[] = {"B1/S", "B12345678/S012345678", "B/S", "B1/S0H"};
    int32_t count = 1;
    if (key->form == FORM_RULE)
        return life_rules[roll(maker, COUNT_OF(life_rules))];
    if (key->form == FORM_EVENT)
        return event_info[1 + roll(maker, EVENT_COUNT - 1)].name;
    while (key->form == FORM_WORD ? key->words[count] != NULL : command_type_at(count) != NULL)
        count++;
    return key->form == FORM_WORD ? key->words[roll(maker, count)]
                                  : command_type_at(roll(maker, count))->name;
}

static json_t *make_stat(Maker maker, const Key *key)
{
    const StatInfo *stat = &stat_info[roll(maker, STAT_COUNT)];
    return json_pack("{si}", stat->name,
                     key->min < key->max ? make_int(maker, key->min, key->max)
                                         : make_int(maker, stat->min, stat->max));
}

static json_t *make_value(Maker maker, const Key *key)
{
    switch (key->form) {
    case FORM_INT:
        return json_integer(make_int(
            maker, key->min,
            key->min == 1 && key->max == MAX_MAP_SIDE && key->required ? WIDEST_MAP : key->max));
    case FORM_FLAG:
        return json_boolean(roll(maker, 2));
    case FORM_TEXT:
        return json_string(". . . .");
    case FORM_ID:
        return json_string(make_id(maker, SECTION_PIECES));
    case FORM_REF:
        return json_string(make_id(maker, key->section));
    case FORM_TAGS:
        return json_pack("[s]", make_id(maker, SECTION_TAGS));
    case FORM_FORMULA:
        return make_formula(maker);
    case FORM_HEX: {
        int32_t q = make_int(maker, key->min, key->max);
        return json_pack("[ii]", q, make_int(maker, key->min, key->max));
    }
    case FORM_BY_ID: {
        const char *id = make_id(maker, key->section);
        return json_pack("{si}", id, make_int(maker, key->min, key->max));
    }
    case FORM_BY_STAT:
        return make_stat(maker, key);
    case FORM_OBJECT:
        return make_object(maker, key->spec);
    case FORM_EFFECT:
        return make_effect(maker);
    default:
        return json_string(make_name(maker, key));
    }
}

static json_t *make_key(Maker maker, const Key *key)
{
    if (key->plurality == SINGLE)
        return make_value(maker, key);
    json_t *items = key->plurality == LIST ? json_array() : json_object();
    for (int32_t i = key->required + roll(maker, MOST_ITEMS); i > 0; i--) {
        if (key->plurality == LIST)
            json_array_append_new(items, make_value(maker, key));
        else
            json_object_set_new(items, (char[]){(char)('a' + i), '\0'}, make_value(maker, key));
    }
    return items;
}

/* Goes into what is there where it can, and adds to lists and maps, so that most of it is kept. */
static void mutate_object(Maker maker, const Spec *spec, json_t *object)
{
    if (!spec->keys.count)
        return;
    const Key *key = &spec->keys.items[roll(maker, spec->keys.count)];
    json_t *old = json_object_get(object, key->name);
    size_t length = json_array_size(old);
    if (key->spec && key->plurality == SINGLE) {
        if (!json_is_object(old))
            json_object_set_new(object, key->name, old = json_object());
        mutate_object(maker, key->spec, old);
    } else if (key->spec && length && roll(maker, 2)) {
        mutate_object(maker, key->spec, json_array_get(old, (size_t)roll(maker, (int32_t)length)));
    } else if (old && !roll(maker, 5)) {
        json_object_set_new(object, key->name, json_null());
    } else {
        json_t *value = make_key(maker, key);
        if (json_object_update(old, value) != 0 &&
            (roll(maker, 3) == 0 || json_array_extend(old, value) != 0))
            json_object_set(object, key->name, value);
        json_decref(value);
    }
}

void mutate_by_format(uint64_t *seed, const Rules *rules, json_t *source, Section section, Ref ref)
{
    json_t *entry = json_object_get(json_object_get(source, section_info[section].name),
                                    rules_id(rules, section, ref));
    mutate_object((Maker){seed, rules}, section_specs[section], entry);
}

static json_t *make_junk(uint64_t *seed)
{
    static const char *const junk[] = {"null",
                                       "true",
                                       "0",
                                       "-1",
                                       "1.5",
                                       "1e99",
                                       "4294967297",
                                       "-9223372036854775808",
                                       "\"\"",
                                       "\"guard\"",
                                       "\"year\"",
                                       "\"%s%n\\u001b\"",
                                       "\"((((\"",
                                       "[]",
                                       "[[]]",
                                       "[null]",
                                       "[0, 0]",
                                       "{}",
                                       "{\"\": {}}",
                                       "{\"like\": \"guard\"}",
                                       "{\"like\": \"year\"}",
                                       "[{\"do\": \"act\"}]"};
    return json_loads(junk[test_random(seed, COUNT_OF(junk))], JSON_DECODE_ANY, NULL);
}

void mutate_blindly(uint64_t *seed, json_t *source)
{
    for (json_t *parent = source;;) {
        size_t size = json_array_size(parent) + json_object_size(parent);
        size_t index = (size_t)test_random(seed, (int32_t)size);
        void *at = json_object_iter(parent);
        for (size_t i = 0; at && i < index; i++)
            at = json_object_iter_next(parent, at);
        json_t *child = at ? json_object_iter_value(at) : json_array_get(parent, index);
        if (json_array_size(child) + json_object_size(child) && test_random(seed, 6)) {
            parent = child;
            continue;
        }
        bool removes = !test_random(seed, 4);
        if (at && removes)
            json_object_del(parent, json_object_iter_key(at));
        else if (at)
            json_object_iter_set_new(parent, at, make_junk(seed));
        else if (removes)
            json_array_remove(parent, index);
        else
            json_array_set_new(parent, index, make_junk(seed));
        return;
    }
}

void mutate_text(uint64_t *seed, Buffer *text)
{
    static const char bytes[] = "\"{}[],:\\-09az \n\xff";
    size_t at = (size_t)test_random(seed, (int32_t)text->size);
    size_t from = (size_t)test_random(seed, (int32_t)text->size);
    int32_t how = test_random(seed, 4);
    if (how == 0)
        text->size = at;
    else if (how == 1)
        memmove(text->data + at, text->data + from, (text->size - (at > from ? at : from)) % 20);
    else
        text->data[at] = (uint8_t)bytes[test_random(seed, sizeof bytes)];
}
