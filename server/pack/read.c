/* Reads entries into the sim's tables, by the keys of pack/format.c. A value with a fault is left
 * as if it had not been given, and an item with one is left out of its list. */
#include <string.h>

#include "pack/loader.h"
#include "protocol/text.h"
#include "sim/kernel/system.h"
#include "sim/world/life.h"

_Static_assert(sizeof(Shape) == sizeof(int32_t), "a word is stored as an int32_t");

typedef SLICE_OF(char) AnySlice;

/* Each gives whether it wrote to `out`. */
typedef bool Reader(Loader *loader, const Key *key, json_t *json, void *out);

static const char *text_in(Loader *loader, json_t *json, const char *what)
{
    if (!json_is_string(json))
        loader_fault(loader, "This must be %s, in quotes.", what);
    return json_string_value(json);
}

static bool read_int(Loader *loader, const Key *key, json_t *json, void *out)
{
    json_int_t value = json_integer_value(json);
    if (!json_is_integer(json) || value < key->min || value > key->max) {
        loader_fault(loader, "This must be a whole number from %d to %d.", key->min, key->max);
        return false;
    }
    *(int32_t *)out = (int32_t)value;
    return true;
}

static bool read_flag(Loader *loader, const Key *key UNUSED, json_t *json, void *out)
{
    if (!json_is_boolean(json))
        loader_fault(loader, "This must be true or false.");
    *(bool *)out = json_is_true(json);
    return json_is_boolean(json);
}

static bool read_text(Loader *loader, const Key *key, json_t *json, void *out)
{
    const char *text = text_in(loader, json, "text");
    if (!text)
        return false;
    Bytes bytes = bytes_of(text);
    if (key->form == FORM_ID && !format_is_id(text))
        loader_fault(loader, "This must be an id: lower-case letters, digits, '-' and '_'.");
    else if (key->form == FORM_TEXT && (bytes.size < (size_t)key->min ||
                                        bytes.size > (size_t)key->max || !text_is_plain(bytes)))
        loader_fault(loader, "This must be one line of %d to %d bytes.", key->min, key->max);
    else
        return (*(Text *)out = arena_text(&loader->pack->arena, bytes));
    return false;
}

/* Names by number, from 0. NULL ends them, and an empty one is a gap. */
typedef const char *Namer(const Loader *loader, const Key *key, int32_t index);

/* The number of a name, or -1 after a fault. */
static int32_t find_name(Loader *loader, const Key *key, const char *name, Namer *namer,
                         const char *what)
{
    const char *candidate;
    if (!name)
        return -1;
    for (int32_t i = 0; (candidate = namer(loader, key, i)); i++) {
        if (candidate[0] && strcmp(candidate, name) == 0)
            return i;
    }
    Guess guess = {name};
    for (int32_t i = 0;
         loader->fault_count < MAX_FAULTS_KEPT && (candidate = namer(loader, key, i)); i++) {
        if (candidate[0])
            guess_offer(&guess, candidate);
    }
    loader_unknown(loader, what, &guess);
    return -1;
}

static const char *word_name(const Loader *loader UNUSED, const Key *key, int32_t index)
{
    return key->words[index];
}

static const char *entry_name(const Loader *loader, const Key *key, int32_t index)
{
    const Rules *rules = &loader->pack->rules;
    return index < rules_count(rules, key->section) ? rules_id(rules, key->section, index + 1)
                                                    : NULL;
}

static const char *stat_name(const Loader *loader UNUSED, const Key *key UNUSED, int32_t index)
{
    return index < STAT_COUNT ? stat_info[index].name : NULL;
}

static const char *event_name(const Loader *loader UNUSED, const Key *key UNUSED, int32_t index)
{
    if (index == EVENT_COUNT)
        return NULL;
    return event_info[index].name ? event_info[index].name : "";
}

static const char *command_name(const Loader *loader UNUSED, const Key *key UNUSED, int32_t index)
{
    return command_type_at(index) ? command_type_at(index)->name : NULL;
}

static const char *effect_name(const Loader *loader UNUSED, const Key *key UNUSED, int32_t index)
{
    return effect_type_at(index) ? effect_type_at(index)->name : NULL;
}

static bool read_word(Loader *loader, const Key *key, json_t *json, void *out)
{
    bool event = key->form == FORM_EVENT;
    int32_t word = find_name(loader, key, text_in(loader, json, "a name"),
                             event ? event_name : word_name, event ? "event" : key->name);
    if (word >= 0)
        memcpy(out, &word, sizeof word);
    return word >= 0;
}

Ref loader_find_ref(Loader *loader, Section section, const char *id)
{
    Ref ref = id ? rules_find(&loader->pack->rules, section, bytes_of(id)) : 0;
    if (ref || !id || loader_excuses(loader, id))
        return ref;
    return 1 + find_name(loader, &(Key){.section = section}, id, entry_name,
                         section_specs[section]->name);
}

static bool read_ref(Loader *loader, const Key *key, json_t *json, void *out)
{
    return (*(Ref *)out = loader_find_ref(loader, key->section, text_in(loader, json, "an id")));
}

static bool read_tags(Loader *loader, const Key *key UNUSED, json_t *json, void *out)
{
    if (!json_is_array(json))
        loader_fault(loader, "This must be a list of tags.");
    for (size_t i = 0; i < json_array_size(json); i++) {
        size_t mark = loader_enter_item(loader, i);
        const char *id = text_in(loader, json_array_get(json, i), "a tag");
        *(Tags *)out |= tag_bit(loader_find_ref(loader, SECTION_TAGS, id));
        loader_leave(loader, mark);
    }
    return true;
}

/* The parser quotes the id that it could not find. */
static bool names_unread_id(Loader *loader, const Fault *fault)
{
    const char *quote = strchr(fault->message, '"');
    if (fault->code != ERR_NOT_FOUND || !quote)
        return false;
    char id[MAX_ID_BYTES + 1];
    (void)snprintf(id, sizeof id, "%.*s", (int)strcspn(quote + 1, "\""), quote + 1);
    return loader_excuses(loader, id);
}

static bool read_formula(Loader *loader, const Key *key UNUSED, json_t *json, void *out)
{
    Pack *pack = loader->pack;
    if (json_is_number(json)) {
        Formula *constant = arena_new(&pack->arena, 1, sizeof *constant);
        *(const Formula **)out = constant;
        return read_int(loader, &(Key){.min = -MAX_AMOUNT, .max = MAX_AMOUNT}, json,
                        &constant->constant);
    }
    const char *text = text_in(loader, json, "a number, or a formula");
    const Formula *formula = NULL;
    Fault fault;
    if (text &&
        formula_parse(&pack->rules, bytes_of(text), false, &pack->arena, &formula, &fault)) {
        /* A dialogue's expression has been respelt, which moves its columns. */
        bool respelt = loader_line(loader);
        if (!names_unread_id(loader, &fault))
            loader_fault(loader, "%s%s%s", fault.message, respelt ? " It was read as: " : "",
                         respelt ? text : "");
        /* Not NULL, or it would pass for a condition that was never given. */
        formula = arena_new(&pack->arena, 1, sizeof *formula);
    }
    return (*(const Formula **)out = formula);
}

static bool read_hex(Loader *loader, const Key *key, json_t *json, void *out)
{
    if (json_array_size(json) != 2) {
        loader_fault(loader, "This must be [q, r].");
        return false;
    }
    return read_int(loader, key, json_array_get(json, 0), &((Hex *)out)->q) &&
           read_int(loader, key, json_array_get(json, 1), &((Hex *)out)->r);
}

static bool read_rule(Loader *loader, const Key *key UNUSED, json_t *json, void *out)
{
    const char *text = text_in(loader, json, "a rule");
    Fault fault;
    if (text && life_rule_read(bytes_of(text), out, &fault))
        loader_fault(loader, "%s", fault.message);
    return text;
}

static bool read_command(Loader *loader, const Key *key, json_t *json, void *out)
{
    int32_t index =
        find_name(loader, key, text_in(loader, json, "a name"), command_name, "command");
    return (*(const CommandType **)out = index < 0 ? NULL : command_type_at(index));
}

static bool read_numbers(Loader *loader, const Key *key, json_t *json, void *out)
{
    bool stats = key->form == FORM_BY_STAT;
    if (!json_is_object(json))
        loader_fault(loader, "This must be an object, with a number for each %s.",
                     stats ? "stat" : section_specs[key->section]->name);
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *name = json_object_iter_key(at);
        size_t mark = loader_enter(loader, name);
        int32_t index = stats ? find_name(loader, key, name, stat_name, "stat")
                              : loader_find_ref(loader, key->section, name) - 1;
        Key range = *key;
        if (index >= 0 && stats && key->min == key->max)
            range = (Key){.min = stat_info[index].min, .max = stat_info[index].max};
        if (index >= 0)
            read_int(loader, &range, json_object_iter_value(at), (int32_t *)out + index);
        loader_leave(loader, mark);
    }
    return true;
}

static bool read_object(Loader *loader, const Key *key, json_t *json, void *out)
{
    loader_read_spec(loader, key->spec, json, out);
    return true;
}

/* Asks the entry as it was written, since the pieces may not have been read yet. */
static void require_slight_prop(Loader *loader, const char *key, Ref kind)
{
    Text id = rules_id(&loader->pack->rules, SECTION_PIECES, kind);
    json_t *entry = json_object_get(json_object_get(loader->pack->entries, "pieces"), id);
    const char *class = json_string_value(json_object_get(entry, "class"));
    if ((class && !strcmp(class, "prop") && json_is_true(json_object_get(entry, "slight"))) ||
        loader_damage(loader, SECTION_PIECES, id) == LACKS_ANCESTOR)
        return;
    size_t mark = loader_enter(loader, key);
    loader_fault(loader, "\"%s\" is not a slight prop.", id);
    loader_leave(loader, mark);
}

static bool read_effect(Loader *loader, const Key *key, json_t *json, void *out)
{
    const char *name = json_string_value(json_object_get(json, "do"));
    if (!name)
        loader_fault(loader, "An effect is an object with its name in \"do\".");
    int32_t index = find_name(loader, key, name, effect_name, "effect");
    if (index < 0)
        return false;
    Key keys[MAX_EFFECT_KEYS];
    Spec spec = format_effect(effect_type_at(index), keys);
    json_t *rest = json_copy(json);
    json_object_del(rest, "do");
    loader_read_spec(loader, &spec, rest, out);
    json_decref(rest);
    Effect *effect = out;
    effect->type = effect_type_at(index);
    if (effect->type->needs_slight_prop && effect->subject)
        require_slight_prop(loader, effect->type->subject_key, effect->subject);
    return true;
}

static const struct {
    Reader *read;
    size_t size; /* as an item of a list */
} forms[] = {
    [FORM_INT] = {read_int, sizeof(int32_t)},
    [FORM_FLAG] = {read_flag},
    [FORM_TEXT] = {read_text, sizeof(Text)},
    [FORM_ID] = {read_text, sizeof(Text)},
    [FORM_WORD] = {read_word},
    [FORM_REF] = {read_ref, sizeof(Ref)},
    [FORM_TAGS] = {read_tags},
    [FORM_FORMULA] = {read_formula},
    [FORM_HEX] = {read_hex, sizeof(Hex)},
    [FORM_RULE] = {read_rule},
    [FORM_EVENT] = {read_word},
    [FORM_COMMAND] = {read_command},
    [FORM_BY_ID] = {read_numbers},
    [FORM_BY_STAT] = {read_numbers},
    [FORM_OBJECT] = {read_object},
    [FORM_EFFECT] = {read_effect, sizeof(Effect)},
};

static void read_items(Loader *loader, const Key *key, json_t *json, void *out)
{
    bool named = key->plurality == NAMED;
    size_t count = named ? json_object_size(json) : json_array_size(json);
    size_t size = key->spec ? key->spec->size : forms[key->form].size;
    if (!(named ? json_is_object(json) : json_is_array(json)) || count > (size_t)key->limit ||
        (key->required && !count)) {
        loader_fault(loader, "This must be %s of %d to %d items.", named ? "an object" : "a list",
                     key->required, key->limit);
        return;
    }
    char *items = arena_new(&loader->pack->arena, count + 1, size);
    AnySlice slice = {items, 0};
    Names names = names_of(json);
    for (size_t i = 0; i < count; i++) {
        void *item = memset(items + size * (size_t)slice.count, 0, size);
        const char *name = i < (size_t)names.count ? names.items[i] : NULL;
        size_t mark = name ? loader_enter(loader, name) : loader_enter_item(loader, i);
        if (name)
            *(Text *)item = arena_text(&loader->pack->arena, bytes_of(name));
        slice.count += forms[key->form].read(
            loader, key, name ? json_object_get(json, name) : json_array_get(json, i), item);
        loader_leave(loader, mark);
    }
    free(names.items);
    memcpy(out, &slice, sizeof slice);
}

static const char *key_name(const Loader *loader UNUSED, const Key *key, int32_t index)
{
    return index < key->spec->keys.count ? key->spec->keys.items[index].name : NULL;
}

void loader_read_spec(Loader *loader, const Spec *spec, json_t *json, void *out)
{
    if (json && !json_is_object(json)) {
        if (!json_is_null(json))
            loader_fault(loader, "This must be an object, in braces.");
        else if (!loader->lacks_ancestor)
            loader_fault(loader, "There is nothing here for null to take away.");
        json = NULL;
    }
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        find_name(loader, &(Key){.spec = spec}, json_object_iter_key(at), key_name, "key");
    EACH_ITEM (Key, key, spec->keys) {
        json_t *value = json_object_get(json, key->name);
        void *member = (char *)out + key->offset;
        if (json && !value && key->required && !loader->lacks_ancestor)
            loader_fault(loader, "This needs \"%s\".", key->name);
        size_t mark = loader_enter(loader, key->name);
        if (key->form == FORM_INT)
            *(int32_t *)member = key->usual;
        if (value && key->plurality != SINGLE)
            read_items(loader, key, value, member);
        else if (value || (key->form == FORM_OBJECT && key->plurality == SINGLE))
            forms[key->form].read(loader, key, value, member);
        loader_leave(loader, mark);
    }
}

void loader_read(Loader *loader)
{
    static const size_t offsets[SECTION_COUNT] = {
#define SECTION(NAME, key, Def, limit) [SECTION_##NAME] = offsetof(Rules, key),
#include "schema/sections.def"
#undef SECTION
    };
    Pack *pack = loader->pack;
    pack->rules.engine = (int32_t)json_integer_value(json_object_get(loader->source, "engine"));

    /* Every id first, so that an entry can name any other. */
    char *tables[SECTION_COUNT] = {0};
    EACH_SECTION (section) {
        size_t size = section_specs[section]->size;
        Names ids = names_of(json_object_get(pack->entries, section_info[section].name));
        tables[section] = arena_new(&pack->arena, (size_t)ids.count + 1, size);
        for (int32_t i = 0; i < ids.count; i++)
            *(Text *)(tables[section] + size * (size_t)i) = ids.items[i];
        memcpy((char *)&pack->rules + offsets[section], &(AnySlice){tables[section], ids.count},
               sizeof(AnySlice));
        free(ids.items);
    }
    EACH_SECTION (section) {
        const char *name = section_info[section].name;
        const Spec *spec = section_specs[section];
        for (Ref ref = 1; ref <= rules_count(&pack->rules, section); ref++) {
            Text id = rules_id(&pack->rules, section, ref);
            loader_visit(loader, name, id);
            loader->lacks_ancestor = loader_damage(loader, section, id) == LACKS_ANCESTOR;
            int32_t losses = loader->fault_count + loader->excused_count;
            loader_read_spec(loader, spec,
                             json_object_get(json_object_get(pack->entries, name), id),
                             tables[section] + spec->size * (size_t)(ref - 1));
            if (loader->fault_count + loader->excused_count > losses)
                loader_note_damage(loader, LACKS_VALUE);
        }
    }
}
